//! The running clock. It joins the [`parts`](crate::parts), and its methods are split by topic.

mod alarms;
mod delivery;
mod following;
mod forecasts;
mod jumps;
mod leading;
mod passing;
mod periods;
mod replaying;
mod saving;
mod seasons;
mod settings;
mod stepping;
mod system_clock;
mod timeline;
mod weather;

use clock::{Calendar, Clock, Date, Instant, TimeZone};

use crate::almanac::Almanac;
use crate::parts::draft::Draft;
use crate::parts::event_queue::EventQueue;
use crate::parts::flow_control::FlowControl;
use crate::parts::lifecycle::{Lifecycle, Stage};
use crate::parts::passage::Passage;
use crate::parts::period_watches::PeriodWatches;
use crate::parts::position::Position;
use crate::parts::runaway_guard::RunawayGuard;
use crate::parts::schedule::Schedule;
use crate::parts::time_source::TimeSource;
use crate::parts::timeline::Timeline;
use crate::parts::weather_fade::WeatherFade;
use crate::parts::weather_state::WeatherState;
use crate::reading::Reading;
use crate::real_time::RealTime;
use crate::save::Baseline;
use crate::settings::{CloudSettings, MoonSettings, Place, Sharing};
use crate::sync::Leader;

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
    passage: Passage,
    schedule: Schedule,
    period_watches: PeriodWatches,
    events: EventQueue,
    guard: RunawayGuard,
    lifecycle: Lifecycle,
    baseline: Baseline,
    draft: Draft,
    timeline: Timeline,
    clouds: CloudSettings,
    weather_state: WeatherState,
    weather_fade: Option<Box<WeatherFade>>,
    has_eased_clouds: bool,
    sharing: Sharing,
    /// The server's state, present only while clients are sent snapshots.
    leader: Option<Box<Leader>>,
    /// What sync has lost, until the caller has been told.
    sync_fault: Option<&'static str>,
}

impl Default for Cycle {
    /// Eight in the morning on 8 April 2025, at 30 degrees north.
    fn default() -> Self {
        let clock = Clock::new(Calendar::Gregorian, TimeZone::UTC);
        let draft = Draft::new(Date::new(2025, 4, 8), 8.0, &clock, Instant::EPOCH);
        let almanac = Almanac::of(clock, Place::default(), MoonSettings::default());
        Self {
            position: Position::new(almanac, draft.instant()),
            source: TimeSource::default(),
            flow: FlowControl::default(),
            passage: Passage::default(),
            schedule: Schedule::default(),
            period_watches: PeriodWatches::default(),
            events: EventQueue::default(),
            guard: RunawayGuard::default(),
            lifecycle: Lifecycle::default(),
            baseline: Baseline::default(),
            draft,
            timeline: Timeline::default(),
            clouds: CloudSettings::default(),
            weather_state: WeatherState::default(),
            weather_fade: None,
            has_eased_clouds: false,
            sharing: Sharing::default(),
            leader: None,
            sync_fault: None,
        }
    }
}

impl Cycle {
    /// Ends [`Stage::Building`].
    pub fn start(&mut self, stage: Stage, real_time: &impl RealTime) {
        if self.stage() != Stage::Building {
            return;
        }
        if stage == Stage::Running && matches!(self.source, TimeSource::SystemClock) {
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
