//! The running clock. It joins the [`parts`](crate::parts), and its methods are split by topic.

mod alarms;
mod delivery;
pub(crate) mod following;
mod forecasts;
mod jumps;
mod logging;
mod passing;
mod periods;

mod saving;
mod seasons;
mod settings;
mod stepping;
mod system_clock;
mod timeline;
mod weather;

use clock::{Calendar, Clock, Date, Instant, TimeZone};

use crate::almanac::Almanac;
use crate::log::Log;
use crate::parts::alarms_and_timers::AlarmsAndTimers;
use crate::parts::event_queue::EventQueue;
use crate::parts::flow_control::FlowControl;
use crate::parts::lifecycle::{Lifecycle, Stage};
use crate::parts::pending_time::PendingTime;
use crate::parts::period_watches::PeriodWatches;
use crate::parts::position::Position;
use crate::parts::requested_time::RequestedTime;
use crate::parts::runaway_guard::RunawayGuard;
use crate::parts::time_source::TimeSource;
use crate::parts::timeline::Timeline;
use crate::parts::weather_fade::WeatherFade;
use crate::parts::weather_state::WeatherState;
use crate::reading::Reading;
use crate::real_time::RealTime;
use crate::save::Baseline;
use crate::settings::{CloudSettings, MoonSettings, Place};

/// A game's clock, calendar, sun and alarms.
///
/// ```
/// use cycle::{Cycle, FixedTime, Stage};
///
/// let mut cycle = Cycle::default();
/// cycle.start(Stage::Running, &FixedTime::EPOCH);
/// cycle.tick(2.0, &FixedTime::EPOCH);
/// while cycle.next_event(true).is_some() {}
/// assert_eq!(cycle.now().time().minute, 1, "by default, two real seconds are a game minute");
/// ```
#[derive(Debug)]
pub struct Cycle {
    position: Position,
    source: TimeSource,
    flow: FlowControl,
    pending: PendingTime,
    alarms: AlarmsAndTimers,
    period_watches: PeriodWatches,
    events: EventQueue,
    guard: RunawayGuard,
    lifecycle: Lifecycle,
    baseline: Baseline,
    requested: RequestedTime,
    timeline: Timeline,
    clouds: CloudSettings,
    weather_state: WeatherState,
    weather_fade: Option<Box<WeatherFade>>,
    has_cloud_change: bool,
    shares_clouds: bool,
    log: Option<Box<Log>>,
}

impl Default for Cycle {
    /// Eight in the morning on 8 April 2025, at 30 degrees north.
    fn default() -> Self {
        let clock = Clock::new(Calendar::Gregorian, TimeZone::UTC);
        let requested = RequestedTime::new(Date::new(2025, 4, 8), 8.0, &clock, Instant::EPOCH);
        let almanac = Almanac::of(clock, Place::default(), MoonSettings::default());
        Self {
            position: Position::new(almanac, requested.instant()),
            source: TimeSource::default(),
            flow: FlowControl::default(),
            pending: PendingTime::default(),
            alarms: AlarmsAndTimers::default(),
            period_watches: PeriodWatches::default(),
            events: EventQueue::default(),
            guard: RunawayGuard::default(),
            lifecycle: Lifecycle::default(),
            baseline: Baseline::default(),
            requested,
            timeline: Timeline::default(),
            clouds: CloudSettings::default(),
            weather_state: WeatherState::default(),
            weather_fade: None,
            has_cloud_change: false,
            shares_clouds: true,
            log: None,
        }
    }
}

impl Cycle {
    /// Ends [`Stage::Building`].
    pub fn start(&mut self, stage: Stage, real_time: &impl RealTime) {
        if self.stage() != Stage::Building {
            return;
        }
        if stage == Stage::Running && self.source.is_system_clock() {
            self.start_system_clock(real_time);
            self.finish_fast_forward(false);
        }
        self.lifecycle.start(stage);
    }

    /// Whether it is being built, edited or played.
    #[inline]
    pub fn stage(&self) -> Stage {
        self.lifecycle.stage()
    }

    /// The moment shown. Inside a handler, that is the moment of its event.
    #[inline]
    pub fn now(&self) -> Reading<'_> {
        self.position.shown()
    }

    /// The instant of [`Self::now`].
    #[inline]
    pub fn instant(&self) -> Instant {
        self.now().instant()
    }

    /// The almanac, which answers questions about any other date or instant.
    #[inline]
    pub fn almanac(&self) -> &Almanac {
        self.position.almanac()
    }

    #[inline]
    fn clock(&self) -> &Clock {
        self.position.clock()
    }
}
