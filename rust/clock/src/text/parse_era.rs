//! Reads the era of a typed year.

use super::date_outline::{FEWEST_YEAR_DIGITS, FULL_YEAR_DIGITS};
use super::names::Names;
use super::tokens::Token;
use crate::refusal::refuse;
use crate::{Calendar, Era, Refusal, YEARS};

/// Turns the years of one text into plain years.
#[derive(Clone, Copy)]
pub(super) struct TypedEra<'a> {
    calendar: &'a Calendar,
    named: Option<&'a Era>,
    pub this_year: i64,
}

impl<'a> TypedEra<'a> {
    /// Removes an era's name from beside a number. That number is then the year, however short.
    pub fn take(
        tokens: &mut Vec<Token>,
        calendar: &'a Calendar,
        names: &Names,
        this_year: i64,
    ) -> Self {
        let Some((index, place)) = names.find_era(tokens) else {
            return Self { calendar, named: None, this_year };
        };
        tokens.drain(place.clone());
        let longest = calendar.longest_month_days();
        let is_no_day = |it: &Token| {
            matches!(*it, Token::Number { value, digits: digits @ FEWEST_YEAR_DIGITS.., .. }
                if value > longest || digits > longest.to_string().len())
        };
        let before = place.start.checked_sub(1).filter(|it| tokens[*it].number().is_some());
        let year = before.unwrap_or(place.start);
        let ends_date_in_numbers = year > 0 && tokens[year - 1].is_date_mark();
        if !tokens.iter().enumerate().any(|(index, it)| index != year && is_no_day(it))
            && !ends_date_in_numbers
            && let Some(Token::Number { digits, .. }) = tokens.get_mut(year)
        {
            *digits = FULL_YEAR_DIGITS.max(*digits);
        }
        Self { calendar, named: calendar.eras().get(index), this_year }
    }

    pub fn is_named(&self) -> bool {
        self.named.is_some()
    }

    /// Without an era's name, a year is in the present era, or else in the only one that has it.
    pub fn plain_year(&self, shown: i64) -> Result<i64, Refusal> {
        let Some(present) = self.calendar.era(self.this_year) else { return Ok(shown) };
        let year_in = |era: &Era| {
            let year = era.plain_year(shown);
            (YEARS.contains(&year) && self.calendar.era(year) == Some(era)).then_some(year)
        };
        if let Some(era) = self.named {
            let lacks = || refuse(format!("the era {} has no year {shown}", era.name));
            return year_in(era).ok_or_else(lacks);
        }
        let eras = self.calendar.eras();
        let nameless = eras.iter().find(|era| era.name.trim().is_empty());
        if let Some(year) = nameless.into_iter().chain([present]).find_map(year_in) {
            return Ok(year);
        }
        let fitting: Vec<_> = eras.iter().filter(|era| year_in(era).is_some()).collect();
        match fitting[..] {
            [] => Err(refuse(format!("no era has the year {shown}"))),
            [only] => Ok(only.plain_year(shown)),
            [one, other, ..] => Err(refuse(format!(
                "the year is ambiguous. Write {shown} {} or {shown} {}",
                one.name, other.name
            ))),
        }
    }
}
