//! Requests that let time pass, or keep it from passing.

use std::collections::BTreeSet;

use clock::{Cause, Instant, Refusal, Span, require_within};

use super::{Cycle, Flowing, Stage};
use crate::flow::{LONGEST_PASSAGE_DAYS, MOST_DAYS_PER_SECOND};
use crate::{Event, Flow};

/// A time-lapse under way.
///
/// A game often sleeps from a menu that holds the clock, so a pause and holds that were already
/// there don't stop it. Later ones do.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FastForward {
    pub target: Instant,
    /// Game seconds a real second.
    pub rate: f64,
    pub ignores_pause: bool,
    pub ignored_holds: BTreeSet<String>,
}

impl Cycle {
    /// The settings of the automatic flow.
    pub fn flow(&self) -> Flow {
        self.flow
    }

    /// Changes them.
    pub fn change_flow(&mut self, change: impl FnOnce(&mut Flow)) -> Result<(), Refusal> {
        let mut flow = self.flow;
        change(&mut flow);
        if flow == self.flow {
            return Ok(());
        }
        self.require_authority()?;
        self.flow = flow.check()?;
        if let Some(fast_forward) = &mut self.fast_forward {
            fast_forward.ignores_pause &= flow.paused;
        }
        Ok(())
    }

    /// Passes time, backwards if negative. From a handler, it extends the advance under way.
    pub fn advance(&mut self, game_seconds: f64) -> Result<(), Refusal> {
        self.require_free_clock()?;
        let longest = (self.almanac.day() * LONGEST_PASSAGE_DAYS).seconds();
        require_within("game_seconds", game_seconds, -longest..=longest)?;
        let from = self.advance_target.unwrap_or(self.now.instant);
        let target = self.clock().check("game_seconds", from + Span::from_seconds(game_seconds))?;
        self.advance_until(target)
    }

    /// Passes time until the clock next reads this: a whole day, if it does now.
    pub fn advance_to(&mut self, hour: i64, minute: i64) -> Result<(), Refusal> {
        self.require_free_clock()?;
        let target = self.next_reading(hour, minute)?;
        self.advance_until(self.advance_target.map_or(target, |further| further.max(target)))?;
        self.flowing = Flowing::No;
        Ok(())
    }

    fn advance_until(&mut self, target: Instant) -> Result<(), Refusal> {
        let added = target - self.advance_target.unwrap_or(self.now.instant);
        if self.delivering {
            let spent = self.guard.spend_extension(added, self.almanac.day());
            spent.inspect_err(|_| self.stop_passing())?;
        } else {
            self.asked_left = self.asked_left + added.abs();
        }
        self.advance_target = Some(target);
        Ok(())
    }

    /// Makes the coming ticks reach the next such reading in `real_seconds`.
    pub fn fast_forward_to(
        &mut self,
        hour: i64,
        minute: i64,
        real_seconds: f64,
    ) -> Result<(), Refusal> {
        self.require_free_clock()?;
        let target = self.next_reading(hour, minute)?;
        require_within("real_seconds", real_seconds, 0.0..=86_400.0)?;
        self.spend_move()?;
        self.finish_fast_forward(false);
        let fastest = self.almanac.day().seconds() * MOST_DAYS_PER_SECOND;
        self.fast_forward = Some(FastForward {
            target,
            rate: ((target - self.now.instant).seconds() / real_seconds.abs()).min(fastest),
            ignores_pause: self.flow.paused,
            ignored_holds: self.holds.clone(),
        });
        Ok(())
    }

    /// Whether a fast-forward is under way, here or on the server.
    pub fn is_fast_forwarding(&self) -> bool {
        match &self.follower {
            Some(follower) => follower.is_fast_forwarding(),
            None => self.fast_forward.is_some(),
        }
    }

    /// Ends the advance or the fast-forward under way at this moment.
    pub fn interrupt(&mut self) {
        if self.advance_target.is_some() || self.fast_forward.is_some() {
            self.stop_passing();
            self.finish_fast_forward(false);
        }
    }

    pub(crate) fn finish_fast_forward(&mut self, reached_target: bool) {
        if self.fast_forward.take().is_some() {
            self.enqueue(Event::FastForwardFinished { reached_target });
        }
    }

    /// Stops the automatic flow until `reason` is released. Holding twice is holding once.
    pub fn hold(&mut self, reason: &str) {
        self.holds.insert(reason.to_owned());
    }

    /// Lifts a hold, if there is one.
    pub fn release(&mut self, reason: &str) {
        self.holds.remove(reason);
        if let Some(fast_forward) = &mut self.fast_forward {
            fast_forward.ignored_holds.remove(reason);
        }
    }

    /// The reasons held, in alphabetical order.
    pub fn holds(&self) -> impl Iterator<Item = &str> {
        self.holds.iter().map(String::as_str)
    }

    /// Whether a pause or a hold stops the flow.
    #[inline]
    pub(super) fn is_stopped(&self) -> bool {
        match &self.fast_forward {
            None => self.flow.paused || !self.holds.is_empty(),
            Some(FastForward { ignores_pause, ignored_holds, .. }) => {
                self.flow.paused && !ignores_pause || !self.holds.is_subset(ignored_holds)
            }
        }
    }

    fn next_reading(&self, hour: i64, minute: i64) -> Result<Instant, Refusal> {
        let time = self.time_at(hour, minute)?;
        self.clock().check("that time", self.clock().next_daily(time, self.now.instant).1)
    }

    /// Refuses if a server is in charge.
    pub(crate) fn require_authority(&self) -> Result<(), Refusal> {
        let message = "this clock follows a server, and only the authority may change it";
        match self.follower {
            Some(_) => Err(Refusal::new(Cause::NotInCharge, message)),
            None => Ok(()),
        }
    }

    /// Refuses if a server or the system's clock is in charge.
    pub(super) fn require_free_clock(&self) -> Result<(), Refusal> {
        if self.follows_system_clock && self.stage == Stage::Running {
            let message = "the time can't be changed while follow_system_clock is on";
            return Err(Refusal::new(Cause::NotInCharge, message));
        }
        self.require_authority()
    }
}
