//! A period that a new calendar can't have never applies.

use cycle::{Calendar, CalendarSpec, Event, MoonSpec, Period};

use crate::support::*;

#[test]
fn each_condition_that_no_longer_fits_stops_only_its_own_period() {
    let invent = |spec| Calendar::invent(spec).unwrap();
    let mut roomy = fair_world().invented().unwrap().spec().clone();
    let festival = roomy.festivals[0].name.clone();
    (roomy.month_lengths, roomy.hours_per_day) = (vec![40; 12], 24);
    roomy.moons = vec![MoonSpec::default(); 2];
    roomy.weekday_names = CalendarSpec::default().weekday_names;
    let small = CalendarSpec {
        month_lengths: vec![10; 4],
        weekday_names: vec![String::new(); 3],
        season_names: vec![String::new(); 2],
        hours_per_day: 10,
        ..CalendarSpec::default()
    };
    for period in [
        Period { from_hour: 12.0, to_hour: 17.0, ..Period::default() },
        Period { from_date: [0, 20], to_date: [0, 15], ..Period::default() },
        Period { from_date: [11, 0], to_date: [5, 0], ..Period::default() },
        Period { weekdays: 0b111_1110, ..Period::default() },
        Period { seasons: 0b1001, ..Period::default() },
        Period { festivals: vec![festival], ..Period::default() },
        Period { moon: 1, ..Period::default() },
    ] {
        let mut cycle = running("2025-01-01 08:00");
        cycle.set_calendar(invent(roomy.clone())).unwrap();
        cycle.watch_periods(1, vec![period.clone(), Period::default()]).unwrap();
        assert!(!cycle.has_unfit_period(1), "{period:?}");
        drain(&mut cycle);
        cycle.set_calendar(invent(small.clone())).unwrap();
        assert!(cycle.has_unfit_period(1), "{period:?}");
        assert_eq!(cycle.find_period(1, cycle.instant(), 80, |it| it != Some(1)), None);
        let log = advance_days(&mut cycle, 40.0);
        assert_eq!(count(&log, |it| matches!(it, Event::PeriodChanged { index: Some(0), .. })), 0);
        cycle.set_calendar(invent(roomy.clone())).unwrap();
        assert!(cycle.find_period(1, cycle.instant(), 500, |it| it == Some(0)).is_some());
    }
}
