//! Lets something outside the cycle move its time, and replay another cycle's [log](crate::log).

use std::ops::Deref;

use clock::{AlarmId, Instant, Span};
use weather::{Edit, Plan};

use super::Cycle;
use crate::almanac::Almanac;
use crate::event::Event;
use crate::limits::LONGEST_PASSAGE_DAYS;
use crate::log::{Action, LogEntry, Motion};
use crate::moment::Moment;
use crate::parts::pending_time::TickLeft;
use crate::parts::time_source::External;
use crate::settings::{CloudPattern, MoonSettings, Place};

/// Moves the time of a cycle that follows it. The cycle doesn't hold its source, so pass that to
/// [`Cycle::next_event_from`].
///
/// ```
/// use cycle::{AlarmId, Cycle, Event, ExternalSource, Following, Instant, Span};
///
/// struct Until(Instant);
///
/// impl ExternalSource for Until {
///     fn step(&mut self, mut cycle: Following, hears_minutes: bool) -> bool {
///         cycle.step_toward(self.0, false, hears_minutes)
///     }
///
///     fn allows_firing(&mut self, _: &Cycle, _: &AlarmId) -> bool {
///         true
///     }
/// }
///
/// let mut cycle = Cycle::default();
/// let mut source = Until(cycle.instant() + Span::SECOND * 60);
/// cycle.follow();
/// assert!(cycle.advance(1.0).is_err(), "only the source moves the clock now");
/// let event = cycle.next_event_from(&mut source, true);
/// assert_eq!(event, Some(Event::MinuteChanged { hour: 8, minute: 1 }));
/// ```
pub trait ExternalSource {
    /// Takes one step, and tells whether there was one to take. It is called whenever the cycle
    /// has delivered all of its events so far.
    fn step(&mut self, cycle: Following, hears_minutes: bool) -> bool;

    /// Whether to deliver a firing of one of the cycle's own alarms.
    fn allows_firing(&mut self, cycle: &Cycle, id: &AlarmId) -> bool;
}

/// A cycle that follows an [`ExternalSource`], with the changes that only that source may make.
#[derive(Debug)]
pub struct Following<'a>(pub(super) &'a mut Cycle);

impl Cycle {
    /// Whether an external source is in charge.
    #[inline]
    pub fn is_following(&self) -> bool {
        self.source.external().is_some()
    }

    /// Puts an external source in charge, unless one is already. From then on the clock moves only
    /// when the source moves it, and requests to change the time or its settings are refused.
    pub fn follow(&mut self) -> Following<'_> {
        if !self.is_following() {
            self.end_setup();
            self.reset_external_source();
            self.finish_fast_forward(false);
            self.events.take_deferred();
        }
        Following(self)
    }

    /// Lets the clock run by itself again, with the settings that the source gave it last. If
    /// there is an instant to `jump_to`, it runs on from there.
    pub fn stop_following(&mut self, jump_to: Option<Instant>) {
        if self.is_following() {
            self.reset_external_source();
            self.source.end_external();
        }
        if let Some(instant) = jump_to {
            self.jump(instant);
        }
    }

    /// Ends whatever is under way, and waits for an external source to move the clock.
    pub(super) fn reset_external_source(&mut self) -> &mut External {
        self.pending.stop();
        self.weather_state.has_unannounced_edit = false;
        if self.source.external().is_some_and(|it| it.is_fast_forwarding) {
            self.enqueue(Event::FastForwardFinished { reached_target: false });
        }
        self.source.start_external()
    }
}

impl Following<'_> {
    /// Forgets the former source's motion, and stands still until [`Self::start_at`].
    pub fn reset(&mut self) {
        self.0.reset_external_source();
    }

    /// Whether a change of calendar has reset the cycle since the last call. If so, the source must
    /// start again, since its instants were those of the former calendar.
    #[inline]
    pub fn take_calendar_change(&mut self) -> bool {
        self.0.source.external_mut().is_some_and(|it| std::mem::take(&mut it.has_new_calendar))
    }

    /// Jumps into the game of another cycle, at its instant, in its place and with its weather.
    pub fn start_at(
        &mut self,
        instant: Instant,
        place: Place,
        moon: MoonSettings,
        weather: Option<Plan>,
    ) {
        self.reset();
        if let Ok(almanac) = Almanac::new(self.calendar().clone(), place, moon) {
            self.0.relocate_before_jump(almanac);
        }
        if let Some(plan) = weather {
            self.edit_weather(Edit::Replace(plan.into()));
        }
        // That game has a past, which this cycle must keep if it later runs by itself.
        self.0.lifecycle.note_passing_time();
        self.0.jump(instant);
    }

    /// Takes the other cycle's flow and wind, and reports its rate. It moves neither the clock nor
    /// the cloud cover, which a source may want to smooth: see [`Self::set_cloud_pattern`].
    pub fn set_motion(&mut self, motion: &Motion) {
        self.0.flow.set_flow(motion.flow);
        self.0.clouds.wind = motion.wind;
        if let Some(external) = self.0.source.external_mut() {
            external.rate = motion.rate;
            external.is_fast_forwarding = motion.fast_forwarding;
            external.sets_clouds = motion.clouds.is_some();
        }
    }

    /// Shows these clouds, unless this cycle doesn't share its own.
    pub fn set_cloud_pattern(&mut self, pattern: CloudPattern) {
        if self.shares_clouds {
            self.0.has_cloud_change |= self.clouds.cloud_cover != pattern.cover;
            self.0.clouds = self.clouds.with_pattern(pattern);
        }
    }

    /// The instant that the source has set for this tick to end at. A jump clears it, and so do
    /// handlers that loop endlessly.
    pub fn tick_end(&self) -> Option<Instant> {
        let Some(TickLeft::Until(end)) = self.pending.tick_left() else { return None };
        Some(end)
    }

    /// Sets or clears [`Self::tick_end`]. It is up to the source to step there.
    pub fn set_tick_end(&mut self, end: Option<Instant>) {
        match end {
            Some(end) => self.0.pending.set_tick_left(TickLeft::Until(end)),
            None => self.0.pending.end_tick(),
        }
    }

    /// Passes time up to `target` or the first event before it, and tells whether it did. It
    /// doesn't if `target` lies against the direction given. If `target` is too far, it jumps
    /// there.
    pub fn step_toward(&mut self, target: Instant, backwards: bool, hears_minutes: bool) -> bool {
        let (now, target) = (self.position.instant(), self.clock().clamp(target));
        let ahead = if backwards { now - target } else { target - now };
        if ahead > self.almanac().day() * (3 * LONGEST_PASSAGE_DAYS) {
            self.0.jump(target);
            return true;
        }
        ahead > Span::ZERO && self.0.step_toward(target, hears_minutes)
    }

    /// Goes back to an instant that the clock has run past, and tells whether it moved. Alarms and
    /// timers keep their due times, so none fires twice.
    pub fn return_to(&mut self, instant: Instant) -> bool {
        let instant = self.clock().clamp(instant);
        if instant == self.position.instant() {
            return false;
        }
        let before = self.0.position.pass_to(instant);
        self.0.events.push_display(Some(&before), self.0.position.reached(), false);
        true
    }

    /// Does what the other cycle did. Step toward the entry's instant first.
    ///
    /// Edits of alarms do nothing, since the log has each firing of the other cycle's alarms.
    pub fn replay(&mut self, LogEntry { at, action, .. }: LogEntry) {
        match action {
            Action::Jump { to } => self.0.jump(to),
            Action::Emit(event) => self.0.enqueue(event),
            Action::Relocate { place, moon, shift } => self.relocate(*place, moon, at, shift),
            Action::EditWeather(edit) => {
                self.0.weather_state.has_unannounced_edit = true;
                self.edit_weather(edit);
            }
            Action::AnnounceWeather => self.0.weather_state.has_unannounced_edit = false,
            Action::Turn | Action::EditAlarms(_) => {}
        }
    }

    fn edit_weather(&mut self, edit: Edit) {
        if let Some(external) = self.0.source.external_mut() {
            external.sets_weather |= matches!(edit, Edit::Replace(_));
        }
        self.0.apply_weather_edit(edit);
    }

    fn relocate(&mut self, place: Place, moon: MoonSettings, at: Instant, shift: Span) {
        let Ok(almanac) = Almanac::new(self.calendar().clone(), place, moon) else { return };
        // The tick's end was worked out for the old zone.
        self.set_tick_end(None);
        // The clock may have run ahead of the entry, to an instant that is past a sunrise in the
        // new place. It then goes back, so as not to miss that sunrise.
        let stretch = Moment::at(&almanac, almanac.clock().clamp(at + shift)).quiet_stretch();
        if !stretch.covers(self.position.instant() + shift) {
            self.0.move_to(self.clock().clamp(at));
        }
        self.0.adopt_almanac(almanac, shift);
    }
}

impl Deref for Following<'_> {
    type Target = Cycle;

    fn deref(&self) -> &Cycle {
        self.0
    }
}
