//! Which parts of a date a text has, without reading them.
//!
//! A number beside a time belongs to the date if the date has no day or no year without it.

use super::names::Names;
use super::tokens::Token;

/// With fewer digits, a number could be a day, a month or the end of a year.
pub(super) const FEWEST_YEAR_DIGITS: usize = 3;
pub(super) const FULL_YEAR_DIGITS: usize = 4;
pub(super) const DAY_SIGNS: &[&str] = &["日", "号", "일"];

#[derive(Clone, Copy)]
pub(super) struct DateOutline {
    pub has_year: bool,
    /// Whether it has both a day and the month of that day.
    pub has_day: bool,
    pub is_empty: bool,
}

impl DateOutline {
    /// `pieces` are what stands before and after the time.
    pub fn of(pieces: &[&[Token]], names: &Names) -> Self {
        let mut tokens = pieces.concat();
        let has_day_sign = tokens.iter().any(|token| token.is_word(DAY_SIGNS));
        let named = names.take(&mut tokens);
        let has_festival = named.as_ref().is_ok_and(|named| !named.festivals.is_empty());
        let has_month_name = has_festival || !named.is_ok_and(|named| named.month.is_none());
        let (mut years, mut others, mut is_packed) = (0, 0, false);
        for (index, token) in tokens.iter().enumerate() {
            let Token::Number { digits, .. } = *token else { continue };
            let is_year = digits >= FEWEST_YEAR_DIGITS
                || tokens[..index].last().is_some_and(|word| word.is_word(&["year"]));
            *if is_year { &mut years } else { &mut others } += 1;
            is_packed |= digits == 8;
        }
        let is_whole = is_packed || years + others >= 3;
        Self {
            has_year: is_whole || years > 0,
            has_day: is_whole || has_festival || others > 0 && (has_month_name || has_day_sign),
            is_empty: years + others == 0 && !has_month_name,
        }
    }

    /// Whether the date already has its day, or is absent. A number beside it is then not its day.
    pub fn needs_no_day(self) -> bool {
        self.has_day || self.is_empty
    }

    pub fn is_whole(self) -> bool {
        self.has_day && self.has_year
    }
}
