//! How fast time passes by itself.

use clock::{Cause, Refusal, Span, require_within};
use serde::{Deserialize, Serialize};

use crate::Wind;
use crate::sync::short_float;

/// The fastest that time may flow, in game days a real second.
pub(crate) const MOST_DAYS_PER_SECOND: f64 = 1000.0;
/// The longest stretch that one request may pass, in game days.
pub(crate) const LONGEST_PASSAGE_DAYS: i64 = 36_525;

/// The settings of the automatic flow.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flow {
    /// Real minutes in a game day.
    #[serde(with = "short_float")]
    pub day_length_minutes: f64,
    /// A multiplier. Below 0, time runs backwards.
    #[serde(with = "short_float")]
    pub speed: f64,
    /// A further multiplier from sunset to sunrise.
    #[serde(with = "short_float")]
    pub night_speed: f64,
    /// Whether the flow is stopped.
    pub paused: bool,
    /// How the clouds move with time, along X and Z.
    pub wind: [Wind; 2],
}

impl Default for Flow {
    fn default() -> Self {
        Self {
            day_length_minutes: 48.0,
            speed: 1.0,
            night_speed: 1.0,
            paused: false,
            wind: Wind::BREEZE,
        }
    }
}

impl Flow {
    pub(crate) fn check(self) -> Result<Self, Refusal> {
        require_within("day_length_minutes", self.day_length_minutes, 0.001..=1e9)?;
        require_within("speed", self.speed, -1e9..=1e9)?;
        require_within("night_speed", self.night_speed, 0.0..=1e9)?;
        self.wind.into_iter().try_for_each(Wind::check)?;
        let days_per_second =
            self.speed.abs() * self.night_speed.max(1.0) / (self.day_length_minutes * 60.0);
        if days_per_second > MOST_DAYS_PER_SECOND {
            let Self { day_length_minutes, speed, night_speed, .. } = self;
            let message = format!(
                "speed {speed}, night_speed {night_speed} and day_length_minutes \
                 {day_length_minutes} give {days_per_second:.0} game days a second, but at most \
                 {MOST_DAYS_PER_SECOND} are allowed"
            );
            return Err(Refusal::new(Cause::Argument, message));
        }
        Ok(self)
    }

    /// Game seconds a real second, paused or not.
    #[inline]
    pub(crate) fn rate(&self, day: Span, is_day: bool) -> f64 {
        let speed = if is_day { self.speed } else { self.speed * self.night_speed };
        speed * day.seconds() / (self.day_length_minutes * 60.0)
    }
}
