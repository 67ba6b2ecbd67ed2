//! Reads the date from what is left of a text after the time has been removed.

use std::cmp::Ordering;

use super::date_outline::{FEWEST_YEAR_DIGITS, FULL_YEAR_DIGITS};
use super::east_asian::take_date_with_unit_signs;
use super::names::Names;
use super::parse_era::TypedEra;
use super::refusals::{
    left_over, missing, too_many_numbers, unclear_dash, unclear_year, unreadable,
};
use super::tokens::{ORDINAL_ENDINGS, Token};
use crate::refusal::refuse;
use crate::{Calendar, Date, Festival, Refusal, YEARS, require_within};
use Token::{Mark, Minus, Number};

/// One number of a date.
#[derive(Clone, Copy)]
struct DateNumber {
    value: i64,
    digits: usize,
    after_minus: bool,
    after_the_word_year: bool,
}

/// The numbers of a date in the order typed, and how many dashes and minus signs came with them.
struct DateNumbers {
    numbers: Vec<DateNumber>,
    dashes: usize,
}

/// A date as it was typed. The calendar may not have it.
pub(super) struct TypedDate {
    date: Date,
    weekdays: Vec<i64>,
    festivals: Vec<i64>,
}

impl TypedDate {
    pub fn read(
        mut tokens: Vec<Token>,
        calendar: &Calendar,
        names: &Names,
        era: TypedEra,
    ) -> Result<Self, Refusal> {
        let with_plain_year = |date: Date| Ok(Date { year: era.plain_year(date.year)?, ..date });
        if tokens.first() == Some(&Mark('-')) {
            return Err(unclear_dash());
        }
        let shown_year = calendar.shown_year(era.this_year);
        if let Some(date) = take_date_with_unit_signs(&mut tokens, calendar, shown_year) {
            let weekdays = names.take_weekday(&mut tokens);
            return match tokens.iter().find(|token| !token.is_filler()) {
                Some(Number { .. }) => Err(too_many_numbers()),
                Some(token) => Err(left_over(token)),
                None => Ok(Self { date: with_plain_year(date?)?, weekdays, festivals: Vec::new() }),
            };
        }
        refuse_counted_weekday(&tokens, names)?;
        let named = names.take(&mut tokens)?;
        if named.month.is_none() && tokens.iter().any(|token| names.is_month(token)) {
            // A month's short name is not taken if there are three numbers or more, so some are
            // spare.
            return Err(too_many_numbers());
        }
        let parts = DateNumbers::of(&tokens)?;
        let date = match (named.month, &named.festivals[..]) {
            (Some(month), _) => {
                let (year, day) = parts.year_and_day(calendar)?;
                Date::new(year_or_present(year, era)?, month, day)
            }
            (None, [index]) if parts.numbers.len() < 3 => {
                parts.in_festival(&calendar.festivals()[*index as usize], calendar, era)?
            }
            (None, [_, _, ..]) if parts.numbers.len() < 3 => {
                return Err(refuse("ambiguous, as several festivals have that name. Add the date"));
            }
            (None, _) => with_plain_year(parts.in_numbers(calendar)?)?,
        };
        Ok(Self { date, weekdays: named.weekdays, festivals: named.festivals })
    }

    /// The date, if the calendar has it, and it has the weekday and the festival that were typed.
    pub fn check(self, calendar: &Calendar) -> Result<Date, Refusal> {
        let date = calendar.check(self.date)?;
        let shown = Date { year: calendar.shown_year(date.year), ..date };
        if let Some(index) = self.festivals.first() {
            let typed = &calendar.festivals()[*index as usize].name;
            if !calendar.festivals_on(date).any(|festival| festival.name == *typed) {
                return Err(refuse(format!("{shown} is not {typed}")));
            }
        }
        let weekday = calendar.weekday(calendar.day_index(date));
        match self.weekdays.first() {
            Some(typed) if !weekday.is_some_and(|it| self.weekdays.contains(&it)) => {
                let is =
                    weekday.map_or("day outside the week".into(), |it| calendar.weekday_name(it));
                Err(refuse(format!("{shown} is a {is}, not a {}", calendar.weekday_name(*typed))))
            }
            _ => Ok(date),
        }
    }
}

fn year_or_present(typed: Option<i64>, era: TypedEra) -> Result<i64, Refusal> {
    match typed {
        Some(year) => era.plain_year(year),
        None if era.is_named() => Err(missing("year")),
        None => Ok(era.this_year),
    }
}

/// Spreadsheets write June 2025 as `Jun-25` or `Jun/25`.
pub(super) fn refuse_month_and_short_year(tokens: &[Token], names: &Names) -> Result<(), Refusal> {
    match tokens {
        [month, Mark('-' | '/'), Number { value, digits: 2, after_space: false }]
            if names.is_month(month) =>
        {
            Err(refuse(format!(
                "ambiguous, as {value:02} could be the day or the year. Write it like 21 June or \
                 21 June 2025"
            )))
        }
        _ => Ok(()),
    }
}

/// The number in "2nd Monday of June" is not the day of the month.
fn refuse_counted_weekday(tokens: &[Token], names: &Names) -> Result<(), Refusal> {
    let is_counted = |run: &[Token]| {
        matches!(run[0].number(), Some(2..=5))
            && run[1].is_word(ORDINAL_ENDINGS)
            && names.is_weekday(&run[2])
            && !names.is_month(&run[2])
            && run[3].is_word(&["of", "in"])
    };
    if tokens.windows(4).any(is_counted) {
        return Err(refuse("weekdays can't be counted. Write the day of the month"));
    }
    Ok(())
}

impl DateNumbers {
    fn of(tokens: &[Token]) -> Result<Self, Refusal> {
        let mut numbers = Vec::new();
        let (mut after_minus, mut after_the_word_year) = (false, false);
        for (index, token) in tokens.iter().enumerate() {
            match *token {
                Number { value, digits, .. } => {
                    numbers.push(DateNumber { value, digits, after_minus, after_the_word_year });
                    (after_minus, after_the_word_year) = (false, false);
                }
                Minus => after_minus = true,
                _ if token.is_word(&["year"]) => after_the_word_year = true,
                _ if token.is_filler() => {}
                Mark('\'') if matches!(tokens.get(index + 1), Some(Number { digits: 2, .. })) => {
                    return Err(unclear_year());
                }
                _ => return Err(left_over(token)),
            }
        }
        Ok(Self { numbers, dashes: tokens.iter().filter(|token| token.is_dash()).count() })
    }

    /// Reads the year if there is one, and the day, of a date whose month had a name.
    fn year_and_day(&self, calendar: &Calendar) -> Result<(Option<i64>, i64), Refusal> {
        let day_digits = calendar.longest_month_days().to_string().len().max(2);
        match self.numbers[..] {
            [year] if year.digits > day_digits || year.after_the_word_year => Err(missing("day")),
            [] => Err(missing("day")),
            [day] if day.after_minus => Err(unclear_dash()),
            [day] => Ok((None, day.value)),
            [first, last] if year_comes_first(first, last)? => {
                Ok((Some(first.signed()), last.value))
            }
            [day, year] => Ok((Some(self.year_at_end(day, year)?), day.value)),
            _ => Err(too_many_numbers()),
        }
    }

    /// A festival's name alone means its first day. With a number it works like a month's name, so
    /// "3 Harvest" is that festival's third day.
    fn in_festival(
        &self,
        festival: &Festival,
        calendar: &Calendar,
        era: TypedEra,
    ) -> Result<Date, Refusal> {
        let (year, day) = match (&self.numbers[..], self.year_and_day(calendar)) {
            ([], _) => (None, 1),
            ([year], read) if festival.length_days == 1 || read.is_err() => {
                (Some(year.signed()), 1)
            }
            (_, read) => read?,
        };
        let year = require_within("year", year_or_present(year, era)?, YEARS)?;
        let lacks = |what: &str| refuse(format!("{} has no {what}", calendar.shown_year(year)));
        let invented = calendar.invented().ok_or_else(unreadable)?;
        // The year is that of the day, also if the festival began in the year before.
        let starts = [year, year - 1].map(|year| invented.festival_start(festival, year));
        starts[0].ok_or_else(|| lacks(&festival.name))?;
        require_within("the festival's day", day, 1..=festival.length_days)?;
        let mut dates = starts.into_iter().flatten().map(|start| calendar.date(start + day - 1));
        dates
            .find(|date| date.year == year && calendar.festivals_on(*date).any(|it| it == festival))
            .ok_or_else(|| lacks(&format!("day {day} of {}", festival.name)))
    }

    fn in_numbers(&self, calendar: &Calendar) -> Result<Date, Refusal> {
        let [first, middle, last] = match self.numbers[..] {
            _ if self.numbers.iter().any(|part| part.after_the_word_year) => {
                return Err(unreadable());
            }
            [packed @ DateNumber { value, digits: 8, .. }] => {
                let date = Date::new(packed.signed() / 10_000, value / 100 % 100, value % 100);
                let order = "eight digits are the year, the month and the day";
                return calendar.check(date).map_err(|refusal| refusal.within(order));
            }
            [first, middle, last] => [first, middle, last],
            [DateNumber { digits: ..=2, .. }, DateNumber { digits: ..=2, .. }] => {
                return Err(missing("year or the day"));
            }
            [DateNumber { digits: 4, .. }, DateNumber { digits: ..=2, .. }]
            | [DateNumber { digits: ..=2, .. }, DateNumber { digits: 4, .. }] => {
                return Err(missing("day"));
            }
            [_, _, _, _, ..] => return Err(too_many_numbers()),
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
    fn year_at_end(&self, first: DateNumber, year: DateNumber) -> Result<i64, Refusal> {
        if first.after_minus || year.after_minus && self.dashes > 1 {
            return Err(unclear_dash());
        }
        Ok(year.signed())
    }
}

impl DateNumber {
    fn signed(self) -> i64 {
        if self.after_minus { -self.value } else { self.value }
    }
}

/// The year is the number after the word "year", or else the one with more digits.
fn year_comes_first(first: DateNumber, last: DateNumber) -> Result<bool, Refusal> {
    let year_rank =
        |part: DateNumber| (part.after_the_word_year, part.digits.max(FEWEST_YEAR_DIGITS - 1));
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
