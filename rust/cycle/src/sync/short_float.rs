//! Writes a float exactly, and a round one in few bytes.
//!
//! Settings are mostly round, so their low bytes are zero. With the bytes reversed they are small
//! integers, which postcard shortens.

use serde::{Deserialize, Deserializer, Serializer};

pub fn serialize<S: Serializer>(value: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_u64(value.to_bits().swap_bytes())
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    u64::deserialize(deserializer).map(|bits| f64::from_bits(bits.swap_bytes()))
}
