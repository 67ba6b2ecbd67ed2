//! Drives a cycle as the node does: a request, then a pull of every event.

#![expect(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod alarms;
mod date_line;
mod flow;
mod handlers;
mod jumps;
mod limits;
mod link;
mod machine_zone;
mod model;
mod moon;
mod mutations;
mod passing;
mod patches;
mod periods;
mod properties;
mod random_requests;
mod saves;
mod season_names;
mod sun;
mod support;
mod sync;
mod sync_load;
mod sync_messages;
mod sync_options;
mod sync_properties;
mod sync_shared_ids;
mod system_clock;
mod timeline;
mod timers;
mod unfit_periods;
mod weather;
mod weather_history;
mod wind;
mod wire;
mod worlds;
