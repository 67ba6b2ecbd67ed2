//! The running clock. Its methods are split by topic over this module's files.

mod alarms;
mod delivery;
mod passing;
mod reading;
mod setting;
mod stepping;
mod system_clock;
mod timeline;
mod weather;

use std::collections::{BTreeSet, VecDeque};

use clock::{AlarmBook, Calendar, Clock, Date, Instant, Pace, Span, Zone};
use sky::Sky;

use crate::almanac::Almanac;
use crate::guard::Guard;
use crate::moment::Moment;
use crate::sync::{Follower, Leader};
use crate::timers::Timers;
use crate::{Event, Flow, Place};
pub use alarms::AlarmInfo;
use delivery::Queued;
pub(crate) use passing::FastForward;
pub use reading::Formatter;
use setting::Draft;
pub(crate) use stepping::Flowing;
pub use stepping::RealTime;
use timeline::Timeline;
pub use weather::check_style;

/// Where a cycle is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Properties are still arriving, in any order. Setting the time emits nothing.
    Building,
    /// An author is at work. No passage event is emitted.
    Editing,
    /// A game is running.
    Running,
}

/// A game's clock, calendar, sun and alarms.
#[derive(Debug)]
pub struct Cycle {
    pub(crate) almanac: Almanac,
    /// How far time has come.
    pub(crate) now: Moment,
    /// The moment of the event being handled, if a handler has already set the time elsewhere.
    lagging: Option<Moment>,
    jump_count: u64,
    stage: Stage,
    draft: Draft,

    pub(crate) flow: Flow,
    holds: BTreeSet<String>,
    pub(crate) fast_forward: Option<FastForward>,
    follows_system_clock: bool,
    /// The system's clock then passes the time since the save, instead of jumping over it.
    pub(crate) has_loaded_state: bool,
    pace: Pace,
    /// The direction of the latest passage.
    pub(crate) backwards: bool,
    /// What is left of the tick under way.
    pub(crate) flowing: Flowing,
    /// Where the advance under way ends.
    advance_target: Option<Instant>,
    /// The part of that advance which no handler added.
    asked_left: Span,
    timeline: Timeline,

    pub(crate) alarms: AlarmBook,
    /// Whether due times are stale. Only passing forward needs them, so jumps stay cheap.
    alarms_need_rearming: bool,
    timers: Timers,

    queue: VecDeque<Queued>,
    /// Passage events that were saved before their delivery. They come when time next moves.
    pub(crate) owed: Vec<Event>,
    has_ticked: bool,
    delivering: bool,
    guard: Guard,

    pub(crate) sky: Sky,

    pub(crate) leader: Option<Box<Leader>>,
    pub(crate) follower: Option<Box<Follower>>,
}

impl Default for Cycle {
    /// Eight in the morning on 8 April 2025, at 30 degrees north.
    fn default() -> Self {
        let (date, hours) = (Date::new(2025, 4, 8), 8.0);
        let clock = Clock::new(Calendar::Gregorian, Zone::UTC);
        let instant = clock.instant_for(date, clock.shape().wrap_hours(hours), Instant::EPOCH);
        let almanac = Almanac::of(clock, Place::default());
        Self {
            now: Moment::at(&almanac, instant),
            almanac,
            lagging: None,
            jump_count: 0,
            stage: Stage::Building,
            draft: Draft { date, hours, instant },
            flow: Flow::default(),
            holds: BTreeSet::new(),
            fast_forward: None,
            follows_system_clock: false,
            has_loaded_state: false,
            pace: Pace::default(),
            backwards: false,
            flowing: Flowing::No,
            advance_target: None,
            asked_left: Span::ZERO,
            timeline: Timeline::default(),
            alarms: AlarmBook::default(),
            alarms_need_rearming: false,
            timers: Timers::default(),
            queue: VecDeque::new(),
            owed: Vec::new(),
            has_ticked: false,
            delivering: false,
            guard: Guard::default(),
            sky: Sky::default(),
            leader: None,
            follower: None,
        }
    }
}

impl Cycle {
    /// Ends [`Stage::Building`].
    pub fn start(&mut self, stage: Stage, real_time: &impl RealTime) {
        if self.stage != Stage::Building {
            return;
        }
        if stage == Stage::Running && self.follows_system_clock && self.follower.is_none() {
            if !self.has_loaded_state {
                self.jump(real_time.system_now());
            }
            self.finish_fast_forward(false);
        }
        self.stage = stage;
    }

    /// Where it is in its life.
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// The moment that queries answer for.
    #[inline]
    fn shown(&self) -> &Moment {
        self.lagging.as_ref().unwrap_or(&self.now)
    }

    #[inline]
    pub(crate) fn clock(&self) -> &Clock {
        self.almanac.clock()
    }
}
