//! Turns real seconds into whole game microseconds without drift.

use crate::Span;

/// Carries each step's rounding error into the next, so that no error builds up.
///
/// ```
/// let mut carry = clock::RoundingCarry::default();
/// let micros: i64 = (0..60).map(|_frame| carry.step(1.0 / 60.0, 1.0).0).sum();
/// assert_eq!(micros, 1_000_000, "60 frames make exactly one second");
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct RoundingCarry {
    carry_micros: f64,
}

impl RoundingCarry {
    /// The game time that passes in `real_seconds` at `rate` game seconds a real second.
    #[inline]
    pub fn step(&mut self, real_seconds: f64, rate: f64) -> Span {
        let step_micros = real_seconds * rate * Span::SECOND.0 as f64;
        if step_micros == 0.0 {
            return Span::ZERO;
        }
        let micros = step_micros + self.carry_micros;
        // Adding a half and truncating rounds without a call into libm. The half has the step's
        // sign, so that the carried error can't reverse the step's direction.
        let whole = (micros + 0.5_f64.copysign(step_micros)) as i64;
        let carry_micros = micros - whole as f64;
        // A NaN or an overflow would spoil every later step.
        self.carry_micros = if carry_micros.abs() <= 1.0 { carry_micros } else { 0.0 };
        Span(whole)
    }
}
