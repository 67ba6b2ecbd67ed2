//! Reads the date from what is left of a text after the time has been removed.

use std::cmp::Ordering;

use super::names::Names;
use super::refusals::{left_over, refuse, unclear_dash, unclear_year, unreadable};
use super::tokens::Token;
use crate::{Calendar, Date, Refusal};
use Token::{Mark, Minus, Number};

/// With fewer digits, a number could be a day, a month or the end of a year.
const FEWEST_YEAR_DIGITS: usize = 3;
const FULL_YEAR_DIGITS: usize = 4;
const FILLER_WORDS: &[&str] = &["t", "at", "on", "of", "the", "st", "nd", "rd", "th"];
const FILLER_MARKS: &str = "-/.,()_";

/// One number of a date.
#[derive(Clone, Copy)]
struct Part {
    value: i64,
    digits: usize,
    after_minus: bool,
    after_the_word_year: bool,
}

/// The numbers of a date in the order typed, and how many dashes and minus signs came with them.
struct Parts {
    numbers: Vec<Part>,
    dashes: usize,
}

/// Whether a token only joins the parts of a date.
pub(super) fn is_filler(token: &Token) -> bool {
    token.is_word(FILLER_WORDS) || matches!(token, Mark(mark) if FILLER_MARKS.contains(*mark))
}

pub(super) fn read_date(
    mut tokens: Vec<Token>,
    calendar: &Calendar,
    names: &Names,
    this_year: i64,
) -> Result<Date, Refusal> {
    if tokens.first() == Some(&Mark('-')) {
        return Err(unclear_dash());
    }
    if let Some(date) = read_with_unit_signs(&tokens, calendar, this_year) {
        return calendar.check(date?);
    }
    let named = names.take(&mut tokens)?;
    let parts = Parts::of(&tokens)?;
    let date = calendar.check(match named.month {
        Some(month) => parts.around_month(month, calendar, this_year)?,
        None => parts.in_numbers(calendar)?,
    })?;
    let weekday = calendar.weekday(calendar.day_index(date));
    match named.weekdays.first() {
        Some(typed) if !named.weekdays.contains(&weekday) => {
            let [is, typed] = [weekday, *typed].map(|weekday| calendar.weekday_name(weekday));
            Err(refuse(format!("{date} is a {is}, not a {typed}")))
        }
        _ => Ok(date),
    }
}

/// Reads `2025年06月21日`, with or without its year. `None` if the date has another form.
fn read_with_unit_signs(
    tokens: &[Token],
    calendar: &Calendar,
    this_year: i64,
) -> Option<Result<Date, Refusal>> {
    let end = tokens.iter().rposition(|token| !is_filler(token))?;
    let start = tokens.iter().position(|token| !is_filler(token))?;
    let [year @ .., month, month_sign, day, day_sign] = &tokens[start..=end] else { return None };
    if !month_sign.is_word(&["月", "월"]) || !day_sign.is_word(&["日", "号", "일"]) {
        return None;
    }
    let year = match year {
        [] => this_year,
        [.., sign] if !sign.is_word(&["年", "년"]) => return None,
        // On Earth 25年 would mean 2025, or the 25th year of an era.
        [Number { digits: ..FEWEST_YEAR_DIGITS, .. }, _] if *calendar == Calendar::Gregorian => {
            return Some(Err(unclear_year()));
        }
        [year, _] => year.number()?,
        [Minus, year, _] => -year.number()?,
        _ => return None,
    };
    Some(Ok(Date::new(year, month.number()?, day.number()?)))
}

impl Parts {
    fn of(tokens: &[Token]) -> Result<Self, Refusal> {
        let mut numbers = Vec::new();
        let (mut after_minus, mut after_the_word_year) = (false, false);
        for token in tokens {
            match *token {
                Number { value, digits } => {
                    numbers.push(Part { value, digits, after_minus, after_the_word_year });
                    (after_minus, after_the_word_year) = (false, false);
                }
                Minus => after_minus = true,
                _ if token.is_word(&["year"]) => after_the_word_year = true,
                _ if is_filler(token) => {}
                _ => return Err(left_over(token)),
            }
        }
        Ok(Self { numbers, dashes: tokens.iter().filter(|token| token.is_dash()).count() })
    }

    /// Reads the day, and the year if there is one, of a date whose month had a name.
    fn around_month(
        &self,
        month: i64,
        calendar: &Calendar,
        this_year: i64,
    ) -> Result<Date, Refusal> {
        let day_digits = calendar.longest_month_days().to_string().len().max(2);
        match self.numbers[..] {
            [year] if year.digits > day_digits || year.after_the_word_year => {
                Err(refuse("the day is missing"))
            }
            [day] if day.after_minus => Err(unclear_dash()),
            [day] => Ok(Date::new(this_year, month, day.value)),
            [first, last] if year_comes_first(first, last)? => {
                Ok(Date::new(first.signed(), month, last.value))
            }
            [day, year] => Ok(Date::new(self.year_at_end(day, year)?, month, day.value)),
            _ => Err(unreadable()),
        }
    }

    fn in_numbers(&self, calendar: &Calendar) -> Result<Date, Refusal> {
        let [first, middle, last] = match self.numbers[..] {
            _ if self.numbers.iter().any(|part| part.after_the_word_year) => {
                return Err(unreadable());
            }
            [packed @ Part { value, digits: 8, .. }] => {
                return Ok(Date::new(packed.signed() / 10_000, value / 100 % 100, value % 100));
            }
            [first, middle, last] => [first, middle, last],
            _ => return Err(unreadable()),
        };
        // Years in invented calendars are often short, so there dashes mean that the year comes
        // first.
        let ends_in_full_year = last.digits >= FULL_YEAR_DIGITS && last.digits > first.digits;
        let is_invented_iso =
            *calendar != Calendar::Gregorian && self.dashes >= 2 && !ends_in_full_year;
        if is_invented_iso || year_comes_first(first, last)? {
            return Ok(Date::new(first.signed(), middle.value, last.value));
        }
        either_order(first.value, middle.value, self.year_at_end(first, last)?, calendar)
    }

    /// Refuses a minus before the year if the date has other dashes: it could be a separator.
    fn year_at_end(&self, first: Part, year: Part) -> Result<i64, Refusal> {
        if first.after_minus || year.after_minus && self.dashes > 1 {
            return Err(unclear_dash());
        }
        Ok(year.signed())
    }
}

impl Part {
    fn signed(self) -> i64 {
        if self.after_minus { -self.value } else { self.value }
    }
}

/// The year is the number after the word "year", or else the one with more digits.
fn year_comes_first(first: Part, last: Part) -> Result<bool, Refusal> {
    let year_rank =
        |part: Part| (part.after_the_word_year, part.digits.max(FEWEST_YEAR_DIGITS - 1));
    match year_rank(first).cmp(&year_rank(last)) {
        Ordering::Equal => Err(unclear_year()),
        order => Ok(order.is_gt()),
    }
}

/// The day or the month may come first. Refuses if the two orders give different valid dates.
fn either_order(first: i64, second: i64, year: i64, calendar: &Calendar) -> Result<Date, Refusal> {
    let (day_first, month_first) = (Date::new(year, second, first), Date::new(year, first, second));
    match (calendar.check(day_first), calendar.check(month_first)) {
        (Ok(_), Ok(_)) if first != second => Err(refuse(format!(
            "ambiguous, as the day or the month could come first. Write {day_first} or {month_first}"
        ))),
        (Ok(date), _) | (_, Ok(date)) => Ok(date),
        (Err(_), Err(refusal)) if second > calendar.month_count() => Err(refusal),
        (Err(refusal), _) => Err(refusal),
    }
}
