//! Alarms and timers.

use cycle::{AlarmInfo, Cycle, Date, When};
use godot::global::Error;
use godot::prelude::*;

use super::{DayNightCycle, runtime};
use crate::classes::timer::DayNightTimer;
use crate::report;

#[godot_api(secondary)]
impl DayNightCycle {
    /// Fires `alarm_fired` once, after so many game seconds. Like every `schedule_*`, it replaces
    /// an alarm with the same id.
    #[func(gd_self)]
    fn schedule_in(this: Gd<Self>, id: GString, game_seconds: f64) -> Error {
        schedule(&this, &id, When::In { game_seconds })
    }

    /// Fires each time that so many game seconds, 1 at least, have passed from now.
    #[func(gd_self)]
    fn schedule_every(this: Gd<Self>, id: GString, game_seconds: f64) -> Error {
        schedule(&this, &id, When::Every { game_seconds })
    }

    /// Fires once, when time passes through a date and time.
    #[func(gd_self)]
    fn schedule_at(
        this: Gd<Self>,
        id: GString,
        year: i64,
        month: i64,
        day: i64,
        #[opt(default = 0)] hour: i64,
        #[opt(default = 0)] minute: i64,
    ) -> Error {
        let date = Date::new(year, month, day);
        schedule(&this, &id, When::At { date, hour, minute })
    }

    /// Fires once each day. A time that daylight saving skips fires as the clock jumps past it.
    #[func(gd_self)]
    fn schedule_daily(
        this: Gd<Self>,
        id: GString,
        hour: i64,
        #[opt(default = 0)] minute: i64,
    ) -> Error {
        schedule(&this, &id, When::Daily { hour, minute })
    }

    /// Fires once each week. `weekday` counts from 0, as the property does.
    #[func(gd_self)]
    fn schedule_weekly(
        this: Gd<Self>,
        id: GString,
        weekday: i64,
        #[opt(default = 0)] hour: i64,
        #[opt(default = 0)] minute: i64,
    ) -> Error {
        schedule(&this, &id, When::Weekly { weekday, hour, minute })
    }

    /// Fires once each year. A leap day falls on its month's last day in other years.
    #[func(gd_self)]
    fn schedule_yearly(
        this: Gd<Self>,
        id: GString,
        month: i64,
        day: i64,
        #[opt(default = 0)] hour: i64,
        #[opt(default = 0)] minute: i64,
    ) -> Error {
        schedule(&this, &id, When::Yearly { month, day, hour, minute })
    }

    /// Fires so many minutes after a sun event, or before it if negative. `event` is a key of
    /// `get_sun_times`, such as `"sunset"`. A day without that event has no firing.
    #[func(gd_self)]
    fn schedule_solar(
        this: Gd<Self>,
        id: GString,
        event: GString,
        #[opt(default = 0.0)] offset_minutes: f64,
    ) -> Error {
        schedule(&this, &id, When::Solar { event: &event.to_string(), offset_minutes })
    }

    /// Removes an alarm, and tells whether there was one.
    #[func(gd_self)]
    fn cancel(this: Gd<Self>, id: GString) -> bool {
        runtime(&this).change_quietly(|cycle| cycle.cancel(&id.to_string()))
    }

    /// Removes every alarm.
    #[func(gd_self)]
    fn cancel_all(this: Gd<Self>) {
        runtime(&this).change_quietly(Cycle::cancel_all);
    }

    /// Removes the one-shot alarms that have fired. They are otherwise kept, and saved, so that
    /// they fire again if the clock is set back.
    #[func(gd_self)]
    fn forget_past_alarms(this: Gd<Self>) {
        runtime(&this).change_quietly(Cycle::forget_past_alarms);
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
    #[func(gd_self)]
    fn create_timer(this: Gd<Self>, game_seconds: f64) -> Gd<DayNightTimer> {
        DayNightTimer::start(&runtime(&this), game_seconds)
    }
}

fn schedule(this: &Gd<DayNightCycle>, id: &GString, when: When) -> Error {
    report::code(runtime(this).change_quietly(|cycle| cycle.schedule(&id.to_string(), when)))
}
