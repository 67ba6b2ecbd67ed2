//! Dates and times as dictionaries with the keys of Godot's `Time`.

use cycle::{Cause, Date, Refusal, Time};
use godot::prelude::*;

const KEYS: [&str; 8] = ["year", "month", "day", "hour", "minute", "second", "weekday", "dst"];

pub fn write_date(date: Date, weekday: i64) -> VarDictionary {
    vdict! { "year" => date.year, "month" => date.month, "day" => date.day, "weekday" => weekday }
}

/// Reads `year`, `month` and `day`. `name` is the dictionary's name in error messages.
pub fn read_date(name: &str, source: &AnyDictionary) -> Result<Date, Refusal> {
    let part = |key: &str| {
        let missing = || Refusal::new(Cause::Argument, format!("{name} has no {key} key"));
        whole_number(source, key)?.ok_or_else(missing)
    };
    Ok(Date::new(part("year")?, part("month")?, part("day")?))
}

/// A date and a time of which any part may be missing.
pub struct PartialDateTime {
    parts: [Option<i64>; 6],
    pub is_daylight_saving: Option<bool>,
}

impl PartialDateTime {
    pub fn new(source: &AnyDictionary) -> Result<Self, Refusal> {
        let is_known = |key: &Variant| text(key).is_some_and(|key| KEYS.contains(&key.as_str()));
        if let Some((unknown, _)) = source.iter_shared().find(|(key, _)| !is_known(key)) {
            let allowed = format!("one of {}", KEYS.join(", "));
            return Err(refuse("each key of datetime", &allowed, &unknown));
        }
        let mut parts = [None; 6];
        for (part, key) in parts.iter_mut().zip(KEYS) {
            *part = whole_number(source, key)?;
        }
        if parts == [None; 6] {
            return Err(Refusal::new(Cause::Argument, "datetime must hold a date or a time"));
        }
        let flag = |value: Variant| value.try_to().map_err(|_| refuse("dst", "a bool", &value));
        let is_daylight_saving = source.get(&"dst".to_variant()).map(flag).transpose()?;
        Ok(Self { parts, is_daylight_saving })
    }

    /// Missing parts stay as they are, but those smaller than a given hour or minute become 0.
    pub fn over(&self, date: Date, time: Time) -> (Date, Time) {
        let [year, month, day, hour, minute, second] = self.parts;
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
    number.map(Some).ok_or_else(|| refuse(key, "a whole number", &value))
}

fn text(value: &Variant) -> Option<String> {
    let is_text = matches!(value.get_type(), VariantType::STRING | VariantType::STRING_NAME);
    is_text.then(|| value.stringify().to_string())
}

/// For a container, the message has only its type: it may be huge, or contain itself.
fn refuse(name: &str, allowed: &str, found: &Variant) -> Refusal {
    use VariantType as Type;
    match found.get_type() {
        Type::NIL | Type::BOOL | Type::INT | Type::FLOAT | Type::STRING | Type::STRING_NAME => {
            Refusal::argument(name, allowed, found)
        }
        other => {
            let type_name = godot::global::type_string(other.ord().into());
            Refusal::argument(name, allowed, format_args!("a value of type {type_name}"))
        }
    }
}
