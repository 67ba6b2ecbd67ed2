//! Keeps clients' clocks in sync with a server's, over any transport.
//!
//! A client passes time itself, so it meets each day and each sunrise exactly once. The server says
//! where its clock is and how fast it runs, and lists the few things that a client can't work out:
//! jumps, changes of direction, changes of place or weather, and its own alarms. A client never
//! passes one of those before it has arrived. If one can't arrive any more, the client says so and
//! jumps.
//!
//! Between snapshots a client guesses, but never past a day's start or a change of phase. The
//! server may stop before that point, and a signal can't be undone.
//!
//! | Transport | Each byte is sent | The client's guess ends |
//! |---|---|---|
//! | Reliable, with receipts: `multiplayer_sync` | Once | With the server's latest minute |
//! | One-way, and may lose messages: a game's own | Eight times | With its latest day or phase |
//!
//! ```
//! use cycle::Cycle;
//! use sync::Peer;
//!
//! let (mut host_cycle, mut host) = (Cycle::default(), Peer::default());
//! let (mut guest_cycle, mut guest) = (Cycle::default(), Peer::default());
//! host_cycle.set_time_of_day(21.0)?;
//! let snapshot = host.snapshot(&mut host_cycle, 0.0, 1.0);
//! guest.apply_snapshot(&mut guest_cycle, &snapshot, 0.0)?;
//! while guest.next_event(&mut guest_cycle, true).is_some() {}
//! assert_eq!(guest_cycle.now().time_of_day(), 21.0);
//! # Ok::<(), cycle::Refusal>(())
//! ```

mod client;
mod confirmation;
mod limits;
mod messages;
mod options;
mod peer;
mod server;
mod wire;

pub use options::Options;
pub use peer::Peer;
pub use wire::{is_snapshot_of_other_version, version_notice};
