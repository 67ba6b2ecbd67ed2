//! Writes a float exactly, and a round one in few bytes.
//!
//! Settings are mostly round, so their low bytes are zero. With the bytes reversed they are
//! small integers, which postcard shortens.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct ShortFloat(u64);

impl From<f64> for ShortFloat {
    fn from(value: f64) -> Self {
        Self(value.to_bits().swap_bytes())
    }
}

impl From<ShortFloat> for f64 {
    fn from(ShortFloat(bits): ShortFloat) -> Self {
        Self::from_bits(bits.swap_bytes())
    }
}
