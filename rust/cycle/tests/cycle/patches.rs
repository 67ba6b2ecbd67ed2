//! A saved state outlives a patch of the game's scene or of its calendar.

use cycle::weather::{Kind, Setting, Settings};
use cycle::{
    Calendar, CalendarSpec, Cycle, Date, Event, FixedTime, LeapRule, MoonSpec, Place, Stage, When,
};
use glam::DVec2;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::*;
use crate::weather_support::{force, now, with_weather};

fn under(calendar: Calendar, datetime: &str) -> Cycle {
    started(built(calendar, Place::default(), datetime))
}

fn invented(change: impl FnOnce(&mut CalendarSpec)) -> Calendar {
    let mut spec = CalendarSpec { month_lengths: vec![28; 4], ..CalendarSpec::default() };
    change(&mut spec);
    Calendar::invent(spec).unwrap()
}

fn opened_under(calendar: Calendar, state: &Value) -> Cycle {
    let mut cycle = under(calendar, "00:00");
    cycle.load_state(state).unwrap();
    drain(&mut cycle);
    cycle
}

/// When an alarm next fires, as the clock then reads.
fn next_firing(cycle: &mut Cycle, id: &str) -> String {
    let (now, due) = (cycle.instant(), cycle.alarm(id).unwrap().due.unwrap());
    cycle.set_total_seconds(due.seconds()).unwrap();
    let text = reading(cycle);
    cycle.set_total_seconds(now.seconds()).unwrap();
    text
}

fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(|name| name.to_string()).collect()
}

/// As that release wrote it, with only a checksum of the calendar.
fn as_version_1(mut state: Value) -> Value {
    let fields = state.as_object_mut().unwrap();
    fields.retain(|key, _| !["calendar_rules", "new_game"].contains(&key.as_str()));
    let wind = json!({ "x": "2", "z": "0.5", "lead_x": "0", "lead_z": "0" });
    for (key, value) in
        [("version", json!(1)), ("speed", json!("1")), ("paused", json!(false)), ("wind", wind)]
    {
        fields.insert(key.into(), value);
    }
    state
}

#[test]
fn a_state_opens_on_the_same_date_with_its_alarms_after_any_change_of_the_calendar() {
    let mut old = under(months_of(28, 4), "0009-03-15 14:30");
    old.schedule("wedding", When::At { date: Date::new(9, 4, 2), hour: 11, minute: 0 }).unwrap();
    old.schedule("bread", When::In { game_seconds: 1800.0 }).unwrap();
    old.schedule("birthday", When::Yearly { month: 1, day: 28, hour: 9, minute: 5 }).unwrap();
    let leap = LeapRule { every_years: 2, ..CalendarSpec::default().leap };
    for calendar in [
        months_of(30, 4),
        months_of(28, 5),
        invented(|it| it.weekday_names.truncate(5)),
        invented(|it| it.leap = leap),
        invented(|it| it.leap = LeapRule { year_offset: 1, ..leap }),
        invented(|it| it.hours_per_day = 30),
    ] {
        let mut by_name = under(calendar.clone(), "00:00");
        by_name.load_state_saved_under(&as_version_1(old.save_state()), old.calendar()).unwrap();
        for mut cycle in [opened_under(calendar, &old.save_state()), by_name] {
            assert_eq!(reading(&cycle), "0009-03-15 14:30:00");
            let firings = ["bread", "wedding", "birthday"].map(|id| next_firing(&mut cycle, id));
            assert_eq!(
                firings,
                ["0009-03-15 15:00:00", "0009-04-02 11:00:00", "0010-01-28 09:05:00"]
            );
        }
    }
}

#[test]
fn a_date_that_is_gone_becomes_the_closest_and_no_alarm_is_lost_or_repeated() {
    let mut old = under(months_of(30, 4), "0002-04-29 10:00");
    for (id, day, hour) in [("to come", 30, 8), ("past", 28, 15)] {
        old.schedule(id, When::At { date: Date::new(2, 4, day), hour, minute: 0 }).unwrap();
    }
    old.schedule("curfew", When::Daily { hour: 22, minute: 30 }).unwrap();
    old.schedule("market", When::Weekly { weekday: 6, hour: 9, minute: 0 }).unwrap();
    let smaller = invented(|it| {
        (it.month_lengths, it.hours_per_day) = (vec![28; 3], 20);
        it.weekday_names.truncate(5);
    });
    let mut cycle = opened_under(smaller, &old.save_state());
    assert_eq!(reading(&cycle), "0002-03-28 10:00:00");
    assert_eq!(next_firing(&mut cycle, "curfew"), "0002-03-28 19:59:59");
    let log = advance_days(&mut cycle, 5.0);
    let counts =
        ["to come", "past", "curfew", "market"].map(|id| instants_of(&log, &alarm(id)).len());
    assert_eq!(counts, [1, 0, 5, 1]);
}

#[test]
fn a_new_month_and_a_week_that_starts_elsewhere_keep_dates_and_alarms_by_name() {
    let old = invented(|it| it.month_names = names(&["Thaw", "Sun", "Fall", "Frost"]));
    let mut old = under(old, "0003-02-15 08:00");
    old.schedule("market", When::Weekly { weekday: 6, hour: 9, minute: 0 }).unwrap();
    old.schedule("harvest", When::Yearly { month: 3, day: 1, hour: 9, minute: 0 }).unwrap();
    let patched = invented(|it| {
        (it.month_lengths, it.month_names) =
            (vec![28; 5], names(&["Thaw", "Rain", "Sun", "Fall", "Frost"]));
        it.weekday_names.rotate_left(1);
    });
    let mut cycle = opened_under(patched, &old.save_state());
    assert_eq!(reading(&cycle), "0003-03-15 08:00:00");
    assert_eq!(next_firing(&mut cycle, "harvest"), "0003-04-01 09:00:00");
    cycle.set_total_seconds(cycle.alarm("market").unwrap().due.unwrap().seconds()).unwrap();
    assert_eq!(cycle.calendar().weekday_name(cycle.now().weekday()), "Saturday");
}

#[test]
fn a_version_1_state_of_another_calendar_says_how_to_open_it() {
    let state = as_version_1(under(months_of(28, 4), "12:00").save_state());
    let mut cycle = under(months_of(30, 4), "12:00");
    assert_refused(&mut cycle, "load_state_saved_under", |it| it.load_state(&state));
    assert_refused(&mut cycle, "former calendar", |it| {
        it.load_state_saved_under(&state, &months_of(29, 4))
    });
}

#[test]
fn a_state_is_not_cut_to_fit_a_node_whose_calendar_is_not_set_yet() {
    let old = under(months_of(30, 12), "0003-02-30 20:00");
    let mut cycle = running("12:00");
    assert_refused(&mut cycle, "Set that first", |it| it.load_state(&old.save_state()));
    cycle.load_state_saved_under(&old.save_state(), old.calendar()).unwrap();
    assert_eq!(reading(&cycle), "0003-02-28 20:00:00");
}

#[test]
fn a_repeating_alarm_whose_day_is_gone_doesnt_miss_its_turn() {
    let mut old = under(months_of(30, 4), "0002-02-28 20:00");
    old.schedule("rent", When::Monthly { day: 30, hour: 9, minute: 0 }).unwrap();
    old.schedule("fair", When::Yearly { month: 2, day: 30, hour: 9, minute: 0 }).unwrap();
    let mut cycle = opened_under(months_of(28, 4), &old.save_state());
    let log = advance_days(&mut cycle, 29.0);
    assert_eq!(["rent", "fair"].map(|id| instants_of(&log, &alarm(id)).len()), [2, 1]);
}

#[test]
fn an_alarm_keeps_its_moon() {
    let with_moons = |moons: &[(&str, f64)]| {
        let moon = |&(name, period_days): &(&str, f64)| MoonSpec {
            name: name.into(),
            period_days,
            ..MoonSpec::default()
        };
        invented(|it| it.moons = moons.iter().map(moon).collect())
    };
    let with_alarm = |moons: &[(&str, f64)], moon| {
        let mut cycle = under(with_moons(moons), "0001-01-02 00:00");
        cycle.schedule("wolves", When::MoonPhase { phase: 0.5, moon }).unwrap();
        cycle
    };
    let due = |cycle: &Cycle| cycle.alarm("wolves").unwrap().due;
    let (pale, ember) = (("Pale", 28.0), ("Ember", 9.0));
    for (before, index, patched, new_index) in [
        (&[pale, ember][..], 1, &[pale, ("Shard", 5.0), ember][..], 2),
        (&[pale, ember], 1, &[("Ember", 11.0), pale], 0),
        (&[pale, ember], 1, &[pale, ("Glut", 11.0)], 1),
        (&[("Moon", 9.0)], 0, &[("Moon", 5.0), ("Moon", 9.0)], 1),
    ] {
        let (mut old, expected) = (with_alarm(before, index), due(&with_alarm(patched, new_index)));
        assert_eq!(due(&opened_under(with_moons(patched), &old.save_state())), expected);
        let mut by_name = under(with_moons(patched), "00:00");
        by_name.load_state_saved_under(&as_version_1(old.save_state()), old.calendar()).unwrap();
        old.set_calendar(with_moons(patched)).unwrap();
        assert_eq!([due(&by_name), due(&old)], [expected; 2]);
    }
    let without = opened_under(with_moons(&[ember]), &with_alarm(&[pale, ember], 0).save_state());
    assert_eq!(due(&opened_under(with_moons(&[ember]), &without.save_state())), None);
}

#[test]
fn a_running_game_keeps_the_dates_of_its_alarms_and_spells_as_a_load_does() {
    let mut old = with_weather(under(months_of(28, 4), "0002-02-01 06:00"), 1);
    old.schedule("wedding", When::At { date: Date::new(2, 3, 2), hour: 11, minute: 0 }).unwrap();
    force(&mut old, Kind::Snow, -DAY_SECONDS, 1.5 * DAY_SECONDS);
    force(&mut old, Kind::Storm, 29.0 * DAY_SECONDS, 12.0 * HOUR_SECONDS);
    let depth = now(&old).snow_depth_metres;
    let loaded = with_weather(opened_under(months_of(30, 4), &old.save_state()), 0);
    old.set_calendar(months_of(30, 4)).unwrap();
    for mut cycle in [old, loaded] {
        assert_eq!(now(&cycle).kind, Kind::Snow);
        assert_near(now(&cycle).snow_depth_metres.into(), depth.into(), 0.005);
        assert_eq!(next_firing(&mut cycle, "wedding"), "0002-03-02 11:00:00");
        set(&mut cycle, "0002-03-02 11:00");
        assert_eq!(now(&cycle).kind, Kind::Storm);
    }
}

/// A running game whose scene's file has these values.
fn scene(cloud_cover: f32, speed: f64, latitude: f64, seed: i64) -> Cycle {
    let mut cycle = Cycle::default();
    cycle.change_clouds(|it| it.cloud_cover = cloud_cover).unwrap();
    cycle.change_flow(|it| it.speed = speed).unwrap();
    cycle.change_place(|it| it.latitude = latitude).unwrap();
    cycle.start_weather(Settings::example(), vec![Setting::Seed(seed)]);
    cycle.attribute_settings_to_scene();
    started(cycle)
}

fn values(cycle: &Cycle) -> (f32, f64, f64, i64) {
    let seed = cycle.forecaster().unwrap().plan().latest_settings().seed;
    (cycle.cloud_settings().cloud_cover, cycle.flow().speed, cycle.place().latitude, seed)
}

#[test]
fn a_state_holds_what_the_game_changed_and_the_scene_holds_the_rest() {
    let mut cycle = scene(0.1, 2.0, 10.0, 5);
    let untouched = cycle.save_state();
    cycle.change_clouds(|it| it.cloud_cover = 0.7).unwrap();
    cycle.change_flow(|it| it.speed = 3.0).unwrap();
    cycle.change_place(|it| it.latitude = -40.0).unwrap();
    cycle.set_weather(Setting::Seed(6)).unwrap();
    let (changed, mut patched) = (cycle.save_state(), scene(0.2, 4.0, 20.0, 7));
    for _ in 0..2 {
        patched.load_state(&changed).unwrap();
        assert_eq!(
            (values(&patched), patched.save_state()),
            ((0.7, 3.0, -40.0, 6), changed.clone())
        );
        patched.load_state(&untouched).unwrap();
        assert_eq!(
            (values(&patched), patched.save_state()),
            ((0.2, 4.0, 20.0, 7), untouched.clone())
        );
    }
}

#[test]
fn a_script_that_sets_a_level_up_is_like_its_scene_except_for_the_games_own_state() {
    let set_up = |day_length_minutes, latitude| {
        let mut cycle = Cycle::default();
        cycle.start(Stage::Running, &FixedTime::EPOCH);
        cycle.change_flow(|it| it.day_length_minutes = day_length_minutes).unwrap();
        cycle.change_place(|it| it.latitude = latitude).unwrap();
        cycle
    };
    let (mut old, mut patched) = (set_up(20.0, 50.0), set_up(30.0, 60.0));
    old.set_wind(DVec2::X).unwrap();
    tick(&mut old, 1.0);
    old.change_flow(|it| it.night_speed = 3.0).unwrap();
    patched.load_state(&old.save_state()).unwrap();
    assert_eq!((patched.flow().day_length_minutes, patched.place().latitude), (30.0, 60.0));
    assert_eq!(
        (patched.flow().night_speed, patched.cloud_settings().wind),
        (3.0, old.cloud_settings().wind)
    );
}

#[test]
fn what_the_game_changed_survives_a_scene_that_has_the_same_values() {
    let mut town = scene(0.1, 1.0, 10.0, 5);
    town.change_flow(|it| it.speed = 2.0).unwrap();
    town.change_place(|it| it.latitude = 20.0).unwrap();
    town.set_weather(Setting::Seed(6)).unwrap();
    let mut mountain = scene(0.9, 2.0, 20.0, 6);
    mountain.load_state(&town.save_state()).unwrap();
    let mut town = scene(0.1, 1.0, 10.0, 5);
    town.load_state(&mountain.save_state()).unwrap();
    assert_eq!(values(&town), (0.1, 2.0, 20.0, 6));
}

#[test]
fn what_a_level_sets_up_after_a_load_stays_in_that_level() {
    let mut travelled = running("12:00");
    travelled.change_place(|it| it.longitude = 9.0).unwrap();
    let mut arctic = Cycle::default();
    arctic.load_state(&travelled.save_state()).unwrap();
    arctic.change_place(|it| it.latitude = 78.0).unwrap();
    let mut next = scene(0.1, 1.0, 60.0, 5);
    let mut arctic = started(arctic);
    next.load_state(&arctic.save_state()).unwrap();
    assert_eq!((next.place().latitude, next.place().longitude), (60.0, 9.0));
    arctic.load_state(&running("12:00").save_state()).unwrap();
    assert_eq!((arctic.place().latitude, arctic.place().longitude), (78.0, 0.0));
}

#[test]
fn a_level_may_set_its_zone_before_or_after_it_loads_a_state() {
    let mut cycle = Cycle::default();
    cycle.load_state(&running_in(berlin(), "2025-06-01 20:00").save_state()).unwrap();
    cycle.change_place(|it| *it = berlin()).unwrap();
    assert_eq!(reading(&started(cycle)), "2025-06-01 20:00:00");
}

fn calendars() -> impl Strategy<Value = Calendar> {
    let shape = (1..40_i64, 1..90_i64, 1..90_i64);
    (prop::collection::vec(1..40_i64, 1..6), 0..5_i64, shape).prop_map(
        |(months, leap_years, shape)| {
            invented(|it| {
                (it.month_lengths, it.leap.every_years) = (months, leap_years);
                (it.hours_per_day, it.minutes_per_hour, it.seconds_per_minute) = shape;
            })
        },
    )
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn between_any_two_calendars_each_alarm_that_was_to_come_fires_once(
        [former, patched] in [calendars(), calendars()],
        start_days in 0.0..900.0,
        dates in prop::collection::vec(-20..20_i64, 8),
    ) {
        let mut old = under(former, "0001-01-01");
        old.set_total_seconds(old.calendar().day_shape().day().seconds() * start_days).unwrap();
        for (index, days) in dates.iter().enumerate() {
            let date = old.almanac().add_days(old.now().date(), *days).unwrap();
            old.schedule(&index.to_string(), When::At { date, hour: 0, minute: 0 }).unwrap();
        }
        let mut cycle = opened_under(patched.clone(), &old.save_state());
        prop_assert_eq!(cycle.now().date(), patched.fit(old.now().date()));
        let log = advance_days(&mut cycle, 4500.0);
        prop_assert_eq!(count(&log, |it| matches!(it, Event::AlarmFired(_))), old.alarms().len());
    }
}
