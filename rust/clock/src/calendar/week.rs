//! The choice of when a week starts again.

use crate::{Refusal, require_within};

/// When the week starts again from the first weekday.
///
/// ```
/// use clock::{Calendar, CalendarSpec, WeekRestart};
///
/// let spec = CalendarSpec { week_restart: WeekRestart::EachMonth, ..CalendarSpec::default() };
/// assert_eq!(Calendar::invent(spec)?.weekday(30), Some(0), "the first day of month 2");
/// # Ok::<(), clock::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum WeekRestart {
    #[default]
    Never,
    EachMonth,
    EachYear,
}

impl WeekRestart {
    /// From the number that `as i64` gives.
    pub fn from_number(number: i64) -> Result<Self, Refusal> {
        let index = require_within("week_restarts", number, 0..=2)?;
        Ok([Self::Never, Self::EachMonth, Self::EachYear][index as usize])
    }
}
