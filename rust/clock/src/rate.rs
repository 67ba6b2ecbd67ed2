//! Turns real seconds into whole game microseconds without drift.

use crate::Span;

/// Carries each step's rounding error into the next, so that no error builds up.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pace {
    carry_micros: f64,
}

impl Pace {
    /// The game time that passes in `real_seconds` at `rate` game seconds a real second.
    #[inline]
    pub fn step(&mut self, real_seconds: f64, rate: f64) -> Span {
        let micros = real_seconds * rate * Span::SECOND.0 as f64 + self.carry_micros;
        // Truncating toward zero after adding a half rounds without a call into libm.
        let whole = (micros + 0.5_f64.copysign(micros)) as i64;
        self.carry_micros = micros - whole as f64;
        Span(whole)
    }
}
