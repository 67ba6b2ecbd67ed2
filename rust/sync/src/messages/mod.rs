//! What a server and its clients tell each other. [`wire`](crate::wire) turns it into bytes.
//!
//! The log of the server's cycle is sent as one sequence of bytes, the journal, and an "offset"
//! counts bytes from its start. Each [`Snapshot`] carries some parts of the journal, so no message
//! has to be large, however much happens at once. A "session" is one run of numbered snapshots, and
//! has a journal of its own.

mod check;
mod receipt;
mod snapshot;

use std::hash::{BuildHasher, RandomState};

pub(crate) use check::check_entry;
pub(crate) use receipt::{Progress, Receipt};
pub(crate) use snapshot::{Part, ServerSettings, Snapshot, Status, WeatherExcerpt};

/// A number for a new session or a new client.
pub(crate) fn random_id() -> u32 {
    RandomState::new().hash_one(0) as u32
}
