//! What a server and its clients tell each other. [`wire`](crate::wire) turns it into bytes.
//!
//! The server's journal of [`Entry`]s is sent as one stream of bytes, and an "offset" counts bytes
//! from that stream's start. Each [`Snapshot`] carries some parts of the stream, so no message has
//! to be large, however much happens at once.

mod entry;
mod receipt;
mod snapshot;

use std::hash::{BuildHasher, RandomState};

pub(crate) use entry::{Action, AlarmEdit, Entry};
pub(crate) use receipt::{Progress, Receipt};
pub(crate) use snapshot::{Course, Part, Settings, Snapshot, WeatherExcerpt};

/// A number for a new stream or a new follower.
pub(crate) fn random_id() -> u32 {
    RandomState::new().hash_one(0) as u32
}
