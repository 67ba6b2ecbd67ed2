//! Steps game time, yields its events in order, and saves and syncs it.
//!
//! A request such as [`Cycle::advance`] only notes what is wanted. Time moves while the caller
//! pulls events, and stands at each event's own moment until the next is pulled. No code of the
//! caller's runs inside this crate, so a handler may call anything.
//!
//! ```
//! use cycle::{Cycle, Event};
//!
//! let mut cycle = Cycle::default();
//! cycle.schedule_daily("lunch", 12, 30)?;
//! cycle.advance_to(18, 0)?;
//! while let Some(event) = cycle.next_event(true) {
//!     if event == Event::AlarmFired("lunch".into()) {
//!         cycle.interrupt();
//!     }
//! }
//! assert_eq!(cycle.time_of_day(), 12.5);
//! # Ok::<(), cycle::Refusal>(())
//! ```

mod almanac;
mod engine;
mod event;
mod flow;
mod guard;
mod moment;
mod place;
mod save;
mod scenery;
mod sync;
mod timers;
mod track;
mod wind;

pub use almanac::{MoonTimes, Phase, SunTimes};
pub use astro::{Direction, Moon};
pub use clock::{
    AlarmId, Calendar, CalendarSpec, Cause, Date, Instant, LeapRule, Refusal, Span, SunEvent, Time,
    Zone, require_within,
};
pub use engine::{AlarmInfo, Cycle, Formatter, RealTime, Stage, check_style};
pub use event::Event;
pub use flow::Flow;
pub use place::Place;
pub use scenery::{Needs, Scenery};
pub use sky;
pub use timers::TimerId;
pub use track::{Cue, Track};
pub use wind::Wind;
