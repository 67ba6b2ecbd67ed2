//! What a cycle tells its listeners.

use clock::{AlarmId, Date, Instant};

use crate::{Phase, TimerId};

/// One signal. At one instant they come in the order in which they are listed here.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "each is the node's signal of the same name")]
pub enum Event {
    YearChanged(i64),
    SeasonChanged(i64),
    DateChanged(Date),
    HourChanged(i64),
    MinuteChanged { hour: i64, minute: i64 },
    PhaseChanged(Phase),
    DayStarted(i64),
    SunRose,
    SunSet,
    AlarmFired(AlarmId),
    TimerExpired(TimerId),
    TimeJumped { from: Instant, to: Instant },
    FastForwardFinished { reached_target: bool },
}

impl Event {
    /// Whether it comes only when time passes forward through it.
    pub fn is_passage(&self) -> bool {
        matches!(self, Self::DayStarted(_) | Self::SunRose | Self::SunSet | Self::AlarmFired(_))
    }
}
