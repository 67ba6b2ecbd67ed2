//! One stretch of forced weather.

use std::ops::Range;

use clock::{Cause, Instant, Refusal, Span};
use smallvec::SmallVec;

use crate::kind::Kind;
use crate::year::Year;

/// On Earth, a spell eases in over 20 minutes.
const EASES_A_DAY: i64 = 72;

/// One stretch of forced weather.
///
/// ```
/// use weather::{Forecaster, Kind, Spell};
///
/// let (now, hour) = (clock::Instant::EPOCH, clock::DayShape::EARTH.hour());
/// let year = *Forecaster::example().year();
/// assert!(Spell::new(Kind::Fog, now, hour, now, &year).is_sudden);
/// assert!(!Spell::new(Kind::Fog, now + hour, hour, now, &year).is_sudden);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spell {
    /// The kind of weather that it forces.
    pub kind: Kind,
    /// When it starts to ease in.
    pub from: Instant,
    /// When it starts to ease out.
    pub until: Instant,
    /// How long it takes to ease in, and to ease out.
    pub ease: Span,
    /// Whether it has its full strength from the start, and doesn't ease in.
    pub is_sudden: bool,
    /// When the game ended it early. It doesn't ease out from there.
    pub cleared: Option<Instant>,
}

impl Spell {
    /// A spell that has already started has its full strength `now`, since the clock may be
    /// standing still.
    pub fn new(kind: Kind, from: Instant, length: Span, now: Instant, year: &Year) -> Self {
        let ease = Span((year.day().0 / EASES_A_DAY).min(length.0 / 2).max(1));
        let is_sudden = from <= now && now < from + ease;
        Self { kind, from, until: from + length, ease, is_sudden, cleared: None }
    }

    /// Refuses a spell whose times make no sense, as one from a saved state or a message may have.
    pub fn check(self) -> Result<Self, Refusal> {
        let ends = self.from <= self.until && self.cleared.is_none_or(|it| self.from < it);
        match ends && self.ease > Span::ZERO {
            true => Ok(self),
            false => {
                Err(Refusal::new(Cause::Argument, "it must end after it starts, and have an ease"))
            }
        }
    }

    /// The same spell, starting at another instant, in days that are `scale` times as long.
    pub fn moved(self, from: Instant, scale: f64) -> Self {
        let scaled = |span: Span| span.scaled(scale).max(Span::MICROSECOND);
        Self {
            from,
            until: from + scaled(self.until - self.from),
            ease: scaled(self.ease),
            cleared: self.cleared.map(|it| from + scaled(it - self.from)),
            ..self
        }
    }

    pub(crate) fn cleared_at(self, instant: Instant) -> Self {
        Self { cleared: Some(self.cleared.map_or(instant, |earlier| earlier.min(instant))), ..self }
    }

    pub(crate) fn whole_from(&self) -> Instant {
        if self.is_sudden { self.from } else { self.from + self.ease }
    }

    /// Whether making this spell longer has the same effect as adding `next`, which has the same
    /// kind.
    pub(crate) fn can_go_on_as(&self, next: &Self) -> bool {
        let earliest = if next.is_sudden { self.whole_from() } else { self.from };
        (earliest..=self.until).contains(&next.from)
            && self.ease == next.ease
            && self.cleared.is_none()
    }

    /// How far it has eased in, from 0 to 1. It must act at that instant.
    #[inline]
    pub(crate) fn weight(&self, instant: Instant) -> f32 {
        let eased = |start: Instant| match instant - start {
            since if since <= Span::ZERO => 0.0,
            since if since >= self.ease => 1.0,
            since => since.in_units_of(self.ease),
        };
        (if self.is_sudden { 1.0 } else { eased(self.from) } - eased(self.until)) as f32
    }

    pub(crate) fn acts_at(&self, instant: Instant) -> bool {
        self.from <= instant && instant < self.end()
    }

    pub(crate) fn acts_in(&self, span: &Range<Instant>) -> bool {
        self.from < span.end && span.start < self.end()
    }

    pub(crate) fn end(&self) -> Instant {
        (self.until + self.ease).min(self.cleared.unwrap_or(Instant::NEVER))
    }
}

/// Holds a usual day's spells without allocating, so that a tick doesn't.
pub(crate) type ShortList<T> = SmallVec<[T; 4]>;

/// A spell as it acts. One that another follows stays until that has its full strength, so that the
/// natural weather doesn't show between them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct JoinedSpell {
    pub spell: Spell,
    /// The spell's `until` before it was joined to the next.
    pub own_until: Instant,
}

impl JoinedSpell {
    /// The instants at which its effect starts, ends or changes slope. Between them it follows a
    /// smooth curve, unless it is cleared.
    pub fn corners(&self) -> [Instant; 7] {
        let Spell { from, until, ease, .. } = self.spell;
        let half = Span(ease.0 / 2);
        [from, from + half, from + ease, self.own_until, until, until + half, until + ease]
    }

    /// Like [`Self::corners`], but none lies after the spell has been cleared.
    pub fn reached_corners(&self) -> [Instant; 7] {
        let end = self.spell.end();
        self.corners().map(|corner| corner.min(end))
    }
}
