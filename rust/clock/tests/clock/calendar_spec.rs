//! A calendar that can't work is refused by the name of its field.

use clock::{Calendar, CalendarSpec};

use crate::support::*;

#[track_caller]
fn refuses(cause: &str, spoil: impl FnOnce(&mut CalendarSpec)) {
    let mut spec = CalendarSpec::default();
    spoil(&mut spec);
    assert_refused(Calendar::invent(spec), cause);
}

#[test]
fn bad_months() {
    refuses("month_lengths is empty", |spec| spec.month_lengths.clear());
    for days in [0, -1, i64::MAX] {
        refuses("month_lengths[4]", |spec| spec.month_lengths[4] = days);
    }
    refuses("month_lengths add up to 12000", |spec| spec.month_lengths = vec![1000; 12]);
    refuses("400000000 seconds", |spec| spec.hours_per_day = 1000);
}

#[test]
fn bad_days() {
    for parts in [0, -1, 1001, i64::MAX] {
        refuses("hours_per_day", |spec| spec.hours_per_day = parts);
        refuses("minutes_per_hour", |spec| spec.minutes_per_hour = parts);
        refuses("seconds_per_minute", |spec| spec.seconds_per_minute = parts);
    }
}

#[test]
fn bad_weeks() {
    refuses("weekday_names is empty", |spec| spec.weekday_names.clear());
    refuses("first_weekday must be from 0 to 6", |spec| spec.first_weekday = 7);
}

#[test]
fn bad_leap_rules() {
    refuses("leap_every_years", |spec| spec.leap = leap(-4, 0, 0));
    refuses("leap_skip_every_years", |spec| spec.leap = leap(4, 4, 0));
    refuses("leap_skip_every_years", |spec| spec.leap = leap(4, 10, 0));
    refuses("leap_keep_every_years", |spec| spec.leap = leap(4, 100, 250));
    refuses("leap_month", |spec| (spec.leap.every_years, spec.leap.month) = (4, 13));
}

#[test]
fn bad_seasons() {
    refuses("season_start_days[1]", |spec| spec.season_start_days = vec![1, 361]);
    for starts in [vec![1, 1], vec![1, 181, 91, 271], vec![1, 91, 91]] {
        refuses("season_start_days must be", |spec| spec.season_start_days = starts);
    }
}

#[test]
fn bad_orbits() {
    for number in [f64::NAN, f64::INFINITY, -1.0] {
        refuses("axial_tilt", |spec| spec.axial_tilt_degrees = number);
        refuses("lunar_period_days", |spec| spec.lunar_period_days = number);
    }
    refuses("spring_equinox_day", |spec| spec.spring_equinox_day = 361);
}
