//! Alarms and timers.

use cycle::{AlarmInfo, Cycle, Date, Refusal};
use godot::global::Error;
use godot::prelude::*;

use super::DayNightCycle;
use crate::report;
use crate::timer::GameTimer;

#[godot_api(secondary)]
impl DayNightCycle {
    /// Fires `alarm_fired` once, after so many game seconds. Like every `schedule_*`, it replaces
    /// an alarm with the same id.
    #[func]
    fn schedule_in(&self, id: GString, game_seconds: f64) -> Error {
        self.schedule(&id, |cycle, id| cycle.schedule_in(id, game_seconds))
    }

    /// Fires each time that so many game seconds, 1 at least, have passed from now.
    #[func]
    fn schedule_every(&self, id: GString, game_seconds: f64) -> Error {
        self.schedule(&id, |cycle, id| cycle.schedule_every(id, game_seconds))
    }

    /// Fires once, when time passes through a date and time.
    #[func]
    fn schedule_at(
        &self,
        id: GString,
        year: i64,
        month: i64,
        day: i64,
        #[opt(default = 0)] hour: i64,
        #[opt(default = 0)] minute: i64,
    ) -> Error {
        let date = Date::new(year, month, day);
        self.schedule(&id, |cycle, id| cycle.schedule_at(id, date, hour, minute))
    }

    /// Fires once each day. A time that daylight saving skips fires as the clock jumps past it.
    #[func]
    fn schedule_daily(&self, id: GString, hour: i64, #[opt(default = 0)] minute: i64) -> Error {
        self.schedule(&id, |cycle, id| cycle.schedule_daily(id, hour, minute))
    }

    /// Fires once each week. `weekday` counts from 0, as the property does.
    #[func]
    fn schedule_weekly(
        &self,
        id: GString,
        weekday: i64,
        #[opt(default = 0)] hour: i64,
        #[opt(default = 0)] minute: i64,
    ) -> Error {
        self.schedule(&id, |cycle, id| cycle.schedule_weekly(id, weekday, hour, minute))
    }

    /// Fires once each year. A leap day falls on its month's last day in other years.
    #[func]
    fn schedule_yearly(
        &self,
        id: GString,
        month: i64,
        day: i64,
        #[opt(default = 0)] hour: i64,
        #[opt(default = 0)] minute: i64,
    ) -> Error {
        self.schedule(&id, |cycle, id| cycle.schedule_yearly(id, (month, day), hour, minute))
    }

    /// Fires so many minutes after a sun event, or before it if negative. `event` is a key of
    /// `get_sun_times`, such as `"sunset"`. A day without that event has no firing.
    #[func]
    fn schedule_solar(
        &self,
        id: GString,
        event: GString,
        #[opt(default = 0.0)] offset_minutes: f64,
    ) -> Error {
        self.schedule(&id, |cycle, id| cycle.schedule_solar(id, &event.to_string(), offset_minutes))
    }

    /// Removes an alarm, and tells whether there was one.
    #[func]
    fn cancel(&self, id: GString) -> bool {
        self.runtime.state().cycle.cancel(&id.to_string())
    }

    /// Removes every alarm.
    #[func]
    fn cancel_all(&self) {
        self.runtime.state().cycle.cancel_all();
    }

    /// Removes the one-shot alarms that have fired. They are otherwise kept, and saved, so that
    /// they fire again if the clock is set back.
    #[func]
    fn forget_past_alarms(&self) {
        self.runtime.state().cycle.forget_past_alarms();
    }

    /// Whether an alarm with this id is still to fire.
    #[func]
    fn has_alarm(&self, id: GString) -> bool {
        self.read(|cycle| cycle.alarm(&id.to_string()).is_some())
    }

    /// The alarms still to fire, soonest first. Each has an `id`, a `kind` (the end of its
    /// `schedule_*` method's name) and `due_seconds`, the `total_seconds` of its next firing,
    /// which is `INF` for a sun event that never comes here.
    #[func]
    fn get_alarms(&self) -> Array<VarDictionary> {
        let describe = |AlarmInfo { id, kind, due }| {
            let due_seconds = due.map_or(f64::INFINITY, |due| due.seconds());
            vdict! { "id" => &*id, "kind" => kind, "due_seconds" => due_seconds }
        };
        self.read(Cycle::alarms).into_iter().map(describe).collect()
    }

    /// A wait in game time: `await cycle.create_timer(1800).timeout` waits half a game hour.
    #[func]
    fn create_timer(&self, game_seconds: f64) -> Gd<GameTimer> {
        self.runtime.create_timer(game_seconds)
    }
}

impl DayNightCycle {
    fn schedule(
        &self,
        id: &GString,
        add: impl FnOnce(&mut Cycle, &str) -> Result<(), Refusal>,
    ) -> Error {
        let outcome = add(&mut self.runtime.state().cycle, &id.to_string());
        report::code(outcome)
    }
}
