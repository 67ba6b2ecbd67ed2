//! Interpolates the scenery between two nearby moments, which costs far less than working it out.
//!
//! Over one interval the sky turns a seventh of a degree at most, so a straight line is exact to
//! far less than a pixel. Colours are those of the interval's end, so an interval is shorter while
//! the light changes.

use cycle::{Cycle, Instant, Span};
use glam::{DVec3, Vec3};

use crate::pacing::Pacing;
use crate::scenery::{Needs, Scenery};
use crate::sky_view::{SceneryKey, SkyView};

const INTERVALS_A_DAY: i64 = 10_800;
/// While the light is steady, an interval may be this many times as long.
const STEADY_STRETCH: i64 = 4;
/// In steady light, no beam and no colour changes by more than this share in one interval.
const STEADY_SHARE: f64 = 0.01;
/// A disc that is drawn larger than life changes its speed within this height of the horizon.
const SETTING_SINE: f64 = 0.02;
/// Forced weather changes the colours so fast that longer steps would show.
const MOST_EASING_TICKS: u32 = 3;

/// Gives one view's scenery on each tick, by interpolation where it can.
///
/// ```
/// use scenery::{Needs, SceneryInterpolator, SkyView};
///
/// let (mut cycle, mut view) = (cycle::Cycle::default(), SkyView::default());
/// let (mut interpolator, mut cheap_ticks) = (SceneryInterpolator::default(), 0);
/// for _tick in 0..100 {
///     cycle.advance(0.5)?;
///     while cycle.next_event(false).is_some() {}
///     match interpolator.interpolate(view.key(&cycle)) {
///         Some(_scenery) => cheap_ticks += 1,
///         None => _ = interpolator.update(&cycle, &mut view, Needs::default()),
///     }
/// }
/// assert!(cheap_ticks > 90);
/// # Ok::<(), cycle::Refusal>(())
/// ```
#[derive(Debug, Default)]
pub struct SceneryInterpolator {
    interval: Option<Box<[(Instant, Scenery); 2]>>,
    /// How many ticks the interval is expected to last.
    ticks: i64,
    needs: Needs,
    flash: Vec3,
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

    /// The scenery for a key, if that lies within the interval.
    #[inline]
    pub fn interpolate(&mut self, key: SceneryKey) -> Option<Scenery> {
        self.move_to(key).then_some(())?;
        let [(from, start), (to, end)] = self.interval.as_deref()?;
        let share = if from == to { 1.0 } else { (key.instant - *from).in_units_of(*to - *from) };
        let mut scenery = between(start, end, share);
        scenery.add_flash(self.flash);
        Some(scenery)
    }

    /// Like [`Self::interpolate`], for a tick that shows nothing. Returns whether it could.
    #[inline]
    pub fn move_to(&mut self, key: SceneryKey) -> bool {
        let is_within = self.last_under_same_sky(key).is_some()
            && self.interval.as_deref().is_some_and(|[(from, _), (to, _)]| {
                (*from.min(to)..=*from.max(to)).contains(&key.instant)
            });
        if is_within {
            self.last = Some(key);
        }
        is_within
    }

    /// The pacing of the rest of the interval, for a screen with pixels of this size.
    pub fn pacing(&self, pixel_radians: f64) -> Pacing {
        let Some((interval, last)) = self.interval.as_deref().zip(self.last) else {
            return Pacing::default();
        };
        Pacing::new(interval, self.ticks, last.instant, pixel_radians)
    }

    #[inline]
    fn last_under_same_sky(&self, key: SceneryKey) -> Option<Instant> {
        let last = self.last?;
        (last.sky_revision? == key.sky_revision?).then_some(last.instant)
    }

    /// The scenery now. If a new interval is needed, its length is based on how far time moved in
    /// the last tick.
    pub fn update(&mut self, cycle: &Cycle, view: &mut SkyView, needs: Needs) -> Scenery {
        if std::mem::replace(&mut self.needs, needs) != needs {
            self.reset();
        }
        self.flash = view.flash;
        if let Some([_, (_, end)]) = self.interval.as_deref_mut() {
            (end.season, end.season_progress) =
                (cycle.now().season(), cycle.now().season_progress());
        }
        // Read the key first, so that the next call notices tables that arrive during this one.
        let key = view.key(cycle);
        if let Some(scenery) = self.interpolate(key) {
            return scenery;
        }
        let now = key.instant;
        let step = self.last_under_same_sky(key).map_or(Span::ZERO, |last| now - last);
        self.last = Some(key);
        let usual = Span(cycle.calendar().day_shape().day().0 / INTERVALS_A_DAY);
        let is_easing = cycle.forecaster().is_some_and(|it| it.is_easing(now));
        let most_ticks = if is_easing { MOST_EASING_TICKS } else { Self::MOST_TICKS };
        let [usual_ticks, steady_ticks] =
            [1, if is_easing { 1 } else { STEADY_STRETCH }].map(|stretch| {
                let ticks = (usual * stretch).0.checked_div(step.abs().0).unwrap_or(0);
                ticks.clamp(1, i64::from(most_ticks) * stretch)
            });
        let was_steady =
            self.interval.as_deref().is_some_and(|[(_, start), (_, end)]| is_steady(start, end));
        self.ticks = if was_steady { steady_ticks } else { usual_ticks };
        let mut after = |ticks: i64| {
            let instant = now + step * (ticks - 1);
            (instant, view.scenery_at(cycle, instant, needs))
        };
        let mut end = after(self.ticks);
        // The last interval's end has just been passed, and serves as the start.
        let start = match self.interval.as_deref() {
            Some([_, passed]) if step != Span::ZERO => *passed,
            _ => end,
        };
        if self.ticks > usual_ticks && !is_steady(&start.1, &end.1) {
            (self.ticks, end) = (usual_ticks, after(usual_ticks));
        }
        match &mut self.interval {
            Some(interval) => **interval = [start, end],
            None => self.interval = Some(Box::new([start, end])),
        }
        self.interpolate(key).unwrap_or(end.1)
    }
}

fn is_steady(start: &Scenery, end: &Scenery) -> bool {
    let lights = |Scenery { lighting: it, .. }: &Scenery| {
        let [sun, moon] = [it.sun, it.moon].map(|beam| beam.color * beam.energy);
        [sun, moon, it.palette.ambient, it.palette.horizon, it.palette.glow]
    };
    let is_near = |(start, end): (DVec3, DVec3)| {
        start.distance_squared(end) <= STEADY_SHARE * STEADY_SHARE * end.length_squared()
    };
    [end.sun_direction, end.moon_direction].iter().all(|it| it.y.abs() > SETTING_SINE)
        && lights(start).into_iter().zip(lights(end)).all(is_near)
}

#[inline]
fn between(start: &Scenery, end: &Scenery, share: f64) -> Scenery {
    let mut between = *end;
    between.sun_direction = start.sun_direction.lerp(end.sun_direction, share);
    between.moon_direction = start.moon_direction.lerp(end.moon_direction, share);
    between.lighting.sun = start.lighting.sun.toward(end.lighting.sun, share);
    between.lighting.moon = start.lighting.moon.toward(end.lighting.moon, share);
    if let (Some(frame), Some(start)) = (&mut between.frame, &start.frame) {
        frame.move_back_toward(start, 1.0 - share as f32);
    }
    between
}
