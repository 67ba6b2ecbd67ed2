//! Writes and reads dates as text. No library does this for invented calendars, so we do.

mod accents;
mod date_outline;
mod east_asian;
mod format;
mod names;
mod offset;
mod parse;
mod parse_date;
mod parse_era;
mod parse_time;
mod parse_zone;
mod ranges;
mod refusals;
mod time_spellings;
mod tokens;

pub use format::FormatContext;
