//! One message from a server.

use std::ops::Range;

use clock::{Cause, Clock, Instant, Refusal};
use weather::Plan;

use super::check::require_in_range;
use cycle::calendar_fingerprint;
use cycle::{CloudPattern, MoonSettings, Motion, Place};

/// A server's clock at one moment. A client can join from any snapshot that has the settings.
#[derive(Clone, Debug)]
pub(crate) struct Snapshot {
    /// A random number for each session, since its counters start from 0.
    pub session: u32,
    /// Goes up by one with each snapshot, so that a late or a lost one is noticed.
    pub sequence: u64,
    /// Where the clock is after every entry of the journal so far.
    pub instant: Instant,
    /// The offsets that the server can still send. The end of this range is the end of the journal.
    pub kept: Range<u64>,
    /// On a reliable transport, the settings are left out while they stay the same.
    pub settings: Option<ServerSettings>,
    pub parts: Vec<Part>,
}

/// Some bytes of the journal.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub offset: u64,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug)]
pub(crate) struct ServerSettings {
    /// The calendar's [`calendar_fingerprint()`].
    pub calendar: Option<u32>,
    pub status: Status,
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
pub(crate) struct Status {
    /// Its rate is the one that a client may assume. That is 0 in a fast-forward, which a handler
    /// can end at any moment.
    pub motion: Motion,
    pub shares_alarms: bool,
}

impl Snapshot {
    /// Refuses the whole snapshot if any of it doesn't fit a client with this clock.
    pub fn check(self, clock: &Clock) -> Result<Self, Refusal> {
        if let Some(ServerSettings { calendar, status, place, .. }) = &self.settings {
            if *calendar != calendar_fingerprint(clock.calendar()) {
                return Err(Refusal::new(Cause::Data, "the server has another calendar"));
            }
            if !status.motion.rate.is_finite() {
                return Err(Refusal::argument("rate", "a finite number", status.motion.rate));
            }
            status.motion.flow.check()?;
            status.motion.wind.check()?;
            status.motion.clouds.map(CloudPattern::check).transpose()?;
            place.check()?;
        }
        require_in_range(clock, self.instant).map(|()| self)
    }
}
