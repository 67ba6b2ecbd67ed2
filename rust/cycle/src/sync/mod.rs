//! Keeps clients' clocks in sync with a server's, over any transport.
//!
//! A client passes time itself, so it meets each day and each sunrise exactly once. The server says
//! where its clock is and how fast it runs, and lists the few things that a client can't work out:
//! jumps, changes of direction, changes of place or weather, and its own alarms. A client never passes one of
//! those before it has arrived. If one can't arrive any more, the client says so and jumps.
//!
//! Between snapshots a client guesses, but never past a day's start or a change of phase. The
//! server may stop before that point, and a signal can't be undone.
//!
//! | Transport | Each byte is sent | The client's guess ends |
//! |---|---|---|
//! | Reliable, with receipts: `multiplayer_sync` | Once | With the server's latest minute |
//! | One-way, and may lose messages: a game's own | Eight times | With its latest day or phase |

mod client;
mod confirmation;
mod server;

pub(crate) use client::{Arrival, Follower, Session};
pub(crate) use server::{Leader, Present};
