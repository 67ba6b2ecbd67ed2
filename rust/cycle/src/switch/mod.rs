//! When a switch is on, as periods, and how it fades.

mod fade;

use clock::{Calendar, Span};

use crate::period::{Flags, Period, PeriodSource, time_of_hour};
pub use fade::Fade;

/// The index, among a switch's periods, of the one in which it is on.
pub(crate) const ON_PERIOD: usize = 0;

/// What turns a switch on each day.
///
/// ```
/// let evening = cycle::SwitchBy::Hours { on_hour: 18.0, off_hour: 23.5 };
/// assert_ne!(evening, cycle::SwitchBy::Phases(0b1011));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SwitchBy {
    /// Flags of [`Phase`](crate::Phase). With none, it is never on.
    Phases(i64),
    /// With equal hours it is never on. An hour beyond the day's end means that end.
    #[expect(missing_docs, reason = "each is the switch's property of the same name")]
    Hours { on_hour: f64, off_hour: f64 },
}

/// When a switch is on. By default it never is.
///
/// ```
/// use cycle::{Cycle, SwitchBy, SwitchTimes};
///
/// let by = SwitchBy::Hours { on_hour: 7.0, off_hour: 9.0 };
/// let times = SwitchTimes { by, weather_kinds: 0b1, ..SwitchTimes::default() };
/// assert!(Cycle::default().watch_switch(7, times), "it is a clear morning, at 08:00");
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct SwitchTimes {
    /// Its phases or hours.
    pub by: SwitchBy,
    /// Flags of the kinds of weather in which it may be on.
    pub weather_kinds: i64,
    /// It may be on only during this.
    pub only_during: Option<Period>,
    /// It is off during this.
    pub never_during: Option<Period>,
}

impl Default for SwitchTimes {
    fn default() -> Self {
        Self { by: SwitchBy::Phases(0), weather_kinds: 0, only_during: None, never_during: None }
    }
}

/// A switch has become due to be on or off.
///
/// ```
/// assert_eq!(cycle::Cycle::default().take_switch_changes(), [] as [cycle::SwitchChange; 0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SwitchChange {
    /// The key under which it is watched.
    pub key: i64,
    /// Its new state.
    pub is_on: bool,
    /// Whether a new place or calendar caused it. It then doesn't fade.
    pub is_sudden: bool,
}

impl SwitchTimes {
    /// Why its own settings keep it off, if they do.
    pub fn warnings(&self) -> impl Iterator<Item = &'static str> {
        let by = match self.by {
            SwitchBy::Phases(0) => Some("It is never on. Tick at least one of the phases."),
            SwitchBy::Hours { on_hour, off_hour } if on_hour == off_hour => {
                Some("It is never on. Make on_hour and off_hour differ.")
            }
            _ => None,
        };
        let no_weather = "It is never on. Tick at least one kind of weather.";
        by.into_iter().chain((self.weather_kinds == 0).then_some(no_weather))
    }

    /// A warning if one of its hours is beyond the calendar's day.
    pub fn missing_hour(&self, calendar: &Calendar) -> Option<String> {
        let SwitchBy::Hours { on_hour, off_hour } = self.by else { return None };
        let hours = calendar.day_shape().hours_per_day();
        (on_hour.max(off_hour) > hours as f64)
            .then(|| format!("The day has {hours} hours. Keep on_hour and off_hour within it."))
    }

    /// First the period in which it may be on, and then those that outrank it and keep it off.
    fn to_periods(&self, calendar: &Calendar) -> Vec<Period> {
        let unticked =
            |kind: Flags, flags: i64| Some(kind.all(calendar) & !flags).filter(|it| *it != 0);
        let off_by_time = match self.by {
            SwitchBy::Phases(flags) => {
                unticked(Flags::Phases, flags).map(|phases| Period { phases, ..Period::default() })
            }
            SwitchBy::Hours { on_hour, off_hour } => off_hours(on_hour, off_hour, calendar),
        };
        let off_by_weather = unticked(Flags::WeatherKinds, self.weather_kinds)
            .map(|weather_kinds| Period { weather_kinds, ..Period::default() });
        let off = [off_by_time, self.never_during.clone(), off_by_weather].into_iter().flatten();
        let on = Period { priority: 0, ..self.only_during.clone().unwrap_or_default() };
        std::iter::once(on).chain(off.map(|it| Period { priority: 1, ..it })).collect()
    }
}

impl PeriodSource for SwitchTimes {
    fn periods<T>(&self, calendar: &Calendar, read: impl FnOnce(&[Period]) -> T) -> T {
        read(&self.to_periods(calendar))
    }
}

/// A period with equal hours lasts all day, and that is how a switch with equal hours is never on.
fn off_hours(on_hour: f64, off_hour: f64, calendar: &Calendar) -> Option<Period> {
    let shape = calendar.day_shape();
    let [on, off] = [on_hour, off_hour].map(|it| time_of_hour(shape, it));
    let time_off = if on_hour <= off_hour { shape.day() - (off - on) } else { on - off };
    let [from_hour, to_hour] = [off_hour, on_hour].map(|it| it.min(shape.hours_per_day() as f64));
    (time_off > Span::ZERO).then(|| Period { from_hour, to_hour, ..Period::default() })
}
