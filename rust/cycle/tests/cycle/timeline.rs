use cycle::{Calendar, Cause, Cycle, Date, Event, FixedTime, Place, Stage, When};

use crate::support::*;

fn key(cycle: &mut Cycle, hours: f64) -> Log {
    cycle.set_timeline_hours(hours).unwrap();
    drain(cycle)
}

fn editing(datetime: &str) -> Cycle {
    let mut cycle = built(Calendar::Gregorian, Place::default(), datetime);
    cycle.start(Stage::Editing, &FixedTime::EPOCH);
    cycle
}

#[test]
fn an_animation_in_any_steps_is_one_advance() {
    let at_night = || {
        let mut cycle = running("2025-04-08 22:00");
        cycle.schedule("owl", When::Daily { hour: 1, minute: 0 }).unwrap();
        cycle
    };
    let at_once = advance(&mut at_night(), 8.0 * 3600.0);
    assert_eq!(count(&at_once, |event| *event == alarm("owl")), 1);
    for steps in [1, 7, 233] {
        let mut cycle = at_night();
        let keys = (0..=steps).map(|step| 8.0 * f64::from(step) / f64::from(steps));
        let log: Log = keys.flat_map(|hours| key(&mut cycle, hours)).collect();
        assert_eq!(log, at_once);
        assert_eq!(cycle.instant(), utc("2025-04-09 06:00"));
    }
}

#[test]
fn lowering_it_moves_nothing_so_that_it_can_play_again() {
    let mut cycle = running("2025-04-08 22:00");
    key(&mut cycle, 3.0);
    assert_eq!(key(&mut cycle, 0.0), []);
    key(&mut cycle, 3.0);
    assert_eq!(cycle.instant(), utc("2025-04-09 04:00"));
}

#[test]
fn a_bad_value_is_refused_by_name_and_changes_nothing() {
    let mut cycle = running("2025-04-08 22:00");
    key(&mut cycle, -800_000.0);
    for hours in [f64::NAN, f64::INFINITY, 1e9, 800_000.0] {
        let refusal = cycle.set_timeline_hours(hours).unwrap_err();
        assert!(refusal.to_string().starts_with("timeline_hours"), "{refusal}");
        assert_eq!((drain(&mut cycle), cycle.timeline_hours()), (vec![], -800_000.0));
    }
}

#[test]
fn a_clock_that_is_not_in_charge_refuses_a_whole_animation_once() {
    let mut cycle = running("2025-04-08 22:00");
    cycle.set_follows_system_clock(true, &FixedTime::EPOCH).unwrap();
    assert_eq!(cycle.set_timeline_hours(1.0).unwrap_err().cause, Cause::NotInCharge);
    assert_eq!([2.0, 3.0].map(|hours| cycle.set_timeline_hours(hours)), [Ok(()), Ok(())]);
    cycle.set_follows_system_clock(false, &FixedTime::EPOCH).unwrap();
    drain(&mut cycle);
    let before = cycle.instant();
    key(&mut cycle, 4.0);
    assert_eq!(cycle.instant(), after(before, 3600.0));
}

#[test]
fn in_the_editor_it_previews_and_what_is_stored_stays() {
    let mut cycle = editing("2025-04-08 22:00");
    assert_eq!(passage(&key(&mut cycle, 9.0)), Vec::<Event>::new());
    assert_eq!(cycle.instant(), utc("2025-04-09 07:00"));
    assert_eq!((cycle.stored_date(), cycle.stored_time_of_day()), (Date::new(2025, 4, 8), 22.0));
    cycle.set_month(5).unwrap();
    drain(&mut cycle);
    assert_eq!(cycle.instant(), utc("2025-05-09 07:00"));
    cycle.set_calendar(months_of(30, 12)).unwrap();
    drain(&mut cycle);
    assert_eq!((cycle.now().date(), cycle.now().time_of_day()), (Date::new(2025, 5, 9), 7.0));
    key(&mut cycle, 0.0);
    assert_eq!((cycle.now().date(), cycle.now().time_of_day()), (Date::new(2025, 5, 8), 22.0));
}

#[test]
fn the_whole_length_of_a_day_is_its_last_instant() {
    let mut cycle = running("2025-04-08 22:00");
    cycle.set_time_of_day(24.0).unwrap();
    drain(&mut cycle);
    assert_eq!(cycle.instant(), after(utc("2025-04-09 00:00"), -1e-6));
    assert!(cycle.set_time_of_day(30.0).unwrap_err().to_string().contains("timeline_hours"));
}
