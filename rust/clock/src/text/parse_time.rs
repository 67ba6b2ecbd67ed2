//! Finds the time of day in a text, and removes it from the text.

use std::ops::Range;

use super::names::Names;
use super::refusals::{refuse, unreadable};
use super::tokens::Token;
use crate::{DayShape, Refusal, Span, require_within};
use Token::{Mark, Number};

const MORNING: &[&str] = &["am", "午前", "上午", "오전"];
const AFTERNOON: &[&str] = &["pm", "午後", "下午", "오후"];
const HOUR_SIGNS: &[&str] = &["時", "时", "点", "시", "h"];

pub(super) struct TypedTime {
    pub since_midnight: Span,
    pub utc_offset: Option<Span>,
}

pub(super) fn take_time(
    tokens: &mut Vec<Token>,
    shape: DayShape,
    names: &Names,
) -> Result<Option<TypedTime>, Refusal> {
    put_in_colons(tokens);
    let hour_before = |marks_hour: fn(&Token) -> bool| {
        tokens.windows(2).position(|pair| pair[0].number().is_some() && marks_hour(&pair[1]))
    };
    // Look for a colon first: in "6/21 pm 2:30", the number before "pm" is not the hour.
    let start = hour_before(|token| *token == Mark(':') || token.is_word(HOUR_SIGNS))
        .or_else(|| hour_before(|token| token.is_word(&["am", "pm"])));
    let Some(start) = start else {
        return Ok(take_named_time(tokens, shape, names));
    };
    let mut rest = &tokens[start..];
    let ([mut hour, minute, second], fraction) = take_digits(&mut rest)?;
    let is_meridiem = |token: &Token| token.is_word(MORNING) || token.is_word(AFTERNOON);
    let before = start.checked_sub(1).filter(|index| is_meridiem(&tokens[*index]));
    let meridiem = before.map(|index| &tokens[index]).or_else(|| take_if(&mut rest, is_meridiem));
    if let Some(meridiem) = meridiem {
        hour = hour_of_day(hour, meridiem.is_word(AFTERNOON), shape)?;
    }
    let since_midnight = shape.since_midnight(hour, minute, second)? + fraction;
    let is_alone_before_dash = start == 0 && rest.first().is_some_and(Token::is_dash);
    let utc_offset = take_offset(&mut rest)?;
    if is_alone_before_dash && utc_offset.is_some() {
        return Err(refuse(
            "ambiguous, as it could be a range of times. Write one time, or an offset as in UTC-5",
        ));
    }
    let end = tokens.len() - rest.len();
    lift_out(tokens, before.unwrap_or(start)..end);
    Ok(Some(TypedTime { since_midnight, utc_offset }))
}

/// Removes the time, and any dash between it and the date, which could be read as a minus sign.
fn lift_out(tokens: &mut Vec<Token>, time: Range<usize>) {
    let start = time.start - usize::from(tokens[..time.start].last().is_some_and(Token::is_dash));
    let end = time.end + usize::from(tokens.get(time.end) == Some(&Mark('-')));
    tokens.drain(start..end);
}

/// Rewrites `20250621T143000` and `2.30 pm` in the usual form.
fn put_in_colons(tokens: &mut Vec<Token>) {
    for index in 0..tokens.len() {
        let follows_date_mark = matches!(tokens[..index].last(), Some(Mark('.' | '/' | '-')));
        match tokens[index..] {
            [Number { digits: 8, .. }, ref t, Number { value, digits: digits @ (4 | 6) }, ..]
                if t.is_word(&["t"]) =>
            {
                let packed = if digits == 4 { value * 100 } else { value };
                let [hour, minute, second] =
                    [10_000, 100, 1].map(|scale| Number { value: packed / scale % 100, digits: 2 });
                tokens.splice(index + 2..index + 3, [hour, Mark(':'), minute, Mark(':'), second]);
            }
            [Number { digits: ..=2, .. }, Mark('.'), Number { digits: 2, .. }, ref word, ..]
                if word.is_word(&["am", "pm"]) && !follows_date_mark =>
            {
                tokens[index + 1] = Mark(':');
            }
            _ => {}
        }
    }
}

/// Takes `noon` or `midnight`, unless that word is part of a month's or a weekday's name.
fn take_named_time(tokens: &mut Vec<Token>, shape: DayShape, names: &Names) -> Option<TypedTime> {
    let is_time = |token: &Token| token.is_word(&["noon", "midnight"]) && !names.include(token);
    let index = tokens.iter().position(is_time)?;
    let since_midnight = Span(shape.day().0 / 2) * i64::from(tokens[index].is_word(&["noon"]));
    lift_out(tokens, index..index + 1);
    Some(TypedTime { since_midnight, utc_offset: None })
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
        for (part, signs) in parts[1..].iter_mut().zip([["分", "분"], ["秒", "초"]]) {
            match *rest {
                [Number { value, .. }, sign, others @ ..] if sign.is_word(&signs) => {
                    (*part, *rest) = (*value, others)
                }
                [Number { value, .. }] if signs[0] == "分" => (*part, *rest) = (*value, &[]),
                _ => break,
            }
        }
        return Ok((parts, Span::ZERO));
    }
    for part in &mut parts[1..] {
        if take_if(rest, |token| *token == Mark(':')).is_none() {
            return Ok((parts, Span::ZERO));
        }
        *part = take_number(rest).ok_or_else(unreadable)?;
    }
    let [Mark('.'), Number { value, digits: digits @ ..=9 }, others @ ..] = *rest else {
        return Ok((parts, Span::ZERO));
    };
    *rest = others;
    Ok((parts, Span(value * Span::SECOND.0 / 10_i64.pow(*digits as u32))))
}

/// Takes `Z`, `UTC`, `+02:00`, `-0330` or `UTC+2`.
fn take_offset(rest: &mut &[Token]) -> Result<Option<Span>, Refusal> {
    let named = take_if(rest, |token| token.is_word(&["z", "utc", "gmt"])).map(|_| Span::ZERO);
    let (sign, digits) = match rest.split_first() {
        Some((Mark('+'), digits)) => (1, digits),
        Some((dash, digits)) if dash.is_dash() => (-1, digits),
        _ => return Ok(named),
    };
    let (hours, minutes) = match *digits {
        [Number { value: hours, .. }, Mark(':'), Number { value, .. }] => (hours, value),
        [Number { value, digits: 4 }] => (value / 100, value % 100),
        [Number { value, digits: 1..=2 }] => (value, 0),
        _ => return Ok(named),
    };
    *rest = &[];
    let minutes = require_within("the offset's hours", hours, 0..=18)? * 60
        + require_within("the offset's minutes", minutes, 0..=59)?;
    Ok(Some(DayShape::EARTH.minute() * (sign * minutes)))
}
