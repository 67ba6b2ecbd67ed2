//! How fast time passes by itself.

use clock::{Cause, Refusal, Span, require_within};

use crate::limits::MOST_DAYS_PER_SECOND;

/// The settings of the automatic flow: how time passes on each tick.
///
/// ```
/// let mut cycle = cycle::Cycle::default();
/// cycle.change_flow(|flow| flow.day_length_minutes = 24.0)?;
/// assert_eq!(cycle.rate(), 60.0);
/// # Ok::<(), cycle::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flow {
    /// Real minutes in a game day.
    pub day_length_minutes: f64,
    /// Multiplies the rate at all times of day. Below 0, time runs backwards.
    pub speed: f64,
    /// A further multiplier from sunset to sunrise.
    pub night_speed: f64,
    /// A further multiplier while the sun is within 6 degrees of the horizon.
    pub twilight_speed: f64,
    /// Whether the flow is stopped.
    pub paused: bool,
}

impl Default for Flow {
    fn default() -> Self {
        Self {
            day_length_minutes: 48.0,
            speed: 1.0,
            night_speed: 1.0,
            twilight_speed: 1.0,
            paused: false,
        }
    }
}

impl Flow {
    /// Refuses a value that is out of range, or values that together make time pass too fast.
    pub fn check(self) -> Result<Self, Refusal> {
        require_within("day_length_minutes", self.day_length_minutes, 0.001..=1e9)?;
        require_within("speed", self.speed, -1e9..=1e9)?;
        require_within("night_speed", self.night_speed, 0.0..=1e9)?;
        require_within("twilight_speed", self.twilight_speed, 0.0..=1e9)?;
        let fastest = self.speed.abs() * self.night_speed.max(1.0) * self.twilight_speed.max(1.0);
        let days_per_second = fastest / (self.day_length_minutes * 60.0);
        if days_per_second > MOST_DAYS_PER_SECOND {
            let Self { day_length_minutes, speed, night_speed, twilight_speed, .. } = self;
            let message = format!(
                "speed {speed}, night_speed {night_speed}, twilight_speed {twilight_speed} and \
                 day_length_minutes {day_length_minutes} give {days_per_second:.0} game days a \
                 second, but at most {MOST_DAYS_PER_SECOND} are allowed"
            );
            return Err(Refusal::new(Cause::Argument, message));
        }
        Ok(self)
    }

    /// Game seconds in each real second, paused or not, where a game day lasts `day`.
    #[inline]
    pub fn rate(&self, day: Span, is_day: bool, is_twilight: bool) -> f64 {
        let speed = if is_day { self.speed } else { self.speed * self.night_speed };
        let speed = if is_twilight { speed * self.twilight_speed } else { speed };
        speed * day.seconds() / (self.day_length_minutes * 60.0)
    }
}
