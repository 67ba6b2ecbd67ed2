//! Reads a date and time as people type them.
//!
//! The time is found and lifted out first, since it has the surer marks. What is left is the
//! date. Every token must be accounted for: nothing is guessed or skipped.

use super::parse_date::read_date;
use super::tokens::{Token, tokenize};
use crate::{Calendar, Cause, Clock, DayShape, Instant, Refusal, Span, require_within};
use Token::{Mark, Number};

const LONGEST_TEXT_CHARS: usize = 200;
const MORNING: &[&str] = &["am", "午前", "上午", "오전"];
const AFTERNOON: &[&str] = &["pm", "午後", "下午", "오후"];
const HOUR_SIGNS: &[&str] = &["時", "时", "点", "시", "h"];

struct TypedTime {
    since_midnight: Span,
    utc_offset: Option<Span>,
}

impl Clock {
    /// The instant that `text` names. A date or a time that it leaves out stays as at `now`.
    pub fn parse(&self, text: &str, now: Instant) -> Result<Instant, Refusal> {
        let length = text.chars().count();
        if length > LONGEST_TEXT_CHARS {
            let allowed = format!("at most {LONGEST_TEXT_CHARS} characters long");
            return Err(Refusal::argument("text", allowed, length));
        }
        self.parse_tokens(tokenize(text), now)
            .map_err(|refusal| refusal.within(format!("text {text:?}")))
    }

    fn parse_tokens(&self, mut tokens: Vec<Token>, now: Instant) -> Result<Instant, Refusal> {
        let (today, time_now) = self.read(now);
        let today = self.calendar().date(today);
        let time = take_time(&mut tokens, self.shape())?;
        tokens.retain(|token| *token != Mark(',') && !token.is_word(&["t", "at", "on"]));
        let date = match (&time, tokens.is_empty()) {
            (Some(_), true) => today,
            _ => read_date(tokens, self.calendar(), today.year)?,
        };
        match time {
            Some(TypedTime { since_midnight, utc_offset: Some(offset) }) => {
                if *self.calendar() != Calendar::Gregorian {
                    return Err(refuse(
                        "a GameCalendar has no time zones, so leave the offset out",
                    ));
                }
                let local = self.local(self.calendar().day_index(date), since_midnight);
                self.check("the offset", local.to_instant(offset))
            }
            Some(time) => Ok(self.instant_for(date, time.since_midnight, now)),
            None => Ok(self.instant_for(date, time_now, now)),
        }
    }
}

pub(super) fn refuse(message: impl Into<String>) -> Refusal {
    Refusal::new(Cause::Argument, message)
}

pub(super) fn unreadable() -> Refusal {
    refuse(
        "not a date or time that can be read. Write it like 2025-06-21 14:30, 21 June 2025 or 2:30 pm",
    )
}

fn take_time(tokens: &mut Vec<Token>, shape: DayShape) -> Result<Option<TypedTime>, Refusal> {
    let is_meridiem = |token: &Token| token.is_word(MORNING) || token.is_word(AFTERNOON);
    let start = tokens.windows(2).position(|pair| {
        let marks_hour =
            pair[1] == Mark(':') || pair[1].is_word(HOUR_SIGNS) || pair[1].is_word(&["am", "pm"]);
        pair[0].number().is_some() && marks_hour
    });
    let Some(start) = start else {
        let named = tokens.iter().position(|token| token.is_word(&["noon", "midnight"]));
        return Ok(named.map(|index| {
            let is_noon = tokens.remove(index).is_word(&["noon"]);
            let since_midnight = Span(shape.day().0 / 2) * i64::from(is_noon);
            TypedTime { since_midnight, utc_offset: None }
        }));
    };
    let mut rest = &tokens[start..];
    let ([mut hour, minute, second], fraction) = take_digits(&mut rest)?;
    let before = start.checked_sub(1).filter(|index| is_meridiem(&tokens[*index]));
    let meridiem = before.map(|index| &tokens[index]).or_else(|| take_if(&mut rest, is_meridiem));
    if let Some(meridiem) = meridiem {
        let half_day_hours = (shape.hours_per_day() + 1) / 2;
        // Japanese counts the hours of each half of the day from 0.
        let first_hour = i64::from(before.is_none());
        require_within("an hour with am or pm", hour, first_hour..=half_day_hours)?;
        hour = hour % half_day_hours + half_day_hours * i64::from(meridiem.is_word(AFTERNOON));
    }
    let since_midnight = shape.since_midnight(hour, minute, second)? + fraction;
    let utc_offset = take_offset(&mut rest)?;
    let end = tokens.len() - rest.len();
    tokens.drain(before.unwrap_or(start)..end);
    Ok(Some(TypedTime { since_midnight, utc_offset }))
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
    let named = take_if(rest, |token| token.is_word(&["z", "utc", "gmt"]));
    let (sign, hours, minutes) = match *rest {
        [
            Mark(sign @ ('+' | '-')),
            Number { value: hours, .. },
            Mark(':'),
            Number { value, .. },
        ] => (*sign, *hours, *value),
        [Mark(sign @ ('+' | '-')), Number { value, digits: 4 }] => {
            (*sign, value / 100, value % 100)
        }
        [Mark(sign @ ('+' | '-')), Number { value, digits: 1..=2 }] => (*sign, *value, 0),
        _ => return Ok(named.map(|_| Span::ZERO)),
    };
    *rest = &[];
    let minutes = require_within("the offset's hours", hours, 0..=18)? * 60
        + require_within("the offset's minutes", minutes, 0..=59)?;
    Ok(Some(DayShape::EARTH.minute() * if sign == '-' { -minutes } else { minutes }))
}
