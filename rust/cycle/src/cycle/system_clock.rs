//! Follows the system's clock, even when the computer sleeps or its clock is corrected.

use clock::{Calendar, Cause, Instant, Refusal, Span};

use super::Cycle;
use crate::parts::lifecycle::Stage;
use crate::parts::passage::TickLeft;
use crate::parts::time_source::TimeSource;
use crate::real_time::RealTime;
use crate::sync::Session;

/// A longer gap is treated as a corrected clock, not a sleep, so the cycle jumps over its events.
const LONGEST_SLEEP_DAYS: i64 = 366;
/// If the system's clock goes back by less than this, as when a time server corrects it, the cycle
/// waits for it to catch up. That way no event is repeated.
const LONGEST_WAIT: Span = Span(60 * Span::SECOND.0);
/// The clock is always up to a frame behind, which is not catching up.
const LONGEST_FRAME: Span = Span(5 * Span::SECOND.0);

impl Cycle {
    /// Whether the system's clock is in charge, or will be once no server is.
    pub fn follows_system_clock(&self) -> bool {
        self.source.wants_system_clock()
    }

    /// Starts or stops following the system's clock. In a running game, starting jumps to its time.
    pub fn set_follows_system_clock(
        &mut self,
        follows: bool,
        real_time: &impl RealTime,
    ) -> Result<(), Refusal> {
        if follows && !self.source.wants_system_clock() {
            self.source.require_authority()?;
            require_gregorian(self.clock().calendar())?;
            if self.stage() == Stage::Running {
                self.spend_move()?;
                self.jump(real_time.system_now());
            }
        }
        self.source.set_wants_system_clock(follows);
        Ok(())
    }

    /// Whether the tick under way passes time that the system's clock has already passed.
    #[inline]
    pub fn is_ticking_to_system_clock(&self) -> bool {
        matches!(self.source, TimeSource::SystemClock) && self.passage.tick_left().is_some()
    }

    /// Leaves the rest of such a tick to the next one, after the events of this instant.
    pub fn postpone_tick(&mut self) {
        if self.is_ticking_to_system_clock() {
            self.passage.end_tick();
        }
    }

    /// Whether events that are already past on the system's clock, or on the server, are still to
    /// come here.
    pub fn is_catching_up(&self, real_time: &impl RealTime) -> bool {
        match &self.source {
            TimeSource::Free => false,
            TimeSource::SystemClock => {
                let gap = self.clock().clamp(real_time.system_now()) - self.position.instant();
                self.stage() == Stage::Running && !self.flow.is_stopped() && gap > LONGEST_FRAME
            }
            TimeSource::Server { follower, .. } => {
                follower.session().is_some_and(Session::is_behind)
            }
        }
    }

    pub(super) fn tick_to_system_clock(&mut self, system_now: Instant) {
        if self.flow.is_stopped() {
            return;
        }
        let system_now = self.clock().clamp(system_now);
        let gap = system_now - self.position.instant();
        if gap < -LONGEST_WAIT || gap > self.almanac().day() * LONGEST_SLEEP_DAYS {
            self.jump(system_now);
        } else if gap > Span::ZERO {
            self.passage.set_tick_left(TickLeft::Until(system_now));
        }
    }
}

pub(super) fn require_gregorian(calendar: &Calendar) -> Result<(), Refusal> {
    let message = "follow_system_clock needs the Gregorian calendar, so it can't be used with a \
                   GameCalendar";
    match calendar {
        Calendar::Gregorian => Ok(()),
        Calendar::Invented(_) => Err(Refusal::new(Cause::Argument, message)),
    }
}
