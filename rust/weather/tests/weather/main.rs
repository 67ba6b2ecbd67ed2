//! Checks the weather against real climates, and against what a player would find odd.

mod calendars;
mod climates;
mod forcing;
mod ground;
mod hemispheres;
mod ice;
mod plausible;
mod refusals;
mod same_answers;
mod support;
mod tables;
mod units;
