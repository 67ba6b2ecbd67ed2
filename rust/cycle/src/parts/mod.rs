//! The parts of a cycle. Each keeps its state private, and knows nothing of the whole.

pub(crate) mod alarms_and_timers;
pub(crate) mod event_queue;
pub(crate) mod flow_control;
pub(crate) mod lifecycle;
pub(crate) mod pending_time;
pub(crate) mod period_watches;
pub(crate) mod position;
pub(crate) mod requested_time;
pub(crate) mod runaway_guard;
pub(crate) mod time_source;
pub(crate) mod timeline;
pub(crate) mod weather_fade;
pub(crate) mod weather_state;

pub use alarms_and_timers::AlarmInfo;
pub use lifecycle::Stage;
