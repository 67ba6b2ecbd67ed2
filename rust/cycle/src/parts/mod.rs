//! The parts of a cycle. Each keeps its state private, and knows nothing of the whole.

pub(crate) mod draft;
pub(crate) mod event_queue;
pub(crate) mod flow_control;
pub(crate) mod lifecycle;
pub(crate) mod passage;
pub(crate) mod period_watches;
pub(crate) mod position;
pub(crate) mod runaway_guard;
pub(crate) mod schedule;
pub(crate) mod time_source;
pub(crate) mod timeline;
pub(crate) mod weather_fade;
pub(crate) mod weather_state;

pub use lifecycle::Stage;
pub use schedule::AlarmInfo;
