//! When the moon rises and sets.

use clock::{Instant, Span};

use super::Almanac;

/// Samples miss a rise and a set only if the moon barely crosses the horizon between two of them.
const SAMPLES_A_DAY: i64 = 48;
/// With the moon's centre at this altitude, its upper edge appears on the horizon.
const MOONRISE_DEGREES: f64 = -0.83;

/// The times of day, in hours, of the first moonrise and moonset of one local date.
///
/// ```
/// let mut cycle = cycle::Cycle::default();
/// cycle.change_moon(|moon| moon.is_full_every_night = true)?;
/// let times = cycle.now().moon_times();
/// assert!(times.set < Some(12.0) && times.rise > Some(12.0));
/// # Ok::<(), cycle::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MoonTimes {
    /// The moonrise. On about one day a month, there is none.
    pub rise: Option<f64>,
    /// The moonset. On about one day a month, there is none.
    pub set: Option<f64>,
    /// The moon is up all day.
    pub always_up: bool,
    /// The moon is down all day.
    pub always_down: bool,
}

impl Almanac {
    pub(crate) fn moon_times(&self, day_index: i64) -> MoonTimes {
        let [start, end] =
            [day_index, day_index + 1].map(|day| self.clock.instant_on(day, Span::ZERO));
        let is_up = |instant: Instant| {
            self.view(instant).moon().direction.altitude_degrees() > MOONRISE_DEGREES
        };
        let sample = |index: i64| start + (end - start).scaled(index as f64 / SAMPLES_A_DAY as f64);
        let (mut times, mut was_up) = (MoonTimes::default(), is_up(start));
        for index in 0..SAMPLES_A_DAY {
            let (mut before, mut after) = (sample(index), sample(index + 1));
            if is_up(after) == was_up {
                continue;
            }
            while after - before > Span::SECOND.scaled(0.01) {
                let middle = before + (after - before).scaled(0.5);
                *if is_up(middle) == was_up { &mut before } else { &mut after } = middle;
            }
            let hours = self.clock.read(before).1.in_units_of(self.clock.shape().hour());
            if was_up { &mut times.set } else { &mut times.rise }.get_or_insert(hours);
            was_up = !was_up;
        }
        let stays = times == MoonTimes::default();
        MoonTimes { always_up: stays && was_up, always_down: stays && !was_up, ..times }
    }
}
