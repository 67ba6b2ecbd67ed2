//! Follows the server's cloud cover. A tween on the server arrives in steps, which are smoothed.

/// A little longer than the gap between snapshots while something changes.
const EASE_SECONDS: f64 = 0.15;
/// A change this soon after the last one is part of a tween.
const TWEEN_GAP_SECONDS: f64 = 0.5;

#[derive(Debug)]
pub(super) struct CloudCover {
    from: f32,
    to: f32,
    changed_seconds: f64,
}

impl CloudCover {
    pub fn new(cover: f32) -> Self {
        Self { from: cover, to: cover, changed_seconds: f64::NEG_INFINITY }
    }

    pub fn receive(&mut self, cover: f32, steady_seconds: f64) {
        if cover != self.to {
            let is_tweened = steady_seconds - self.changed_seconds < TWEEN_GAP_SECONDS;
            let from = if is_tweened { self.at(steady_seconds) } else { cover };
            *self = Self { from, to: cover, changed_seconds: steady_seconds };
        }
    }

    pub fn at(&self, steady_seconds: f64) -> f32 {
        let share = (steady_seconds - self.changed_seconds) / EASE_SECONDS;
        if (0.0..1.0).contains(&share) {
            (self.from + (self.to - self.from) * share as f32).clamp(0.0, 1.0)
        } else {
            self.to
        }
    }
}
