//! A switch's way from off to on and back, in real time.

/// Follows whether a switch is due to be on: first it waits, and then its level moves.
///
/// ```
/// let mut fade = cycle::Fade::default();
/// fade.set_due(true, || 1.0);
/// fade.step(0.5, 2.0);
/// assert_eq!((fade.is_on(), fade.level()), (false, 0.0), "it waits");
/// fade.step(0.5, 2.0);
/// assert_eq!((fade.is_on(), fade.level()), (true, 0.25));
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Fade {
    is_due: bool,
    is_on: bool,
    level: f64,
    wait_seconds: f64,
}

impl Fade {
    /// Whether it is on, or fading in.
    pub fn is_on(&self) -> bool {
        self.is_on
    }

    /// From 0, which is off, to 1.
    pub fn level(&self) -> f64 {
        self.level
    }

    /// Whether a step would change nothing.
    pub fn is_at_rest(&self) -> bool {
        self.is_on == self.is_due && self.level == f64::from(self.is_on)
    }

    /// It turns after a wait. There is none if it hasn't yet followed the opposite change.
    pub fn set_due(&mut self, is_due: bool, wait_seconds: impl FnOnce() -> f64) {
        if std::mem::replace(&mut self.is_due, is_due) != is_due {
            self.wait_seconds = if is_due == self.is_on { 0.0 } else { wait_seconds() };
        }
    }

    /// Ends any wait and any fade.
    pub fn set_at_once(&mut self, is_on: bool) {
        *self = Self { is_due: is_on, is_on, level: f64::from(is_on), wait_seconds: 0.0 };
    }

    /// While it waits, a fade that is under way goes on.
    pub fn step(&mut self, delta_seconds: f64, fade_seconds: f64) {
        self.wait_seconds -= delta_seconds;
        if self.wait_seconds <= 0.0 {
            self.is_on = self.is_due;
        }
        let change = if fade_seconds > 0.0 { delta_seconds / fade_seconds } else { 1.0 };
        self.level = (self.level + if self.is_on { change } else { -change }).clamp(0.0, 1.0);
    }
}
