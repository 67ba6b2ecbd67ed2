//! What has happened to a cycle that another one can't work out by passing time.
//!
//! A cycle keeps this log only after [`Cycle::keep_log`](crate::Cycle::keep_log). Another cycle
//! can replay it through [`Following`](crate::Following), and then emits the same events.

use std::iter::once;

use clock::{AlarmId, AlarmRule, Instant, Span};

use crate::almanac::Almanac;
use crate::event::Event;
use crate::moment::Moment;
use crate::reading::Reading;
use crate::settings::{CloudPattern, Flow, MoonSettings, Place, Wind};

/// Something that happened once the clock had come to an instant.
///
/// ```
/// let mut cycle = cycle::Cycle::default();
/// cycle.keep_log(false);
/// cycle.set_time_of_day(12.0)?;
/// assert!(matches!(cycle.take_log()[0].action, cycle::Action::Jump { .. }));
/// # Ok::<(), cycle::Refusal>(())
/// ```
#[derive(Clone, Debug)]
pub struct LogEntry {
    /// Where the clock stood.
    pub at: Instant,
    /// Whether the clock came there by running backwards.
    pub backwards: bool,
    /// What happened there.
    pub action: Action,
}

/// What a [`LogEntry`] records.
#[derive(Clone, Debug)]
pub enum Action {
    /// The clock was set.
    Jump {
        /// The instant that it was set to.
        to: Instant,
    },
    /// Time began to pass the other way.
    Turn,
    /// An event that passing time doesn't give to another cycle: the firing of an alarm, the end
    /// of a fast-forward, or a passage event that a loaded state had not delivered yet.
    Emit(Event),
    /// The settings of the place or of the moon changed.
    Relocate {
        /// The new settings of the place.
        place: Box<Place>,
        /// The new settings of the moon.
        moon: MoonSettings,
        /// How far the instant moved. A new zone keeps the local time, so it moves the instant.
        shift: Span,
    },
    /// An alarm was scheduled or cancelled. This is logged only if that was asked for.
    EditAlarms(AlarmEdit),
    /// The weather's plan was edited.
    EditWeather(weather::Edit),
    /// Listeners have now heard the result of all edits of the weather so far.
    AnnounceWeather,
}

/// One change to the list of alarms.
#[derive(Clone, Debug)]
pub enum AlarmEdit {
    /// Adds an alarm, in place of any with the same id.
    Schedule(AlarmId, AlarmRule),
    /// Removes an alarm.
    Cancel(AlarmId),
    /// Removes every alarm. A whole new list starts with this too.
    CancelAll,
}

impl AlarmEdit {
    /// The edits that turn any list of alarms into this one.
    pub fn whole_list(alarms: Vec<(AlarmId, AlarmRule)>) -> impl Iterator<Item = Self> {
        once(Self::CancelAll).chain(alarms.into_iter().map(|(id, rule)| Self::Schedule(id, rule)))
    }
}

/// How a clock and its clouds are moving. The log leaves this out, since only its latest value
/// matters to a cycle that follows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    /// Game seconds in each real second.
    pub rate: f64,
    /// Whether the clock came to its instant by running backwards.
    pub backwards: bool,
    /// Whether a fast-forward is under way.
    pub fast_forwarding: bool,
    /// The settings of the automatic flow.
    pub flow: Flow,
    /// The wind that carries the clouds.
    pub wind: Wind,
    /// The clouds' cover and seed, if the cycle shares them.
    pub clouds: Option<CloudPattern>,
}

/// A log that a change of calendar has ended, since instants before and after that change can't
/// be compared.
#[derive(Debug)]
pub struct ClosedLog {
    /// The entries that had not been taken yet.
    pub entries: Vec<LogEntry>,
    /// How the clock was moving just before the change.
    pub motion: Motion,
    pub(crate) almanac: Almanac,
    pub(crate) moment: Moment,
}

impl ClosedLog {
    /// Where the clock stood just before the change, in the former calendar.
    pub fn reached(&self) -> Reading<'_> {
        Reading::new(&self.almanac, &self.moment)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Log {
    pub entries: Vec<LogEntry>,
    pub closed: Vec<ClosedLog>,
    pub includes_alarms: bool,
}
