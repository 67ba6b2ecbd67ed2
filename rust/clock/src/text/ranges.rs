//! Recognises ranges of times and of days, which name no single instant.

use super::date_outline::DateOutline;
use super::names::Names;
use super::offset::{Form, MOST_HOURS, Offset, Sign};
use super::parse_time::TypedTime;
use super::tokens::{AM_PM, HOUR_SIGNS, TIME_NAMES, Token};
use crate::Refusal;
use crate::Span;
use crate::refusal::refuse;
use Token::{Mark, Number};

const RANGE_WORDS: &[&str] =
    &["to", "until", "till", "through", "between", "から", "至", "到", "부터"];
/// No place is further behind UTC.
const MOST_HOURS_WEST: i64 = 12;
const HALF_DAY_MINUTES: i64 = 12 * 60;

/// Refuses the dash in `9:00-11:00` if it could join two times as well as start an offset.
pub(super) fn refuse_range_or_offset(
    tokens: &[Token],
    time: &TypedTime,
    offset: &Offset,
    date: DateOutline,
) -> Result<(), Refusal> {
    let is_alone = time.place.start == 0 && date.is_empty;
    let is_unclear = is_alone || offset.hours > MOST_HOURS || could_end_range(tokens, time, offset);
    if is_unclear && !is_written_as_offset(tokens, time, offset, date) {
        return Err(refuse(
            "ambiguous, as it could be a range of times. Write one time, or an offset as in UTC-5",
        ));
    }
    Ok(())
}

/// Whether this is a way in which programs write offsets, and people don't write ranges.
fn is_written_as_offset(
    tokens: &[Token],
    time: &TypedTime,
    offset: &Offset,
    date: DateOutline,
) -> bool {
    let follows_t = tokens[..time.place.start].last().is_some_and(|token| token.is_word(&["t"]));
    let has_seconds = tokens[time.place.clone()].iter().filter(|it| **it == Mark(':')).count() == 2;
    let is_inhabited = offset.hours <= MOST_HOURS_WEST;
    match (offset.sign, offset.form) {
        (Sign::Plus, _) => true,
        (Sign::SpacedDash, _) => false,
        _ if follows_t || has_seconds => true,
        (Sign::Minus, Form::Packed) => true,
        (Sign::Hyphen, Form::Packed) => date.has_year || is_inhabited && time.place.start > 0,
        (_, Form::Hours) if offset.hour_digits == 2 && offset.hours < 10 => true,
        (Sign::Minus, _) => date.has_year && is_inhabited,
        (Sign::Hyphen, _) => false,
    }
}

/// Whether the offset, read as a time, is later that day or in the night after it.
fn could_end_range(tokens: &[Token], time: &TypedTime, offset: &Offset) -> bool {
    let start = time.since_midnight.0 / Span::SECOND.0 / 60;
    let end = offset.hours.min(24) * 60 + offset.minutes.min(60);
    let typed_hour = tokens[time.place.clone()].iter().find_map(Token::number).unwrap_or(12);
    let may_lack_pm = typed_hour <= 12 && (offset.hour_digits == 1 || offset.hours >= 10);
    // `2025-06-21 22:00-06:00` is ISO 8601 with a space for its T.
    let is_iso = (offset.sign, offset.hour_digits) == (Sign::Hyphen, 2)
        && matches!(
            tokens[..time.place.start],
            [.., Number { digits: 4, .. }, Mark('-'), Number { .. }, Mark('-'), Number { .. }]
        );
    let is_in_night = end + HALF_DAY_MINUTES <= start;
    end > start || !is_iso && (is_in_night || may_lack_pm)
}

/// The error for a text whose date can't be read because it has a range. `date` is what is left of
/// `tokens` without the first time.
pub(super) fn range_in(tokens: &[Token], date: &[Token], names: &Names) -> Option<Refusal> {
    let is_free = |token: &Token| !names.include(token);
    let has_second_time = date.len() < tokens.len()
        && (date.iter().any(|token| token.is_word(TIME_NAMES) && is_free(token))
            || date
                .windows(2)
                .any(|run| run[0].number().is_some() && run[1].marks_hour() && is_free(&run[1])));
    let has_range_word = date.iter().any(|it| it.is_word(RANGE_WORDS) || *it == Mark('~'));
    let is_only_dash_by_month = tokens.iter().filter(|token| token.is_dash()).count() == 1
        && tokens.iter().any(|token| names.is_month(token));
    let has_dashed_pair = (0..tokens.len()).any(|index| match &tokens[index..] {
        [
            Number { digits: ..=2, after_space: true, .. },
            dash,
            Number { digits: ..=2, .. },
            rest @ ..,
        ] if dash.is_dash() => {
            let unit = rest.first();
            unit.is_some_and(|unit| unit.is_word(AM_PM) || unit.is_word(HOUR_SIGNS))
                || is_only_dash_by_month && unit != Some(&Mark(':'))
        }
        _ => false,
    });
    (has_second_time || has_range_word || has_dashed_pair).then(|| {
        refuse("ambiguous, as it could be a range of times or days. Write one date and one time")
    })
}
