//! The sun's place and timetable, and the signals that follow them.

use cycle::{Calendar, CalendarSpec, Cycle, Date, Event, FixedTime, Phase, Place, SunEvent, Time};

use crate::support::*;

fn hour_of(cycle: &Cycle, wanted: SunEvent) -> Option<f64> {
    cycle.now().sun_times().hours.iter().find(|(event, _)| *event == wanted).map(|(_, hour)| *hour)
}

#[track_caller]
fn assert_rises_and_sets(cycle: &Cycle, clock_times: [(f64, f64); 2]) {
    for (event, (hour, minute)) in
        [SunEvent::Sunrise, SunEvent::Sunset].into_iter().zip(clock_times)
    {
        assert_near(hour_of(cycle, event).unwrap() * 60.0, hour * 60.0 + minute, 0.5);
    }
}

#[track_caller]
fn assert_sun_at(cycle: &Cycle, altitude_degrees: f64, azimuth_degrees: f64) {
    assert_near(cycle.now().sun().altitude_degrees(), altitude_degrees, 0.01);
    assert_near(cycle.now().sun().azimuth_degrees(), azimuth_degrees, 0.01);
}

#[test]
fn sunrise_and_sunset_match_the_reference_table() {
    let table = include_str!("../../../../tests/reference/sunrise_sunset.csv");
    let (mut rows, mut worst_seconds) = (0, [0.0_f64; 2]);
    for row in table.lines().skip(1) {
        let cells: Vec<&str> = row.split(',').collect();
        let [latitude, longitude, offset] = [1, 2, 3].map(|index| cells[index].parse().unwrap());
        let cycle = running_in(place(latitude, longitude, offset), &format!("{} 12:00", cells[4]));
        let is_polar = f64::abs(latitude) > 65.0;
        for (event, cell) in [(SunEvent::Sunrise, cells[5]), (SunEvent::Sunset, cells[6])] {
            let (found, expected) = (hour_of(&cycle, event), cell.parse::<f64>().ok());
            assert_eq!(found.is_some(), expected.is_some(), "{event:?} in {row}");
            let error_seconds = found.zip(expected).map_or(0.0, |(a, b)| (a - b).abs() * 3600.0);
            assert!(error_seconds <= if is_polar { 120.0 } else { 10.0 }, "{event:?} in {row}");
            let worst = &mut worst_seconds[usize::from(is_polar)];
            *worst = worst.max(error_seconds);
        }
        let stays = cells[5].is_empty() && cells[6].is_empty();
        let is_summer = (4..=9).contains(&cycle.now().date().month) == (latitude > 0.0);
        let times = cycle.now().sun_times();
        let expected = (stays && is_summer, stays && !is_summer);
        assert_eq!((times.always_up, times.always_down), expected, "{row}");
        rows += 1;
    }
    assert_eq!(rows, 240);
    println!("worst errors in seconds, within and beyond 65 degrees: {worst_seconds:.2?}");
}

#[test]
fn the_morning_sun_lies_toward_positive_x() {
    let cycle = running_in(place(0.0, 0.0, 0.0), "2025-03-20 07:00");
    assert_sun_at(&cycle, 13.14, 90.03);
    assert_near(
        (cycle.place().to_scene() * cycle.now().sun().0).x,
        13.14_f64.to_radians().cos(),
        1e-4,
    );
}

#[test]
fn the_zone_decides_which_instant_a_reading_is() {
    let noon_in = |place| running_in(place, "2020-06-21 12:00");
    let named = Place { time_zone: "Europe/Oslo".into(), ..place(59.91, 10.75, -7.0) };
    assert_sun_at(&noon_in(named), 51.0, 150.53);
    assert_sun_at(&noon_in(place(59.91, 10.75, 2.0)), 51.0, 150.53);
    assert_sun_at(&noon_in(place(59.91, 10.75, 1.0)), 53.37, 172.72);
}

#[test]
fn turning_north_turns_only_the_scene() {
    let mut cycle = running_in(place(59.91, 10.75, 2.0), "2020-06-21 12:00");
    let times = cycle.now().sun_times();
    cycle.change_place(|place| place.north_degrees = 42.0).unwrap();
    let bearing_degrees = |direction: cycle::Direction| {
        let in_scene = cycle.place().to_scene() * direction.0;
        in_scene.x.atan2(-in_scene.z).to_degrees().rem_euclid(360.0)
    };
    assert_near(bearing_degrees(cycle.now().sun()), 192.53, 0.01);
    let moon = cycle.now().moon().direction;
    assert_near(bearing_degrees(moon), moon.azimuth_degrees() + 42.0, 1e-9);
    assert_sun_at(&cycle, 51.0, 150.53);
    assert_eq!(cycle.now().sun_times(), times);
    assert_eq!(drain(&mut cycle), []);
}

#[test]
fn the_timetable_is_that_of_the_local_date() {
    for time in ["00:10", "23:50"] {
        let utrecht = running_in(place(52.2, 5.1, 1.0), &format!("2013-11-20 {time}"));
        assert_rises_and_sets(&utrecht, [(8.0, 9.0), (16.0, 41.0)]);
        let chatham = running_in(place(-44.0, -176.5833, 12.75), &format!("2024-06-12 {time}"));
        assert_rises_and_sets(&chatham, [(8.0, 3.0), (16.0, 59.0)]);
    }
}

#[test]
fn polar_day_and_night_have_no_sunrise_or_sunset() {
    for (date, is_up) in [("2021-07-16", true), ("2021-12-21", false)] {
        let mut cycle = running_in(place(69.66, 18.82, 1.0), &format!("{date} 00:00"));
        let times = cycle.now().sun_times();
        assert_eq!((times.always_up, times.always_down), (is_up, !is_up));
        assert_eq!(hour_of(&cycle, SunEvent::Sunset), None);
        let log = advance(&mut cycle, DAY_SECONDS);
        assert_eq!(passage(&log), [Event::DayStarted(cycle.now().day_number())]);
    }
}

#[test]
fn signals_come_at_the_timetables_hours_with_the_state_flipped() {
    let mut cycle = running("2025-04-08 00:00");
    let [dawn, sunrise, sunset, dusk] =
        [SunEvent::CivilDawn, SunEvent::Sunrise, SunEvent::Sunset, SunEvent::CivilDusk]
            .map(|event| hour_of(&cycle, event).unwrap());
    let mut seen = Vec::new();
    cycle.tick(48.0 * 60.0, &FixedTime::EPOCH);
    deliver(&mut cycle, |cycle, event| {
        if matches!(event, Event::SunRose | Event::SunSet | Event::DayPhaseChanged(_)) {
            seen.push((event.clone(), cycle.now().time_of_day(), cycle.now().phase()));
            let is_twilights_edge = [dawn, dusk].contains(&cycle.now().time_of_day());
            let degrees = if is_twilights_edge { -6.0 } else { -0.833 };
            assert_near(cycle.now().sun().altitude_degrees(), degrees, 0.001);
        }
    });
    let phase = |phase, hour| (Event::DayPhaseChanged(phase), hour, phase);
    let expected = [
        phase(Phase::Dawn, dawn),
        phase(Phase::Day, sunrise),
        (Event::SunRose, sunrise, Phase::Day),
        phase(Phase::Dusk, sunset),
        (Event::SunSet, sunset, Phase::Dusk),
        phase(Phase::Night, dusk),
    ];
    assert_eq!(seen, expected);
}

#[test]
fn fixed_daylight_keeps_its_hours_anywhere_all_year() {
    for (latitude, longitude) in [(30.0, 0.0), (-45.0, 170.0), (78.0, -120.0), (-90.0, 60.0)] {
        for date in ["2025-03-30", "2025-06-21", "2025-10-26", "2025-12-21"] {
            let time_zone = berlin().time_zone;
            let place = Place { latitude, longitude, time_zone, ..fixed_daylight(6.0, 20.0) };
            let mut cycle = running_in(place, &format!("{date} 00:00"));
            let hours = [SunEvent::Sunrise, SunEvent::Noon, SunEvent::Sunset];
            assert_eq!(hours.map(|event| hour_of(&cycle, event)), [6.0, 13.0, 20.0].map(Some));
            let [rise, before, noon, after, set] = [6.0, 12.9, 13.0, 13.1, 20.0].map(|hours| {
                cycle.set_time_of_day(hours).unwrap();
                cycle.now().sun().altitude_degrees()
            });
            assert_near(rise, -0.833, 0.001);
            assert_near(set, -0.833, 0.001);
            assert!(noon > before && noon > after, "{latitude} on {date}");
        }
    }
}

#[test]
fn fixed_daylight_may_span_midnight() {
    let mut cycle = running_in(fixed_daylight(22.0, 4.0), "2025-04-08 12:00");
    let log = advance_days(&mut cycle, 1.0);
    assert_eq!(instants_of(&log, &Event::SunRose), [utc("2025-04-08 22:00")]);
    assert_eq!(instants_of(&log, &Event::SunSet), [utc("2025-04-09 04:00")]);
}

#[test]
fn the_noon_sun_of_twelve_by_thirty_follows_a_sine() {
    let spec = CalendarSpec { spring_equinox_day: 46, ..CalendarSpec::default() };
    let mut cycle = built(Calendar::invent(spec).unwrap(), Place::default(), "12:00");
    let mut noon_degrees = |month, day| {
        let noon = Time { hour: 12, minute: 0, second: 0 };
        cycle.set_datetime(Date::new(1, month, day), noon).unwrap();
        cycle.now().sun().altitude_degrees()
    };
    for (month, degrees) in [(2, 60.0), (5, 83.5), (8, 60.0), (11, 36.5)] {
        assert_near(noon_degrees(month, 16), degrees, 1e-6);
    }
    for day in 0..360 {
        let expected = 60.0 + 23.5 * ((day - 45) as f64).to_radians().sin();
        assert_near(noon_degrees(day / 30 + 1, day % 30 + 1), expected, 0.5);
    }
}

#[test]
fn far_years_have_one_sunrise_and_one_sunset_a_day() {
    for year in [-9998, -4000, 0, 1582, 5000, 9998] {
        for (month, day) in [(1, 1), (6, 15), (12, 21)] {
            let mut cycle = built(Calendar::Gregorian, berlin(), "00:00");
            let midnight = Time { hour: 0, minute: 0, second: 0 };
            cycle.set_datetime(Date::new(year, month, day), midnight).unwrap();
            assert_near(hour_of(&cycle, SunEvent::Noon).unwrap(), 12.5, 1.0);
            let log = advance_days(&mut cycle, 10.0);
            for event in [Event::SunRose, Event::SunSet] {
                assert_eq!(instants_of(&log, &event).len(), 10, "{year}-{month}");
            }
        }
    }
}

#[test]
fn a_pole_has_one_sunrise_a_year_before_its_spring_equinox() {
    for (latitude, date) in [(90.0, "2025-03-18 12:00"), (-90.0, "2025-09-20 12:00")] {
        let mut cycle = running_in(place(latitude, 0.0, 0.0), "2025-01-01 00:00");
        let log = advance_days(&mut cycle, 365.0);
        let sunrises = instants_of(&log, &Event::SunRose);
        assert_eq!((sunrises.len(), instants_of(&log, &Event::SunSet).len()), (1, 1));
        assert_near(sunrises[0].seconds(), utc(date).seconds(), DAY_SECONDS / 2.0);
    }
}

#[test]
fn the_phase_agrees_with_the_suns_altitude_at_every_latitude() {
    for latitude in [0.0, 61.0, 66.0, 72.5, -84.0, 89.0, 89.9, -89.95, 90.0] {
        for calendar in [Calendar::Gregorian, months_of(28, 4)] {
            let mut cycle = started(built(calendar, place(latitude, 33.0, 0.0), "00:00"));
            cycle.advance(365.0 * DAY_SECONDS).unwrap();
            deliver_guarded(&mut cycle, false, |cycle, _| {
                let allowed = match cycle.now().phase() {
                    Phase::Day => -0.834..=90.0,
                    Phase::Dawn | Phase::Dusk => -6.001..=-0.832,
                    Phase::Night => -90.0..=-5.999,
                };
                let altitude = cycle.now().sun().altitude_degrees();
                assert!(allowed.contains(&altitude), "{latitude} at {}", reading(cycle));
            });
        }
    }
}
