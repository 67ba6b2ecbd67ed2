//! What a cycle tells its listeners: each event's name, its arguments, and when it comes.

use std::sync::Arc;

use clock::{AlarmId, Calendar, Date, Held, Instant};
use strum::{EnumCount, EnumDiscriminants, IntoStaticStr, VariantArray};
use weather::Kind;

use crate::moment::Moment;
use crate::phase::Phase;
use crate::timers::TimerId;

/// One signal. At one instant they come in the order in which they are listed here.
///
/// ```
/// use cycle::{Argument, Event, EventKind};
///
/// let event = Event::DayStarted(7);
/// assert!(event.is_passage());
/// assert_eq!(EventKind::from(&event).name(), "day_started");
/// event.with_arguments(|arguments| assert_eq!(arguments, [Argument::Int(7)]));
/// ```
#[derive(Clone, Debug, PartialEq, EnumDiscriminants)]
#[strum_discriminants(name(EventKind), derive(EnumCount, IntoStaticStr, VariantArray))]
#[strum_discriminants(strum(serialize_all = "snake_case"), allow(missing_docs))]
#[strum_discriminants(doc = "An [`Event`] without its arguments. `as usize` counts them from 0.")]
#[strum_discriminants(doc = "See [`Event`] for an example.")]
#[expect(missing_docs, reason = "each is the node's signal of the same name")]
pub enum Event {
    YearChanged(i64),
    SeasonChanged(i64),
    DateChanged(Date),
    HourChanged(i64),
    MinuteChanged { hour: i64, minute: i64 },
    DayPhaseChanged(Phase),
    DayStarted(i64),
    FestivalStarted(Arc<str>),
    SunRose,
    SunSet,
    AlarmFired(AlarmId),
    TimerExpired(TimerId),
    TimeJumped { from: Instant, to: Instant },
    FastForwardFinished { reached_target: bool },
    WeatherChanged(Option<Kind>),
    // For whoever watches the list of periods with this key, and not a signal of the node.
    PeriodChanged { key: i64, index: Option<usize> },
}

/// One argument of a signal.
///
/// ```
/// let event = cycle::Event::AlarmFired("lunch".into());
/// event.with_arguments(|arguments| assert_eq!(arguments, [cycle::Argument::String("lunch")]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "each is the GDScript type of that name")]
pub enum Argument<'a> {
    Bool(bool),
    Int(i64),
    Float(f64),
    String(&'a str),
}

impl EventKind {
    /// Every kind, in order.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The name of its signal.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Event {
    /// Whether this is a passage event: one that is sent only when time passes forward through it,
    /// and never for a jump.
    pub fn is_passage(&self) -> bool {
        matches!(
            self,
            Self::DayStarted(_)
                | Self::FestivalStarted(_)
                | Self::SunRose
                | Self::SunSet
                | Self::AlarmFired(_)
        )
    }

    pub(crate) fn alarm_id(&self) -> Option<&AlarmId> {
        let Self::AlarmFired(id) = self else { return None };
        Some(id)
    }

    /// Hands its signal's arguments to `take`, without allocating.
    #[inline]
    pub fn with_arguments<T>(&self, take: impl FnOnce(&[Argument]) -> T) -> T {
        use Argument::{Bool, Float, Int, String};
        match *self {
            Self::SunRose | Self::SunSet | Self::TimerExpired(_) => take(&[]),
            Self::YearChanged(number)
            | Self::SeasonChanged(number)
            | Self::HourChanged(number)
            | Self::DayStarted(number) => take(&[Int(number)]),
            Self::DateChanged(date) => take(&[date.year, date.month, date.day].map(Int)),
            Self::MinuteChanged { hour, minute } => take(&[Int(hour), Int(minute)]),
            Self::DayPhaseChanged(phase) => take(&[Int(phase as i64)]),
            Self::WeatherChanged(kind) => take(&[Int(Kind::number_of(kind))]),
            Self::AlarmFired(ref name) | Self::FestivalStarted(ref name) => take(&[String(name)]),
            Self::PeriodChanged { index, .. } => take(&[Int(index.map_or(-1, |it| it as i64))]),
            Self::TimeJumped { from, to } => take(&[Float(from.seconds()), Float(to.seconds())]),
            Self::FastForwardFinished { reached_target } => take(&[Bool(reached_target)]),
        }
    }
}

/// Emits the display events, which report what the clock shows, for a change from `before` to
/// `now`. If `before` is `None`, emits all of them.
///
/// When time has `passed`, an hour that daylight saving repeats counts as a new one.
pub(crate) fn display_events(
    before: Option<&Moment>,
    now: &Moment,
    passed: bool,
    mut emit: impl FnMut(Event),
) {
    let changed = |differs: &dyn Fn(&Moment) -> bool| before.is_none_or(differs);
    let reading_changed = |part: fn(&Moment) -> &Held<i64>| {
        changed(&|old| {
            part(old).value != part(now).value || passed && !part(old).covers(now.instant)
        })
    };
    let new_date = changed(&|old| old.date != now.date);
    let new_hour = new_date || reading_changed(|moment| &moment.hour);
    if changed(&|old| old.date.year != now.date.year) {
        emit(Event::YearChanged(now.date.year));
    }
    if changed(&|old| old.season.index != now.season.index) {
        emit(Event::SeasonChanged(now.season.index));
    }
    if new_date {
        emit(Event::DateChanged(now.date));
    }
    if new_hour {
        emit(Event::HourChanged(now.hour.value));
    }
    if new_hour || reading_changed(|moment| &moment.minute) {
        emit(Event::MinuteChanged { hour: now.hour.value, minute: now.minute.value });
    }
    if changed(&|old| old.phase.value != now.phase.value) {
        emit(Event::DayPhaseChanged(now.phase.value));
    }
}

/// Emits the passage events of one step forward, except alarms.
///
/// A step never crosses the start of an hour, of a day or of a phase: it ends there.
pub(crate) fn passage_events(
    before: &Moment,
    now: &Moment,
    calendar: &Calendar,
    mut emit: impl FnMut(Event),
) {
    // A day that the zone skips altogether never starts, so its number is left out.
    if now.day_number.value > before.day_number.value {
        emit(Event::DayStarted(now.day_number.value));
    }
    if now.day_index > before.day_index {
        let today = (now.date.month, now.date.day);
        for festival in calendar.festivals().iter().filter(|it| (it.month, it.day) == today) {
            emit(Event::FestivalStarted(festival.name.as_str().into()));
        }
    }
    match (before.is_day(), now.is_day()) {
        (false, true) => emit(Event::SunRose),
        (true, false) => emit(Event::SunSet),
        _ => {}
    }
}
