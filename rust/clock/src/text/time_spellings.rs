//! Rewrites the other spellings of a time, so that a time has colons and nothing else has.

use super::date_outline::DateOutline;
use super::names::Names;
use super::tokens::{AM_PM, TIME_NAMES, Token, UTC_NAMES};
use crate::refusal::refuse;
use crate::{DayShape, Refusal};
use Token::{Mark, Minus, Number};

pub(super) const HOUR_WORDS: &[&str] = &["h", "hrs", "hours"];

pub(super) fn put_in_colons(
    tokens: &mut Vec<Token>,
    shape: DayShape,
    names: &Names,
) -> Result<(), Refusal> {
    take_colons_out_of_date(tokens, names);
    let mut index = 0;
    while index < tokens.len() {
        if tokens[index] == Mark('@') && !names.include(&tokens[index]) {
            tokens[index] = Token::Word("at".into());
        }
        let (before, from_here) = tokens.split_at(index);
        let is_expected = expects_time(before, names) && !has_time_with_colon(tokens);
        if let Some(dots) = dots_of_time(before, from_here, is_expected) {
            for dot in 0..dots {
                tokens[index + 1 + 2 * dot] = Mark(':');
            }
        } else if is_packed_time(before, from_here, is_expected, shape)
            && !has_time_with_colon(tokens)
        {
            // The end of "at 0900-1100" must not pass for an offset.
            let is_iso = before.last().is_some_and(|token| token.is_word(&["t"]));
            if !is_iso && matches!(from_here, [_, Mark('-'), Number { digits: 3 | 4, .. }, ..]) {
                unpack(tokens, index + 2);
            }
            unpack(tokens, index);
        }
        index += 1;
    }
    refuse_bare_time(tokens, names)
}

/// A colon in a number that follows a sign doesn't count, since that may be an offset.
fn has_time_with_colon(tokens: &[Token]) -> bool {
    (0..tokens.len()).any(|index| {
        matches!(tokens[index..], [Number { .. }, Mark(':'), ..])
            && !matches!(tokens[..index].last(), Some(Mark('+' | '-') | Minus))
    })
}

/// Cameras write `2025:06:21 14:30`, web servers `21/Jun/2025:14:30`, and people `June 21: 14:30`.
fn take_colons_out_of_date(tokens: &mut Vec<Token>, names: &Names) {
    let Some(colon) = tokens.iter().position(|token| *token == Mark(':')) else { return };
    let Some((Number { digits, .. }, before)) = tokens[..colon].split_last() else { return };
    let [Number { after_space, .. }, Mark(':'), Number { after_space: false, .. }, ..] =
        tokens[colon + 1..]
    else {
        return;
    };
    let date = DateOutline::of(&[before], names);
    if *digits == 4 && before.is_empty() {
        (tokens[colon], tokens[colon + 2]) = (Mark('-'), Mark('-'));
    } else if !date.is_empty && (*digits == 4 && !date.has_year || after_space && !date.has_day) {
        tokens.remove(colon);
    }
}

/// Whether a number after these tokens can only be a time.
fn expects_time(before: &[Token], names: &Names) -> bool {
    match before {
        [.., word] if word.is_word(&["at", "t"]) => !names.include(word),
        [date @ .., Mark(',' | '_')] | date => match date {
            [.., Number { digits: 8, .. }] => true,
            [.., Number { .. }, first, Number { .. }, second, Number { .. }] => {
                first.is_date_mark() && first == second
            }
            _ => false,
        },
    }
}

/// Whether a time may end before these tokens. The year in "at 2025-06-21" can't.
fn can_follow_time(rest: &[Token]) -> bool {
    match rest {
        [] | [Mark('.')] | [Mark(',' | '+' | '(' | '~'), ..] => true,
        [Mark('-') | Minus, Number { digits: 3 | 4, .. }, ..] => true,
        [Mark('-') | Minus, Number { .. }] | [Mark('-') | Minus, _, Mark(':'), ..] => true,
        [word, ..] => {
            [AM_PM, HOUR_WORDS, UTC_NAMES, &["on", "to"]].iter().any(|words| word.is_word(words))
        }
    }
}

/// How many dots stand for colons in `2.30 pm` or `at 14.30.15`.
fn dots_of_time(before: &[Token], from_here: &[Token], is_expected: bool) -> Option<usize> {
    let [Number { digits: ..=2, .. }, Mark('.'), Number { digits: 2, .. }, rest @ ..] = from_here
    else {
        return None;
    };
    let (dots, rest) = match rest {
        [Mark('.'), Number { digits: 2, .. }, rest @ ..] => (2, rest),
        _ => (1, rest),
    };
    let has_meridiem = rest.first().is_some_and(|word| word.is_word(AM_PM))
        && !before.last().is_some_and(Token::is_date_mark);
    (has_meridiem || is_expected && can_follow_time(rest)).then_some(dots)
}

/// Whether this is a time without colons: `T143000`, `at 1430`, `1430 hrs` or `230 pm`.
fn is_packed_time(
    before: &[Token],
    from_here: &[Token],
    is_expected: bool,
    shape: DayShape,
) -> bool {
    let [Number { value, digits: digits @ (3 | 4 | 6), .. }, rest @ ..] = from_here else {
        return false;
    };
    if matches!(before, [.., Number { digits: 8, .. }, t] if t.is_word(&["t"])) {
        return *digits != 3;
    }
    // On a clock with longer hours or days, nothing says where the hour ends.
    let fits_two_digits = shape.minutes_per_hour() <= 100 && shape.hours_per_day() <= 100;
    let has_unit = *digits != 6
        && !before.last().is_some_and(|mark| mark.is_date_mark() || mark.is_dash())
        && rest.first().is_some_and(|word| {
            word.is_word(HOUR_WORDS) || word.is_word(AM_PM) && value / 100 <= shape.morning_hours()
        })
        && !matches!(rest, [_, Number { .. }, Mark('.'), ..]);
    fits_two_digits && (has_unit || is_expected && can_follow_time(rest))
}

fn unpack(tokens: &mut Vec<Token>, index: usize) {
    let Number { value, digits, after_space } = tokens[index] else { return };
    let part = |scale: i64| Number { value: value / scale % 100, digits: 2, after_space: false };
    let time = if digits == 6 {
        vec![part(10_000), Mark(':'), part(100), Mark(':'), part(1)]
    } else {
        vec![Number { value: value / 100, digits: digits - 2, after_space }, Mark(':'), part(1)]
    };
    tokens.splice(index..=index, time);
}

/// Refuses "June 21 at 9". That 9 must not be read as a year or a day, and as a time it may mean
/// either 9 am or 9 pm.
fn refuse_bare_time(tokens: &[Token], names: &Names) -> Result<(), Refusal> {
    let has_time = tokens.windows(2).any(|run| run[0].number().is_some() && run[1].marks_hour())
        || tokens.iter().any(|token| token.is_word(TIME_NAMES));
    for (index, at) in tokens.iter().enumerate() {
        let [Number { value, digits: digits @ ..=4, .. }, rest @ ..] = &tokens[index + 1..] else {
            continue;
        };
        let could_be_year = *digits > 2 && rest.first().is_some_and(|word| names.is_month(word));
        let is_bare = could_be_year || can_follow_time(rest);
        if at.is_word(&["at"]) && !names.include(at) && is_bare && !has_time {
            return Err(refuse(format!(
                "ambiguous, as {value} after \"at\" could be a time. Write it like 9:00 or 9 pm"
            )));
        }
    }
    Ok(())
}
