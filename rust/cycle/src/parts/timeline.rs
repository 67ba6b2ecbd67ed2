//! The value of `timeline_hours`.

use clock::Span;

#[derive(Debug, Default)]
pub(crate) struct Timeline {
    hours: f64,
    /// An animation raises it on every frame, and one refusal is enough.
    was_refused: bool,
}

impl Timeline {
    pub fn hours(&self) -> f64 {
        self.hours
    }

    /// Each end is rounded, so that the steps of an animation add up to exactly its length.
    pub fn rise_to(&self, hours: f64, hour: Span) -> Span {
        hour.scaled(hours) - hour.scaled(self.hours)
    }

    pub fn accept(&mut self, hours: f64, hour: Span) {
        self.was_refused &= self.rise_to(hours, hour) == Span::ZERO;
        self.hours = hours;
    }

    /// Takes the value though no time could pass, and tells whether that is the first in a row.
    pub fn accept_refused(&mut self, hours: f64) -> bool {
        self.hours = hours;
        !std::mem::replace(&mut self.was_refused, true)
    }
}
