//! Dates as text, both ways. These are our own because they must know invented calendars.

mod format;
mod parse;
mod parse_date;
mod tokens;

pub use format::FormatContext;
