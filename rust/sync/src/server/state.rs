//! What a snapshot is made from.

use cycle::{ClosedLog, Cycle, Motion, Reading, calendar_fingerprint};
use weather::Plan;

use crate::messages::{ServerSettings, Status, WeatherExcerpt};
use crate::options::Options;

/// What a server needs to know besides its cycle, when it is asked for a snapshot.
#[derive(Clone, Copy)]
pub(crate) struct PollContext {
    pub options: Options,
    pub steady_seconds: f64,
    /// The engine's seconds in each real second.
    pub time_scale: f64,
}

/// The server at one moment.
#[derive(Clone, Copy)]
pub(super) struct ServerState<'a> {
    pub at: Reading<'a>,
    pub status: Status,
    /// Has the alarms and the weather. It is `None` for a session that is ending, whose clients get
    /// those from the next session.
    pub cycle: Option<&'a Cycle>,
    pub message_bytes: usize,
    pub steady_seconds: f64,
}

impl<'a> ServerState<'a> {
    pub fn of(cycle: &'a Cycle, mut context: PollContext) -> Self {
        // The system's clock and another server ignore the engine's time scale.
        if context.time_scale > 0.0 && (cycle.follows_system_clock() || cycle.is_following()) {
            context.time_scale = 1.0;
        }
        Self { cycle: Some(cycle), ..Self::new(cycle.reached(), cycle.motion(), context) }
    }

    /// The server just before it changed its calendar. Clients must not run on from there.
    pub fn at_end_of(log: &'a ClosedLog, options: Options) -> Self {
        let context = PollContext { options, steady_seconds: 0.0, time_scale: 0.0 };
        Self::new(log.reached(), log.motion, context)
    }

    fn new(at: Reading<'a>, motion: Motion, context: PollContext) -> Self {
        let PollContext { options, steady_seconds, time_scale } = context;
        let rate = motion.rate * time_scale;
        let rate = if motion.fast_forwarding || !rate.is_finite() { 0.0 } else { rate };
        let status =
            Status { motion: Motion { rate, ..motion }, shares_alarms: options.shares_alarms };
        let message_bytes = options.message_bytes as usize;
        Self { at, status, cycle: None, message_bytes, steady_seconds }
    }

    pub fn weather(&self) -> Option<&'a Plan> {
        Some(self.cycle?.forecaster()?.plan())
    }

    pub fn settings(&self, confirms_minutes: bool) -> ServerSettings {
        let almanac = self.at.almanac();
        ServerSettings {
            calendar: calendar_fingerprint(almanac.calendar()),
            status: self.status,
            place: almanac.place().clone(),
            moon: almanac.moon_settings(),
            confirms_minutes,
            has_alarms: self.cycle.is_none_or(Cycle::has_alarm_rules),
            weather: self.weather().map(|plan| WeatherExcerpt {
                plan: plan.excerpt(self.at.instant(), almanac.clock().shape().day()),
                is_whole: plan.is_own_excerpt(),
            }),
        }
    }
}
