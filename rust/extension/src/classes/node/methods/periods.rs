//! What `DayNightSchedule` and `DayNightSwitch` call. Those are scripts, and these are not for games.
//!
//! A `key` is the instance id of an object, whose `_on_period_changed(index)` is then called. An index
//! of -1 means that no period applies.

use cycle::{Instant, Span};
use godot::prelude::*;

use super::{DayNightCycle, runtime};
use crate::convert::periods::read_period;
use crate::report::{self, answer_or};

/// How many of the calendar's years a search looks ahead.
const SEARCHED_YEARS: i64 = 8;

#[godot_api(secondary)]
impl DayNightCycle {
    #[func]
    fn _get_almanac_revision(&self) -> i64 {
        self.runtime.clock.with(|it| it.watch.almanac_revision())
    }

    #[func]
    fn _get_season_names(&self) -> PackedStringArray {
        self.read(|it| it.calendar().season_names().iter().map(GString::from).collect())
    }

    #[func]
    fn _get_weekday_names(&self) -> PackedStringArray {
        self.read(|it| {
            (0..it.calendar().week_days())
                .map(|day| GString::from(&it.calendar().weekday_name(day)))
                .collect()
        })
    }

    #[func]
    fn _expect_list_edits(poller_id: i64) {
        crate::runtime::list_edits::expect(poller_id);
    }

    #[func]
    fn _get_period_problem(&self, period: VarDictionary) -> GString {
        let calendar = self.read(|cycle| cycle.calendar().clone());
        read_period(&period, &calendar)
            .err()
            .map_or_else(GString::new, |it| GString::from(&it.message))
    }

    // Returns whether the periods were accepted.
    #[func(gd_self)]
    fn _watch_periods(this: Gd<Self>, key: i64, periods: VarArray) -> bool {
        let runtime = runtime(&this);
        let calendar = runtime.read(|cycle| cycle.calendar().clone());
        let read = |it: Variant| read_period(&it.try_to().unwrap_or_default(), &calendar);
        let periods: Result<Vec<_>, _> = periods.iter_shared().map(read).collect();
        let watched = runtime.change_quietly(|cycle| cycle.watch_periods(key, periods?));
        watched.inspect_err(report::log).is_ok()
    }

    #[func(gd_self)]
    fn _stop_watching_periods(this: Gd<Self>, key: i64) {
        runtime(&this).change_quietly(|cycle| cycle.stop_watching_periods(key));
    }

    #[func]
    fn _has_unfit_period(&self, key: i64) -> bool {
        self.read(|cycle| cycle.has_unfit_period(key))
    }

    // A null time is now, to the microsecond.
    #[func]
    fn _get_period_at(&self, key: i64, total_seconds: Variant) -> i64 {
        let index = self.read(|cycle| {
            let instant = match total_seconds.try_to() {
                Ok(seconds) => cycle.almanac().instant_at("total_seconds", seconds)?,
                Err(_) => cycle.instant(),
            };
            Ok(cycle.period_at(key, instant))
        });
        answer_or(None, index).map_or(-1, |index| index as i64)
    }

    // Game seconds until one of these periods applies, or INF.
    #[func]
    fn _get_seconds_until_period(&self, key: i64, indices: PackedInt32Array) -> f64 {
        let is_wanted =
            |index: Option<usize>| indices.as_slice().contains(&index.map_or(-1, |it| it as i32));
        self.read(|cycle| {
            let year_days = cycle.almanac().days_in_year(cycle.now().date().year).unwrap_or(0);
            let found = cycle.find_period(
                key,
                cycle.instant(),
                SEARCHED_YEARS * (year_days + 1),
                is_wanted,
            );
            found.map(|it: Instant| it - cycle.instant()).map_or(f64::INFINITY, Span::seconds)
        })
    }
}
