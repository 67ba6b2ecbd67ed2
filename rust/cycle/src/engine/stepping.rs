//! Moves time from one boundary to the next.
//!
//! No step crosses more than one boundary, so a long step and many short ones meet the same
//! events at the same instants.

use clock::{Instant, Span};

use super::delivery::Queued;
use super::{Cycle, Stage};
use crate::Event;
use crate::flow::LONGEST_PASSAGE_DAYS;
use crate::sync::Action;

/// The world outside the game. A tick asks only for what its mode needs.
pub trait RealTime {
    /// The system's clock, in UTC.
    fn system_now(&self) -> Instant;
    /// Real seconds since any fixed point. It ignores pause and time scale.
    fn steady_seconds(&self) -> f64;
}

/// What is left of a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Flowing {
    No,
    /// Kept in real time, so that a change of rate on the way takes effect exactly there.
    ForRealSeconds(f64),
    /// The system's clock or a server has named the end.
    Until(Instant),
}

impl Cycle {
    /// Lets `delta_seconds` of the engine's time flow. From a handler, it does nothing.
    #[inline]
    pub fn tick(&mut self, delta_seconds: f64, real_time: &impl RealTime) {
        if self.delivering {
            return;
        }
        if !self.has_ticked && self.stage != Stage::Building {
            self.has_ticked = true;
            self.enqueue_display(None, false);
        }
        if self.follower.is_some() {
            self.tick_as_follower(real_time.steady_seconds());
        } else if self.follows_system_clock {
            self.tick_to_system_clock(real_time.system_now());
        } else if delta_seconds > 0.0 && delta_seconds.is_finite() {
            self.flowing = Flowing::ForRealSeconds(delta_seconds);
        }
    }

    /// Game seconds a real second at which time now flows by itself.
    #[inline]
    pub fn rate(&self) -> f64 {
        match (&self.follower, &self.fast_forward) {
            (Some(follower), _) => follower.rate(),
            _ if self.is_stopped() => 0.0,
            _ if self.follows_system_clock => 1.0,
            (None, Some(fast_forward)) => fast_forward.rate,
            (None, None) => self.flow.rate(self.almanac.day(), self.now.is_day()),
        }
    }

    /// Takes one step of whatever is under way, and tells whether anything was.
    #[inline]
    pub(super) fn step(&mut self, hears_minutes: bool) -> bool {
        if self.follower.is_some() {
            return self.step_as_follower(hears_minutes);
        }
        if let Some(target) = self.advance_target {
            self.step_advance(target, hears_minutes);
            return true;
        }
        match self.flowing {
            Flowing::No => return false,
            Flowing::ForRealSeconds(seconds) => self.step_flow(seconds, hears_minutes),
            Flowing::Until(end) => {
                self.guard.note_progress();
                if self.is_stopped() || !self.step_toward(end, hears_minutes) {
                    self.flowing = Flowing::No;
                }
            }
        }
        true
    }

    fn step_advance(&mut self, target: Instant, hears_minutes: bool) {
        let before = self.now.instant;
        if target != before && (target < before) != self.backwards && self.spend_move().is_err() {
            return;
        }
        if !self.step_toward(target, hears_minutes) {
            self.advance_target = None;
            self.asked_left = Span::ZERO;
        } else if self.asked_left > Span::ZERO {
            self.asked_left = self.asked_left - (self.now.instant - before).abs();
            self.guard.note_progress();
        } else {
            self.guard.note_added_step();
        }
    }

    #[inline]
    fn step_flow(&mut self, real_seconds: f64, hears_minutes: bool) {
        self.flowing = Flowing::No;
        let (rate, before) = (self.rate(), self.now.instant);
        if rate == 0.0 {
            return;
        }
        if (rate < 0.0) == self.backwards {
            self.guard.note_progress();
        } else if self.spend_move().is_err() {
            return;
        }
        let longest_seconds = (self.almanac.day() * LONGEST_PASSAGE_DAYS).seconds() / rate.abs();
        let real_seconds = real_seconds.min(longest_seconds);
        let mut pace = self.pace;
        let end = before + pace.step(real_seconds, rate);
        // A fast-forward ends exactly on its target, so the rest of that tick is dropped.
        let end = self.fast_forward.as_ref().map_or(end, |forward| end.min(forward.target));
        let end = self.clock().clamp(end);
        let goes_on = self.step_toward(end, hears_minutes) && self.now.instant != end;
        if goes_on && self.guard.tripped.is_none() {
            let used_seconds = (self.now.instant - before).seconds() / rate;
            self.flowing = Flowing::ForRealSeconds(real_seconds - used_seconds);
        } else if self.now.instant == end {
            self.pace = pace;
        }
    }

    /// Passes time up to `target` or the first boundary before it, and tells whether it had to.
    #[inline]
    pub(crate) fn step_toward(&mut self, target: Instant, hears_minutes: bool) -> bool {
        if target == self.now.instant {
            return false;
        }
        if !self.owed.is_empty() {
            self.enqueue_owed();
            return true;
        }
        let backwards = target < self.now.instant;
        if backwards != self.backwards {
            self.record(|| Action::Turn);
            self.backwards = backwards;
        }
        let boundary = self.now.next_boundary(backwards, hears_minutes);
        if backwards {
            self.pass_back_to(boundary.max(target));
            return true;
        }
        self.rearm_if_needed();
        let mut stop = boundary.min(self.alarms.next_due()).min(self.timers.next_due());
        if let Some(fast_forward) = &self.fast_forward {
            stop = stop.min(fast_forward.target);
        }
        if target < stop && target < self.now.minute.until {
            self.now.instant = target;
        } else {
            self.pass_forward_to(stop.min(target));
        }
        true
    }

    fn pass_back_to(&mut self, instant: Instant) {
        let before = self.now;
        self.now.move_to(&self.almanac, instant);
        self.note_discontinuity(instant - before.instant);
        self.enqueue_display(Some(&before), true);
    }

    fn pass_forward_to(&mut self, instant: Instant) {
        let before = self.now;
        self.now.move_to(&self.almanac, instant);
        self.enqueue_display(Some(&before), true);
        self.enqueue_passage(&before);
        let mut within_budget = true;
        while let Some((id, ticket)) =
            self.alarms.take_due(instant, |rule| self.almanac.next_firing(rule, instant))
        {
            let event = Event::AlarmFired(id);
            self.queue.push_back(Queued { instant, event, ticket: Some(ticket) });
            within_budget &= self.guard.spend_firing().is_ok();
        }
        while let Some(id) = self.timers.take_due(instant) {
            self.enqueue(Event::TimerExpired(id));
            within_budget &= self.guard.spend_firing().is_ok();
        }
        if self.fast_forward.as_ref().is_some_and(|forward| forward.target <= instant) {
            self.finish_fast_forward(true);
        }
        if !within_budget {
            self.stop_passing();
        }
    }

    /// The clock has moved by `shift` in some way other than passing forward.
    pub(super) fn note_discontinuity(&mut self, shift: Span) {
        self.timers.shift(shift);
        self.alarms_need_rearming = true;
    }

    /// Ends the tick and the advance under way.
    pub(crate) fn stop_passing(&mut self) {
        self.flowing = Flowing::No;
        self.advance_target = None;
        self.asked_left = Span::ZERO;
    }
}
