//! Writes up to eight booleans in one byte. A one-way transport sends them in every snapshot.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Flags(u8);

impl Flags {
    pub fn pack<const COUNT: usize>(flags: [bool; COUNT]) -> Self {
        Self((0..).zip(flags).map(|(bit, flag)| u8::from(flag) << bit).sum())
    }

    pub fn unpack<const COUNT: usize>(self) -> [bool; COUNT] {
        std::array::from_fn(|bit| self.0 >> bit & 1 == 1)
    }
}
