//! The value of `timeline_hours`.

use clock::Span;

#[derive(Debug, Default)]
pub(crate) struct Timeline {
    hours: f64,
    /// Whether the last rise was refused. An animation sets the value on every frame, and only the
    /// first refusal is reported.
    was_refused: bool,
}

impl Timeline {
    pub fn hours(&self) -> f64 {
        self.hours
    }

    /// The time from the present value to `hours`. Both ends are rounded, not their difference, so
    /// that the steps of an animation add up to exactly its length.
    pub fn rise_to(&self, hours: f64, hour: Span) -> Span {
        hour.scaled(hours) - hour.scaled(self.hours)
    }

    pub fn accept(&mut self, hours: f64, hour: Span) {
        self.was_refused &= self.rise_to(hours, hour) == Span::ZERO;
        self.hours = hours;
    }

    /// Stores the value although no time could pass. Returns true for the first refusal in a row.
    pub fn accept_refused(&mut self, hours: f64) -> bool {
        self.hours = hours;
        !std::mem::replace(&mut self.was_refused, true)
    }
}
