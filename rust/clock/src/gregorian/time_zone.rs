//! How far the wall clock is from UTC.
//!
//! Named zones come from the database compiled into the library, never from the machine, so
//! every player and every server agrees.

use std::sync::LazyLock;

use jiff::Timestamp;
use jiff::tz::TimeZoneDatabase;

use super::zone_hints::hint_for;
use crate::{DayShape, Held, Instant, LocalTime, Refusal, Span, require_within};

static DATABASE: LazyLock<TimeZoneDatabase> = LazyLock::new(TimeZoneDatabase::bundled);

/// More than any zone has been from UTC.
const WIDEST_OFFSET: Span = Span(26 * 3_600_000_000);

/// A zone's offset differs by this much only if the zone has moved across the date line.
const SHORTEST_DATE_LINE_MOVE: Span = Span(18 * 3_600_000_000);

/// 15 January and 15 July 2025. One of them is outside daylight saving in any zone.
const WINTERS: [Instant; 2] = [Instant(1_736_899_200_000_000), Instant(1_752_537_600_000_000)];

/// A fixed offset from UTC, or an IANA zone with its daylight saving.
///
/// ```
/// let new_york = clock::TimeZone::named("America/New_York")?;
/// let in_january = new_york.offset_at(clock::Instant::EPOCH);
/// assert_eq!(in_january.value.seconds(), -5.0 * 3600.0);
/// # Ok::<(), clock::Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct TimeZone(Rules);

#[derive(Clone, Debug, PartialEq)]
enum Rules {
    Fixed(Span),
    Named(jiff::tz::TimeZone),
    /// A named zone, with its offsets moved by a day where they are far from this one.
    NearOffset(jiff::tz::TimeZone, Span),
}

impl TimeZone {
    /// No offset.
    pub const UTC: Self = Self(Rules::Fixed(Span::ZERO));

    /// A zone that is `hours` ahead of UTC, rounded to the nearest second.
    pub fn fixed(hours: f64) -> Result<Self, Refusal> {
        require_within("utc_offset", hours, -18.0..=18.0)?;
        let seconds = (hours * 3600.0).round() as i64;
        Ok(Self(Rules::Fixed(Span::SECOND * seconds)))
    }

    /// The zone with an IANA name such as `Europe/Oslo`, in any letter case.
    pub fn named(name: &str) -> Result<Self, Refusal> {
        match DATABASE.get(name.trim()) {
            Ok(zone) if !zone.is_unknown() => Ok(Self(Rules::Named(zone))),
            _ => {
                let allowed = "empty or an IANA name such as \"Europe/Oslo\"";
                let Refusal { cause, message } = Refusal::argument("time_zone", allowed, name);
                Err(Refusal::new(cause, format!("{message}. {}", hint_for(name, &Self::names()))))
            }
        }
    }

    /// This zone as if it had always been on today's side of the date line. It shows the same times
    /// of day, but never skips or repeats a whole day.
    pub fn without_date_line_moves(&self) -> Self {
        let Rules::Named(zone) = &self.0 else { return self.clone() };
        let last_offset = Span::SECOND * zone.to_offset(Timestamp::MAX).seconds().into();
        Self(Rules::NearOffset(zone.clone(), last_offset))
    }

    /// Every IANA name, sorted.
    pub fn names() -> Vec<String> {
        let mut names: Vec<String> = DATABASE.available().map(|name| name.to_string()).collect();
        names.sort();
        names
    }

    /// The offset at `instant`, with the clock changes before and after it.
    pub fn offset_at(&self, instant: Instant) -> Held<Span> {
        let (mut value, from, until) = match &self.0 {
            Rules::Fixed(offset) => (*offset, None, None),
            Rules::Named(zone) | Rules::NearOffset(zone, _) => {
                let second = whole_second(instant);
                let next_second = whole_second(instant + Span::SECOND);
                (
                    Span::SECOND * zone.to_offset(second).seconds().into(),
                    zone.preceding(next_second).next(),
                    zone.following(second).next(),
                )
            }
        };
        if let Rules::NearOffset(_, near) = self.0
            && (near - value).abs() >= SHORTEST_DATE_LINE_MOVE
        {
            value = value + DayShape::EARTH.day() * (near - value).0.signum();
        }
        let instant_of =
            |change: jiff::tz::TimeZoneTransition| Instant(change.timestamp().as_microsecond());
        Held {
            value,
            from: from.map_or(Instant::DISTANT_PAST, instant_of),
            until: until.map_or(Instant::NEVER, instant_of),
        }
    }

    /// Its offset without daylight saving, in the present day.
    pub fn standard_offset(&self) -> Span {
        let [one, other] = WINTERS.map(|instant| self.offset_at(instant).value);
        one.min(other)
    }

    /// The first instant at which the clock reads `local` or later.
    ///
    /// If a clock change skips `local`, this is the instant of that change. If `local` happens
    /// twice, it is the first time. A later `local` never gives an earlier instant.
    pub fn first_reaching(&self, local: LocalTime) -> Instant {
        let mut offset = self.offset_at(local.to_instant(WIDEST_OFFSET));
        loop {
            let instant = local.to_instant(offset.value).max(offset.from);
            if instant < offset.until || offset.until == Instant::NEVER {
                return instant;
            }
            offset = self.offset_at(offset.until);
        }
    }

    /// Whether daylight saving is in force at `instant`.
    pub fn is_daylight_saving(&self, instant: Instant) -> bool {
        match &self.0 {
            Rules::Fixed(_) => false,
            Rules::Named(zone) | Rules::NearOffset(zone, _) => {
                zone.to_offset_info(whole_second(instant)).dst().is_dst()
            }
        }
    }

    /// A named zone's abbreviation at `instant`, such as `CEST`.
    pub fn abbreviation(&self, instant: Instant) -> Option<String> {
        match &self.0 {
            Rules::Fixed(_) => None,
            Rules::Named(zone) | Rules::NearOffset(zone, _) => {
                Some(zone.to_offset_info(whole_second(instant)).abbreviation().to_owned())
            }
        }
    }
}

/// Clocks change on whole seconds. Rounding down, not toward 0, is right before 1970 too.
fn whole_second(instant: Instant) -> Timestamp {
    let second = instant.0.div_euclid(Span::SECOND.0);
    let limit = if second < 0 { Timestamp::MIN } else { Timestamp::MAX };
    Timestamp::from_second(second).unwrap_or(limit)
}
