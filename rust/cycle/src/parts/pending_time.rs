//! The time that has been asked for and has not passed yet.

use clock::{Instant, RoundingCarry, Span};

/// What is left of a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TickLeft {
    /// Kept in real time, so that a change of rate on the way takes effect exactly there.
    RealSeconds(f64),
    /// The tick ends at this instant, which comes from the system's clock or an external source.
    Until(Instant),
}

#[derive(Clone, Copy, Debug)]
struct Advance {
    target: Instant,
    /// The time still to pass that was asked for from outside a handler.
    asked_left: Span,
}

#[derive(Debug, Default)]
pub(crate) struct PendingTime {
    tick: Option<TickLeft>,
    advance: Option<Advance>,
    is_backwards: bool,
    carry: RoundingCarry,
}

impl PendingTime {
    #[inline]
    pub fn tick_left(&self) -> Option<TickLeft> {
        self.tick
    }

    #[inline]
    pub fn set_tick_left(&mut self, left: TickLeft) {
        self.tick = Some(left);
    }

    #[inline]
    pub fn end_tick(&mut self) {
        self.tick = None;
    }

    #[inline]
    pub fn advance_target(&self) -> Option<Instant> {
        self.advance.map(|advance| advance.target)
    }

    /// Starts an advance, or gives it a new end. `asked` is the time added from outside a handler.
    pub fn advance_until(&mut self, target: Instant, asked: Span) {
        let asked_before = self.advance.map_or(Span::ZERO, |advance| advance.asked_left);
        self.advance = Some(Advance { target, asked_left: asked_before + asked });
    }

    /// Counts a step of the advance, and tells whether the outside caller asked for it.
    #[inline]
    pub fn count_advance_step(&mut self, step: Span) -> bool {
        let Some(advance) = self.advance.as_mut().filter(|it| it.asked_left > Span::ZERO) else {
            return false;
        };
        advance.asked_left = advance.asked_left - step.abs();
        true
    }

    pub fn move_target(&mut self, moved: impl Fn(Instant) -> Instant) {
        if let Some(advance) = &mut self.advance {
            advance.target = moved(advance.target);
        }
    }

    pub fn end_advance(&mut self) {
        self.advance = None;
    }

    /// Ends the tick and the advance.
    pub fn stop(&mut self) {
        (self.tick, self.advance) = (None, None);
    }

    /// The direction in which time passed last.
    #[inline]
    pub fn is_backwards(&self) -> bool {
        self.is_backwards
    }

    pub fn turn_round(&mut self) {
        self.is_backwards = !self.is_backwards;
    }

    /// The game time that passes in `real_seconds`, and the [`RoundingCarry`] to keep if all of it
    /// passes.
    #[inline]
    pub fn measure(&self, real_seconds: f64, rate: f64) -> (Span, RoundingCarry) {
        let mut carry = self.carry;
        (carry.step(real_seconds, rate), carry)
    }

    #[inline]
    pub fn keep_carry(&mut self, carry: RoundingCarry) {
        self.carry = carry;
    }
}
