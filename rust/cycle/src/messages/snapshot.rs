//! One message from a server.

use std::ops::Range;

use clock::{Cause, Clock, Instant, Refusal};
use weather::Plan;

use super::entry::require_in_range;
use crate::fingerprint::fingerprint;
use crate::settings::{CloudPattern, Flow, MoonSettings, Place, Wind};

/// A server's clock at one moment. A client can join from any snapshot that has the settings.
#[derive(Clone, Debug)]
pub(crate) struct Snapshot {
    /// A random number for each stream, since its counters start from 0.
    pub session: u32,
    /// Goes up by one with each snapshot, so that a late or a lost one is noticed.
    pub sequence: u64,
    /// Where the clock is after every entry of the stream so far.
    pub instant: Instant,
    /// The offsets that the server can still send. They end where the stream ends.
    pub kept: Range<u64>,
    /// A reliable transport leaves them out while they stay the same.
    pub settings: Option<Settings>,
    pub parts: Vec<Part>,
}

/// Some bytes of the stream.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub offset: u64,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    /// The calendar's [`fingerprint()`].
    pub calendar: Option<u32>,
    pub course: Course,
    pub place: Place,
    pub moon: MoonSettings,
    /// Whether the server reports each minute, so that a client can wait for that.
    pub confirms_minutes: bool,
    pub has_alarms: bool,
    pub weather: Option<WeatherExcerpt>,
}

/// The weather for a client that joins. The journal brings it the whole plan, and each later edit.
#[derive(Clone, Debug)]
pub(crate) struct WeatherExcerpt {
    pub plan: Plan,
    pub is_whole: bool,
}

/// How the clock runs until the next snapshot. When this changes, a new snapshot is sent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Course {
    /// Game seconds a real second that a client may assume. 0 in a fast-forward, which a handler
    /// can end at any moment.
    pub rate: f64,
    /// The direction in which the clock came to this instant.
    pub backwards: bool,
    pub fast_forwarding: bool,
    pub flow: Flow,
    pub wind: Wind,
    /// `None` if the server doesn't share them.
    pub clouds: Option<CloudPattern>,
    pub shares_alarms: bool,
}

impl Snapshot {
    /// Refuses the whole snapshot if any of it doesn't fit a client with this clock.
    pub fn check(self, clock: &Clock) -> Result<Self, Refusal> {
        if let Some(Settings { calendar, course, place, .. }) = &self.settings {
            if *calendar != fingerprint(clock.calendar()) {
                return Err(Refusal::new(Cause::Data, "the server has another calendar"));
            }
            if !course.rate.is_finite() {
                return Err(Refusal::argument("rate", "a finite number", course.rate));
            }
            course.flow.check()?;
            course.wind.check()?;
            course.clouds.map(CloudPattern::check).transpose()?;
            place.check()?;
        }
        require_in_range(clock, self.instant).map(|()| self)
    }
}
