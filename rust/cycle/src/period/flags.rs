//! The conditions that are sets of flags, and what each bit means.

use clock::Calendar;
use weather::Kind;

/// In the order of [`Phase`](crate::Phase).
const PHASE_NAMES: [&str; 4] = ["Night", "Dawn", "Day", "Dusk"];
const MOON_PHASE_NAMES: [&str; 8] = [
    "New",
    "Waxing crescent",
    "First quarter",
    "Waxing gibbous",
    "Full",
    "Waning gibbous",
    "Last quarter",
    "Waning crescent",
];

/// A condition whose bit `n` stands for the value `n`.
///
/// ```
/// let phases = cycle::Flags::Phases.names(&cycle::Calendar::Gregorian);
/// assert_eq!(phases[cycle::Phase::Dusk as usize], "Dusk");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the period's property of the same name")]
pub enum Flags {
    Phases,
    Weekdays,
    Seasons,
    MoonPhases,
    WeatherKinds,
}

impl Flags {
    /// The flags that a period's property holds, if it holds any.
    pub fn of_property(property: &str) -> Option<Self> {
        [Self::Phases, Self::Weekdays, Self::Seasons, Self::MoonPhases, Self::WeatherKinds]
            .into_iter()
            .find(|it| it.property() == property)
    }

    /// The name of each bit, from the lowest.
    pub fn names(self, calendar: &Calendar) -> Vec<String> {
        match self {
            Self::Phases => PHASE_NAMES.map(String::from).into(),
            Self::Weekdays => {
                (0..calendar.week_days()).map(|it| calendar.weekday_name(it)).collect()
            }
            Self::Seasons => calendar.season_names(),
            Self::MoonPhases => MOON_PHASE_NAMES.map(String::from).into(),
            Self::WeatherKinds => Kind::ALL.map(|it| it.name().to_owned()).into(),
        }
    }

    pub(crate) fn property(self) -> &'static str {
        match self {
            Self::Phases => "phases",
            Self::Weekdays => "weekdays",
            Self::Seasons => "seasons",
            Self::MoonPhases => "moon_phases",
            Self::WeatherKinds => "weather_kinds",
        }
    }

    pub(crate) fn count(self, calendar: &Calendar) -> i64 {
        match self {
            Self::Phases => PHASE_NAMES.len() as i64,
            Self::Weekdays => calendar.week_days(),
            Self::Seasons => calendar.season_names().len() as i64,
            Self::MoonPhases => MOON_PHASE_NAMES.len() as i64,
            Self::WeatherKinds => Kind::ALL.len() as i64,
        }
    }

    /// Every bit that has a meaning.
    pub(crate) fn all(self, calendar: &Calendar) -> i64 {
        i64::MAX >> (63 - self.count(calendar).min(63))
    }
}

/// No flags at all set no condition, so they allow any value, even one that has no bit.
pub(super) fn allow(flags: i64, value: i64) -> bool {
    flags == 0 || (0..63).contains(&value) && flags >> value & 1 == 1
}

/// Whether `flags` allow every value that `others` do.
pub(super) fn include(flags: i64, others: i64) -> bool {
    flags == 0 || others != 0 && others & !flags == 0
}
