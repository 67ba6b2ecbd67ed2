//! Alarms and timers.

use cycle::{AlarmInfo, Cycle, Date, When};
use godot::global::Error;
use godot::prelude::*;

use super::{DayNightCycle, runtime_of_cycle};
use crate::classes::timer::DayNightTimer;
use crate::report;

#[godot_api(secondary)]
impl DayNightCycle {
    /// Schedules an alarm that emits `alarm_fired` once, after `game_seconds`. Like every
    /// `schedule_*` method, it replaces an alarm with the same id.
    #[func(gd_self)]
    fn schedule_in(this: Gd<Self>, id: GString, game_seconds: f64) -> Error {
        schedule(&this, &id, When::In { game_seconds })
    }

    /// Schedules an alarm that fires every `game_seconds`, counted from now. The period must be at
    /// least one second.
    #[func(gd_self)]
    fn schedule_every(this: Gd<Self>, id: GString, game_seconds: f64) -> Error {
        schedule(&this, &id, When::Every { game_seconds })
    }

    /// Schedules an alarm that fires once, when time passes through this date and time.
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

    /// Schedules an alarm that fires once each day. If daylight saving skips that time, the alarm
    /// fires when the clock changes.
    #[func(gd_self)]
    fn schedule_daily(
        this: Gd<Self>,
        id: GString,
        hour: i64,
        #[opt(default = 0)] minute: i64,
    ) -> Error {
        schedule(&this, &id, When::Daily { hour, minute })
    }

    /// Schedules an alarm that fires once each week. `weekday` counts from 0, like the `weekday`
    /// property.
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

    /// Schedules an alarm that fires once each month. In a month that is too short, it fires on the last
    /// day.
    #[func(gd_self)]
    fn schedule_monthly(
        this: Gd<Self>,
        id: GString,
        day: i64,
        #[opt(default = 0)] hour: i64,
        #[opt(default = 0)] minute: i64,
    ) -> Error {
        schedule(&this, &id, When::Monthly { day, hour, minute })
    }

    /// Schedules an alarm that fires on the first day of each of the calendar's festivals with this name.
    #[func(gd_self)]
    fn schedule_festival(
        this: Gd<Self>,
        id: GString,
        festival: GString,
        #[opt(default = 0)] hour: i64,
        #[opt(default = 0)] minute: i64,
    ) -> Error {
        schedule(&this, &id, When::Festival { name: &festival.to_string(), hour, minute })
    }

    /// Schedules an alarm that fires each time that a moon reaches a phase: 0 is new, and 0.5 is full.
    /// `moon` is an index into `get_moons`.
    #[func(gd_self)]
    fn schedule_moon_phase(
        this: Gd<Self>,
        id: GString,
        phase: f64,
        #[opt(default = 0)] moon: i64,
    ) -> Error {
        schedule(&this, &id, When::MoonPhase { phase, moon })
    }

    /// Schedules an alarm that fires when `get_sun_altitude` climbs through `degrees`, or sinks through
    /// them if `rising` is `false`. It doesn't fire on a day when the sun stays above or below them.
    #[func(gd_self)]
    fn schedule_sun_altitude(this: Gd<Self>, id: GString, degrees: f64, rising: bool) -> Error {
        schedule(&this, &id, When::SunAltitude { degrees, rising })
    }

    /// Schedules an alarm that fires once each year. In years without a leap day, an alarm for the
    /// leap day fires on the last day of that month.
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

    /// Schedules an alarm that fires `offset_minutes` after a sun event, or before it if negative.
    /// `event` is a key of `get_sun_times`, such as `"sunset"`. The alarm doesn't fire on a day
    /// without that event.
    #[func(gd_self)]
    fn schedule_solar(
        this: Gd<Self>,
        id: GString,
        event: GString,
        #[opt(default = 0.0)] offset_minutes: f64,
    ) -> Error {
        schedule(&this, &id, When::Solar { event: &event.to_string(), offset_minutes })
    }

    /// Removes an alarm. Returns `true` if there was an alarm with this id.
    #[func(gd_self)]
    fn cancel(this: Gd<Self>, id: GString) -> bool {
        runtime_of_cycle(&this).change_quietly(|cycle| cycle.cancel(&id.to_string()))
    }

    /// Removes every alarm.
    #[func(gd_self)]
    fn cancel_all(this: Gd<Self>) {
        runtime_of_cycle(&this).change_quietly(Cycle::cancel_all);
    }

    /// Removes the one-shot alarms whose time is in the past. Otherwise they are kept and saved, so
    /// that they fire again if the clock is set back.
    #[func(gd_self)]
    fn forget_past_alarms(this: Gd<Self>) {
        runtime_of_cycle(&this).change_quietly(Cycle::forget_past_alarms);
    }

    /// Whether an alarm with this id will still fire.
    #[func]
    fn has_alarm(&self, id: GString) -> bool {
        self.read(|cycle| cycle.alarm(&id.to_string()).is_some())
    }

    /// The alarms that will still fire, soonest first. Each has an `id`, a `kind` (such as
    /// `"daily"` for `schedule_daily`) and `due_seconds`, the value of `total_seconds` when it next
    /// fires. `due_seconds` is `INF` for one that never comes at this place or in this calendar.
    #[func]
    fn get_alarms(&self) -> Array<VarDictionary> {
        let describe = |AlarmInfo { id, kind, due }| {
            let due_seconds = due.map_or(f64::INFINITY, |due| due.seconds());
            vdict! { "id" => &*id, "kind" => kind, "due_seconds" => due_seconds }
        };
        self.read(Cycle::alarms).into_iter().map(describe).collect()
    }

    /// Creates a timer that runs on game time. For example,
    /// `await cycle.create_timer(1800).timeout` waits half a game hour.
    #[func(gd_self)]
    fn create_timer(this: Gd<Self>, game_seconds: f64) -> Gd<DayNightTimer> {
        DayNightTimer::start(&runtime_of_cycle(&this), game_seconds)
    }
}

fn schedule(this: &Gd<DayNightCycle>, id: &GString, when: When) -> Error {
    report::code(
        runtime_of_cycle(this).change_quietly(|cycle| cycle.schedule(&id.to_string(), when)),
    )
}
