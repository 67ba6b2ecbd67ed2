//! Other numbers for the years, as text shows them. A [`Date`](crate::Date) keeps the plain year.

use crate::refusal::refuse;
use crate::{Refusal, YEARS, require_within};

const MOST_ERAS: usize = 100;
/// A shown year must have fewer than eight digits, since the parser reads eight as a whole date.
const HIGHEST_FIRST_NUMBER: i64 = 9_000_000;

/// A run of years that are counted together. It lasts until the next era, and the earliest era
/// also covers all years before it.
///
/// ```
/// let before = clock::Era { name: "BC".into(), first_year: 0, first_number: 1, counts_down: true };
/// assert_eq!(before.shown_year(-43), 44);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Era {
    /// What text shows after the year, such as "AD". It may be empty.
    pub name: String,
    /// The plain year in which it starts.
    pub first_year: i64,
    /// The number that is shown for that year.
    pub first_number: i64,
    /// Whether later years have lower numbers.
    pub counts_down: bool,
}

impl Default for Era {
    fn default() -> Self {
        Self { name: String::new(), first_year: 1, first_number: 1, counts_down: false }
    }
}

impl Era {
    /// The number of a plain year.
    pub fn shown_year(&self, year: i64) -> i64 {
        self.first_number + self.direction() * (year - self.first_year)
    }

    /// The plain year that has a number, whether or not it lies in this era.
    pub(crate) fn plain_year(&self, shown_year: i64) -> i64 {
        let years = shown_year.saturating_sub(self.first_number).saturating_mul(self.direction());
        years.saturating_add(self.first_year)
    }

    fn direction(&self) -> i64 {
        if self.counts_down { -1 } else { 1 }
    }

    fn check(&self, earlier_entries: &[Self]) -> Result<(), Refusal> {
        require_within("first_year", self.first_year, YEARS)?;
        let numbers = -HIGHEST_FIRST_NUMBER..=HIGHEST_FIRST_NUMBER;
        require_within("first_number", self.first_number, numbers)?;
        if earlier_entries.iter().any(|other| other.first_year == self.first_year) {
            return Err(refuse(format!("another era has the first_year {}", self.first_year)));
        }
        let name = |era: &Self| era.name.trim().to_lowercase();
        if earlier_entries.iter().any(|other| name(other) == name(self)) {
            return Err(refuse("another era has the same name"));
        }
        Ok(())
    }
}

pub(super) fn check(eras: &[Era]) -> Result<(), Refusal> {
    require_within("the number of eras", eras.len(), 0..=MOST_ERAS)?;
    eras.iter().enumerate().try_for_each(|(index, era)| {
        era.check(&eras[..index]).map_err(|it| it.within_entry("eras", index, &era.name))
    })
}

pub(super) fn of_year(eras: &[Era], year: i64) -> Option<&Era> {
    let begun = eras.iter().filter(|era| era.first_year <= year);
    let earliest = || eras.iter().min_by_key(|era| era.first_year);
    begun.max_by_key(|era| era.first_year).or_else(earliest)
}
