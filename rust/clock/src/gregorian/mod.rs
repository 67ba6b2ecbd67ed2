//! Earth's dates and zones. The only module that uses `jiff`.

mod machine_zone;
mod time_zone;
mod zone_hints;

use jiff::SignedDuration;
use jiff::civil;

use crate::Date;
pub use machine_zone::MachineZone;
pub use time_zone::TimeZone;

const EPOCH: civil::Date = civil::date(1970, 1, 1);
const HOURS_PER_DAY: i64 = 24;

/// 1970-01-01 was a Thursday.
pub(crate) const EPOCH_WEEKDAY: i64 = 4;

pub(crate) const MONTH_NAMES: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
pub(crate) const WEEKDAY_NAMES: [&str; 7] =
    ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];
pub(crate) const SEASON_NAMES: [&str; 4] = ["Spring", "Summer", "Autumn", "Winter"];

fn first_of_month(year: i64, month: i64) -> civil::Date {
    civil::date(year.clamp(-9999, 9999) as i16, month.clamp(1, 12) as i8, 1)
}

pub(crate) fn days_in_month(year: i64, month: i64) -> i64 {
    first_of_month(year, month).days_in_month().into()
}

pub(crate) fn day_index(date: Date) -> i64 {
    let first = first_of_month(date.year, date.month);
    (first.duration_since(EPOCH).as_hours() / HOURS_PER_DAY - 1).saturating_add(date.day)
}

pub(crate) fn date(day_index: i64) -> Date {
    let hours = day_index.clamp(-10_000_000, 10_000_000) * HOURS_PER_DAY;
    let date = EPOCH.saturating_add(SignedDuration::from_hours(hours));
    Date::new(date.year().into(), date.month().into(), date.day().into())
}

/// The northern season of a date, with the day on which it starts and the day after its end.
pub(crate) fn season(date: Date) -> (i64, i64, i64) {
    let months_since_march = date.year * 12 + date.month - 3;
    let seasons = months_since_march.div_euclid(3);
    let start = |seasons: i64| {
        let months = seasons * 3 + 2;
        day_index(Date::new(months.div_euclid(12), months.rem_euclid(12) + 1, 1))
    };
    (seasons.rem_euclid(4), start(seasons), start(seasons + 1))
}
