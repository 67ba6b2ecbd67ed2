//! A number of hours that an animation can key, and whose rise passes time.

use clock::{Cause, Date, Instant, Refusal, Span, require_within};

use super::{Cycle, Stage};
use crate::flow::LONGEST_PASSAGE_DAYS;

#[derive(Debug, Default)]
pub(super) struct Timeline {
    hours: f64,
    /// An animation raises it on every frame, and one refusal is enough.
    was_refused: bool,
}

impl Cycle {
    /// The value last set.
    pub fn timeline_hours(&self) -> f64 {
        self.timeline.hours
    }

    /// A rise passes that much time, and a fall none. While editing, it previews the time so many
    /// hours after the one last set.
    pub fn set_timeline_hours(&mut self, hours: f64) -> Result<(), Refusal> {
        let shape = self.clock().shape();
        let most = (LONGEST_PASSAGE_DAYS * shape.hours_per_day()) as f64;
        require_within("timeline_hours", hours, -most..=most)?;
        if self.stage == Stage::Editing {
            self.timeline.hours = hours;
            self.return_to_authored_time();
            return Ok(());
        }
        // Each end is rounded, so that the steps of an animation add up to exactly its length.
        let rise = shape.hour().scaled(hours) - shape.hour().scaled(self.timeline.hours);
        let outcome = if rise > Span::ZERO { self.advance(rise.seconds()) } else { Ok(()) };
        let outcome = outcome.map_err(|refusal| refusal.within("timeline_hours can't pass time"));
        match outcome {
            // The animation plays on, and must not pass all of its time at once later.
            Err(Refusal { cause: Cause::NotInCharge, .. }) => {
                self.timeline.hours = hours;
                if std::mem::replace(&mut self.timeline.was_refused, true) {
                    Ok(())
                } else {
                    outcome
                }
            }
            Err(_) => outcome,
            Ok(()) => {
                self.timeline.was_refused &= rise == Span::ZERO;
                self.timeline.hours = hours;
                Ok(())
            }
        }
    }

    /// The date for a scene to store, which a preview of the timeline doesn't move.
    pub fn stored_date(&self) -> Date {
        if self.is_previewing() { self.calendar().fit(self.draft.date) } else { self.date() }
    }

    /// The same for the time of day.
    pub fn stored_time_of_day(&self) -> f64 {
        if !self.is_previewing() {
            return self.time_of_day();
        }
        self.clock().read(self.draft.instant).1.in_units_of(self.clock().shape().hour())
    }

    /// Goes back to the time last set, from wherever the editor has let it run to.
    pub fn return_to_authored_time(&mut self) {
        let instant = self.previewed(self.draft.instant);
        if instant != self.now.instant {
            self.jump(instant);
        }
    }

    pub(super) fn is_previewing(&self) -> bool {
        self.stage == Stage::Editing && self.timeline.hours > 0.0
    }

    /// The moment to show for one that was set.
    pub(super) fn previewed(&self, instant: Instant) -> Instant {
        if !self.is_previewing() {
            return instant;
        }
        self.clock().clamp(instant + self.clock().shape().hour().scaled(self.timeline.hours))
    }
}
