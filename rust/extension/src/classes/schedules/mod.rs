//! What the scripts of periods, schedules and switches forward to.
//!
//! A core hands all its work to a plain struct behind an `Arc`, so that the clock and the frames
//! reach that without borrowing a class.

mod followers;
mod period;
mod period_core;
mod period_watch;
mod schedule;
mod schedule_core;
mod switch;
mod switch_core;

pub use period::flag_hint;
