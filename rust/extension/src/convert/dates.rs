//! Dates and times as dictionaries with the keys of Godot's `Time`.

use cycle::{Date, Refusal, Time};
use godot::prelude::*;

const KEYS: [&str; 8] = ["year", "month", "day", "hour", "minute", "second", "weekday", "dst"];

pub fn write_date(date: Date, weekday: i64) -> VarDictionary {
    vdict! { "year" => date.year, "month" => date.month, "day" => date.day, "weekday" => weekday }
}

/// Reads `year`, `month` and `day`. An error calls the dictionary `name`.
pub fn read_date(name: &str, source: &AnyDictionary) -> Result<Date, Refusal> {
    let part = |key: &str| {
        let missing = || Refusal::argument(name, format!("a Dictionary with a {key}"), source);
        whole_number(source, key)?.ok_or_else(missing)
    };
    Ok(Date::new(part("year")?, part("month")?, part("day")?))
}

/// A date and a time of which any part may be missing.
pub struct Reading([Option<i64>; 6]);

impl Reading {
    pub fn new(source: &AnyDictionary) -> Result<Self, Refusal> {
        let refuse = |found: String| {
            Refusal::argument("each key of datetime", format!("one of {}", KEYS.join(", ")), found)
        };
        let mut keys = source.iter_shared().map(|(key, _)| key.stringify().to_string());
        if let Some(unknown) = keys.find(|key| !KEYS.contains(&key.as_str())) {
            return Err(refuse(unknown));
        }
        let mut parts = [None; 6];
        for (part, key) in parts.iter_mut().zip(KEYS) {
            *part = whole_number(source, key)?;
        }
        if parts == [None; 6] {
            return Err(Refusal::argument(
                "datetime",
                "a Dictionary with a date or a time",
                source,
            ));
        }
        Ok(Self(parts))
    }

    /// Missing parts stay as they are, except that a new hour or minute starts at its beginning.
    pub fn over(&self, date: Date, time: Time) -> (Date, Time) {
        let [year, month, day, hour, minute, second] = self.0;
        let date = Date::new(
            year.unwrap_or(date.year),
            month.unwrap_or(date.month),
            day.unwrap_or(date.day),
        );
        let time = Time {
            hour: hour.unwrap_or(time.hour),
            minute: minute.or(hour.and(Some(0))).unwrap_or(time.minute),
            second: second.or(hour.or(minute).and(Some(0))).unwrap_or(time.second),
        };
        (date, time)
    }
}

/// JSON gives whole numbers back as floats.
fn whole_number(source: &AnyDictionary, key: &str) -> Result<Option<i64>, Refusal> {
    let Some(value) = source.get(&key.to_variant()) else { return Ok(None) };
    let whole_float = || value.try_to::<f64>().ok().filter(|it| it.fract() == 0.0);
    let number = value.try_to::<i64>().ok().or_else(|| whole_float().map(|it| it as i64));
    number.map(Some).ok_or_else(|| Refusal::argument(key, "a whole number", &value))
}
