//! Requests that let time pass, or keep it from passing.

use clock::{Cause, Instant, Refusal, Span, require_within};

use super::Cycle;
use crate::event::Event;
use crate::limits;
use crate::parts::lifecycle::Stage;

impl Cycle {
    /// Passes time, backwards if negative. From a handler, it extends the advance under way.
    pub fn advance(&mut self, game_seconds: f64) -> Result<(), Refusal> {
        self.require_free_clock()?;
        let longest = limits::longest_passage_seconds(self.almanac().day());
        require_within("game_seconds", game_seconds, -longest..=longest)?;
        let target = self.advance_end() + Span::from_seconds(game_seconds);
        self.advance_until(self.clock().check("game_seconds", target)?)
    }

    /// The game seconds that the flow passes in `real_seconds` from now, even if it is stopped.
    pub fn game_seconds_in(&self, real_seconds: f64) -> Result<f64, Refusal> {
        self.flow_for(self.instant(), real_seconds).map(Span::seconds)
    }

    /// Passes the game time that `real_seconds` of the flow would, even if it is stopped.
    pub fn advance_real_seconds(&mut self, real_seconds: f64) -> Result<(), Refusal> {
        self.require_free_clock()?;
        let target = self.advance_end() + self.flow_for(self.advance_end(), real_seconds)?;
        self.advance_until(self.clock().check("real_seconds", target)?)
    }

    fn flow_for(&self, start: Instant, real_seconds: f64) -> Result<Span, Refusal> {
        require_within("real_seconds", real_seconds, 0.0..=1e12)?;
        let most_days = limits::LONGEST_PASSAGE_DAYS;
        let longest = self.almanac().day() * most_days;
        self.almanac().flow_for(&self.flow(), start, real_seconds, longest).ok_or_else(|| {
            let allowed = format!("short enough to pass at most {most_days} days");
            Refusal::argument("real_seconds", allowed, real_seconds)
        })
    }

    /// Passes time until the clock next shows this time. If it shows it now, a whole day passes.
    pub fn advance_to(&mut self, hour: i64, minute: i64) -> Result<(), Refusal> {
        self.require_free_clock()?;
        let target = self.next_reading(hour, minute)?;
        self.advance_until(self.advance_end().max(target))?;
        self.pending.end_tick();
        Ok(())
    }

    fn advance_end(&self) -> Instant {
        self.pending.advance_target().unwrap_or(self.position.instant())
    }

    fn advance_until(&mut self, target: Instant) -> Result<(), Refusal> {
        let added = target - self.advance_end();
        self.weather_fade = None;
        if self.is_delivering() {
            if let Err(refusal) = self.guard.count_extension(added, self.almanac().day()) {
                self.pending.stop();
                return Err(refusal);
            }
            self.pending.advance_until(target, Span::ZERO);
        } else {
            self.pending.advance_until(target, added.abs());
        }
        Ok(())
    }

    /// Speeds up the coming ticks, so that the clock reaches this time after `real_seconds`.
    pub fn fast_forward_to(
        &mut self,
        hour: i64,
        minute: i64,
        real_seconds: f64,
    ) -> Result<(), Refusal> {
        self.require_free_clock()?;
        let target = self.next_reading(hour, minute)?;
        require_within("real_seconds", real_seconds, 0.0..=86_400.0)?;
        self.count_move()?;
        self.finish_fast_forward(false);
        let rate = (target - self.position.instant()).seconds() / real_seconds.abs();
        self.flow.start_fast_forward(target, rate.min(limits::fastest_rate(self.almanac().day())));
        Ok(())
    }

    /// Whether a fast-forward is under way, here or in the external source.
    pub fn is_fast_forwarding(&self) -> bool {
        match self.source.external() {
            Some(external) => external.is_fast_forwarding,
            None => self.flow.fast_forward().is_some(),
        }
    }

    /// Ends the advance or the fast-forward under way at this moment.
    pub fn interrupt(&mut self) {
        if self.pending.advance_target().is_some() || self.flow.fast_forward().is_some() {
            self.pending.stop();
            self.finish_fast_forward(false);
        }
    }

    pub(super) fn finish_fast_forward(&mut self, reached_target: bool) {
        if self.flow.end_fast_forward() {
            self.enqueue(Event::FastForwardFinished { reached_target });
        }
    }

    pub(super) fn finish_fast_forward_if_there(&mut self) {
        if self.flow.fast_forward_target() <= self.position.instant() {
            self.finish_fast_forward(true);
        }
    }

    /// Stops the automatic flow until `reason` is released. One release is enough, even if the same
    /// reason was held twice.
    pub fn hold(&mut self, reason: &str) {
        self.flow.hold(reason);
    }

    /// Removes a hold, if there is one.
    pub fn release(&mut self, reason: &str) {
        self.flow.release(reason);
    }

    /// The reasons held, in alphabetical order.
    pub fn holds(&self) -> impl Iterator<Item = &str> {
        self.flow.holds()
    }

    fn next_reading(&self, hour: i64, minute: i64) -> Result<Instant, Refusal> {
        let clock = self.clock();
        let time = clock.shape().since_midnight(hour, minute, 0)?;
        clock.check("that time", clock.next_daily(time, self.position.instant()).1)
    }

    /// Refuses if an external source or the system's clock is in charge.
    pub(super) fn require_free_clock(&self) -> Result<(), Refusal> {
        if self.source.wants_system_clock && self.stage() == Stage::Running {
            let message = "the time can't be changed while follow_system_clock is on";
            return Err(Refusal::new(Cause::NotInCharge, message));
        }
        self.source.require_authority()
    }
}
