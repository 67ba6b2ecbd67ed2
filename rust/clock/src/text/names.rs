//! Finds the names of a calendar's months, weekdays, festivals and eras in typed text.

use std::cmp::Reverse;
use std::ops::Range;

use super::tokens::{ORDINAL_ENDINGS, Token, tokenize};
use crate::refusal::refuse;
use crate::{Calendar, Refusal};

const SHORT_NAME_CHARS: usize = 3;

/// The short form of a name. "Month 3" has none, since it would lose its number.
pub(super) fn shorten(name: &str) -> &str {
    match name.char_indices().nth(SHORT_NAME_CHARS) {
        Some((end, _)) if !name.contains(char::is_numeric) => name[..end].trim_end(),
        _ => name,
    }
}

#[derive(Clone, Copy, PartialEq)]
enum NameKind {
    Month,
    Weekday,
    Festival,
    Era,
}

#[derive(Clone)]
struct Name {
    kind: NameKind,
    number: i64,
    text: String,
    tokens: Vec<Token>,
}

impl Name {
    fn starts_with(&self, word: &str) -> bool {
        let short = shorten(&self.text);
        short != self.text
            && word.starts_with(&short.to_lowercase())
            && self.text.to_lowercase().starts_with(word)
    }
}

/// What the names in a text stand for.
pub(super) struct Named {
    pub month: Option<i64>,
    /// Empty if none was typed. Several days of a week may share a name.
    pub weekdays: Vec<i64>,
    /// The index of each festival that has the typed name.
    pub festivals: Vec<i64>,
}

/// A calendar's names, longest first so that "Late Spring" wins over "Spring".
pub(super) struct Names(Vec<Name>);

impl Names {
    /// `spelling` is applied to each name.
    pub fn of(calendar: &Calendar, spelling: fn(&str) -> String) -> Self {
        let name = |kind, number, text: String| {
            let text = spelling(&text);
            Name { kind, number, tokens: tokenize(&text), text }
        };
        let months = (1..=calendar.month_count())
            .map(|month| name(NameKind::Month, month, calendar.month_name(month)));
        let weekdays = (0..calendar.week_days())
            .map(|weekday| name(NameKind::Weekday, weekday, calendar.weekday_name(weekday)));
        let festivals = (0..).zip(calendar.festivals());
        let festivals =
            festivals.map(|(index, it)| name(NameKind::Festival, index, it.name.clone()));
        let eras = (0..)
            .zip(calendar.eras())
            .map(|(index, it)| name(NameKind::Era, index, it.name.clone()));
        let mut names: Vec<_> = months.chain(weekdays).chain(festivals).chain(eras).collect();
        names.retain(|name| name.tokens.iter().any(|token| matches!(token, Token::Word(_))));
        names.sort_by_key(|name| Reverse(name.tokens.len()));
        Self(names)
    }

    /// The same without weekdays called `1st` or `2nd`, which could be days of the month.
    pub fn without_ordinals(&self) -> Self {
        let is_ordinal = |name: &&Name| matches!(&name.tokens[..], [Token::Number { .. }, end] if end.is_word(ORDINAL_ENDINGS));
        Self(self.0.iter().filter(|name| !is_ordinal(name)).cloned().collect())
    }

    /// Whether exactly one name is read like this.
    pub fn is_unique(&self, text: &str) -> bool {
        let tokens = tokenize(text);
        self.0.iter().filter(|name| name.tokens == tokens).count() == 1
    }

    /// The index of an era whose name stands beside a number, and where that name is.
    pub fn find_era(&self, tokens: &[Token]) -> Option<(usize, Range<usize>)> {
        let places = |name: &Name| -> Vec<Range<usize>> {
            let runs = tokens.windows(name.tokens.len()).enumerate();
            runs.filter(|(_, run)| *run == name.tokens)
                .map(|(at, run)| at..at + run.len())
                .collect()
        };
        let is_number = |index: Option<usize>| {
            matches!(index.and_then(|it| tokens.get(it)), Some(Token::Number { .. } | Token::Minus))
        };
        let is_in_longer_name = |place: &Range<usize>| {
            let longer = self.0.iter().filter(|name| name.tokens.len() > place.len());
            longer.flat_map(places).any(|it| it.start <= place.start && place.end <= it.end)
        };
        self.of_kind(NameKind::Era).find_map(|name| {
            let place = places(name).into_iter().rfind(|place| {
                (is_number(place.start.checked_sub(1)) || is_number(Some(place.end)))
                    && !is_in_longer_name(place)
            });
            Some((name.number as usize, place?))
        })
    }

    /// Whether this token is part of any name.
    pub fn include(&self, token: &Token) -> bool {
        self.0.iter().any(|name| name.tokens.contains(token))
    }

    /// Whether this token is a whole or a shortened name of a weekday.
    pub fn is_weekday(&self, token: &Token) -> bool {
        self.fits(token, NameKind::Weekday)
    }

    /// Whether this token is a whole or a shortened name of a month.
    pub fn is_month(&self, token: &Token) -> bool {
        self.fits(token, NameKind::Month)
    }

    fn fits(&self, token: &Token, kind: NameKind) -> bool {
        let Token::Word(word) = token else { return false };
        self.of_kind(kind).any(|name| name.starts_with(word) || name.tokens == [token.clone()])
    }

    /// Removes at most one name each of a month, a weekday and a festival. The first two may be
    /// shortened.
    pub fn take(&self, tokens: &mut Vec<Token>) -> Result<Named, Refusal> {
        let (mut months, mut weekdays, mut festivals) = (Vec::new(), Vec::new(), Vec::new());
        for name in &self.0 {
            let found = match name.kind {
                NameKind::Month => &mut months,
                NameKind::Weekday => &mut weekdays,
                NameKind::Festival => &mut festivals,
                NameKind::Era => continue,
            };
            let start = tokens.windows(name.tokens.len()).position(|run| run == name.tokens);
            if let (Some(start), true) = (start, found.is_empty()) {
                tokens.drain(start..start + name.tokens.len());
                found.extend(
                    self.of_kind(name.kind).filter(|namesake| namesake.tokens == name.tokens),
                );
            }
        }
        // Three numbers are a whole date, so "Sun" beside them is not the month Sunrise.
        let numbers = tokens.iter().filter_map(Token::number).count();
        if months.is_empty() && numbers < 3 {
            months = self.take_short(tokens, NameKind::Month);
        }
        if weekdays.is_empty() {
            weekdays = self.take_short(tokens, NameKind::Weekday);
        }
        if let [one, other, ..] = months[..] {
            let [one, other] =
                [one, other].map(|month| format!("{} (month {})", month.text, month.number));
            return Err(refuse(format!("the month is ambiguous: it could be {one} or {other}")));
        }
        Ok(Named {
            month: months.first().map(|month| month.number),
            weekdays: weekdays.iter().map(|weekday| weekday.number).collect(),
            festivals: festivals.iter().map(|festival| festival.number).collect(),
        })
    }

    /// Removes at most one weekday name, and returns the days of the week that have it.
    pub fn take_weekday(&self, tokens: &mut Vec<Token>) -> Vec<i64> {
        let weekdays = Self(self.of_kind(NameKind::Weekday).cloned().collect());
        weekdays.take(tokens).map(|named| named.weekdays).unwrap_or_default()
    }

    fn of_kind(&self, kind: NameKind) -> impl Iterator<Item = &Name> {
        self.0.iter().filter(move |name| name.kind == kind)
    }

    /// Removes the first word that is the start of a name, and returns all names that start so.
    fn take_short(&self, tokens: &mut Vec<Token>, kind: NameKind) -> Vec<&Name> {
        for (index, token) in tokens.iter().enumerate() {
            let Token::Word(word) = token else { continue };
            let fitting: Vec<_> =
                self.of_kind(kind).filter(|name| name.starts_with(word)).collect();
            if !fitting.is_empty() && word != "year" {
                tokens.remove(index);
                return fitting;
            }
        }
        Vec::new()
    }
}
