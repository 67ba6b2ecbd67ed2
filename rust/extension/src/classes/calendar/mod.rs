//! The resource that describes an invented calendar.

mod entries;
mod era;
mod festival;
mod moon;

use std::sync::MutexGuard;

use cycle::{Calendar, CalendarSpec, Date, Refusal, WeekRestart, require_within};
use godot::global::Error;
use godot::prelude::*;

use super::receiver::Receiver;
use crate::classes::subscribers::Subscribers;
use crate::convert::any_list::AnyList;
use crate::lock::Lock;
use crate::report;
use crate::runtime::list_edits::{self, HasLists, ListWatch};
use crate::runtime::{Runtime, ticker};
use entries::Entry;
use era::DayNightEra;
use festival::DayNightFestival;
use moon::DayNightMoon;

/// An invented calendar, and the planet that it belongs to. Assign it to `DayNightCycle.calendar`.
///
/// The planet's orbit is a circle that takes one calendar year, and the clock shows local solar
/// time. So the node's longitude and time zone have no effect. Presets are in the addon's
/// `calendars` folder. A node follows edits to its calendar. If an edit makes the calendar invalid,
/// the node continues with the last valid version.
#[derive(GodotClass)]
#[class(base = Resource, init, tool)]
pub struct GameCalendar {
    /// Days in each month of a year that is not a leap year. A year has at most 10,000 days.
    #[export_group(name = "Year")]
    #[var(get, set)]
    #[export]
    month_lengths: PhantomVar<PackedInt32Array>,
    /// The months' names. A month without a name is shown with its number, such as "Month 3".
    #[var(get, set)]
    #[export]
    month_names: PhantomVar<PackedStringArray>,
    /// The weekdays' names. The week has as many days as this list has names.
    #[var(get, set)]
    #[export]
    weekday_names: PhantomVar<PackedStringArray>,
    /// The weekday, from 0, on which year 1 begins.
    #[var(get, set)]
    #[export(range = (0.0, 6.0, 1.0, or_greater))]
    first_weekday: PhantomVar<i64>,
    /// When the week starts again from `first_weekday`: `RESTART_NEVER`, `RESTART_EACH_MONTH` or
    /// `RESTART_EACH_YEAR`.
    #[var(get, set)]
    #[export(enum = (Never, EachMonth, EachYear))]
    week_restarts: PhantomVar<i64>,
    /// The seasons' names.
    #[var(get, set)]
    #[export]
    season_names: PhantomVar<PackedStringArray>,
    /// The day of the year, from 1, on which each season starts. If empty, all seasons in
    /// `season_names` are equally long.
    #[var(get, set)]
    #[export]
    season_start_days: PhantomVar<PackedInt32Array>,
    /// Up to 1,000 named days.
    #[var(get, set)]
    #[export]
    festivals: PhantomVar<AnyList<DayNightFestival>>,
    /// Up to 100 eras, in any order. If empty, text shows the plain year.
    #[var(get, set)]
    #[export]
    eras: PhantomVar<AnyList<DayNightEra>>,

    /// Years divisible by this have an extra day. 0 for no leap years.
    #[export_group(name = "Leap Years", prefix = "leap_")]
    #[var(get, set)]
    #[export(range = (0.0, 100.0, 1.0, or_greater, suffix = "years"))]
    leap_every_years: PhantomVar<i64>,
    /// Years divisible by this have no extra day, as an exception to `leap_every_years`. It is 100
    /// on Earth. 0 for no exception.
    #[var(get, set)]
    #[export(range = (0.0, 1000.0, 1.0, or_greater, suffix = "years"))]
    leap_skip_every_years: PhantomVar<i64>,
    /// Years divisible by this do have the extra day, as an exception to `leap_skip_every_years`.
    /// It is 400 on Earth. 0 for no exception.
    #[var(get, set)]
    #[export(range = (0.0, 10000.0, 1.0, suffix = "years"))]
    leap_keep_every_years: PhantomVar<i64>,
    /// The month, from 1, that gets the extra day.
    #[var(get, set)]
    #[export(range = (1.0, 12.0, 1.0, or_greater))]
    leap_month: PhantomVar<i64>,
    /// Added to the year before it is divided. With every 4 years, 1 makes leap years of 3, 7 and 11.
    #[var(get, set)]
    #[export(range = (-10.0, 10.0, 1.0, or_greater, or_less, suffix = "years"))]
    leap_year_offset: PhantomVar<i64>,

    /// Hours in a day.
    #[export_group(name = "Day")]
    #[var(get, set)]
    #[export(range = (1.0, 100.0, 1.0, or_greater))]
    hours_per_day: PhantomVar<i64>,
    /// Minutes in an hour.
    #[var(get, set)]
    #[export(range = (1.0, 100.0, 1.0, or_greater))]
    minutes_per_hour: PhantomVar<i64>,
    /// Seconds in a minute.
    #[var(get, set)]
    #[export(range = (1.0, 100.0, 1.0, or_greater))]
    seconds_per_minute: PhantomVar<i64>,

    /// The tilt of the planet's axis. At 0, the sun takes the same path every day.
    #[export_group(name = "Planet")]
    #[var(get, set)]
    #[export(range = (0.0, 90.0, 0.1, degrees))]
    axial_tilt: PhantomVar<f64>,
    /// The spring equinox north of the equator, as a day of the year from 1. 0 means the middle of
    /// the season that is named Spring, or of the first if the names don't tell.
    #[var(get, set)]
    #[export(range = (0.0, 366.0, 1.0, or_greater))]
    spring_equinox_day: PhantomVar<i64>,
    /// Days from one new moon to the next, if `moons` is empty.
    #[var(get, set)]
    #[export(range = (2.0, 100.0, 0.01, or_greater, suffix = "days"))]
    lunar_period_days: PhantomVar<f64>,
    /// Up to 12 moons. The first is the one that `get_moon_phase` and the like tell of. If empty, there
    /// is one moon, which is full as year 1 begins.
    #[var(get, set)]
    #[export]
    moons: PhantomVar<AnyList<DayNightMoon>>,

    /// The festivals, eras and moons are in `lists`, so they stay empty here.
    spec: Lock<CalendarSpec>,
    #[init(val = empty_lists())]
    lists: ListWatch,
    subscribers: Subscribers,
    base: Base<Resource>,
}

fn empty_lists() -> ListWatch {
    let lists = ListWatch::default();
    AnyList::<DayNightFestival>::default().store_in(&lists);
    AnyList::<DayNightEra>::default().store_in(&lists);
    AnyList::<DayNightMoon>::default().store_in(&lists);
    lists
}

#[godot_api]
#[rustfmt::skip]
impl GameCalendar {
    /// A `week_restarts`: the week runs on through months and years.
    #[constant] const RESTART_NEVER: i64 = WeekRestart::Never as i64;
    /// A `week_restarts`: each month starts with `first_weekday`.
    #[constant] const RESTART_EACH_MONTH: i64 = WeekRestart::EachMonth as i64;
    /// A `week_restarts`: each year starts with `first_weekday`.
    #[constant] const RESTART_EACH_YEAR: i64 = WeekRestart::EachYear as i64;

    /// What is wrong with this calendar, or an empty string if a node can use it.
    #[func]
    fn get_problem(&self) -> GString {
        self.build().err().map_or_else(GString::new, |refusal| GString::from(&refusal.message))
    }

    /// Sets the `new_moon_day` of one of the `moons`, counted from 0, so that it has a phase at this
    /// date and hour: 0 is new, and 0.5 is full. All its other phases move too.
    #[func(gd_self)]
    fn set_moon_phase(this: Gd<Self>, moon: i64, phase: f64, year: i64, month: i64, day: i64, #[opt(default = 0.0)] hour: f64) -> Error {
        report::code(Self::align_moon(&this, moon, phase, Date::new(year, month, day), hour))
    }

    #[func] fn _note_read(&self) { self.lists.note_read(self) }

    #[func] fn get_festivals(&self) -> AnyList<DayNightFestival> { self.list_for_script() }
    #[func(gd_self)] fn set_festivals(this: impl Receiver<Self>, festivals: AnyList<DayNightFestival>) { Self::replace_list(this.into_gd(), festivals) }
    #[func] fn get_eras(&self) -> AnyList<DayNightEra> { self.list_for_script() }
    #[func(gd_self)] fn set_eras(this: impl Receiver<Self>, eras: AnyList<DayNightEra>) { Self::replace_list(this.into_gd(), eras) }
    #[func] fn get_moons(&self) -> AnyList<DayNightMoon> { self.list_for_script() }
    #[func(gd_self)] fn set_moons(this: impl Receiver<Self>, moons: AnyList<DayNightMoon>) { Self::replace_list(this.into_gd(), moons) }
    #[func] fn get_week_restarts(&self) -> i64 { self.spec().week_restart as i64 }
    #[func(gd_self)] fn set_week_restarts(this: impl Receiver<Self>, when: i64) { report::code(WeekRestart::from_number(when).map(|when| Self::edit(this, |it| it.week_restart = when))); }
    #[func] fn get_leap_year_offset(&self) -> i64 { self.spec().leap.year_offset }
    #[func(gd_self)] fn set_leap_year_offset(this: impl Receiver<Self>, years: i64) { Self::edit(this, |it| it.leap.year_offset = years) }
    #[func] fn get_month_lengths(&self) -> PackedInt32Array { self.spec().month_lengths.iter().map(|it| *it as i32).collect() }
    #[func(gd_self)] fn set_month_lengths(this: impl Receiver<Self>, days: PackedInt32Array) { Self::edit(this, |it| it.month_lengths = counts(&days)) }
    #[func] fn get_month_names(&self) -> PackedStringArray { self.spec().month_names.iter().map(GString::from).collect() }
    #[func(gd_self)] fn set_month_names(this: impl Receiver<Self>, names: PackedStringArray) { Self::edit(this, |it| it.month_names = strings(&names)) }
    #[func] fn get_weekday_names(&self) -> PackedStringArray { self.spec().weekday_names.iter().map(GString::from).collect() }
    #[func(gd_self)] fn set_weekday_names(this: impl Receiver<Self>, names: PackedStringArray) { Self::edit(this, |it| it.weekday_names = strings(&names)) }
    #[func] fn get_first_weekday(&self) -> i64 { self.spec().first_weekday }
    #[func(gd_self)] fn set_first_weekday(this: impl Receiver<Self>, weekday: i64) { Self::edit(this, |it| it.first_weekday = weekday) }
    #[func] fn get_season_names(&self) -> PackedStringArray { self.spec().season_names.iter().map(GString::from).collect() }
    #[func(gd_self)] fn set_season_names(this: impl Receiver<Self>, names: PackedStringArray) { Self::edit(this, |it| it.season_names = strings(&names)) }
    #[func] fn get_season_start_days(&self) -> PackedInt32Array { self.spec().season_start_days.iter().map(|it| *it as i32).collect() }
    #[func(gd_self)] fn set_season_start_days(this: impl Receiver<Self>, days: PackedInt32Array) { Self::edit(this, |it| it.season_start_days = counts(&days)) }
    #[func] fn get_leap_every_years(&self) -> i64 { self.spec().leap.every_years }
    #[func(gd_self)] fn set_leap_every_years(this: impl Receiver<Self>, years: i64) { Self::edit(this, |it| it.leap.every_years = years) }
    #[func] fn get_leap_skip_every_years(&self) -> i64 { self.spec().leap.skip_every_years }
    #[func(gd_self)] fn set_leap_skip_every_years(this: impl Receiver<Self>, years: i64) { Self::edit(this, |it| it.leap.skip_every_years = years) }
    #[func] fn get_leap_keep_every_years(&self) -> i64 { self.spec().leap.keep_every_years }
    #[func(gd_self)] fn set_leap_keep_every_years(this: impl Receiver<Self>, years: i64) { Self::edit(this, |it| it.leap.keep_every_years = years) }
    #[func] fn get_leap_month(&self) -> i64 { self.spec().leap.month }
    #[func(gd_self)] fn set_leap_month(this: impl Receiver<Self>, month: i64) { Self::edit(this, |it| it.leap.month = month) }
    #[func] fn get_hours_per_day(&self) -> i64 { self.spec().hours_per_day }
    #[func(gd_self)] fn set_hours_per_day(this: impl Receiver<Self>, hours: i64) { Self::edit(this, |it| it.hours_per_day = hours) }
    #[func] fn get_minutes_per_hour(&self) -> i64 { self.spec().minutes_per_hour }
    #[func(gd_self)] fn set_minutes_per_hour(this: impl Receiver<Self>, minutes: i64) { Self::edit(this, |it| it.minutes_per_hour = minutes) }
    #[func] fn get_seconds_per_minute(&self) -> i64 { self.spec().seconds_per_minute }
    #[func(gd_self)] fn set_seconds_per_minute(this: impl Receiver<Self>, seconds: i64) { Self::edit(this, |it| it.seconds_per_minute = seconds) }
    #[func] fn get_axial_tilt(&self) -> f64 { self.spec().axial_tilt_degrees }
    #[func(gd_self)] fn set_axial_tilt(this: impl Receiver<Self>, degrees: f64) { Self::edit(this, |it| it.axial_tilt_degrees = degrees) }
    #[func] fn get_spring_equinox_day(&self) -> i64 { self.spec().spring_equinox_day }
    #[func(gd_self)] fn set_spring_equinox_day(this: impl Receiver<Self>, day: i64) { Self::edit(this, |it| it.spring_equinox_day = day) }
    #[func] fn get_lunar_period_days(&self) -> f64 { self.spec().lunar_period_days }
    #[func(gd_self)] fn set_lunar_period_days(this: impl Receiver<Self>, days: f64) { Self::edit(this, |it| it.lunar_period_days = days) }
}

impl GameCalendar {
    /// Checks all properties together, because they depend on each other.
    pub fn build(&self) -> Result<Calendar, Refusal> {
        if self.subscribers.runtimes().is_empty() {
            // Until a node uses the calendar, its lists are not compared.
            self.lists.mark_seen();
        }
        let reporter = self.lists.reporter(self);
        let (festivals, eras, moons) = (
            self.list::<DayNightFestival>().read(&reporter),
            self.list::<DayNightEra>().read(&reporter),
            self.list::<DayNightMoon>().read(&reporter),
        );
        Calendar::invent(CalendarSpec {
            festivals: festivals?,
            eras: eras?,
            moons: moons?,
            ..self.spec().clone()
        })
    }

    /// The calendar resource that a node uses.
    pub fn of(runtime: &Runtime) -> Option<Gd<Self>> {
        runtime.clock.with(|state| state.calendar.clone())?.try_cast().ok()
    }

    /// The calendar that `resource` describes, or the Gregorian calendar if there is no resource.
    pub fn for_node(resource: Option<&Gd<Self>>) -> Result<Calendar, Refusal> {
        list_edits::apply();
        let built = resource.map_or(Ok(Calendar::Gregorian), |resource| resource.bind().build());
        built.map_err(unusable)
    }

    /// Gives a node the present values of its calendar resource.
    pub fn update(runtime: &Runtime) {
        let resource = Self::of(runtime);
        let built = Self::for_node(resource.as_ref());
        report::code(runtime.swap_calendar(resource.map(Gd::upcast), built).map(drop));
        runtime.follow_calendar();
    }

    fn spec(&self) -> MutexGuard<'_, CalendarSpec> {
        self.spec.lock()
    }

    fn list<T: Entry>(&self) -> AnyList<T> {
        AnyList::stored_in(&self.lists)
    }

    /// Godot reads the lists too, as it loads the resource, but no node uses it by then.
    fn list_for_script<T: Entry>(&self) -> AnyList<T> {
        if !self.subscribers.runtimes().is_empty() {
            self.lists.note_read(self);
        }
        self.list()
    }

    fn replace_list<T: Entry>(this: Gd<Self>, list: AnyList<T>) {
        report::code(list.typed(T::PROPERTY).map(|typed| {
            AnyList::from(typed).store_in(&this.bind().lists);
            Self::edit(this, |_| ());
        }));
    }

    fn align_moon(
        this: &Gd<Self>,
        moon: i64,
        phase: f64,
        date: Date,
        hour: f64,
    ) -> Result<(), Refusal> {
        let calendar = Self::for_node(Some(this))?;
        let entry = this.bind().list::<DayNightMoon>().get(moon);
        let entry = entry.ok_or_else(|| Refusal::argument("moon", "an index into moons", moon))?;
        let shape = calendar.day_shape();
        let days = calendar.day_index(calendar.check(date)?) as f64
            + shape.from_hours("hour", hour)?.in_units_of(shape.day());
        require_within("phase", phase, 0.0..=1.0)?;
        DayNightMoon::edit(entry, |it| it.new_moon_day = days - phase * it.period_days);
        Ok(())
    }

    fn edit(this: impl Receiver<Self>, change: impl FnOnce(&mut CalendarSpec)) {
        let this = this.into_gd();
        change(&mut this.bind().spec());
        this.bind().lists.mark_seen();
        Self::apply_edit(this.clone());
        Self::announce_edit(this);
    }
}

impl HasLists for GameCalendar {
    const NOTE_READ: &'static str = "_note_read";

    fn apply_edit(this: Gd<Self>) {
        let (calendar, mut built) = (this.bind(), None);
        for runtime in calendar.subscribers.runtimes() {
            if runtime.may_emit() {
                let built = built.get_or_insert_with(|| calendar.build().map_err(unusable));
                let resource = Some(this.clone().upcast());
                report::code(runtime.swap_calendar(resource, built.clone()).map(drop));
            } else if let Some(ticker) = runtime.scene.ticker() {
                ticker::update_calendar_later(ticker);
            }
        }
    }

    fn announce_edit(mut this: Gd<Self>) {
        let runtimes = this.bind().subscribers.runtimes();
        for runtime in runtimes.iter().filter(|it| it.may_emit()) {
            runtime.follow_calendar();
        }
        this.emit_changed();
    }
}

fn unusable(refusal: Refusal) -> Refusal {
    refusal.within("the calendar can't be used")
}

fn counts(counts: &PackedInt32Array) -> Vec<i64> {
    counts.as_slice().iter().map(|count| i64::from(*count)).collect()
}

fn strings(names: &PackedStringArray) -> Vec<String> {
    names.as_slice().iter().map(String::from).collect()
}

impl AsRef<Subscribers> for GameCalendar {
    fn as_ref(&self) -> &Subscribers {
        &self.subscribers
    }
}
