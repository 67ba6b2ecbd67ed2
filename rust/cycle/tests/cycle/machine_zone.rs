//! Following the machine's clock in the machine's own time zone, and under an invented calendar.

use cycle::{
    Calendar, CalendarSpec, Cycle, Event, Instant, MachineZone, Place, RealTime, Span, Stage,
    SunEvent, When,
};

use crate::support::*;

struct Machine(Instant, MachineZone);

impl RealTime for Machine {
    fn system_now(&self) -> Instant {
        self.0
    }

    fn steady_seconds(&self) -> f64 {
        0.0
    }

    fn machine_zone(&self) -> Option<MachineZone> {
        Some(self.1.clone())
    }
}

fn machine(utc_datetime: &str, zone: &str) -> Machine {
    Machine(utc(utc_datetime), MachineZone::Named(zone.into()))
}

fn following(calendar: Calendar, place: Place, machine: &Machine) -> Cycle {
    let mut cycle = Cycle::default();
    cycle.set_follows_system_clock(true, machine).unwrap();
    cycle.set_calendar(calendar).unwrap();
    cycle.change_place(|it| *it = place).unwrap();
    cycle.start(Stage::Running, machine);
    tick_on(&mut cycle, machine);
    cycle
}

fn on_earth(machine: &Machine) -> Cycle {
    following(Calendar::Gregorian, Place::default(), machine)
}

fn tick_on(cycle: &mut Cycle, machine: &Machine) -> Log {
    cycle.tick(1.0 / 60.0, machine);
    drain(cycle)
}

/// The middle between sunrise and sunset, in the clock's hours.
fn noon(cycle: &Cycle) -> f64 {
    let hours = cycle.now().sun_times().hours;
    let ends =
        hours.iter().filter(|(event, _)| matches!(event, SunEvent::Sunrise | SunEvent::Sunset));
    ends.map(|(_, hour)| hour / 2.0).sum()
}

fn ten_hour_days() -> Calendar {
    Calendar::invent(CalendarSpec { hours_per_day: 10, ..CalendarSpec::default() }).unwrap()
}

#[test]
fn without_a_zone_it_shows_the_machines_time_and_a_sun_to_match() {
    let now = "2026-07-01 10:00";
    let offset = Machine(utc(now), MachineZone::Offset(Span::SECOND * 19_800));
    for (machine, shown, noon_hour) in [
        (machine(now, "Asia/Tokyo"), "2026-07-01 19:00:00", 12.0),
        (machine(now, "America/Los_Angeles"), "2026-07-01 03:00:00", 13.0),
        (machine(now, "Pacific/Kiritimati"), "2026-07-02 00:00:00", 12.0),
        (offset, "2026-07-01 15:30:00", 12.0),
    ] {
        let cycle = on_earth(&machine);
        assert_eq!((reading(&cycle).as_str(), cycle.instant()), (shown, utc(now)));
        assert_near(noon(&cycle), noon_hour, 0.1);
    }
}

#[test]
fn an_authors_zone_wins_and_a_longitude_stays_if_it_fits() {
    let tokyo = machine("2026-07-01 10:00", "Asia/Tokyo");
    for (place, hour, noon_hour) in [
        (Place { time_zone: "UTC".into(), ..Place::default() }, 10, 12.0),
        (place(30.0, 30.0, 2.0), 12, 12.0),
        (place(30.0, 0.0, 2.0), 12, 14.0),
        (place(30.0, 0.0, -8.0), 2, 12.0),
        (place(30.0, 150.0, 0.0), 19, 11.0),
        (place(30.0, 13.0, 0.0), 19, 12.0),
    ] {
        let cycle = following(Calendar::Gregorian, place, &tokyo);
        assert_eq!(cycle.now().time().hour, hour);
        assert_near(noon(&cycle), noon_hour, 0.1);
    }
}

#[test]
fn a_longitude_far_from_its_zone_is_odd_unless_the_system_clock_mends_it() {
    let tokyo = Place { time_zone: "Asia/Tokyo".into(), ..Place::default() };
    let odd = |place: Place| [false, true].map(|follows| place.odd_noon_hours(follows));
    assert_eq!(odd(tokyo.clone()), [Some(9.0), None]);
    assert_eq!(odd(place(30.0, 135.0, 0.0)), [Some(9.0), None]);
    assert_eq!(odd(Place { longitude: 15.0, ..tokyo.clone() }), [Some(8.0); 2]);
    assert_eq!(odd(Place { longitude: 139.7, ..tokyo }), [None; 2]);
}

#[test]
fn daylight_saving_neither_loses_nor_repeats_an_alarm() {
    for (night, shown) in [("2026-03-29", "05:00:00"), ("2026-10-25", "04:00:00")] {
        let at = |time: &str| machine(&format!("{night} {time}"), "Europe/Berlin");
        let mut cycle = on_earth(&at("00:00"));
        cycle.schedule("owl", When::Daily { hour: 2, minute: 30 }).unwrap();
        let times = ["00:45", "01:00", "01:45", "03:00"];
        let log = times.map(|time| tick_on(&mut cycle, &at(time))).concat();
        assert_eq!(instants_of(&log, &alarm("owl")).len(), 1, "{night}");
        assert_eq!(reading(&cycle), format!("{night} {shown}"));
    }
}

#[test]
fn it_follows_the_machine_to_another_zone_and_no_time_passes() {
    let mut cycle = on_earth(&machine("2026-07-01 10:00", "Asia/Tokyo"));
    let log = tick_on(&mut cycle, &machine("2026-07-01 10:00", "America/Lima"));
    assert_eq!((reading(&cycle).as_str(), passage(&log)), ("2026-07-01 05:00:00", vec![]));
    assert!(events(&log).contains(&Event::HourChanged(5)));
    assert_near(noon(&cycle), 12.0, 0.1);
}

#[test]
fn switching_it_on_tells_one_hour_and_switching_it_off_keeps_that() {
    let (mut cycle, tokyo) =
        (running("2025-04-08 08:00"), machine("2026-07-01 10:00", "Asia/Tokyo"));
    cycle.set_follows_system_clock(true, &tokyo).unwrap();
    let hours: Vec<_> = events(&drain(&mut cycle)).into_iter().filter(is_hour).collect();
    assert_eq!(hours, [Event::HourChanged(19)]);
    cycle.set_follows_system_clock(false, &tokyo).unwrap();
    assert_eq!(reading(&cycle), "2026-07-01 19:00:00");
    assert_eq!(*cycle.place(), Place::default());
}

#[test]
fn a_save_keeps_its_instant_when_the_game_starts_in_the_machines_zone() {
    let mut earlier = on_earth(&machine("2026-07-01 10:00", "Asia/Tokyo"));
    earlier.schedule("crop", When::In { game_seconds: HOUR_SECONDS }).unwrap();
    let (mut cycle, later) = (Cycle::default(), machine("2026-07-01 12:00", "Asia/Tokyo"));
    cycle.set_follows_system_clock(true, &later).unwrap();
    cycle.load_state(&earlier.save_state()).unwrap();
    cycle.start(Stage::Running, &later);
    assert_eq!(reading(&cycle), "2026-07-01 19:00:00");
    let log = tick_on(&mut cycle, &later);
    assert_eq!(instants_of(&log, &alarm("crop")), [utc("2026-07-01 11:00")]);
}

#[test]
fn an_invented_day_takes_one_local_day() {
    let at = |time: &str| machine(time, "Asia/Tokyo");
    let mut cycle = following(ten_hour_days(), Place::default(), &at("1971-01-01 03:00"));
    assert_eq!((reading(&cycle).as_str(), cycle.rate()), ("0002-01-06 05:00:00", 10.0 / 24.0));
    assert_near(noon(&cycle), 5.0, 0.01);
    let log = tick_on(&mut cycle, &at("1971-01-02 03:00"));
    assert_eq!((count(&log, is_hour), passage(&log).len()), (10, 3));
    assert!(!cycle.is_catching_up(&at("1971-01-02 03:00")));
}

#[test]
fn a_new_calendar_shows_the_same_moment_and_passes_no_time() {
    let tokyo = machine("2026-07-01 03:00", "Asia/Tokyo");
    let mut cycle = on_earth(&tokyo);
    for (calendar, hour) in
        [(ten_hour_days(), 5), (months_of(28, 4), 12), (Calendar::Gregorian, 12)]
    {
        cycle.set_calendar(calendar).unwrap();
        drain(&mut cycle);
        assert_eq!((cycle.now().time().hour, tick_on(&mut cycle, &tokyo)), (hour, vec![]));
    }
}
