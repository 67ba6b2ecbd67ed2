//! Steps game time, yields its events in order, and saves it.
//!
//! A request such as [`Cycle::advance`] only records what is wanted. Time moves when the caller
//! asks for events with [`Cycle::next_event`], and stays at each event's own moment until the next
//! call. This crate never calls the code that handles an event (a handler), so a handler may call
//! anything.
//!
//! One cycle can be made to repeat another. The first keeps a log ([`Cycle::keep_log`]), and the
//! second is moved by an [`ExternalSource`] that replays it. A cycle that does neither pays
//! nothing.
//!
//! ```
//! use cycle::{Cycle, Event, When};
//!
//! let mut cycle = Cycle::default();
//! cycle.schedule("lunch", When::Daily { hour: 12, minute: 30 })?;
//! cycle.advance_to(18, 0)?;
//! while let Some(event) = cycle.next_event(true) {
//!     if event == Event::AlarmFired("lunch".into()) {
//!         cycle.interrupt();
//!     }
//! }
//! assert_eq!(cycle.now().time_of_day(), 12.5);
//! # Ok::<(), cycle::Refusal>(())
//! ```

mod alarm_check;
mod almanac;

mod cycle;
mod event;
mod fingerprint;
mod limits;
mod log;
mod moment;
mod parts;
mod period;
mod phase;
mod reading;
mod real_time;
mod redating;
mod save;
mod season_warnings;
mod settings;

mod switch;
mod timers;
mod when;

pub use alarm_check::check_alarm_rule;
pub use almanac::Almanac;
pub use almanac::moon_times::MoonTimes;
pub use almanac::sun_events::SunTimes;
pub use astro::{Direction, Moon};
pub use clock::{
    AlarmId, Calendar, CalendarSpec, Cause, Date, Era, Festival, Instant, LeapRule,
    MOST_DAYS_PER_YEAR, MOST_MOONS, MachineZone, MoonSpec, Refusal, SeasonKind, Span, SunEvent,
    Time, TimeZone, WeekRestart, YEARS, require_within,
};
pub use cycle::Cycle;
pub use cycle::following::{ExternalSource, Following};
pub use event::{Argument, Event, EventKind};
pub use fingerprint::calendar_fingerprint;
pub use log::{Action, AlarmEdit, ClosedLog, LogEntry, Motion};
pub use parts::{AlarmInfo, Stage};
pub use period::{Flags, Period, time_of_hour};
pub use phase::Phase;
pub use reading::{Formatter, Reading};
pub use real_time::{FixedTime, RealTime};
pub use settings::{CloudPattern, CloudSettings, Flow, MoonSettings, Place, Wind};
pub use switch::{Fade, SwitchBy, SwitchChange, SwitchTimes};
pub use timers::TimerId;
pub use weather;
pub use when::When;
