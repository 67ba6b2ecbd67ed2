//! What a designer has decided: the seed, a fixed kind, and forced spells.

use clock::{Cause, Instant, Refusal, Span};

use crate::kind::Kind;
use crate::year::Year;

/// A plan holds this many spells at most, since every client is sent them all.
pub const MOST_SPELLS: usize = 32;
/// On Earth, a spell eases in over 20 minutes.
const EASES_A_DAY: i64 = 72;

/// One stretch of forced weather.
///
/// ```
/// let (from, ease) = (clock::Instant::EPOCH, clock::Span::SECOND);
/// let spell = weather::Spell { kind: weather::Kind::Fog, from, until: from - ease, ease };
/// let plan = weather::Plan { spells: vec![spell], ..Default::default() };
/// assert!(plan.check().is_err(), "it ends before it starts");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spell {
    /// What it brings.
    pub kind: Kind,
    /// When it starts to ease in.
    pub from: Instant,
    /// When it starts to ease out.
    pub until: Instant,
    /// How long each of those takes.
    pub ease: Span,
}

/// The part of the weather that is saved. See the [crate's](crate) example.
///
/// ```
/// assert!(weather::Plan::default().spells.is_empty());
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    /// Picks one of all the weathers that a climate can have.
    pub seed: i64,
    /// Takes the place of the natural weather. Spells still apply.
    pub fixed_kind: Option<Kind>,
    /// Where they overlap, a later one lies over an earlier one.
    pub spells: Vec<Spell>,
}

impl Spell {
    /// From 0 to 1.
    pub(crate) fn weight(&self, instant: Instant) -> f32 {
        let eased = |start: Instant| (instant - start).in_units_of(self.ease).clamp(0.0, 1.0);
        (eased(self.from) - eased(self.until)) as f32
    }

    pub(crate) fn end(&self) -> Instant {
        self.until + self.ease
    }

    /// The instants between which its effects follow a smooth line.
    pub(crate) fn corners(&self) -> [Instant; 6] {
        let (from, until, half) = (self.from, self.until, Span(self.ease.0 / 2));
        [from, from + half, from + self.ease, until, until + half, self.end()]
    }
}

impl Plan {
    /// Adds a spell. If the plan is full, the spell that ended first is forgotten.
    pub fn force(
        &mut self,
        kind: Kind,
        from: Instant,
        length: Span,
        now: Instant,
        year: &Year,
    ) -> Result<(), Refusal> {
        if self.spells.len() == MOST_SPELLS {
            let ended = self.spells.iter().enumerate().filter(|(_, spell)| spell.end() <= now);
            let Some((oldest, _)) = ended.min_by_key(|(_, spell)| spell.end()) else {
                let message = format!("at most {MOST_SPELLS} forced spells can wait at once");
                return Err(Refusal::new(Cause::Argument, message));
            };
            self.spells.remove(oldest);
        }
        let ease = Span((year.day().0 / EASES_A_DAY).min(length.0 / 2).max(1));
        self.spells.push(Spell { kind, from, until: from + length, ease });
        Ok(())
    }

    /// Drops the spells to come, and lets any under way ease out. The past stays as it was.
    pub fn clear_forced(&mut self, now: Instant) {
        self.spells.retain(|spell| spell.from < now);
        self.spells.iter_mut().for_each(|spell| spell.until = spell.until.min(now));
    }

    /// Moves every spell, as when the clock is set to another zone.
    pub fn shift(&mut self, span: Span) {
        for spell in &mut self.spells {
            (spell.from, spell.until) = (spell.from + span, spell.until + span);
        }
    }

    /// For a plan that was read from outside.
    pub fn check(self) -> Result<Self, Refusal> {
        if self.spells.len() > MOST_SPELLS {
            let allowed = format!("at most {MOST_SPELLS} spells");
            return Err(Refusal::argument("forced", allowed, self.spells.len()));
        }
        match self.spells.iter().position(|it| it.until < it.from || it.ease <= Span::ZERO) {
            Some(index) => {
                let message = format!("forced[{index}] must end after it starts, and have an ease");
                Err(Refusal::new(Cause::Argument, message))
            }
            None => Ok(self),
        }
    }

    /// The spells as they act. One that another follows stays until that is whole, so that the
    /// natural weather doesn't show between them.
    pub(crate) fn joined_spells(&self) -> Vec<Spell> {
        let mut spells = self.spells.clone();
        for (index, spell) in spells.iter_mut().enumerate() {
            let follows = |next: &&Spell| next.from <= spell.until && spell.until < next.until;
            let whole = self.spells[index + 1..].iter().filter(follows).map(|it| it.from + it.ease);
            spell.until = whole.fold(spell.until, Instant::max);
        }
        spells
    }
}
