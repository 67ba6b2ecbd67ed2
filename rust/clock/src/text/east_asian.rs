//! Dates and weekdays as Japanese, Chinese and Korean write them.

use super::date_outline::{DAY_SIGNS, FEWEST_YEAR_DIGITS};
use super::refusals::{missing, unclear_year};
use super::tokens::{Token, plain_text};
use crate::{Calendar, Date, Refusal};
use Token::{Minus, Number};

const YEAR_SIGNS: &[&str] = &["年", "년"];
const MONTH_SIGNS: &[&str] = &["月", "월"];

/// A language's letters for Sunday to Saturday, and the words in which `_` stands for one of them.
/// A word is listed before any shorter one that it starts with.
const WEEKDAYS: [(&str, &[&str]); 4] = [
    ("日月火水木金土", &["_曜日", "_曜", "(_)"]),
    ("일월화수목금토", &["_요일", "(_)"]),
    ("日一二三四五六", &["星期_", "周_", "週_", "礼拜_", "禮拜_", "(_)"]),
    ("天", &["星期_", "礼拜_", "禮拜_"]),
];

/// Rewrites `(土)`, `星期六` or `토요일` as `Saturday`. This comes before the text is cut into words,
/// since no space ends them, and since 日 and 月 also mean day and month.
pub(super) fn with_english_weekdays(text: &str) -> String {
    let mut text = plain_text(text);
    if text.is_ascii() {
        return text;
    }
    for (letters, words) in WEEKDAYS {
        for (weekday, letter) in (0..).zip(letters.chars()) {
            let english = format!(" {} ", Calendar::Gregorian.weekday_name(weekday));
            for word in words {
                text = text.replace(&word.replace('_', &letter.to_string()), &english);
            }
        }
    }
    text
}

/// Removes `2025年06月21日`, with or without its year. `None` if the date has another form.
pub(super) fn take_date_with_unit_signs(
    tokens: &mut Vec<Token>,
    calendar: &Calendar,
    this_year: i64,
) -> Option<Result<Date, Refusal>> {
    let is_earth = *calendar == Calendar::Gregorian;
    let is_part = |index: usize, signs| match tokens.get(index..) {
        Some([Number { .. }, sign, ..]) => sign.is_word(signs),
        _ => false,
    };
    let month_index = (0..tokens.len()).find(|index| is_part(*index, MONTH_SIGNS))?;
    let has_day = is_part(month_index + 2, DAY_SIGNS);
    let day = tokens.get(month_index + 2).and_then(Token::number);
    let (year, year_length) = match &tokens[..month_index] {
        [before @ .., Number { value, digits, .. }, sign] if sign.is_word(YEAR_SIGNS) => {
            let is_negative = before.last() == Some(&Minus);
            // On Earth 25年 would mean 2025, or the 25th year of an era.
            let is_clear = *digits >= FEWEST_YEAR_DIGITS || !is_earth || is_negative;
            let year = if is_negative { -value } else { *value };
            (is_clear.then_some(year), 2 + usize::from(is_negative))
        }
        _ => (Some(this_year), 0),
    };
    // An invented month may have a name such as 3月, and a weekday the name 日.
    let numbers = tokens.iter().filter_map(Token::number).count();
    if !is_earth && (!has_day || numbers > 2 + year_length / 2) {
        return None;
    }
    let month = tokens[month_index].number()?;
    let day_length = usize::from(day.is_some()) + usize::from(has_day);
    tokens.drain(month_index - year_length..month_index + 2 + day_length);
    Some(match (year, day) {
        (None, _) => Err(unclear_year()),
        (Some(year), Some(day)) if has_day => Ok(Date::new(year, month, day)),
        (_, Some(_)) => Err(missing("sign 日 after the day")),
        (_, None) => Err(missing("day")),
    })
}
