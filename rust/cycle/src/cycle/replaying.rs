//! A client's steps: replays what the server did, and guesses beyond that.

use clock::{AlarmId, Instant, Span};
use weather::Edit;

use super::Cycle;
use crate::almanac::Almanac;
use crate::event::Event;
use crate::limits::LONGEST_PASSAGE_DAYS;
use crate::messages::{Action, Entry};
use crate::moment::Moment;
use crate::parts::passage::TickLeft;
use crate::settings::{MoonSettings, Place};

/// Two peers that start the same wait do so at most about this far apart, in real time.
const SCHEDULING_SKEW_SECONDS: f64 = 2.0;

impl Cycle {
    pub(super) fn tick_as_follower(&mut self, steady_seconds: f64) {
        let now = self.position.instant();
        if let Some(end) = self.source.session_mut().and_then(|it| it.tick(now, steady_seconds)) {
            self.passage.set_tick_left(TickLeft::Until(end));
        }
        self.has_eased_clouds |= self.follow_server_clouds(steady_seconds);
    }

    /// For a client that gets no ticks: passes the time up to a server that stands still. Tells
    /// whether there is any.
    pub fn reach_standing_server(&mut self) -> bool {
        let end = self.source.session().and_then(|it| it.standing_instant(self.position.instant()));
        end.inspect(|end| self.passage.set_tick_left(TickLeft::Until(*end))).is_some()
    }

    /// Whether a tick has changed the cloud cover since the last call.
    #[inline]
    pub fn take_cloud_change(&mut self) -> bool {
        std::mem::take(&mut self.has_eased_clouds)
    }

    /// Takes one step of the journal or else of the tick, and tells whether there was one.
    pub(super) fn step_as_follower(&mut self, hears_minutes: bool) -> bool {
        let Some(session) = self.source.session() else { return false };
        let now = self.position.reached();
        let guess = match self.passage.tick_left() {
            Some(TickLeft::Until(guess)) => Some(guess),
            _ => None,
        };
        if let Some(&Entry { at, backwards, .. }) = session.due_entry(now.instant, guess) {
            if !self.follow_toward(at, backwards, hears_minutes)
                && let Some(entry) = self.source.session_mut().and_then(|it| it.take_entry())
            {
                self.replay(entry);
            }
            return true;
        }
        let overtaken = session.overtaken_instant(now).map(|instant| self.clock().clamp(instant));
        if let Some(instant) = overtaken.filter(|instant| *instant != now.instant) {
            // Alarms and timers keep their due times, so none fires twice.
            let before = self.position.pass_to(instant);
            self.events.push_display(Some(&before), self.position.reached(), false);
            return true;
        }
        let Some((end, backwards)) = guess.and_then(|it| session.limit_guess(it, now)) else {
            return false;
        };
        if !self.follow_toward(end, backwards, hears_minutes) {
            self.passage.end_tick();
        }
        true
    }

    fn replay(&mut self, Entry { at, action, .. }: Entry) {
        let Some(session) = self.source.session_mut() else { return };
        match action {
            Action::Jump { to } => {
                session.note_replayed_move(to);
                self.jump(to);
            }
            Action::Turn => session.shared_alarms.note_turn(),
            Action::Emit(Event::AlarmFired(id)) => self.hear_server_alarm(id, at),
            Action::Emit(event) => self.enqueue(event),
            Action::Relocate { place, moon, shift } => {
                session.note_replayed_move(at + shift);
                session.server_alarms.shift(shift);
                self.relocate(*place, moon, at, shift);
            }
            Action::EditAlarms(edit) => session.server_alarms.edit(edit),
            Action::EditWeather(edit) => {
                if matches!(edit, Edit::Replace(_)) {
                    session.note_whole_weather();
                }
                self.weather_state.has_unannounced_edit = true;
                self.apply_weather_edit(edit);
            }
            Action::AnnounceWeather => self.weather_state.has_unannounced_edit = false,
        }
    }

    fn relocate(&mut self, place: Place, moon: MoonSettings, at: Instant, shift: Span) {
        let Ok(almanac) = Almanac::new(self.calendar().clone(), place, moon) else { return };
        // The tick's end was worked out for the old zone.
        self.passage.end_tick();
        // A guess that was safe in the old place may lie past a sunrise in the new one.
        let stretch = Moment::at(&almanac, almanac.clock().clamp(at + shift)).quiet_stretch();
        if !stretch.covers(self.position.instant() + shift) {
            self.move_to(self.clock().clamp(at));
        }
        self.adopt_almanac(almanac, shift);
    }

    fn hear_server_alarm(&mut self, id: AlarmId, at: Instant) {
        let is_pending = self.alarm(&id).is_some();
        let Some(session) = self.source.session_mut() else { return };
        if session.shared_alarms.note_server_firing(&id, at, is_pending) {
            self.enqueue(Event::AlarmFired(id));
        }
    }

    /// False for a client's own alarm if the server's report of that firing came first.
    pub(super) fn is_first_own_firing(&mut self, id: &AlarmId) -> bool {
        let Some(session) = self.source.session_mut() else { return true };
        let (almanac, now) = (self.position.almanac(), self.position.instant());
        let skew_seconds = if self.schedule.counts_from_scheduling(id) {
            session.course().flow.rate(almanac.day(), true, false).abs() * SCHEDULING_SKEW_SECONDS
        } else {
            0.0
        };
        let (until, confirmed) = (now + Span::from_seconds(skew_seconds), session.confirmed());
        let is_pending = |id: &str| self.schedule.describe(id, almanac, now).is_some();
        session.shared_alarms.prune(confirmed, is_pending);
        session.shared_alarms.note_own_firing(id, until, confirmed)
    }

    /// Steps toward `target` if it lies in the direction that time runs, and tells whether it did.
    /// If `target` is too far away, it jumps there.
    fn follow_toward(&mut self, target: Instant, backwards: bool, hears_minutes: bool) -> bool {
        let (now, target) = (self.position.instant(), self.clock().clamp(target));
        let ahead = if backwards { now - target } else { target - now };
        if ahead > self.almanac().day() * (3 * LONGEST_PASSAGE_DAYS) {
            self.jump(target);
            return true;
        }
        ahead > Span::ZERO && self.step_toward(target, hears_minutes)
    }
}
