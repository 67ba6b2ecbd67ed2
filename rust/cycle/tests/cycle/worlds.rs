//! Festivals, several moons, the alarms that wait for them, and the pace of twilight.

use cycle::{Calendar, CalendarSpec, Cycle, Event, Instant, MoonSpec, Place, When};

use crate::support::*;

fn under_moons(moons: &[(f64, f64)]) -> Cycle {
    let moon = |&(period_days, new_moon_day)| MoonSpec {
        period_days,
        new_moon_day,
        ..MoonSpec::default()
    };
    let spec = CalendarSpec { moons: moons.iter().map(moon).collect(), ..CalendarSpec::default() };
    started(built(Calendar::invent(spec).unwrap(), Place::default(), "1489-01-15 00:00"))
}

fn readings(cycle: &mut Cycle, log: &Log, id: &str) -> Vec<String> {
    let read = |instant: Instant| {
        cycle.set_total_seconds(instant.seconds()).unwrap();
        reading(cycle)[..16].to_owned()
    };
    instants_of(log, &alarm(id)).into_iter().map(read).collect()
}

#[test]
fn two_moons_are_new_together_and_again_364_days_later() {
    let day = 1488.0 * 360.0 + 14.0;
    let mut cycle = under_moons(&[(28.0, day), (91.0, day)]);
    let mut together = Vec::new();
    for days in 0..730 {
        let (almanac, now) = (cycle.almanac(), cycle.instant());
        let is_new = |index| {
            almanac.moon_phase(index, now) < 1e-9
                && almanac.moon_in(&almanac.view(now), index).illumination < 0.01
        };
        together.extend((is_new(0) && is_new(1)).then_some(days));
        advance_days(&mut cycle, 1.0);
    }
    assert_eq!(together, [0, 364, 728]);
}

#[test]
fn the_first_moon_answers_for_the_moon_and_passes_the_sun_on_its_day() {
    let mut cycle = under_moons(&[(30.4375, 1488.0 * 360.0 + 14.5), (5.0, 0.0)]);
    set(&mut cycle, "12:00");
    assert_near(cycle.now().moon_phase(), 0.0, 1e-9);
    assert_near(cycle.now().moon().direction.0.distance(cycle.now().sun().0), 0.0, 1e-6);
    advance_days(&mut cycle, 30.4375 / 4.0);
    assert_near(cycle.now().moon().illumination, 0.5, 1e-6);
    advance_days(&mut cycle, 30.4375 * 2.75);
    assert_near(
        cycle.now().moon().direction.0.angle_between(cycle.now().sun().0).to_degrees(),
        8.0,
        0.01,
    );
}

#[test]
fn full_moons_of_2025_fire_within_minutes_of_the_almanac() {
    let mut cycle = running("2025-01-01 00:00");
    cycle.schedule("full", When::MoonPhase { phase: 0.5, moon: 0 }).unwrap();
    let fired = instants_of(&advance_days(&mut cycle, 365.0), &alarm("full"));
    assert_eq!(fired.len(), 12);
    for (index, published) in
        [(0, "2025-01-13 22:27"), (2, "2025-03-14 06:55"), (8, "2025-09-07 18:09")]
    {
        assert_near((fired[index] - utc(published)).seconds(), 0.0, 300.0);
    }
}

#[test]
fn the_new_alarms_fire_at_their_moments_and_survive_a_save() {
    let mut first = started(built(fair_world(), Place::default(), "0003-01-01 12:00"));
    for (id, when) in world_alarms() {
        first.schedule(id, when).unwrap();
    }
    let mut cycle = started(built(fair_world(), Place::default(), "12:00"));
    cycle.load_state(&serde_json::from_str(&first.save_state().to_string()).unwrap()).unwrap();
    drain(&mut cycle);
    assert_eq!(cycle.alarms(), first.alarms());
    cycle.advance(25.0 * DAY_SECONDS).unwrap();
    let log = deliver(&mut cycle, |cycle, event| match event {
        Event::AlarmFired(id) if &**id == "gold" => {
            assert_near(cycle.now().sun().altitude_degrees(), 6.5, 1e-3)
        }
        Event::AlarmFired(id) if &**id == "wolves" => {
            assert_near(cycle.almanac().moon_phase(1, cycle.instant()), 0.5, 1e-9)
        }
        Event::FestivalStarted(_) => assert_eq!(cycle.now().time_of_day(), 0.0),
        _ => {}
    });
    let counts = ["gold", "wolves"].map(|id| instants_of(&log, &alarm(id)).len());
    assert_eq!(counts, [25, 10]);
    let started: Vec<_> = passage(&log)
        .into_iter()
        .filter_map(|it| {
            if let Event::FestivalStarted(name) = it { Some(name.to_string()) } else { None }
        })
        .collect();
    assert_eq!(started, ["Fair", "Fair", "Leap", "Fair"]);
    assert_eq!(readings(&mut cycle, &log, "leap"), ["0004-02-06 09:00"]);
    assert_eq!(
        readings(&mut cycle, &log, "rent")[..4],
        ["0003-01-05 08:30", "0003-02-05 08:30", "0004-01-05 08:30", "0004-02-06 08:30"]
    );
    assert!(passage(&set(&mut cycle, "0009-01-02 00:00")).is_empty(), "a jump starts no festival");
}

#[test]
fn an_alarm_for_what_the_calendar_lacks_is_refused() {
    let cycle = &mut running("12:00");
    for (word, when) in [
        ("one of the calendar's festivals", When::Festival { name: "Fair", hour: 0, minute: 0 }),
        ("moon must be from 0 to 0", When::MoonPhase { phase: 0.0, moon: 1 }),
        ("phase", When::MoonPhase { phase: f64::NAN, moon: 0 }),
        ("degrees", When::SunAltitude { degrees: 91.0, rising: true }),
        ("day must be from 1 to 31", When::Monthly { day: 32, hour: 0, minute: 0 }),
    ] {
        assert_refused(cycle, word, |it| it.schedule("id", when));
    }
    cycle.schedule("zenith", When::SunAltitude { degrees: 89.0, rising: true }).unwrap();
    assert_eq!(cycle.alarms()[0].due, None);
}

#[test]
fn the_moon_can_stay_down_or_up_all_day() {
    let on = |date| running_in(place(70.0, 0.0, 0.0), date).now().moon_times();
    let [down, up, plain] = ["2020-05-10", "2020-05-25", "2020-05-17"].map(on);
    assert_eq!(
        [down, up, plain].map(|it| (it.always_up, it.always_down)),
        [(false, true), (true, false), (false, false)]
    );
}

#[test]
fn the_days_length_is_right_where_the_sun_sets_after_midnight_or_never() {
    let hours = |place, date| running_in(place, date).now().daylight_hours();
    assert_near(hours(place(64.1466, -21.9426, 0.0), "2019-06-21"), 21.14, 0.02);
    assert_eq!(
        ["2019-06-21", "2019-12-21"].map(|date| hours(place(80.0, 0.0, 0.0), date)),
        [24.0, 0.0]
    );
    assert_eq!(hours(fixed_daylight(7.0, 19.5), "2019-06-21"), 12.5);
}

#[test]
fn twilight_speed_applies_within_six_degrees_of_the_horizon() {
    for speed in [1.0, -1.0] {
        let mut cycle = running("12:00");
        cycle
            .change_flow(|it| (it.speed, it.night_speed, it.twilight_speed) = (speed, 3.0, 0.25))
            .unwrap();
        let mut rates = vec![cycle.rate() / speed];
        while rates.len() < 7 {
            tick(&mut cycle, 0.05);
            if rates.last() != Some(&(cycle.rate() / speed)) {
                rates.push(cycle.rate() / speed);
                let degrees = [6.0, -0.833, -6.0, -6.0, -0.833, 6.0][rates.len() - 2];
                assert_near(cycle.now().sun().altitude_degrees(), degrees, 0.02);
            }
        }
        assert_eq!(rates, [30.0, 7.5, 22.5, 90.0, 22.5, 7.5, 30.0]);
    }
}

#[test]
fn three_real_days_away_pass_what_ticks_would_have() {
    let passed = ["12:00", "23:00"].map(|saved_at| {
        let [mut away, mut present] = [(); 2].map(|()| running(saved_at));
        for cycle in [&mut away, &mut present] {
            cycle.change_flow(|it| (it.night_speed, it.twilight_speed) = (3.0, 0.5)).unwrap();
        }
        away.hold("menu");
        let game_seconds = away.game_seconds_in(3.0 * DAY_SECONDS).unwrap();
        away.advance_real_seconds(3.0 * DAY_SECONDS).unwrap();
        let expected: Log = (0..72).flat_map(|_| tick(&mut present, HOUR_SECONDS)).collect();
        assert_eq!(drain(&mut away), expected);
        assert_near((away.instant() - present.instant()).seconds(), 0.0, 0.01);
        game_seconds
    });
    assert_near(passed[0], passed[1], DAY_SECONDS);
    assert!(passed[0] > 100.0 * DAY_SECONDS, "{passed:?}");
}

#[test]
fn time_away_stops_where_the_flow_does_and_refuses_too_much() {
    let cycle = &mut running("12:00");
    assert_refused(cycle, "real_seconds", |it| it.advance_real_seconds(-1.0));
    assert_refused(cycle, "at most 36525 days", |it| it.advance_real_seconds(1e9));
    cycle.change_flow(|it| it.night_speed = 0.0).unwrap();
    cycle.advance_real_seconds(1e9).unwrap();
    assert_eq!(passage(&drain(cycle)), [Event::SunSet]);
}
