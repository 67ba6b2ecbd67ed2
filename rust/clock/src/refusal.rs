//! The one error type: a line for the game's author that names what was wrong.

use std::fmt::{Debug, Display};
use std::ops::RangeInclusive;

/// Why a request was refused. The request has changed nothing.
///
/// ```
/// let refusal = clock::require_within("hour", 25, 0..=23).unwrap_err();
/// assert_eq!(refusal.to_string(), "hour must be from 0 to 23, not 25");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    /// The kind of fault, which picks the error code that a script sees.
    pub cause: Cause,
    /// One line that names the argument and what is allowed.
    pub message: String,
}

/// The kinds of [`Refusal`].
///
/// ```
/// let refusal = clock::TimeZone::named("Middle/Earth").unwrap_err();
/// assert_eq!(refusal.cause, clock::Cause::Argument);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// An argument is out of range or can't be read.
    Argument,
    /// A saved state or a snapshot is damaged or doesn't fit.
    Data,
    /// A server or the system's clock controls the time.
    NotInCharge,
    /// Signal handlers seemed to be in an endless loop, and were stopped.
    Runaway,
}

impl Refusal {
    /// A refusal with a message of its own. It stays one line, whatever text it quotes.
    pub fn new(cause: Cause, message: impl Into<String>) -> Self {
        let message = message.into().replace('\n', "\\n").replace('\r', "\\r");
        Self { cause, message }
    }

    /// Says "`name` must be `allowed`, not `value`".
    pub fn argument(name: &str, allowed: impl Display, value: impl Debug) -> Self {
        let message = format!("{name} must be {allowed}, not {value:?}");
        Self::new(Cause::Argument, message)
    }

    /// Puts `context` before the message.
    pub fn within(self, context: impl Display) -> Self {
        Self::new(self.cause, format!("{context}: {}", self.message))
    }

    /// Names an entry of a list before the message, as in `moons[2] (Ember)`.
    pub fn within_entry(self, list: &str, index: usize, name: &str) -> Self {
        let name = if name.is_empty() { String::new() } else { format!(" ({name})") };
        self.within(format!("{list}[{index}]{name}"))
    }
}

/// Returns `value` if it is in `range`. NaN is always refused.
pub fn require_within<T>(name: &str, value: T, range: RangeInclusive<T>) -> Result<T, Refusal>
where
    T: PartialOrd + Display + Debug,
{
    if range.contains(&value) {
        return Ok(value);
    }
    let allowed = format!("from {} to {}", range.start(), range.end());
    Err(Refusal::argument(name, allowed, value))
}

pub(crate) fn refuse(message: impl Into<String>) -> Refusal {
    Refusal::new(Cause::Argument, message)
}
