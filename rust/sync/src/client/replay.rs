//! Moves a client's cycle: replays what the server did, and guesses beyond that.

use clock::{AlarmId, AlarmRule, Span};
use cycle::{Action, Cycle, Event, ExternalSource, Following, LogEntry};
use weather::Edit;

use super::session::Session;

/// Two peers that start the same wait do so at most about this far apart, in real time.
const SCHEDULING_SKEW_SECONDS: f64 = 2.0;

impl ExternalSource for Session {
    /// Steps toward the next entry and replays it. Without one, it steps toward the tick's end.
    fn step(&mut self, mut cycle: Following, hears_minutes: bool) -> bool {
        let (now, guess) = (cycle.reached().instant(), cycle.tick_end());
        if let Some(&LogEntry { at, backwards, .. }) = self.due_entry(now, guess) {
            if !cycle.step_toward(at, backwards, hears_minutes)
                && let Some(entry) = self.take_entry()
            {
                self.replay(&mut cycle, entry);
            }
            return true;
        }
        if let Some(instant) = self.overtaken_instant(cycle.reached())
            && cycle.return_to(instant)
        {
            return true;
        }
        let Some((end, backwards)) = guess.and_then(|it| self.limit_guess(it, cycle.reached()))
        else {
            return false;
        };
        if !cycle.step_toward(end, backwards, hears_minutes) {
            cycle.set_tick_end(None);
        }
        true
    }

    /// False if the server's report of the same firing came first.
    fn allows_firing(&mut self, cycle: &Cycle, id: &AlarmId) -> bool {
        let skew_seconds = match cycle.alarm_rule(id) {
            // These count from the instant at which each peer scheduled them.
            Some((AlarmRule::Once(_) | AlarmRule::Every { .. }, _)) => {
                let day = cycle.calendar().day_shape().day();
                self.status().motion.flow.rate(day, true, false).abs() * SCHEDULING_SKEW_SECONDS
            }
            _ => 0.0,
        };
        let until = cycle.reached().instant() + Span::from_seconds(skew_seconds);
        let confirmed = self.confirmed();
        self.shared_alarms.note_own_firing(cycle, id, until, confirmed)
    }
}

impl Session {
    fn replay(&mut self, cycle: &mut Following, entry: LogEntry) {
        match &entry.action {
            Action::Jump { to } => self.note_replayed_move(*to),
            Action::Turn => self.shared_alarms.note_turn(),
            Action::Emit(Event::AlarmFired(id))
                if !self.shared_alarms.note_server_firing(cycle, id, entry.at) =>
            {
                return;
            }
            Action::Relocate { shift, .. } => {
                self.note_replayed_move(entry.at + *shift);
                self.server_alarms.shift(*shift);
            }
            Action::EditAlarms(edit) => self.server_alarms.edit(edit.clone()),
            Action::EditWeather(Edit::Replace(_)) => self.note_whole_weather(),
            Action::Emit(_) | Action::EditWeather(_) | Action::AnnounceWeather => {}
        }
        cycle.replay(entry);
    }
}
