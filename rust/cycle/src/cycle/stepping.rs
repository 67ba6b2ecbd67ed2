//! Moves time from one boundary to the next. A boundary is an instant at which an event may be due.
//!
//! No step crosses more than one boundary, so a long step and many short ones meet the same
//! events at the same instants.

use clock::Instant;

use super::Cycle;
use crate::limits;
use crate::log::Action;
use crate::parts::pending_time::TickLeft;

use crate::real_time::RealTime;

impl Cycle {
    /// Lets `delta_seconds` of the engine's time flow. From a handler, it does nothing.
    #[inline]
    pub fn tick(&mut self, delta_seconds: f64, real_time: &impl RealTime) {
        if self.is_delivering() {
            return;
        }
        if self.lifecycle.note_tick() {
            self.events.push_display(None, self.position.reached(), false);
            self.weather_state.announce_again();
            self.end_setup();
        }
        if let Some(fade) = &mut self.weather_fade {
            self.has_cloud_change = true;
            if fade.tick(delta_seconds) {
                self.weather_fade = None;
            }
        }
        if self.source.is_system_clock() {
            self.tick_to_system_clock(real_time);
        } else if !self.is_following() && delta_seconds > 0.0 && delta_seconds.is_finite() {
            self.pending.set_tick_left(TickLeft::RealSeconds(delta_seconds));
        }
    }

    /// Whether a tick has changed how the clouds or the weather look, since the last call.
    #[inline]
    pub fn take_cloud_change(&mut self) -> bool {
        std::mem::take(&mut self.has_cloud_change)
    }

    /// Game seconds a real second at which time now flows by itself.
    #[inline]
    pub fn rate(&self) -> f64 {
        match self.source.external() {
            Some(external) => external.rate,
            None if self.flow.is_stopped() => 0.0,
            None if self.source.wants_system_clock => self.system_clock_rate(),
            None => self.flow.rate(self.almanac(), self.position.reached()).value,
        }
    }

    /// Takes one step of whatever is under way, and tells whether anything was.
    #[inline]
    pub(super) fn step(&mut self, hears_minutes: bool) -> bool {
        if let Some(target) = self.pending.advance_target() {
            self.step_advance(target, hears_minutes);
            return true;
        }
        match self.pending.tick_left() {
            None => return false,
            Some(TickLeft::RealSeconds(seconds)) => self.step_flow(seconds, hears_minutes),
            Some(TickLeft::Until(end)) => {
                self.guard.note_progress();
                if self.flow.is_stopped() || !self.step_toward(end, hears_minutes) {
                    self.pending.end_tick();
                }
            }
        }
        true
    }

    fn step_advance(&mut self, target: Instant, hears_minutes: bool) {
        let before = self.position.instant();
        let turns = target != before && (target < before) != self.pending.is_backwards();
        if turns && self.count_move().is_err() {
            return;
        }
        if !self.step_toward(target, hears_minutes) {
            self.pending.end_advance();
        } else if self.pending.count_advance_step(self.position.instant() - before) {
            self.guard.note_progress();
        } else {
            self.guard.note_added_step();
        }
    }

    #[inline]
    fn step_flow(&mut self, real_seconds: f64, hears_minutes: bool) {
        self.pending.end_tick();
        let held_rate = self.flow.rate(self.almanac(), self.position.reached());
        let (rate, before) = (held_rate.value, self.position.instant());
        if rate == 0.0 || self.flow.is_stopped() {
            return;
        }
        if (rate < 0.0) == self.pending.is_backwards() {
            self.guard.note_progress();
        } else if self.count_move().is_err() {
            return;
        }
        let longest_seconds = limits::longest_passage_seconds(self.almanac().day());
        // Comparing the product spares every ordinary tick a division.
        let is_too_long = real_seconds * rate.abs() > longest_seconds;
        let real_seconds = if is_too_long { longest_seconds / rate.abs() } else { real_seconds };
        let (span, carry) = self.pending.measure(real_seconds, rate);
        // A fast-forward ends exactly on its target, so the rest of that tick is dropped.
        let end = self.clock().clamp((before + span).min(self.flow.fast_forward_target()));
        let stop = end.max(held_rate.boundary(true)).min(held_rate.until);
        let has_stepped = self.step_toward(stop, hears_minutes);
        let now = self.position.instant();
        if now == end {
            self.pending.keep_carry(carry);
        } else if has_stepped && !self.guard.is_over_limit() {
            let used_seconds = (now - before).seconds() / rate;
            self.pending.set_tick_left(TickLeft::RealSeconds(real_seconds - used_seconds));
        }
    }

    /// Passes time up to `target` or the first boundary before it, and returns false if it is
    /// already there.
    #[inline]
    pub(super) fn step_toward(&mut self, target: Instant, hears_minutes: bool) -> bool {
        let now = self.position.instant();
        if target == now {
            return false;
        }
        if self.events.has_deferred() {
            self.enqueue_deferred();
            return true;
        }
        self.lifecycle.note_passing_time();
        let backwards = target < now;
        if backwards != self.pending.is_backwards() {
            self.log_action(|| Action::Turn);
            self.pending.turn_round();
        }
        let mut boundary = self.position.reached().next_boundary(backwards, hears_minutes);
        if !self.period_watches.is_empty() {
            let new_period = self.period_watches.next_boundary(backwards);
            boundary = if backwards { boundary.max(new_period) } else { boundary.min(new_period) };
        }
        let new_weather = self.weather_state.next_boundary(backwards);
        if backwards {
            self.pass_back_to(boundary.max(new_weather).max(target));
            return true;
        }
        let due = self.alarms.next_due(self.position.almanac(), now);
        let stop = boundary.min(new_weather).min(due).min(self.flow.fast_forward_target());
        if target < stop && target < self.position.reached().minute.until {
            self.position.pass_within_minute(target);
        } else {
            self.pass_forward_to(stop.min(target));
        }
        true
    }

    fn pass_back_to(&mut self, instant: Instant) {
        let before = self.position.pass_to(instant);
        self.alarms.note_discontinuity(instant - before.instant);
        self.events.push_display(Some(&before), self.position.reached(), true);
    }

    fn pass_forward_to(&mut self, instant: Instant) {
        let before = self.position.pass_to(instant);
        self.events.push_display(Some(&before), self.position.reached(), true);
        self.events.push_passage(&before, self.position.reached(), self.position.almanac());
        let mut within_budget = true;
        while let Some((event, ticket)) = self.alarms.take_due(self.position.almanac(), instant) {
            self.events.push(instant, event, ticket);
            within_budget &= self.guard.count_firing().is_ok();
        }
        self.finish_fast_forward_if_there();
        if !within_budget {
            self.pending.stop();
        }
    }
}
