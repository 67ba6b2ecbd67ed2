//! Cuts typed text into numbers, words and marks, whatever keyboard it came from.

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    /// The count of digits tells a year from a day.
    Number {
        value: i64,
        digits: usize,
    },
    /// In lower case.
    Word(String),
    Mark(char),
}

/// Each of these is a word of its own, since no space follows it.
const UNIT_SIGNS: &str = "年月日時时点分秒년월일시분초";

pub(super) fn tokenize(text: &str) -> Vec<Token> {
    let is_letter = |char: &char| char.is_alphabetic() && !UNIT_SIGNS.contains(*char);
    let plain = text.chars().map(plain_form).collect::<String>().to_lowercase();
    let plain = plain.replace("a.m.", "am").replace("p.m.", "pm");
    let mut chars = plain.chars().peekable();
    let mut tokens = Vec::new();
    while let Some(first) = chars.next() {
        let mut run = String::from(first);
        if first.is_ascii_digit() {
            run.extend(std::iter::from_fn(|| chars.next_if(char::is_ascii_digit)));
            tokens
                .push(Token::Number { value: run.parse().unwrap_or(i64::MAX), digits: run.len() });
        } else if first.is_alphabetic() {
            if is_letter(&first) {
                run.extend(std::iter::from_fn(|| chars.next_if(is_letter)));
            }
            tokens.push(Token::Word(run));
        } else if !first.is_whitespace() {
            tokens.push(Token::Mark(first));
        }
    }
    tokens
}

fn plain_form(char: char) -> char {
    const FULL_WIDTH_SHIFT: u32 = 0xFEE0;
    match char {
        '！'..='～' => char::from_u32(char as u32 - FULL_WIDTH_SHIFT).unwrap_or(char),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        // A byte order mark, and the invisible marks that come along with a copied date.
        '\u{FEFF}' | '\u{200B}'..='\u{200F}' => ' ',
        _ => char,
    }
}

impl Token {
    pub(super) fn is_word(&self, words: &[&str]) -> bool {
        matches!(self, Self::Word(word) if words.contains(&word.as_str()))
    }

    pub(super) fn number(&self) -> Option<i64> {
        match self {
            Self::Number { value, .. } => Some(*value),
            _ => None,
        }
    }
}
