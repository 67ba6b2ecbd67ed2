//! Instants, calendars, zones, rates, alarms and text formats.
//!
//! Time is one integer count, an [`Instant`]. A [`Clock`] turns it into what a wall clock shows
//! and back. Nothing here knows about the sun or the engine.
//!
//! ```
//! use clock::{Calendar, Clock, TimeZone};
//!
//! let oslo = Clock::new(Calendar::Gregorian, TimeZone::named("Europe/Oslo")?);
//! let noon = oslo.parse("21 June 2020 12:00", clock::Instant::EPOCH)?;
//! assert_eq!(noon.seconds(), 1_592_733_600.0);
//! # Ok::<(), clock::Refusal>(())
//! ```

mod alarm;
mod calendar;
mod date;
mod day_shape;
mod gregorian;
mod instant;
mod refusal;
mod rounding_carry;
mod text;
mod wall_clock;

pub use alarm::{AlarmBook, AlarmId, AlarmRule, SkyEvent, SunEvent, Ticket};
pub use calendar::{
    Calendar, CalendarSpec, Era, Festival, InventedCalendar, LeapRule, MOST_DAYS_PER_YEAR,
    MOST_MOONS, MoonSpec, NamedSeason, Season, SeasonKind, WeekRestart, YEARS,
};
pub use date::Date;
pub use day_shape::{DayShape, Time};
pub use gregorian::{MachineZone, TimeZone};
pub use instant::{Held, Instant, LocalTime, Span};
pub use refusal::{Cause, Refusal, require_within};
pub use rounding_carry::RoundingCarry;
pub use text::FormatContext;
pub use wall_clock::Clock;
