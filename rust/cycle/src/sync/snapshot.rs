//! What a server tells its clients. [`wire`](crate::wire) turns it into bytes.

use clock::{Cause, Clock, Instant, Refusal, Span};

use crate::event::Event;
use crate::fingerprint::fingerprint;
use crate::settings::{Flow, MoonSettings, Place, Wind};

/// A server's clock at one moment. A client can join from any single snapshot.
#[derive(Clone, Debug)]
pub(crate) struct Snapshot {
    /// A random number for each run of a server, since its counters start again from 0.
    pub session: u32,
    /// Goes up with each snapshot, so that a late one can be dropped.
    pub sequence: u64,
    /// The calendar's [`fingerprint()`].
    pub calendar: Option<u32>,
    pub instant: Instant,
    pub course: Course,
    pub place: Place,
    pub moon: MoonSettings,
    /// How many entries the journal has ever had.
    pub entry_count: u64,
    /// A client that has received fewer entries has lost an essential one, and must join again.
    pub least_entry_count: u64,
    /// The latest entries.
    pub entries: Vec<Entry>,
}

/// How the clock runs until the next snapshot. When this changes, a new snapshot is sent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Course {
    /// Game seconds a real second that a client may assume. 0 in a fast-forward, which a handler
    /// can end at any moment.
    pub rate: f64,
    /// The direction in which the clock came to this instant.
    pub backwards: bool,
    pub fast_forwarding: bool,
    pub flow: Flow,
    pub wind: Wind,
}

/// Something that happened on the server once its clock had come to an instant.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub at: Instant,
    /// The direction in which the clock came there.
    pub backwards: bool,
    pub action: Action,
}

#[derive(Clone, Debug)]
pub(crate) enum Action {
    Jump {
        to: Instant,
    },
    /// Time began to pass the other way.
    Turn,
    /// An event that a client can't find by passing time: the server's own alarm, the end of a
    /// fast-forward, or a passage event that a loaded save had not delivered yet.
    Emit(Event),
    /// The place or the moon changed. A new zone keeps the local time, so it moves the instant by
    /// `shift`.
    Relocate {
        place: Place,
        moon: MoonSettings,
        shift: Span,
    },
}

impl Action {
    /// Whether a client that missed this must join again. If not, it can just pass time to catch
    /// up.
    pub fn is_essential(&self) -> bool {
        !matches!(self, Self::Emit(event) if event.is_passage())
    }
}

impl Snapshot {
    /// Refuses the whole snapshot if any part doesn't fit a client with this clock.
    pub fn check(self, clock: &Clock) -> Result<Self, Refusal> {
        if self.calendar != fingerprint(clock.calendar()) {
            return Err(Refusal::new(Cause::Data, "the server has another calendar"));
        }
        if !self.course.rate.is_finite() {
            return Err(Refusal::argument("rate", "a finite number", self.course.rate));
        }
        self.course.flow.check()?;
        self.course.wind.check()?;
        self.place.check()?;
        // In the server's zone, the range of valid instants may be a day off from this clock's.
        let is_near = |span: Span| span.abs() <= clock.shape().day() * 2;
        let in_range = |instant: Instant| is_near(instant - clock.clamp(instant));
        let mut is_valid = in_range(self.instant);
        for entry in &self.entries {
            is_valid &= in_range(entry.at);
            match &entry.action {
                Action::Jump { to } => is_valid &= in_range(*to),
                Action::Relocate { place, shift, .. } => {
                    place.check()?;
                    is_valid &= is_near(*shift);
                }
                Action::Turn | Action::Emit(_) => {}
            }
        }
        is_valid.then_some(self).ok_or_else(|| Refusal::new(Cause::Data, "a time is out of range"))
    }
}
