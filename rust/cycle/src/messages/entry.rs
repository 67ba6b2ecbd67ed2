//! One line of the server's journal: something that a client can't work out by passing time.

use std::iter::once;

use clock::{AlarmId, AlarmRule, Cause, Clock, Instant, Refusal, Span};

use crate::alarm_check::check_rule;
use crate::event::Event;
use crate::settings::{MoonSettings, Place};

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
        place: Box<Place>,
        moon: MoonSettings,
        shift: Span,
    },
    /// Sent only by a server that shares its alarms.
    EditAlarms(AlarmEdit),
    EditWeather(weather::Edit),
    /// The server's listeners have heard what the edits of the weather since the last of these did.
    AnnounceWeather,
}

#[derive(Clone, Debug)]
pub(crate) enum AlarmEdit {
    Schedule(AlarmId, AlarmRule),
    Cancel(AlarmId),
    /// Also starts a whole list of the server's alarms.
    CancelAll,
}

impl AlarmEdit {
    /// The edits that replace a client's copy with these alarms.
    pub fn whole_list(alarms: Vec<(AlarmId, AlarmRule)>) -> impl Iterator<Item = Self> {
        once(Self::CancelAll).chain(alarms.into_iter().map(|(id, rule)| Self::Schedule(id, rule)))
    }
}

impl Action {
    /// Whether later instants can't be compared with earlier ones.
    pub fn is_discontinuity(&self) -> bool {
        matches!(self, Self::Jump { .. } | Self::Turn | Self::Relocate { .. })
    }
}

impl Entry {
    /// Refuses an entry that doesn't fit a client with this clock.
    pub fn check(&self, clock: &Clock) -> Result<(), Refusal> {
        require_in_range(clock, self.at)?;
        match &self.action {
            Action::Jump { to } => require_in_range(clock, *to),
            Action::Relocate { place, shift, .. } => {
                place.check()?;
                require_near(clock, *shift)
            }
            Action::EditAlarms(AlarmEdit::Schedule(_, rule)) => check_rule(rule.clone()).map(drop),
            Action::Turn
            | Action::Emit(_)
            | Action::EditAlarms(_)
            | Action::EditWeather(_)
            | Action::AnnounceWeather => Ok(()),
        }
    }
}

pub(super) fn require_in_range(clock: &Clock, instant: Instant) -> Result<(), Refusal> {
    require_near(clock, instant - clock.clamp(instant))
}

/// In the server's zone, the range of valid instants may be a day off from this clock's.
fn require_near(clock: &Clock, span: Span) -> Result<(), Refusal> {
    let is_near = span.abs() <= clock.shape().day() * 2;
    is_near.then_some(()).ok_or_else(|| Refusal::new(Cause::Data, "a time is out of range"))
}
