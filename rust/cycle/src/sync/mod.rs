//! Keeps clients' clocks with a server's, over any transport.
//!
//! A client passes time itself, so it meets each day and each sunrise exactly once. The server
//! says where its clock is and how fast it runs, and lists the few things that a client can't
//! work out: jumps, turns of direction and its own alarms.

mod follower;
mod leader;
mod snapshot;

pub(crate) use follower::Follower;
pub(crate) use leader::Leader;
pub(crate) use snapshot::Action;
