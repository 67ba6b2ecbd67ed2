//! Recurring stretches of time, such as opening hours, and which of several applies.

mod flags;
mod list;
mod rule;
mod search;
mod spec;
#[cfg(test)]
mod tests;

pub use flags::Flags;
pub(crate) use list::{PeriodList, PeriodSource};
pub(crate) use rule::Surroundings;
#[cfg(test)]
pub(crate) use rule::work;
pub use spec::{Period, time_of_hour};
