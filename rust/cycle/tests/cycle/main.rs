//! Drives a cycle as the node does: a request, then a pull of every event.

#![expect(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod alarms;
mod flow;
mod handlers;
mod limits;
mod passing;
mod saves;
mod setting;
mod sun;
mod support;
mod system_clock;
mod timers;
