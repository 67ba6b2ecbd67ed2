//! Refuses what a client's cycle could not replay.

use clock::{Cause, Clock, Instant, Refusal, Span};
use cycle::{Action, AlarmEdit, LogEntry, check_alarm_rule};

/// Refuses an entry that doesn't fit a client with this clock.
pub(crate) fn check_entry(entry: &LogEntry, clock: &Clock) -> Result<(), Refusal> {
    require_in_range(clock, entry.at)?;
    match &entry.action {
        Action::Jump { to } => require_in_range(clock, *to),
        Action::Relocate { place, shift, .. } => {
            place.check()?;
            require_near(clock, *shift)
        }
        Action::EditAlarms(AlarmEdit::Schedule(_, rule)) => {
            check_alarm_rule(rule.clone()).map(drop)
        }
        Action::Turn
        | Action::Emit(_)
        | Action::EditAlarms(_)
        | Action::EditWeather(_)
        | Action::AnnounceWeather => Ok(()),
    }
}

pub(super) fn require_in_range(clock: &Clock, instant: Instant) -> Result<(), Refusal> {
    require_near(clock, instant - clock.clamp(instant))
}

/// In the server's zone, the range of valid instants may be a day off from this clock's.
fn require_near(clock: &Clock, span: Span) -> Result<(), Refusal> {
    if span.abs() > clock.shape().day() * 2 {
        return Err(Refusal::new(Cause::Data, "a time is out of range"));
    }
    Ok(())
}
