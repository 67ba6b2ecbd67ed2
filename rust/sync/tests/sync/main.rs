//! Drives servers and clients as the node does, and passes their messages over pretend networks.

#![expect(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod link;
mod load;
mod lossy_links;
mod messages;
mod mutations;
mod options;
mod properties;
mod random_requests;
mod settings;
mod shared_ids;
#[path = "../../../cycle/tests/cycle/soundness.rs"]
mod soundness;
#[expect(dead_code, reason = "the cycle's own tests use the rest")]
#[path = "../../../cycle/tests/cycle/support.rs"]
mod support;
mod synced_cycle;
mod weather;
#[expect(dead_code, reason = "the cycle's own tests use the rest")]
#[path = "../../../cycle/tests/cycle/weather_support.rs"]
mod weather_support;
mod wire;

// The helpers that are shared with the cycle's own tests work on whatever has this name.
use synced_cycle::SyncedCycle as Cycle;
