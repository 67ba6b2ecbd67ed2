//! Named days of an invented year, as their author wrote them down.

use crate::refusal::refuse;
use crate::{Refusal, require_within};

const MOST_FESTIVALS: usize = 1000;

/// One or more named days of each year.
///
/// ```
/// use clock::{Calendar, CalendarSpec, Date, Festival};
///
/// let festivals = vec![Festival { name: "Fair".into(), day: 9, ..Festival::default() }];
/// let calendar = Calendar::invent(CalendarSpec { festivals, ..CalendarSpec::default() })?;
/// assert_eq!(calendar.festival(Date::new(7, 1, 9)).map(|it| &it.name[..]), Some("Fair"));
/// # Ok::<(), clock::Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Festival {
    /// Several festivals may have the same name.
    pub name: String,
    /// The month of its first day, from 1.
    pub month: i64,
    /// Its first day, from 1.
    pub day: i64,
    /// Its days in a leap year. They may run on into the next month or year.
    pub length_days: i64,
    /// Whether its days have no weekday, so that the week waits.
    pub outside_week: bool,
}

impl Default for Festival {
    fn default() -> Self {
        Self { name: "Festival".into(), month: 1, day: 1, length_days: 1, outside_week: false }
    }
}

impl Festival {
    fn check(&self, month_lengths: &[i64], leap_month: Option<i64>) -> Result<(), Refusal> {
        if self.name.trim().is_empty() {
            return Err(refuse("it needs a name"));
        }
        let month = require_within("month", self.month, 1..=month_lengths.len() as i64)?;
        let common_days = month_lengths[month as usize - 1];
        require_within("day", self.day, 1..=common_days + i64::from(leap_month == Some(month)))
            .map_err(|it| {
                refuse(format!("{it}. For a day between two months, make the first one longer"))
            })?;
        if self.day > common_days && self.length_days != 1 {
            return Err(Refusal::argument("length_days", "1 on the leap day", self.length_days));
        }
        require_within("length_days", self.length_days, 1..=month_lengths.iter().sum()).map(drop)
    }
}

pub(super) fn check(
    festivals: &[Festival],
    month_lengths: &[i64],
    leap_month: Option<i64>,
) -> Result<(), Refusal> {
    require_within("the number of festivals", festivals.len(), 0..=MOST_FESTIVALS)?;
    festivals.iter().enumerate().try_for_each(|(index, festival)| {
        let checked = festival.check(month_lengths, leap_month);
        checked.map_err(|it| it.within_entry("festivals", index, &festival.name))
    })
}
