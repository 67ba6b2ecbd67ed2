//! Reads a date and time as people type them.
//!
//! The time is found and removed first, since a colon or "pm" makes it easy to find. What is left
//! is the date. Every token must be understood: nothing is guessed or skipped.

use super::names::Names;
use super::parse_date::{is_filler, read_date};
use super::parse_time::{TypedTime, take_time};
use super::refusals::refuse;
use super::tokens::{Token, tokenize};
use crate::{Calendar, Clock, Instant, Refusal};

const LONGEST_TEXT_CHARS: usize = 200;

impl Clock {
    /// The instant that `text` names. If it has no date or no time, that part comes from `now`.
    pub fn parse(&self, text: &str, now: Instant) -> Result<Instant, Refusal> {
        let length = text.chars().count();
        if length > LONGEST_TEXT_CHARS {
            let allowed = format!("at most {LONGEST_TEXT_CHARS} characters long");
            return Err(Refusal::argument("text", allowed, length));
        }
        self.parse_tokens(tokenize(text), now)
            .map_err(|refusal| refusal.within(format!("text {text:?}")))
    }

    fn parse_tokens(&self, mut tokens: Vec<Token>, now: Instant) -> Result<Instant, Refusal> {
        if tokens.iter().any(|token| token.number() == Some(i64::MAX)) {
            return Err(refuse("a number has too many digits"));
        }
        let (today, time_now) = self.read(now);
        let today = self.calendar().date(today);
        let names = Names::of(self.calendar());
        let time = take_time(&mut tokens, self.shape(), &names)?;
        let date = match time {
            Some(_) if tokens.iter().all(is_filler) => today,
            _ => read_date(tokens, self.calendar(), &names, today.year)?,
        };
        match time {
            Some(TypedTime { since_midnight, utc_offset: Some(offset) }) => {
                if *self.calendar() != Calendar::Gregorian {
                    return Err(refuse(
                        "a GameCalendar has no time zones, so leave the offset out",
                    ));
                }
                let local = self.local(self.calendar().day_index(date), since_midnight);
                self.check("the offset", local.to_instant(offset))
            }
            Some(time) => Ok(self.instant_for(date, time.since_midnight, now)),
            None => Ok(self.instant_for(date, time_now, now)),
        }
    }
}
