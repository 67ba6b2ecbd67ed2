//! The scenery between two nearby moments, which costs a fraction of working it out.
//!
//! Over one stretch the sky turns a thirtieth of a degree at most, so a straight line is exact to
//! far less than a pixel. Colours are those of the stretch's end.

use clock::{Instant, Span};

use crate::{Cycle, Needs, Scenery};

const STRETCHES_A_DAY: i64 = 10_800;
/// Under a slow clock, a stretch still ends after so many ticks.
const MOST_TICKS: i64 = 16;

/// Follows one cycle's scenery from tick to tick.
#[derive(Debug, Default)]
pub struct Track {
    stretch: Option<Box<[(Instant, Scenery); 2]>>,
    needs: Needs,
    last_instant: Option<Instant>,
}

impl Track {
    /// Drops what was worked out, because a setting has changed.
    pub fn forget(&mut self) {
        self.last_instant = None;
    }

    /// The scenery at `instant`, if it lies within the stretch.
    #[inline]
    pub fn glide(&mut self, instant: Instant) -> Option<Scenery> {
        let [(from, start), (to, end)] = self.stretch.as_deref()?;
        self.last_instant
            .as_mut()
            .filter(|_| (*from.min(to)..=*from.max(to)).contains(&instant))
            .map(|last| {
                *last = instant;
                let share =
                    if from == to { 1.0 } else { (instant - *from).in_units_of(*to - *from) };
                start.toward(end, share)
            })
    }

    /// The scenery now. It starts a new stretch if need be, as long as time's last step suggests.
    pub fn observe(&mut self, cycle: &mut Cycle, needs: Needs) -> Scenery {
        if std::mem::replace(&mut self.needs, needs) != needs || cycle.is_sky_changing() {
            self.forget();
        }
        let now = cycle.instant();
        if let Some(scenery) = self.glide(now) {
            return scenery;
        }
        let step = self.last_instant.replace(now).map_or(Span::ZERO, |last| now - last);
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
        self.glide(now).unwrap_or(start.1)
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
