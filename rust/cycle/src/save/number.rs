//! Numbers that survive Godot's JSON, which reads every number as a float and rounds some.
//!
//! Whatever could be rounded is written as a string. Reading takes either form.

use std::fmt;

use serde::de::{self, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// An integer small enough to be written as a number.
#[derive(Clone, Copy, Serialize)]
pub struct SmallInt(pub i64);

/// An integer that may need all 64 bits.
#[derive(Clone, Copy)]
pub struct WideInt(pub i64);

/// A float, to its last bit.
#[derive(Clone, Copy)]
pub struct ExactFloat(pub f64);

impl ExactFloat {
    /// Writes a value with no more digits than it takes to get the same `f32` back.
    pub fn short(value: f32) -> Self {
        let short = value.to_string().parse::<f64>().ok().filter(|short| *short as f32 == value);
        Self(short.unwrap_or(f64::from(value)))
    }
}

impl Serialize for WideInt {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl Serialize for ExactFloat {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for SmallInt {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        WideInt::deserialize(deserializer).map(|WideInt(value)| Self(value))
    }
}

impl<'de> Deserialize<'de> for WideInt {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Number("a whole number", |text| whole(text).map(Self)))
    }
}

impl<'de> Deserialize<'de> for ExactFloat {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Number("a number", |text| text.parse().ok().map(Self)))
    }
}

/// Takes `12.0` and `1.2e1` too. Only the form with an exponent goes through a float, which could
/// round it.
fn whole(text: &str) -> Option<i64> {
    if text.contains(['e', 'E']) {
        return text.parse::<f64>().ok()?.to_string().parse().ok();
    }
    let (digits, fraction) = text.split_once('.').unwrap_or((text, ""));
    digits.parse().ok().filter(|_| fraction.bytes().all(|digit| digit == b'0'))
}

/// Reads a string or a number by parsing its text. A whole float's text has no decimal point.
struct Number<T>(&'static str, fn(&str) -> Option<T>);

impl<T> Number<T> {
    fn read<E: de::Error>(self, text: &str, found: Unexpected) -> Result<T, E> {
        self.1(text.trim()).ok_or_else(|| E::invalid_value(found, &self))
    }
}

impl<T> Visitor<'_> for Number<T> {
    type Value = T;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.0)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        self.read(text, Unexpected::Str(text))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<T, E> {
        self.read(&value.to_string(), Unexpected::Signed(value))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<T, E> {
        self.read(&value.to_string(), Unexpected::Unsigned(value))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<T, E> {
        self.read(&value.to_string(), Unexpected::Float(value))
    }
}
