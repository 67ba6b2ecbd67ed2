//! Periods from dictionaries.

use cycle::{Calendar, Period, Refusal};
use godot::prelude::*;

/// `values` has the properties of a `DayNightPeriod`.
pub fn read_period(values: &VarDictionary, calendar: &Calendar) -> Result<Period, Refusal> {
    fn read<T: FromGodot + Default>(values: &VarDictionary, key: &str) -> T {
        values.get(key).and_then(|it| it.try_to().ok()).unwrap_or_default()
    }
    let whole = |key: &str| read::<i64>(values, key);
    let festivals: PackedStringArray = read(values, "festivals");
    let period = Period {
        priority: whole("priority"),
        from_hour: read(values, "from_hour"),
        to_hour: read(values, "to_hour"),
        phases: whole("phases"),
        weekdays: whole("weekdays"),
        seasons: whole("seasons"),
        from_date: ["from_month", "from_day"].map(whole),
        to_date: ["to_month", "to_day"].map(whole),
        festivals: festivals.as_slice().iter().map(String::from).collect(),
        any_festival: read(values, "any_festival"),
        moon: whole("moon"),
        moon_phases: whole("moon_phases"),
        weather_kinds: whole("weather_kinds"),
    };
    period.check(calendar).map(|()| period)
}
