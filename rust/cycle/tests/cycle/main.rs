//! Drives a cycle as the node does: a request, then a pull of every event.

#![expect(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod alarms;
mod date_line;
mod flow;
mod handlers;
mod jumps;
mod limits;
mod log;
mod machine_zone;
mod model;
mod moon;
mod mutations;
mod passing;
mod patches;
mod periods;
mod properties;
mod saves;
mod season_names;
mod soundness;
mod sun;
mod support;
mod switch_periods;
mod system_clock;
mod timeline;
mod timers;
mod unfit_periods;
mod weather;
mod weather_history;
mod weather_support;
mod wind;
mod worlds;

// The helpers that are shared with the tests of sync work on whatever has this name.
use cycle::Cycle;
