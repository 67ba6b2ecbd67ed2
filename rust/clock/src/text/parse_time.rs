//! Finds the time of day in a text.

use std::ops::Range;

use super::date_outline::DateOutline;
use super::names::Names;
use super::refusals::{missing, unreadable};
use super::time_spellings::HOUR_WORDS;
use super::tokens::{AM_PM, HOUR_SIGNS, ORDINAL_ENDINGS, TIME_NAMES, Token, UTC_NAMES};
use crate::{DayShape, Refusal, Span, require_within};
use Token::{Mark, Minus, Number};

const MORNING: &[&str] = &["am", "午前", "上午", "오전"];
const AFTERNOON: &[&str] = &["pm", "午後", "下午", "오후"];
const MINUTE_SIGNS: &[&str] = &["分", "분", "m", "min"];
const SECOND_SIGNS: &[&str] = &["秒", "초", "s"];

pub(super) struct TypedTime {
    pub since_midnight: Span,
    /// Which tokens it takes up.
    pub place: Range<usize>,
}

pub(super) fn find_time(
    tokens: &[Token],
    shape: DayShape,
    names: &Names,
) -> Result<Option<TypedTime>, Refusal> {
    let hour_before = |marks_hour: fn(&Token) -> bool| {
        tokens.windows(2).position(|pair| pair[0].number().is_some() && marks_hour(&pair[1]))
    };
    // Look for a colon first: in "6/21 pm 2:30", the number before "pm" is not the hour.
    let start = hour_before(|token| *token == Mark(':') || token.is_word(HOUR_SIGNS))
        .or_else(|| hour_before(|token| token.is_word(AM_PM)));
    let Some(start) = start else {
        return Ok(find_named_time(tokens, shape, names));
    };
    let mut rest = &tokens[start..];
    let ([mut hour, minute, second], fraction) = take_digits(&mut rest)?;
    let is_meridiem = |token: &Token| token.is_word(MORNING) || token.is_word(AFTERNOON);
    let before = start.checked_sub(1).filter(|index| is_meridiem(&tokens[*index]));
    let meridiem = before.map(|index| &tokens[index]).or_else(|| take_if(&mut rest, is_meridiem));
    if let Some(meridiem) = meridiem {
        hour = hour_of_day(hour, meridiem.is_word(AFTERNOON), shape)?;
    }
    take_if(&mut rest, |token| token.is_word(HOUR_WORDS) && !names.include(token));
    let mut since_midnight = shape.since_midnight(hour, minute, second)? + fraction;
    // "12:00 noon" and "12:00 midnight".
    if let Some(named) = rest.first().and_then(|token| named_time(token, shape, names))
        && (since_midnight == named || meridiem.is_none() && since_midnight == half_day(shape))
    {
        (since_midnight, rest) = (named, &rest[1..]);
    }
    let place = before.unwrap_or(start)..tokens.len() - rest.len();
    Ok(Some(TypedTime { since_midnight, place }))
}

fn half_day(shape: DayShape) -> Span {
    Span(shape.day().0 / 2)
}

/// Reads `noon` or `midnight`, unless that word is part of a month's or a weekday's name.
fn named_time(token: &Token, shape: DayShape, names: &Names) -> Option<Span> {
    (token.is_word(TIME_NAMES) && !names.include(token))
        .then(|| half_day(shape) * i64::from(!token.is_word(&["midnight"])))
}

fn find_named_time(tokens: &[Token], shape: DayShape, names: &Names) -> Option<TypedTime> {
    let (index, since_midnight) = (0..tokens.len())
        .find_map(|index| Some((index, named_time(&tokens[index], shape, names)?)))?;
    // The 12 of "June 21 12 noon" is the hour, but that of "June 12 noon" is the day.
    let has_hour = match &tokens[..index] {
        [before @ .., Number { value, digits: ..=2, after_space: true }] => {
            *value == shape.morning_hours()
                && !before.last().is_some_and(|word| word.is_word(&["year"]))
                && DateOutline::of(&[before, &tokens[index + 1..]], names).needs_no_day()
        }
        _ => false,
    };
    Some(TypedTime { since_midnight, place: index - usize::from(has_hour)..index + 1 })
}

/// Each half of the day starts at 12 or, as in Japan, at 0. "14:30 pm" is read as 14:30.
fn hour_of_day(hour: i64, is_afternoon: bool, shape: DayShape) -> Result<i64, Refusal> {
    let half_day_hours = shape.morning_hours();
    if !is_afternoon {
        return Ok(require_within("an hour with am", hour, 0..=half_day_hours)? % half_day_hours);
    }
    Ok(if hour < half_day_hours { hour + half_day_hours } else { hour })
}

fn take_if<'a>(rest: &mut &'a [Token], wanted: impl Fn(&Token) -> bool) -> Option<&'a Token> {
    let (first, others) = rest.split_first().filter(|(first, _)| wanted(first))?;
    *rest = others;
    Some(first)
}

fn take_number(rest: &mut &[Token]) -> Option<i64> {
    take_if(rest, |token| token.number().is_some())?.number()
}

/// Takes `14:30:15.5` or `14時30分15秒`, or the start of either.
fn take_digits(rest: &mut &[Token]) -> Result<([i64; 3], Span), Refusal> {
    let mut parts = [take_number(rest).ok_or_else(unreadable)?, 0, 0];
    if take_if(rest, |token| token.is_word(HOUR_SIGNS)).is_some() {
        for (part, signs) in parts[1..].iter_mut().zip([MINUTE_SIGNS, SECOND_SIGNS]) {
            match *rest {
                [Number { value, .. }, sign, others @ ..] if sign.is_word(signs) => {
                    (*part, *rest) = (*value, others)
                }
                [Number { value, .. }, others @ ..] if signs == MINUTE_SIGNS && is_minute(rest) => {
                    (*part, *rest) = (*value, others)
                }
                _ => break,
            }
        }
        return Ok((parts, Span::ZERO));
    }
    for part in &mut parts[1..] {
        if take_if(rest, |token| *token == Mark(':')).is_none() {
            return Ok((parts, Span::ZERO));
        }
        *part = take_number(rest).ok_or_else(|| missing("number after the colon"))?;
    }
    Ok((parts, take_fraction(rest)))
}

/// Whether the number after "14h" is the minute, and not the start of a date.
fn is_minute(rest: &[Token]) -> bool {
    let numbers = rest.iter().filter_map(Token::number).count();
    match rest {
        [_] => true,
        [_, next, ..] if next.is_unit_sign() || next.is_word(ORDINAL_ENDINGS) => false,
        [_, mark, Number { after_space: false, .. }, again, ..]
            if mark.is_date_mark() && mark == again =>
        {
            false
        }
        [Number { digits: ..=2, after_space, .. }, ..] => !after_space || numbers > 3,
        _ => false,
    }
}

/// Takes `.25`, or the `,250` that logs write.
fn take_fraction(rest: &mut &[Token]) -> Span {
    let (value, digits, others) = match *rest {
        [Mark('.'), Number { value, digits: digits @ ..=9, .. }, others @ ..] => {
            (value, digits, others)
        }
        [
            Mark(','),
            Number { value, digits: digits @ (3 | 6 | 9), after_space: false },
            others @ ..,
        ] if matches!(others, [] | [Mark('+'), ..] | [Minus | Mark('-'), _, Mark(':'), _])
            || matches!(others, [Minus, _])
            || others.first().is_some_and(|word| word.is_word(UTC_NAMES)) =>
        {
            (value, digits, others)
        }
        _ => return Span::ZERO,
    };
    *rest = others;
    Span(value * Span::SECOND.0 / 10_i64.pow(*digits as u32))
}
