//! Dates as text, both ways. These are our own because they must know invented calendars.

mod format;
mod names;
mod parse;
mod parse_date;
mod parse_time;
mod refusals;
mod tokens;

pub use format::FormatContext;
