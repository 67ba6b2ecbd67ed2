//! `timeline_hours`: a number that an animation can key. Raising it passes time.

use clock::{Cause, Date, Instant, Refusal, Span, require_within};

use super::Cycle;
use crate::limits::LONGEST_PASSAGE_DAYS;
use crate::parts::lifecycle::Stage;

impl Cycle {
    /// The value that `timeline_hours` was last set to.
    pub fn timeline_hours(&self) -> f64 {
        self.timeline.hours()
    }

    /// Raising the value passes that much time, and lowering it passes none. In the editor, it
    /// previews the time that is `hours` after the time last set.
    pub fn set_timeline_hours(&mut self, hours: f64) -> Result<(), Refusal> {
        let shape = self.clock().shape();
        let most = (LONGEST_PASSAGE_DAYS * shape.hours_per_day()) as f64;
        require_within("timeline_hours", hours, -most..=most)?;
        if self.stage() == Stage::Editing {
            self.timeline.accept(hours, shape.hour());
            self.return_to_authored_time();
            return Ok(());
        }
        let rise = self.timeline.rise_to(hours, shape.hour());
        let outcome = if rise > Span::ZERO { self.advance(rise.seconds()) } else { Ok(()) };
        match outcome.map_err(|refusal| refusal.within("timeline_hours can't pass time")) {
            // Store the value anyway, or all the refused time would pass at once later.
            Err(refusal) if refusal.cause == Cause::NotInCharge => {
                if self.timeline.accept_refused(hours) { Err(refusal) } else { Ok(()) }
            }
            Err(refusal) => Err(refusal),
            Ok(()) => {
                self.timeline.accept(hours, shape.hour());
                Ok(())
            }
        }
    }

    /// The date for a scene to store, which a preview of the timeline doesn't move.
    pub fn stored_date(&self) -> Date {
        if self.is_previewing() {
            self.calendar().fit(self.requested.date())
        } else {
            self.now().date()
        }
    }

    /// The time of day for a scene to store, which a preview of the timeline doesn't move.
    pub fn stored_time_of_day(&self) -> f64 {
        if !self.is_previewing() {
            return self.now().time_of_day();
        }
        self.clock().read(self.requested.instant()).1.in_units_of(self.clock().shape().hour())
    }

    /// Goes back to the time last set, from wherever the editor has let it run to.
    pub fn return_to_authored_time(&mut self) {
        let instant = self.previewed(self.requested.instant());
        if instant != self.position.instant() {
            self.jump(instant);
        }
    }

    pub(super) fn is_previewing(&self) -> bool {
        self.stage() == Stage::Editing && self.timeline.hours() > 0.0
    }

    /// The instant to show when the time is set to `instant`. A preview adds the timeline's hours.
    pub(super) fn previewed(&self, instant: Instant) -> Instant {
        if !self.is_previewing() {
            return instant;
        }
        self.clock().clamp(instant + self.clock().shape().hour().scaled(self.timeline.hours()))
    }
}
