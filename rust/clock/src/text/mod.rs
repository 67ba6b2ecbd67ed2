//! Writes and reads dates as text. No library does this for invented calendars, so we do.

mod format;
mod names;
mod parse;
mod parse_date;
mod parse_time;
mod refusals;
mod tokens;

pub use format::FormatContext;
