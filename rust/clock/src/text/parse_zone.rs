//! Finds the offset or the zone that a time is given in.

use std::ops::Range;

use super::date_outline::DateOutline;
use super::names::Names;
use super::offset::{Form, MOST_HOURS, Offset, Sign};
use super::parse_time::TypedTime;
use super::ranges::refuse_range_or_offset;
use super::tokens::{TIME_NAMES, Token, UTC_NAMES};
use crate::refusal::refuse;
use crate::{Refusal, Span};
use Token::{Mark, Minus, Number, Word};

pub(super) enum Zone {
    Offset(Span),
    /// A word such as `cest`, in lower case.
    Abbreviation(String),
}

pub(super) struct TypedZone {
    pub zone: Zone,
    /// Which tokens it takes up. They come after the time's.
    pub place: Range<usize>,
}

pub(super) struct ZoneFinder<'a> {
    pub tokens: &'a [Token],
    pub time: &'a TypedTime,
    pub names: &'a Names,
}

impl ZoneFinder<'_> {
    /// Looks straight after the time, and then further on: git puts the year in between.
    pub fn find(&self) -> Result<Option<TypedZone>, Refusal> {
        for start in self.time.place.end..self.tokens.len() {
            if start > self.time.place.end && self.names.include(&self.tokens[start]) {
                continue;
            }
            if let Some(found) = self.offset_at(start)?.or_else(|| self.name_at(start)) {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// The date that is left without the time and `zone`.
    fn date_without(&self, zone: Range<usize>) -> DateOutline {
        let (tokens, time) = (self.tokens, &self.time.place);
        let pieces = [&tokens[..time.start], &tokens[time.end..zone.start], &tokens[zone.end..]];
        DateOutline::of(&pieces, self.names)
    }

    /// Reads `Z`, `UTC` or `CEST`.
    fn name_at(&self, start: usize) -> Option<TypedZone> {
        let place = start..start + 1;
        let zone = match &self.tokens[start] {
            utc if utc.is_word(UTC_NAMES) => Zone::Offset(Span::ZERO),
            token @ Word(word)
                if self.is_abbreviation(token)
                    && self.date_without(place.clone()).needs_no_day() =>
            {
                Zone::Abbreviation(word.clone())
            }
            _ => return None,
        };
        Some(TypedZone { zone, place })
    }

    /// Reads `+02:00`, `-0330` or `UTC+2`.
    fn offset_at(&self, start: usize) -> Result<Option<TypedZone>, Refusal> {
        let has_name = self.tokens[start].is_word(UTC_NAMES);
        let signed = &self.tokens[start + usize::from(has_name)..];
        let Some((offset, rest)) = Offset::read(signed, has_name) else { return Ok(None) };
        let mut end = self.tokens.len() - rest.len();
        let date = self.date_without(start..end);
        if date.is_whole() {
            end += self.zone_name_length(rest);
        }
        let follows_time = start == self.time.place.end;
        let follows_noon = self.tokens[start - 1].is_word(TIME_NAMES);
        let ends_text = self.tokens[end..].iter().all(Token::is_filler_mark);
        let is_offset = match (offset.sign, offset.form) {
            (Sign::Plus, _) => true,
            // No program writes an offset after "noon", so a number there belongs to the date.
            _ if follows_noon && !has_name && !date.is_whole() => false,
            (_, Form::Colon) if follows_time || has_name => true,
            _ if ends_text && follows_time => true,
            (Sign::SpacedDash, _) => has_name && ends_text && date.is_whole(),
            (Sign::Hyphen, _) if has_name => date.needs_no_day() && offset.hours <= MOST_HOURS,
            (Sign::Hyphen, Form::Packed) => follows_time && date.is_whole(),
            (Sign::Hyphen, _) => false,
            (Sign::Minus, Form::Hours) => (follows_time || has_name) && date.has_day,
            (Sign::Minus, _) => date.is_whole(),
        };
        if !is_offset {
            return Ok(None);
        }
        refuse_year_or_offset(&offset, date)?;
        let is_named_offset = self.tokens[start].is_word(&["utc", "gmt"])
            && (offset.sign, offset.form) != (Sign::SpacedDash, Form::Colon);
        if !is_named_offset {
            refuse_range_or_offset(self.tokens, self.time, &offset, date)?;
        }
        Ok(Some(TypedZone { zone: Zone::Offset(offset.span()?), place: start..end }))
    }

    /// How many tokens only name the zone of the offset before them, as `CEST`, `(-03)`,
    /// `[Europe/Berlin]` and `(Central European Summer Time)` do.
    fn zone_name_length(&self, rest: &[Token]) -> usize {
        match rest {
            [name] if name.is_word(UTC_NAMES) || self.is_abbreviation(name) => 1,
            [Mark('('), Mark('+') | Minus, Number { digits: 2 | 4, .. }, Mark(')')] => rest.len(),
            [Mark('(' | '['), name @ .., Mark(')' | ']')]
                if name
                    .iter()
                    .all(|token| token.number().is_none() && !self.is_date_name(token)) =>
            {
                rest.len()
            }
            _ => 0,
        }
    }

    /// Nearly all zones' abbreviations end in the T of "time".
    fn is_abbreviation(&self, token: &Token) -> bool {
        let is_like_one = matches!(token, Word(word) if word.len() <= 4 && word.ends_with('t'))
            || token.is_word(&["msk", "msd", "wib", "wita"]);
        is_like_one && !token.is_filler() && !self.is_date_name(token) && !self.names.include(token)
    }

    fn is_date_name(&self, token: &Token) -> bool {
        self.names.is_month(token) || self.names.is_weekday(token)
    }
}

/// Refuses a number that may be an offset or a year, as in `Mar 15 14:30 -0044`. It may be a year
/// if the date has no other, and no present zone has that offset.
fn refuse_year_or_offset(offset: &Offset, date: DateOutline) -> Result<(), Refusal> {
    let is_like_year = (offset.sign, offset.form) == (Sign::Minus, Form::Packed)
        && (offset.minutes % 15 != 0 || offset.hours > MOST_HOURS);
    if is_like_year && date.has_day && !date.has_year {
        return Err(refuse(
            "ambiguous, as the last number could be an offset or a year before 0. Write the year \
             first, as in -0044-03-15",
        ));
    }
    Ok(())
}
