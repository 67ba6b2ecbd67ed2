//! Cuts typed text into numbers, words and marks, whatever keyboard it came from.

#[derive(Clone, Debug)]
pub(super) enum Token {
    /// The number of digits shows whether it is a year or a day. A value too large to hold is
    /// `i64::MAX`.
    Number {
        value: i64,
        digits: usize,
        /// Whether it follows a space or starts the text.
        after_space: bool,
    },
    /// A run of letters, in lower case.
    Word(String),
    /// A dash that could be a sign: it touches a digit after it, and no letter or digit before.
    Minus,
    Mark(char),
}

/// Spaces don't count, so `Month3` matches the name `Month 3`.
impl PartialEq for Token {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Number { value, digits, .. }, Self::Number { value: v, digits: d, .. }) => {
                (value, digits) == (v, d)
            }
            (Self::Word(word), Self::Word(other)) => word == other,
            (Self::Mark(mark), Self::Mark(other)) => mark == other,
            (Self::Minus, Self::Minus) => true,
            _ => false,
        }
    }
}

const FILLER_WORDS: &[&str] = &["t", "at", "on", "of", "the"];
const FILLER_MARKS: &str = "-/.,()[]_";
pub(super) const ORDINAL_ENDINGS: &[&str] = &["st", "nd", "rd", "th"];
pub(super) const HOUR_SIGNS: &[&str] = &["時", "时", "点", "시", "h"];
pub(super) const AM_PM: &[&str] = &["am", "pm"];
pub(super) const UTC_NAMES: &[&str] = &["z", "utc", "gmt"];
pub(super) const TIME_NAMES: &[&str] = &["noon", "midday", "midnight"];
/// Each of these characters is a whole word, since Chinese, Japanese and Korean put no space after
/// it.
const UNIT_SIGNS: &str = "年月日号時时点分秒년월일시분초";
const DOTTED_MERIDIEMS: [(&str, &str); 4] =
    [("a.m.", "am"), ("p.m.", "pm"), ("a. m.", "am"), ("p. m.", "pm")];

/// The text in lower case, with ASCII digits and marks.
pub(super) fn plain_text(text: &str) -> String {
    let plain = text.chars().map(plain_form).collect::<String>().to_lowercase();
    DOTTED_MERIDIEMS.iter().fold(plain, |text, (dotted, word)| text.replace(dotted, word))
}

pub(super) fn tokenize(text: &str) -> Vec<Token> {
    let is_letter = |char: &char| char.is_alphabetic() && !UNIT_SIGNS.contains(*char);
    let plain = plain_text(text);
    let mut chars = plain.chars().peekable();
    let mut tokens = Vec::new();
    let (mut follows_text, mut after_space) = (false, true);
    while let Some(first) = chars.next() {
        let mut run = String::from(first);
        if first.is_ascii_digit() {
            run.extend(std::iter::from_fn(|| chars.next_if(char::is_ascii_digit)));
            let value = run.parse().unwrap_or(i64::MAX);
            tokens.push(Token::Number { value, digits: run.len(), after_space });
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
        (follows_text, after_space) = (first.is_alphanumeric(), first.is_whitespace());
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
        '〜' => '~',
        '‘' | '’' => '\'',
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

    /// Whether it only joins the parts of a date.
    pub(super) fn is_filler(&self) -> bool {
        self.is_word(FILLER_WORDS) || self.is_word(ORDINAL_ENDINGS) || self.is_filler_mark()
    }

    pub(super) fn is_filler_mark(&self) -> bool {
        matches!(self, Self::Mark(mark) if FILLER_MARKS.contains(*mark))
    }

    /// Whether it is a mark that stands between the numbers of a date.
    pub(super) fn is_date_mark(&self) -> bool {
        matches!(self, Self::Mark('-' | '/' | '.'))
    }

    pub(super) fn is_unit_sign(&self) -> bool {
        matches!(self, Self::Word(word) if UNIT_SIGNS.contains(word.as_str()))
    }

    /// Whether the number before it is an hour.
    pub(super) fn marks_hour(&self) -> bool {
        *self == Self::Mark(':') || self.is_word(HOUR_SIGNS) || self.is_word(AM_PM)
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
