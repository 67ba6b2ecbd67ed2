//! Named alarms: when each is due, and which comes next.

mod book;
mod queue;
mod rule;

pub use book::{AlarmBook, AlarmId, Ticket};
pub use rule::{AlarmRule, SkyEvent, SunEvent};
