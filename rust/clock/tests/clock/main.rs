//! Checks dates, zones, alarms and text against known days and plain day-by-day counts.

mod alarm_book;
mod alarm_rules;
mod calendar_spec;
mod format;
mod gregorian;
mod invented;
mod mutations;
mod parse;
mod parse_doubts;
mod parse_invented;
mod parse_spellings;
mod round_trips;
mod rounding_carry;
mod spans;
mod support;
mod typed_in_berlin;
mod worlds;
mod zones;
