//! Reads a date and time as people type them.
//!
//! The time is found and removed first, since a colon or "pm" makes it easy to find. Then comes
//! its zone, and what is left is the date. Every token must be understood: nothing is guessed, and
//! only a zone's name after its offset is skipped.

use super::accents::without_accents;
use super::date_outline::DateOutline;
use super::east_asian::with_english_weekdays;
use super::names::Names;
use super::parse_date::{TypedDate, refuse_month_and_short_year};
use super::parse_era::TypedEra;
use super::parse_time::{TypedTime, find_time};
use super::parse_zone::{TypedZone, Zone, ZoneFinder};
use super::ranges::range_in;
use super::refusals::{left_over, missing, unknown_zone};
use super::time_spellings::put_in_colons;
use super::tokens::{Token, UTC_NAMES, tokenize};
use crate::refusal::refuse;
use crate::{Calendar, Clock, Date, Instant, LocalTime, Refusal};

const LONGEST_TEXT_CHARS: usize = 200;

impl Clock {
    /// The instant that `text` names. If it has no date or no time, that part comes from `now`.
    pub fn parse(&self, text: &str, now: Instant) -> Result<Instant, Refusal> {
        let length = text.chars().count();
        if length > LONGEST_TEXT_CHARS {
            let allowed = format!("at most {LONGEST_TEXT_CHARS} characters long");
            return Err(Refusal::argument("text", allowed, length));
        }
        let read = match self.is_on_earth() {
            true => self.parse_spelled(&with_english_weekdays(text), str::to_owned, now),
            // Accents count at first, since two names may differ in nothing else.
            false => (self.parse_spelled(text, str::to_owned, now))
                .or_else(|_| self.parse_spelled(text, without_accents, now)),
        };
        read.map_err(|refusal| refusal.within(format!("text {text:?}")))
    }

    fn parse_spelled(
        &self,
        text: &str,
        spelling: fn(&str) -> String,
        now: Instant,
    ) -> Result<Instant, Refusal> {
        let (tokens, names) = (tokenize(&spelling(text)), Names::of(self.calendar(), spelling));
        match self.parse_tokens(tokens.clone(), &names, now) {
            Err(refusal) if refusal == missing("day") => {
                self.parse_tokens(tokens, &names.without_ordinals(), now)
            }
            read => read,
        }
    }

    fn parse_tokens(
        &self,
        mut tokens: Vec<Token>,
        names: &Names,
        now: Instant,
    ) -> Result<Instant, Refusal> {
        if tokens.iter().any(|token| token.number() == Some(i64::MAX)) {
            return Err(refuse("a number has too many digits"));
        }
        let (today, time_now) = self.read(now);
        let today = self.calendar().date(today);
        let era = TypedEra::take(&mut tokens, self.calendar(), names, today.year);
        put_in_colons(&mut tokens, self.shape(), names)?;
        let Some(time) = find_time(&tokens, self.shape(), names)? else {
            self.check_date_alone(&tokens, names)?;
            let date = self.read_date(&tokens, &tokens, names, era)?;
            return Ok(self.instant_for(date, time_now, now));
        };
        let zone = ZoneFinder { tokens: &tokens, time: &time, names }.find()?;
        let date = match date_tokens(&tokens, &time, zone.as_ref()) {
            rest if rest.iter().all(Token::is_filler) => today,
            rest => self.read_date(&tokens, &rest, names, era)?,
        };
        let local = self.local(self.calendar().day_index(date), time.since_midnight);
        match zone.map(|typed| typed.zone) {
            None => Ok(self.instant_for(date, time.since_midnight, now)),
            Some(Zone::Abbreviation(word)) if !self.is_on_earth() => {
                Err(left_over(&Token::Word(word)))
            }
            Some(Zone::Abbreviation(word)) => self.instant_with_abbreviation(local, &word),
            Some(Zone::Offset(_)) if !self.is_on_earth() => {
                Err(refuse("a GameCalendar has no time zones, so leave the offset out"))
            }
            Some(Zone::Offset(offset)) => self.check("the offset", local.to_instant(offset)),
        }
    }

    fn is_on_earth(&self) -> bool {
        *self.calendar() == Calendar::Gregorian
    }

    /// Refuses what is wrong only in a text that has no time.
    fn check_date_alone(&self, tokens: &[Token], names: &Names) -> Result<(), Refusal> {
        if !self.is_on_earth() {
            return Ok(());
        }
        let starts_offset = |token: &Token| token.is_word(UTC_NAMES) || *token == Token::Mark('+');
        let zone_start = tokens.iter().position(starts_offset).unwrap_or(0);
        if DateOutline::of(&[&tokens[..zone_start]], names).has_day {
            return Err(missing("time before the offset"));
        }
        refuse_month_and_short_year(tokens, names)
    }

    /// Reads `date`, which is a part of `tokens`.
    fn read_date(
        &self,
        tokens: &[Token],
        date: &[Token],
        names: &Names,
        era: TypedEra,
    ) -> Result<Date, Refusal> {
        TypedDate::read(date.to_vec(), self.calendar(), names, era)
            .map_err(|refusal| range_in(tokens, date, names).unwrap_or(refusal))?
            .check(self.calendar())
    }

    /// Only the clock's own zone is tried, since zones share abbreviations such as CST and IST.
    fn instant_with_abbreviation(&self, local: LocalTime, word: &str) -> Result<Instant, Refusal> {
        let zone = self.zone();
        let first_pass = zone.offset_at(zone.first_reaching(local));
        [first_pass, zone.offset_at(first_pass.until)]
            .into_iter()
            .find_map(|offset| {
                let instant = local.to_instant(offset.value);
                let is_named = zone.abbreviation(instant)?.eq_ignore_ascii_case(word);
                (is_named && offset.covers(instant)).then_some(instant)
            })
            .ok_or_else(|| unknown_zone(word))
    }
}

/// The tokens without the time and its zone, and without any dash between them and the date, which
/// could be read as a minus sign.
fn date_tokens(tokens: &[Token], time: &TypedTime, zone: Option<&TypedZone>) -> Vec<Token> {
    let (mut tokens, time) = (tokens.to_vec(), &time.place);
    if let Some(zone) = zone {
        tokens.drain(zone.place.clone());
    }
    let start = time.start - usize::from(tokens[..time.start].last().is_some_and(Token::is_dash));
    let end = time.end + usize::from(tokens.get(time.end) == Some(&Token::Mark('-')));
    tokens.drain(start..end);
    tokens
}
