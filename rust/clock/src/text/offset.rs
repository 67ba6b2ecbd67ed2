//! A sign and digits that have the form of an offset from UTC, whatever they turn out to mean.

use super::tokens::Token;
use crate::{DayShape, Refusal, Span, require_within};
use Token::{Mark, Minus, Number};

pub(super) const MOST_HOURS: i64 = 18;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sign {
    Plus,
    /// With a space only before it, as in `9:00 -11:00`.
    Minus,
    /// With no space, as in `9:00-11:00`.
    Hyphen,
    /// With a space after it, as in `9:00 - 11:00`.
    SpacedDash,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// Whole hours, as in `-5`.
    Hours,
    /// Hours and minutes without a colon, as in `-0500`.
    Packed,
    /// Hours and minutes with a colon, as in `-05:00`.
    Colon,
}

pub(super) struct Offset {
    pub sign: Sign,
    pub form: Form,
    pub hours: i64,
    pub minutes: i64,
    pub hour_digits: usize,
}

impl Offset {
    /// Reads the start of `tokens`, and returns the tokens after it too. `follows_utc` allows
    /// `UTC-330` and `UTC-3.5`, which could otherwise be parts of a date.
    pub fn read(tokens: &[Token], follows_utc: bool) -> Option<(Self, &[Token])> {
        let [sign, Number { value, digits, after_space }, rest @ ..] = tokens else { return None };
        let sign = match sign {
            Mark('+') => Sign::Plus,
            Minus => Sign::Minus,
            Mark('-') if *after_space => Sign::SpacedDash,
            Mark('-') => Sign::Hyphen,
            _ => return None,
        };
        let is_no_date = sign == Sign::Plus || follows_utc && sign == Sign::Hyphen;
        let (form, hours, minutes, rest) = match (*digits, rest) {
            (_, [Mark(':'), Number { value: minutes, .. }, rest @ ..]) => {
                (Form::Colon, *value, *minutes, rest)
            }
            (..=2, [Mark('.'), Number { value: part @ (5 | 75), .. }]) if is_no_date => {
                (Form::Hours, *value, if *part == 5 { 30 } else { 45 }, &rest[2..])
            }
            (..=2, _) => (Form::Hours, *value, 0, rest),
            (3, _) if !is_no_date => return None,
            (3 | 4, _) => (Form::Packed, value / 100, value % 100, rest),
            _ => return None,
        };
        let goes_on = match rest {
            [mark, Number { after_space: false, .. }, ..] if mark.is_date_mark() => true,
            [next, ..] => next.marks_hour() || next.is_unit_sign(),
            [] => false,
        };
        let hour_digits = if form == Form::Packed { digits - 2 } else { *digits };
        (!goes_on).then_some((Self { sign, form, hours, minutes, hour_digits }, rest))
    }

    pub fn span(&self) -> Result<Span, Refusal> {
        let minutes = require_within("the offset's hours", self.hours, 0..=MOST_HOURS)? * 60
            + require_within("the offset's minutes", self.minutes, 0..=59)?;
        Ok(DayShape::EARTH.minute() * if self.sign == Sign::Plus { minutes } else { -minutes })
    }
}
