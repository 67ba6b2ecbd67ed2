//! The resource that describes an invented calendar.

use cycle::{Calendar, CalendarSpec, LeapRule, Refusal};
use godot::prelude::*;

use crate::classes::subscribers::Subscribers;
use crate::runtime::Runtime;

/// An invented calendar, and the planet that it belongs to. Assign it to `DayNightCycle.calendar`.
///
/// The planet's orbit is a circle that takes one calendar year, and the clock shows local solar
/// time. So the node's longitude and time zone have no effect. Three presets are in the addon's
/// `calendars` folder. A node follows edits to its calendar. If an edit makes the calendar invalid,
/// the node continues with the last valid version.
#[derive(GodotClass)]
#[class(base = Resource, tool)]
pub struct GameCalendar {
    /// Days in each month of a year that is not a leap year. A year has at most 10,000 days.
    #[export_group(name = "Year")]
    #[var(set)]
    #[export]
    month_lengths: PackedInt32Array,
    /// The months' names. A month without a name is shown with its number, such as "Month 3".
    #[var(set)]
    #[export]
    month_names: PackedStringArray,
    /// The weekdays' names. The week has as many days as this list has names.
    #[var(set)]
    #[export]
    weekday_names: PackedStringArray,
    /// The weekday, from 0, on which year 1 begins.
    #[var(set)]
    #[export(range = (0.0, 6.0, 1.0, or_greater))]
    first_weekday: i64,
    /// The seasons' names.
    #[var(set)]
    #[export]
    season_names: PackedStringArray,
    /// The day of the year, from 1, on which each season starts. If empty, all seasons in
    /// `season_names` are equally long.
    #[var(set)]
    #[export]
    season_start_days: PackedInt32Array,

    /// Years divisible by this have an extra day. 0 for no leap years.
    #[export_group(name = "Leap Years", prefix = "leap_")]
    #[var(set)]
    #[export(range = (0.0, 100.0, 1.0, or_greater, suffix = "years"))]
    leap_every_years: i64,
    /// Years divisible by this have no extra day, as an exception to `leap_every_years`. It is 100
    /// on Earth. 0 for no exception.
    #[var(set)]
    #[export(range = (0.0, 1000.0, 1.0, or_greater, suffix = "years"))]
    leap_skip_every_years: i64,
    /// Years divisible by this do have the extra day, as an exception to `leap_skip_every_years`.
    /// It is 400 on Earth. 0 for no exception.
    #[var(set)]
    #[export(range = (0.0, 10000.0, 1.0, suffix = "years"))]
    leap_keep_every_years: i64,
    /// The month, from 1, that gets the extra day.
    #[var(set)]
    #[export(range = (1.0, 12.0, 1.0, or_greater))]
    leap_month: i64,

    /// Hours in a day.
    #[export_group(name = "Day")]
    #[var(set)]
    #[export(range = (1.0, 100.0, 1.0, or_greater))]
    hours_per_day: i64,
    /// Minutes in an hour.
    #[var(set)]
    #[export(range = (1.0, 100.0, 1.0, or_greater))]
    minutes_per_hour: i64,
    /// Seconds in a minute.
    #[var(set)]
    #[export(range = (1.0, 100.0, 1.0, or_greater))]
    seconds_per_minute: i64,

    /// The tilt of the planet's axis. At 0, the sun takes the same path every day.
    #[export_group(name = "Planet")]
    #[var(set)]
    #[export(range = (0.0, 90.0, 0.1, degrees))]
    axial_tilt: f64,
    /// The spring equinox north of the equator, as a day of the year from 1. 0 means the middle of
    /// the first season.
    #[var(set)]
    #[export(range = (0.0, 366.0, 1.0, or_greater))]
    spring_equinox_day: i64,
    /// Days from one new moon to the next.
    #[var(set)]
    #[export(range = (2.0, 100.0, 0.01, or_greater, suffix = "days"))]
    lunar_period_days: f64,

    subscribers: Subscribers,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for GameCalendar {
    fn init(base: Base<Resource>) -> Self {
        let spec = CalendarSpec::default();
        let counts = |counts: &[i64]| counts.iter().map(|count| *count as i32).collect();
        let names = |names: &[String]| names.iter().map(GString::from).collect();
        Self {
            month_lengths: counts(&spec.month_lengths),
            month_names: names(&spec.month_names),
            weekday_names: names(&spec.weekday_names),
            first_weekday: spec.first_weekday,
            season_names: names(&spec.season_names),
            season_start_days: counts(&spec.season_start_days),
            leap_every_years: spec.leap.every_years,
            leap_skip_every_years: spec.leap.skip_every_years,
            leap_keep_every_years: spec.leap.keep_every_years,
            leap_month: spec.leap.month,
            hours_per_day: spec.hours_per_day,
            minutes_per_hour: spec.minutes_per_hour,
            seconds_per_minute: spec.seconds_per_minute,
            axial_tilt: spec.axial_tilt_degrees,
            spring_equinox_day: spec.spring_equinox_day,
            lunar_period_days: spec.lunar_period_days,
            subscribers: Subscribers::default(),
            base,
        }
    }
}

#[godot_api]
#[rustfmt::skip]
impl GameCalendar {
    /// What is wrong with this calendar, or an empty string if a node can use it.
    #[func]
    fn get_problem(&self) -> GString {
        self.build().err().map_or_else(GString::new, |refusal| GString::from(&refusal.message))
    }

    #[func] fn set_month_lengths(&mut self, days: PackedInt32Array) { self.month_lengths = days; self.announce() }
    #[func] fn set_month_names(&mut self, names: PackedStringArray) { self.month_names = names; self.announce() }
    #[func] fn set_weekday_names(&mut self, names: PackedStringArray) { self.weekday_names = names; self.announce() }
    #[func] fn set_first_weekday(&mut self, weekday: i64) { self.first_weekday = weekday; self.announce() }
    #[func] fn set_season_names(&mut self, names: PackedStringArray) { self.season_names = names; self.announce() }
    #[func] fn set_season_start_days(&mut self, days: PackedInt32Array) { self.season_start_days = days; self.announce() }
    #[func] fn set_leap_every_years(&mut self, years: i64) { self.leap_every_years = years; self.announce() }
    #[func] fn set_leap_skip_every_years(&mut self, years: i64) { self.leap_skip_every_years = years; self.announce() }
    #[func] fn set_leap_keep_every_years(&mut self, years: i64) { self.leap_keep_every_years = years; self.announce() }
    #[func] fn set_leap_month(&mut self, month: i64) { self.leap_month = month; self.announce() }
    #[func] fn set_hours_per_day(&mut self, hours: i64) { self.hours_per_day = hours; self.announce() }
    #[func] fn set_minutes_per_hour(&mut self, minutes: i64) { self.minutes_per_hour = minutes; self.announce() }
    #[func] fn set_seconds_per_minute(&mut self, seconds: i64) { self.seconds_per_minute = seconds; self.announce() }
    #[func] fn set_axial_tilt(&mut self, degrees: f64) { self.axial_tilt = degrees; self.announce() }
    #[func] fn set_spring_equinox_day(&mut self, day: i64) { self.spring_equinox_day = day; self.announce() }
    #[func] fn set_lunar_period_days(&mut self, days: f64) { self.lunar_period_days = days; self.announce() }
}

impl GameCalendar {
    /// Checks all properties together, because they depend on each other.
    pub fn build(&self) -> Result<Calendar, Refusal> {
        let counts =
            |counts: &PackedInt32Array| counts.as_slice().iter().map(|it| i64::from(*it)).collect();
        let names = |names: &PackedStringArray| names.as_slice().iter().map(String::from).collect();
        Calendar::invent(CalendarSpec {
            month_lengths: counts(&self.month_lengths),
            month_names: names(&self.month_names),
            weekday_names: names(&self.weekday_names),
            first_weekday: self.first_weekday,
            season_names: names(&self.season_names),
            season_start_days: counts(&self.season_start_days),
            leap: LeapRule {
                every_years: self.leap_every_years,
                skip_every_years: self.leap_skip_every_years,
                keep_every_years: self.leap_keep_every_years,
                month: self.leap_month,
            },
            hours_per_day: self.hours_per_day,
            minutes_per_hour: self.minutes_per_hour,
            seconds_per_minute: self.seconds_per_minute,
            axial_tilt_degrees: self.axial_tilt,
            spring_equinox_day: self.spring_equinox_day,
            lunar_period_days: self.lunar_period_days,
        })
    }

    /// The calendar resource that a node uses.
    pub fn of(runtime: &Runtime) -> Option<Gd<Self>> {
        runtime.clock.with(|state| state.calendar.clone())?.try_cast().ok()
    }

    /// The calendar that `resource` describes, or the Gregorian calendar if there is no resource.
    pub fn for_node(resource: Option<&Self>) -> Result<Calendar, Refusal> {
        let built = resource.map_or(Ok(Calendar::Gregorian), Self::build);
        built.map_err(|refusal| refusal.within("the calendar can't be used"))
    }

    fn announce(&mut self) {
        for runtime in self.subscribers.runtimes() {
            // A handler of an earlier node may have given this node another calendar.
            if !self.subscribers.contains(&runtime) {
                continue;
            }
            // Built for each node, since a handler on the previous node may have edited this again.
            let built = Self::for_node(Some(self));
            let _unborrowed = self.base_mut();
            runtime.update_calendar(built);
        }
        self.base_mut().emit_changed();
    }
}

impl AsRef<Subscribers> for GameCalendar {
    fn as_ref(&self) -> &Subscribers {
        &self.subscribers
    }
}
