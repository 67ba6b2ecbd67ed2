//! Keeps clients' clocks in sync with a server's, over any transport.
//!
//! A client passes time itself, so it meets each day and each sunrise exactly once. The server says
//! where its clock is and how fast it runs, and lists the few things that a client can't work out:
//! jumps, changes of direction, changes of place and its own alarms.
//!
//! Between snapshots a client guesses, but never past a day's start or a change of phase. The
//! server may stop before that point, and a signal can't be undone.

mod follower;
mod journal;
mod leader;
mod shared_alarms;
mod snapshot;

pub(crate) use follower::Follower;
pub(crate) use leader::Leader;
pub(crate) use snapshot::{Action, Course, Entry, Snapshot};
