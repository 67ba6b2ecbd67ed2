//! The error messages for text that can't be read, or that has more than one meaning.

use super::tokens::Token;
use crate::Refusal;
use crate::refusal::refuse;

const EXAMPLES: &str = "Write it like 2025-06-21 14:30, 21 June 2025 or 2:30 pm";

pub(super) fn unreadable() -> Refusal {
    refuse(format!("not a date or time that can be read. {EXAMPLES}"))
}

pub(super) fn missing(part: &str) -> Refusal {
    refuse(format!("the {part} is missing. {EXAMPLES}"))
}

pub(super) fn left_over(token: &Token) -> Refusal {
    let text = match token {
        Token::Word(word) => word.clone(),
        Token::Mark(mark) => mark.to_string(),
        Token::Number { .. } | Token::Minus => return unreadable(),
    };
    refuse(format!("{text:?} is not understood here. {EXAMPLES}"))
}

pub(super) fn too_many_numbers() -> Refusal {
    refuse(format!("there are more numbers than a date has. A time needs a colon. {EXAMPLES}"))
}

pub(super) fn unknown_zone(abbreviation: &str) -> Refusal {
    refuse(format!(
        "{abbreviation:?} is not understood here. If it is a time zone, it is not the one that \
         time_zone has at that time, so write an offset such as +02:00"
    ))
}

pub(super) fn unclear_year() -> Refusal {
    refuse("ambiguous, as no number is clearly the year. Write the year with four digits")
}

pub(super) fn unclear_dash() -> Refusal {
    refuse("the dash is ambiguous. Leave it out, or write a year before 0 as in -0044-03-15")
}
