//! Interpolates the scenery between two nearby moments, which costs far less than working it out.
//!
//! It chooses the length of each [`Interval`], which is shorter while the light changes.

use cycle::{Cycle, Instant, Span};
use sky::Frame;

use crate::interval::{Interval, MOST_PARTS};
use crate::pacing::Pacing;
use crate::scenery::{Needs, Scenery};
use crate::sky_view::{SceneryKey, SkyView};

/// The number of intervals in a day at their shortest length, which is for fast-changing light.
const INTERVALS_A_DAY: i64 = 10_800;
/// An interval that turns out not to be steady is wasted work, so the next is planned this much
/// shorter than it could be.
const STEADY_MARGIN: f64 = 0.8;
/// Forced weather changes the colours so fast that longer steps would show.
const MOST_EASING_TICKS: i64 = 3;

/// Gives one view's scenery on each tick, by interpolation where it can.
///
/// ```
/// use scenery::{Needs, SceneryInterpolator, SkyView};
///
/// let (mut cycle, mut view) = (cycle::Cycle::default(), SkyView::default());
/// let (mut interpolator, mut cheap_ticks) = (SceneryInterpolator::default(), 0);
/// let mut scenery = interpolator.update(&cycle, &mut view, Needs::default());
/// for _tick in 0..100 {
///     cycle.advance(0.5)?;
///     while cycle.next_event(false).is_some() {}
///     match interpolator.move_to(view.key(&cycle)) {
///         true => {
///             interpolator.place(&mut scenery);
///             cheap_ticks += 1;
///         }
///         false => scenery = interpolator.update(&cycle, &mut view, Needs::default()),
///     }
/// }
/// assert!(cheap_ticks > 90);
/// # Ok::<(), cycle::Refusal>(())
/// ```
#[derive(Debug, Default)]
pub struct SceneryInterpolator {
    interval: Option<Box<Interval>>,
    /// How many ticks the interval is expected to last.
    ticks: i64,
    /// How many parts the next interval can have, if the light goes on changing as it does.
    next_part_count: usize,
    needs: Needs,
    /// The key of the last scenery returned. If `None`, the interval is out of date.
    last: Option<SceneryKey>,
}

impl SceneryInterpolator {
    /// Under a slow clock, an interval still ends after this many ticks, unless the light is steady.
    pub const MOST_TICKS: u32 = 16;

    /// Drops what was worked out, because a setting has changed.
    pub fn reset(&mut self) {
        self.last = None;
    }

    /// Goes on to a key, and returns true, if that lies within the interval.
    #[inline]
    pub fn move_to(&mut self, key: SceneryKey) -> bool {
        let is_within = self.last_under_same_sky(key).is_some()
            && self.interval.as_ref().is_some_and(|it| it.contains(key.instant));
        if is_within {
            self.last = Some(key);
        }
        is_within
    }

    /// Brings the scenery of the last [`Self::update`] to the moment of the last [`Self::move_to`].
    #[inline]
    pub fn place(&self, scenery: &mut Scenery) {
        self.place_lights(scenery);
        if let Some(frame) = &mut scenery.frame {
            self.place_frame(frame);
        }
    }

    /// Like [`Self::place`], but it leaves the shaders' data as it is.
    #[inline]
    pub fn place_lights(&self, scenery: &mut Scenery) {
        if let Some((interval, now)) = self.present() {
            interval.place_lights(scenery, interval.share_at(now));
        }
    }

    /// Like [`Self::place`], for the shaders' data alone.
    #[inline]
    pub fn place_frame(&self, frame: &mut Frame) {
        if let Some((interval, now)) = self.present() {
            interval.place_frame(frame, interval.share_at(now));
        }
    }

    /// The pacing of the rest of the interval, for a screen with pixels of this size.
    pub fn pacing(&self, pixel_radians: f64) -> Pacing {
        let pacing = |(interval, now)| Pacing::new(interval, self.ticks, now, pixel_radians);
        self.present().map(pacing).unwrap_or_default()
    }

    #[inline]
    fn present(&self) -> Option<(&Interval, Instant)> {
        Some((self.interval.as_deref()?, self.last?.instant))
    }

    #[inline]
    fn last_under_same_sky(&self, key: SceneryKey) -> Option<Instant> {
        let last = self.last?;
        (last.sky_revision? == key.sky_revision?).then_some(last.instant)
    }

    /// The scenery now. If a new interval is needed, its length is based on how far time moved in
    /// the last tick.
    #[inline]
    pub fn update(&mut self, cycle: &Cycle, view: &mut SkyView, needs: Needs) -> Scenery {
        let mut scenery = self.follow(cycle, view, needs).end().scenery;
        self.place(&mut scenery);
        (scenery.season, scenery.season_progress) =
            (cycle.now().season(), cycle.now().season_progress());
        scenery.add_flash(view.flash);
        scenery
    }

    /// The interval that the cycle's moment lies in.
    fn follow(&mut self, cycle: &Cycle, view: &mut SkyView, needs: Needs) -> &Interval {
        if std::mem::replace(&mut self.needs, needs) != needs {
            self.reset();
        }
        // Read the key first, so that the next call notices tables that arrive during this one.
        let key = view.key(cycle);
        let is_within = self.move_to(key);
        let step = self.last_under_same_sky(key).map_or(Span::ZERO, |last| key.instant - last);
        self.last = Some(key);
        let mut sample_after =
            |ticks: i64| view.sample(cycle, key.instant + step * (ticks - 1), needs);
        let Some(interval) = self.interval.take() else {
            self.ticks = 1;
            return self.interval.insert(Box::new(Interval::at(sample_after(1))));
        };
        let interval = self.interval.insert(interval);
        if is_within {
            return interval;
        }
        if step == Span::ZERO {
            **interval = Interval::at(sample_after(1));
            (self.ticks, self.next_part_count) = (1, 1);
            return interval;
        }

        let part = Span(cycle.calendar().day_shape().day().0 / INTERVALS_A_DAY);
        let is_easing = cycle.forecaster().is_some_and(|it| it.is_easing(key.instant));
        let (most_ticks, most_parts) =
            if is_easing { (MOST_EASING_TICKS, 1) } else { (Self::MOST_TICKS.into(), MOST_PARTS) };
        let ticks_of = |parts: usize| {
            let ticks = (part * parts as i64).0 / step.abs().0;
            let ticks = ticks.clamp(1, most_ticks * parts as i64);
            // An interval then ends on a tick that polls the level, and one update serves both.
            if ticks > most_ticks { ticks - ticks % most_ticks } else { ticks }
        };
        // The last interval's end has just been passed, and serves as the start.
        interval.start_at_end();
        let mut parts = self.next_part_count.clamp(1, most_parts);
        interval.end_at(sample_after(ticks_of(parts)));
        if ticks_of(parts) > ticks_of(1) && interval.steady_lengths() < 1.0 {
            parts = 1;
            interval.end_at(sample_after(ticks_of(parts)));
        }
        self.ticks = ticks_of(parts);
        interval.divide(parts.min(self.ticks as usize));
        self.next_part_count = (parts as f64 * interval.steady_lengths() * STEADY_MARGIN) as usize;
        interval
    }
}
