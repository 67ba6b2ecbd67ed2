//! Reads the date that is left of a text once its time is taken out.

use super::parse::{refuse, unreadable};
use super::tokens::{Token, tokenize};
use crate::{Calendar, Date, Refusal};
use Token::{Mark, Number, Word};

/// With this many digits, a number is a year and not a day or a month.
const YEAR_DIGITS: usize = 3;

pub(super) fn read_date(
    mut tokens: Vec<Token>,
    calendar: &Calendar,
    this_year: i64,
) -> Result<Date, Refusal> {
    if let Some(date) = read_with_unit_signs(&tokens, this_year) {
        return calendar.check(date);
    }
    let months = (1..=calendar.month_count()).map(|month| (month, calendar.month_name(month)));
    let month = take_name(&mut tokens, months)?;
    let weekdays =
        (0..calendar.week_days()).map(|weekday| (weekday, calendar.weekday_name(weekday)));
    let weekday = take_name(&mut tokens, weekdays)?;
    let date = calendar.check(match month {
        Some(month) => read_around_month(tokens, month, calendar, this_year)?,
        None => read_numbers(&tokens, calendar)?,
    })?;
    let true_weekday = calendar.weekday(calendar.day_index(date));
    match weekday {
        Some(typed) if typed != true_weekday => {
            let [is, typed] = [true_weekday, typed].map(|weekday| calendar.weekday_name(weekday));
            Err(refuse(format!("{date} is a {is}, not a {typed}")))
        }
        _ => Ok(date),
    }
}

/// Reads `2025年06月21日`, with or without its year.
fn read_with_unit_signs(tokens: &[Token], this_year: i64) -> Option<Date> {
    let (year, rest) = match tokens {
        [year, sign, rest @ ..] if sign.is_word(&["年", "년"]) => (year.number()?, rest),
        _ => (this_year, tokens),
    };
    match rest {
        [month, month_sign, day, day_sign]
            if month_sign.is_word(&["月", "월"]) && day_sign.is_word(&["日", "일"]) =>
        {
            Some(Date::new(year, month.number()?, day.number()?))
        }
        _ => None,
    }
}

/// Takes out one of `names`, whole or cut to three letters or more, and returns its number.
fn take_name(
    tokens: &mut Vec<Token>,
    names: impl Iterator<Item = (i64, String)>,
) -> Result<Option<i64>, Refusal> {
    let mut names: Vec<_> = names.map(|(number, name)| (number, tokenize(&name), name)).collect();
    // "Late Spring" must win over "Spring".
    names.sort_by_key(|(_, name_tokens, _)| std::cmp::Reverse(name_tokens.len()));
    names.retain(|(_, name_tokens, _)| name_tokens.iter().any(|token| matches!(token, Word(_))));
    for (number, name_tokens, _) in &names {
        if let Some(start) =
            tokens.windows(name_tokens.len()).position(|window| window == name_tokens)
        {
            tokens.drain(start..start + name_tokens.len());
            return Ok(Some(*number));
        }
    }
    for (index, token) in tokens.iter().enumerate() {
        let Word(word) = token else { continue };
        let mut fitting = names.iter().filter(|(_, _, name)| {
            word.chars().count() >= 3 && name.to_lowercase().starts_with(word)
        });
        match (fitting.next(), fitting.next()) {
            (Some((_, _, one)), Some((_, _, other))) => {
                return Err(refuse(format!(
                    "\"{word}\" is ambiguous: it could be {one} or {other}"
                )));
            }
            (Some((number, _, _)), None) => {
                tokens.remove(index);
                return Ok(Some(*number));
            }
            _ => {}
        }
    }
    Ok(None)
}

/// Reads the day, and the year if there is one, of a date whose month had a name.
fn read_around_month(
    mut tokens: Vec<Token>,
    month: i64,
    calendar: &Calendar,
    this_year: i64,
) -> Result<Date, Refusal> {
    tokens.retain(|token| !token.is_word(&["st", "nd", "rd", "th", "of", "the"]));
    // A dash that stands alone before the year may be its sign, or may be a separator.
    let dashes = tokens.iter().filter(|token| **token == Mark('-')).count();
    if dashes == 1 && tokens.iter().filter(|token| token.number().is_some()).count() == 2 {
        return Err(refuse("the dash is ambiguous. Write a year before 0 as in -0044-03-15"));
    }
    tokens.retain(|token| !matches!(token, Mark('-' | '/' | '.')));
    let is_year = |token: &Token| matches!(token, Number { digits: YEAR_DIGITS.., .. });
    let (year, day) = match tokens.as_slice() {
        [Number { value, .. }] if *value <= calendar.longest_month_days() => {
            return Ok(Date::new(this_year, month, *value));
        }
        [word, year, day] | [day, word, year] if word.is_word(&["year"]) => (year, day),
        [day, year] if is_year(year) => (year, day),
        [year, day] if is_year(year) => (year, day),
        [Number { .. }, Number { .. }] => return Err(short_year()),
        _ => return Err(unreadable()),
    };
    let number = |token: &Token| token.number().ok_or_else(unreadable);
    Ok(Date::new(number(year)?, month, number(day)?))
}

fn read_numbers(tokens: &[Token], calendar: &Calendar) -> Result<Date, Refusal> {
    let (sign, tokens) = match tokens {
        [Mark('-'), rest @ ..] => (-1, rest),
        _ => (1, tokens),
    };
    let mut numbers = Vec::new();
    for token in tokens {
        match token {
            Number { value, digits } => numbers.push((*value, *digits)),
            Mark('-' | '/' | '.') => {}
            _ => return Err(unreadable()),
        }
    }
    // Invented years are mostly small, and dashes say that the year comes first.
    let is_invented_iso = *calendar != Calendar::Gregorian && tokens.contains(&Mark('-'));
    match numbers[..] {
        [(packed, 8)] => Ok(Date::new(sign * (packed / 10_000), packed / 100 % 100, packed % 100)),
        [(year, YEAR_DIGITS..), (month, _), (day, _)] => Ok(Date::new(sign * year, month, day)),
        [(first, _), (second, _), (year, YEAR_DIGITS..)] if sign > 0 => {
            either_order(first, second, year, calendar)
        }
        [(year, _), (month, _), (day, _)] if is_invented_iso => {
            Ok(Date::new(sign * year, month, day))
        }
        [_, _, _] => Err(short_year()),
        _ => Err(unreadable()),
    }
}

/// Day and month may come in either order, so only one of the two may make a date.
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

fn short_year() -> Refusal {
    refuse("ambiguous, as no number is clearly the year. Write the year with four digits")
}
