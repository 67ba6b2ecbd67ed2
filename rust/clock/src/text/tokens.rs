//! Cuts typed text into numbers, words and marks, whatever keyboard it came from.

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    /// The number of digits shows whether it is a year or a day. A value too large to hold is
    /// `i64::MAX`.
    Number {
        value: i64,
        digits: usize,
    },
    /// In lower case.
    Word(String),
    /// A dash that could be a sign: it touches a digit after it, and no letter or digit before.
    Minus,
    Mark(char),
}

/// Each of these characters is a whole word, since Chinese, Japanese and Korean put no space after
/// it.
const UNIT_SIGNS: &str = "年月日号時时点分秒년월일시분초";
const DOTTED_MERIDIEMS: [(&str, &str); 4] =
    [("a.m.", "am"), ("p.m.", "pm"), ("a. m.", "am"), ("p. m.", "pm")];

pub(super) fn tokenize(text: &str) -> Vec<Token> {
    let is_letter = |char: &char| char.is_alphabetic() && !UNIT_SIGNS.contains(*char);
    let plain = text.chars().map(plain_form).collect::<String>().to_lowercase();
    let plain =
        DOTTED_MERIDIEMS.iter().fold(plain, |text, (dotted, word)| text.replace(dotted, word));
    let mut chars = plain.chars().peekable();
    let mut tokens = Vec::new();
    let mut follows_text = false;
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
        } else if first == '-' && !follows_text && chars.peek().is_some_and(char::is_ascii_digit) {
            tokens.push(Token::Minus);
        } else if !first.is_whitespace() {
            tokens.push(Token::Mark(first));
        }
        follows_text = first.is_alphanumeric();
    }
    tokens
}

fn plain_form(char: char) -> char {
    let shifted = |from: char, to: char| {
        char::from_u32(char as u32 - from as u32 + to as u32).unwrap_or(char)
    };
    match char {
        '！'..='～' => shifted('！', '!'),
        // Arabic and Persian digits.
        '\u{0660}'..='\u{0669}' => shifted('\u{0660}', '0'),
        '\u{06F0}'..='\u{06F9}' => shifted('\u{06F0}', '0'),
        '、' => ',',
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        // A byte order mark, and the invisible marks that come along with a copied date.
        '\u{FEFF}' | '\u{200B}'..='\u{200F}' => ' ',
        '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}' => ' ',
        _ => char,
    }
}

impl Token {
    pub(super) fn is_word(&self, words: &[&str]) -> bool {
        matches!(self, Self::Word(word) if words.contains(&word.as_str()))
    }

    pub(super) fn is_dash(&self) -> bool {
        matches!(self, Self::Minus | Self::Mark('-'))
    }

    pub(super) fn number(&self) -> Option<i64> {
        match self {
            Self::Number { value, .. } => Some(*value),
            _ => None,
        }
    }
}
