//! The scenery between two nearby moments, which costs a fraction of working it out.
//!
//! Over one stretch the sky turns a thirtieth of a degree at most, so a straight line is exact to
//! far less than a pixel. Colours are those of the stretch's end.

use clock::{Instant, Span};

use crate::{Cycle, Needs, Scenery};

const STRETCHES_A_DAY: i64 = 10_800;
/// Under a slow clock, a stretch still ends after so many ticks.
const MOST_TICKS: i64 = 16;

/// What the scenery depends on that can change with no setting being touched.
#[derive(Clone, Copy, Debug)]
pub struct Cue {
    /// The moment shown.
    pub instant: Instant,
    sky_revision: Option<u64>,
}

impl Cycle {
    /// What a [`Track`] needs in order to glide.
    #[inline]
    pub fn cue(&self) -> Cue {
        Cue { instant: self.instant(), sky_revision: self.sky.revision() }
    }
}

/// Follows one cycle's scenery from tick to tick.
#[derive(Debug, Default)]
pub struct Track {
    stretch: Option<Box<[(Instant, Scenery); 2]>>,
    needs: Needs,
    /// The last that it served. None makes the stretch void.
    last: Option<Cue>,
}

impl Track {
    /// Drops what was worked out, because a setting has changed.
    pub fn forget(&mut self) {
        self.last = None;
    }

    /// The scenery at the cue, if that lies within the stretch.
    #[inline]
    pub fn glide(&mut self, cue: Cue) -> Option<Scenery> {
        self.last_under_same_sky(cue)?;
        let [(from, start), (to, end)] = self.stretch.as_deref()?;
        if !(*from.min(to)..=*from.max(to)).contains(&cue.instant) {
            return None;
        }
        self.last = Some(cue);
        let share = if from == to { 1.0 } else { (cue.instant - *from).in_units_of(*to - *from) };
        Some(start.toward(end, share))
    }

    #[inline]
    fn last_under_same_sky(&self, cue: Cue) -> Option<Instant> {
        let last = self.last?;
        (last.sky_revision? == cue.sky_revision?).then_some(last.instant)
    }

    /// The scenery now. It starts a new stretch if need be, as long as time's last step suggests.
    pub fn observe(&mut self, cycle: &mut Cycle, needs: Needs) -> Scenery {
        if std::mem::replace(&mut self.needs, needs) != needs {
            self.forget();
        }
        // Taken first, so that tables which arrive in the middle of this call count as news later.
        let cue = cycle.cue();
        if let Some(scenery) = self.glide(cue) {
            return scenery;
        }
        let now = cue.instant;
        let step = self.last_under_same_sky(cue).map_or(Span::ZERO, |last| now - last);
        self.last = Some(cue);
        let longest = Span(cycle.calendar().day_shape().day().0 / STRETCHES_A_DAY);
        let ticks = longest.0.checked_div(step.abs().0).unwrap_or(0).min(MOST_TICKS);
        // The last stretch's end has just been passed, and serves as the start.
        let passed = self.stretch.as_deref().map(|[_, end]| *end).filter(|_| ticks > 1);
        let start = passed.unwrap_or_else(|| (now, cycle.scenery(needs)));
        let to = now + step * (ticks - 1);
        let end = if passed.is_some() { (to, cycle.scenery_at(to, needs)) } else { start };
        match &mut self.stretch {
            Some(stretch) => **stretch = [start, end],
            None => self.stretch = Some(Box::new([start, end])),
        }
        self.glide(cue).unwrap_or(start.1)
    }
}

impl Scenery {
    #[inline]
    fn toward(&self, end: &Self, share: f64) -> Self {
        let mut between = *end;
        between.sun_direction = self.sun_direction.lerp(end.sun_direction, share);
        between.moon_direction = self.moon_direction.lerp(end.moon_direction, share);
        between.lighting.sun = self.lighting.sun.toward(end.lighting.sun, share);
        between.lighting.moon = self.lighting.moon.toward(end.lighting.moon, share);
        if let (Some(frame), Some(start)) = (&mut between.frame, &self.frame) {
            frame.fall_back_toward(start, 1.0 - share as f32);
        }
        between
    }
}
