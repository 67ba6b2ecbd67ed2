//! The clock's present moment.

use clock::{Clock, Instant};

use crate::almanac::Almanac;
use crate::moment::Moment;
use crate::reading::Reading;

#[derive(Debug)]
pub(crate) struct Position {
    almanac: Almanac,
    reached: Moment,
    /// The moment of the event being handled, if a handler has already set the time elsewhere.
    event_moment: Option<Moment>,
    jump_count: u64,
    almanac_revision: u32,
}

impl Position {
    pub fn new(almanac: Almanac, instant: Instant) -> Self {
        Self {
            reached: Moment::at(&almanac, instant),
            almanac,
            event_moment: None,
            jump_count: 0,
            almanac_revision: 0,
        }
    }

    #[inline]
    pub fn almanac(&self) -> &Almanac {
        &self.almanac
    }

    #[inline]
    pub fn clock(&self) -> &Clock {
        self.almanac.clock()
    }

    /// The moment that time has reached, which may differ from [`Self::shown`].
    #[inline]
    pub fn reached(&self) -> &Moment {
        &self.reached
    }

    /// The instant of [`Self::reached`].
    #[inline]
    pub fn instant(&self) -> Instant {
        self.reached.instant
    }

    /// The moment that queries answer for.
    #[inline]
    pub fn shown(&self) -> Reading<'_> {
        Reading::new(&self.almanac, self.event_moment.as_ref().unwrap_or(&self.reached))
    }

    /// Makes queries answer for an event's own instant.
    #[inline]
    pub fn show(&mut self, instant: Instant) {
        if instant != self.shown().instant() {
            self.event_moment =
                (instant != self.instant()).then(|| Moment::at(&self.almanac, instant));
        }
    }

    #[inline]
    pub fn show_reached(&mut self) {
        self.event_moment = None;
    }

    pub fn jump_count(&self) -> u64 {
        self.jump_count
    }

    /// Moves to `instant`, and returns the previous moment.
    pub fn jump_to(&mut self, instant: Instant) -> Moment {
        self.event_moment = None;
        self.jump_count += 1;
        std::mem::replace(&mut self.reached, Moment::at(&self.almanac, instant))
    }

    /// Moves to `instant`, and returns the previous moment.
    #[inline]
    pub fn pass_to(&mut self, instant: Instant) -> Moment {
        let before = self.reached;
        self.reached.move_to(&self.almanac, instant);
        before
    }

    /// The cheap step of most ticks. `instant` must lie before the next boundary.
    #[inline]
    pub fn pass_within_minute(&mut self, instant: Instant) {
        self.reached.instant = instant;
    }

    /// Call [`Self::jump_to`] next, to work out the moment with the new almanac.
    pub fn replace_almanac(&mut self, almanac: Almanac) {
        self.almanac = almanac;
        self.almanac_revision = self.almanac_revision.wrapping_add(1);
    }

    /// A number that changes each time that the almanac is replaced.
    pub fn almanac_revision(&self) -> u32 {
        self.almanac_revision
    }
}
