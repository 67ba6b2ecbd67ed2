//! What speeds up or stops the automatic flow: its settings, holds and a fast-forward.

use std::collections::BTreeSet;

use clock::{Held, Instant};

use crate::almanac::Almanac;
use crate::moment::Moment;
use crate::settings::Flow;

/// A time-lapse under way.
///
/// A game often starts a sleep from a menu that has stopped the clock. So a pause or a hold from
/// before the fast-forward doesn't stop it, but a later one does.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FastForward {
    pub target: Instant,
    /// Game seconds a real second.
    pub rate: f64,
    pub ignores_pause: bool,
    pub ignored_holds: BTreeSet<String>,
}

#[derive(Debug, Default)]
pub(crate) struct FlowControl {
    flow: Flow,
    holds: BTreeSet<String>,
    fast_forward: Option<FastForward>,
}

impl FlowControl {
    pub fn flow(&self) -> Flow {
        self.flow
    }

    /// `flow` must have passed its check.
    pub fn set_flow(&mut self, flow: Flow) {
        self.flow = flow;
        if let Some(forward) = &mut self.fast_forward {
            forward.ignores_pause &= flow.paused;
        }
    }

    pub fn hold(&mut self, reason: &str) {
        self.holds.insert(reason.to_owned());
    }

    pub fn release(&mut self, reason: &str) {
        self.holds.remove(reason);
        if let Some(forward) = &mut self.fast_forward {
            forward.ignored_holds.remove(reason);
        }
    }

    pub fn holds(&self) -> impl Iterator<Item = &str> {
        self.holds.iter().map(String::as_str)
    }

    /// Whether a pause or a hold stops the flow.
    #[inline]
    pub fn is_stopped(&self) -> bool {
        match &self.fast_forward {
            None => self.flow.paused || !self.holds.is_empty(),
            Some(FastForward { ignores_pause, ignored_holds, .. }) => {
                self.flow.paused && !ignores_pause || !self.holds.is_subset(ignored_holds)
            }
        }
    }

    /// Game seconds a real second, stopped or not. It may also change with the phase of the day.
    #[inline]
    pub fn rate(&self, almanac: &Almanac, now: &Moment) -> Held<f64> {
        if let Some(fast_forward) = &self.fast_forward {
            return Held::always(fast_forward.rate);
        }
        let twilight = almanac.twilight_for(&self.flow, now.instant);
        twilight.with(self.flow.rate(almanac.day(), now.is_day(), twilight.value))
    }

    pub fn fast_forward(&self) -> Option<&FastForward> {
        self.fast_forward.as_ref()
    }

    /// Where the fast-forward ends, or [`Instant::NEVER`] if there is none.
    #[inline]
    pub fn fast_forward_target(&self) -> Instant {
        self.fast_forward.as_ref().map_or(Instant::NEVER, |forward| forward.target)
    }

    pub fn start_fast_forward(&mut self, target: Instant, rate: f64) {
        let (ignores_pause, ignored_holds) = (self.flow.paused, self.holds.clone());
        self.resume_fast_forward(FastForward { target, rate, ignores_pause, ignored_holds });
    }

    pub fn resume_fast_forward(&mut self, fast_forward: FastForward) {
        self.fast_forward = Some(fast_forward);
    }

    /// Ends the fast-forward, and tells whether there was one.
    pub fn end_fast_forward(&mut self) -> bool {
        self.fast_forward.take().is_some()
    }

    pub fn move_target(&mut self, moved: impl Fn(Instant) -> Instant) {
        if let Some(forward) = &mut self.fast_forward {
            forward.target = moved(forward.target);
        }
    }
}
