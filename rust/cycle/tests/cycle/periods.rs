//! Which period applies, and the events at its changes.

use cycle::weather::{Kind, Settings};
use cycle::{Calendar, Cycle, Event, Period, Phase, Place};
use proptest::prelude::*;

use crate::support::*;

const KEY: i64 = 1;

fn hours(from_hour: f64, to_hour: f64) -> Period {
    Period { from_hour, to_hour, ..Period::default() }
}

/// The clock's reading at each change over some days, and the index of the new period.
fn changes(cycle: &mut Cycle, periods: Vec<Period>, days: f64) -> Vec<String> {
    periods.iter().for_each(|period| period.check(cycle.calendar()).unwrap());
    cycle.watch_periods(KEY, periods).unwrap();
    cycle.advance(days * DAY_SECONDS).unwrap();
    let mut changes = Vec::new();
    deliver_guarded(cycle, false, |cycle, event| {
        if let Event::PeriodChanged { index, .. } = event {
            assert_eq!(*index, cycle.period_at(KEY, cycle.instant()));
            changes.push(format!(
                "{} {}",
                &reading(cycle)[5..16],
                index.map_or("-".into(), |it| it.to_string())
            ));
        }
    });
    changes
}

#[test]
fn a_shop_is_closed_on_sundays() {
    let sundays = Period { weekdays: 1, priority: 1, ..Period::default() };
    let found = changes(&mut running("2025-04-12 08:00"), vec![hours(9.1, 17.5), sundays], 2.2);
    assert_eq!(
        found,
        ["04-12 09:06 0", "04-12 17:30 -", "04-13 00:00 1", "04-14 00:00 -", "04-14 09:06 0"]
    );
}

#[test]
fn friday_night_runs_into_saturday() {
    let found = changes(
        &mut running("2025-04-10 08:00"),
        vec![Period { weekdays: 1 << 5, ..hours(22.0, 2.0) }],
        4.0,
    );
    assert_eq!(found, ["04-11 22:00 0", "04-12 02:00 -"]);
}

#[test]
fn hours_keep_to_the_wall_clock_when_it_changes() {
    let found = changes(&mut running_in(berlin(), "2025-03-29 12:00"), vec![hours(2.5, 4.0)], 1.0);
    assert_eq!(found, ["03-30 03:00 0", "03-30 04:00 -"]);
}

#[test]
fn dates_wrap_round_the_year_or_count_in_every_month() {
    let dates = |from_date, to_date, days| {
        changes(
            &mut running("2025-11-15 12:00"),
            vec![Period { from_date, to_date, ..Period::default() }],
            days,
        )
    };
    assert_eq!(dates([12, 24], [1, 2], 300.0), ["12-24 00:00 0", "01-03 00:00 -"]);
    assert_eq!(dates([2, 0], [0, 0], 300.0), ["02-01 00:00 0", "03-01 00:00 -"]);
    assert_eq!(
        dates([0, 30], [0, 1], 50.0),
        ["11-30 00:00 0", "12-02 00:00 -", "12-30 00:00 0", "01-02 00:00 -"]
    );
    let winter = Period { seasons: 1 << 3, ..Period::default() };
    assert_eq!(
        changes(&mut running("2025-11-15"), vec![winter], 300.0),
        ["12-01 00:00 0", "03-01 00:00 -"]
    );
}

#[test]
fn festivals_moons_and_weather_count() {
    let world = || started(built(fair_world(), Place::default(), "0004-01-01 00:00"));
    let leap = Period { festivals: vec!["Leap".into()], ..Period::default() };
    let any = Period { any_festival: true, ..Period::default() };
    assert_eq!(
        changes(&mut world(), vec![leap, any], 11.5),
        ["01-02 00:00 1", "01-04 00:00 -", "02-06 00:00 0", "01-01 00:00 -"]
    );
    let both = Period { festivals: vec!["Leap".into()], any_festival: true, ..Period::default() };
    assert_eq!(changes(&mut world(), vec![both], 11.5), ["02-06 00:00 0", "01-01 00:00 -"]);
    let full = Period { moon: 1, moon_phases: 1 << 4, ..Period::default() };
    assert_eq!(changes(&mut world(), vec![full], 2.5), ["01-02 02:15 0", "01-02 09:45 -"]);

    let mut cycle = running("2025-04-08 08:00");
    cycle.start_weather(
        Settings { fixed_kind: Some(Kind::Clear), ..Settings::example() },
        Vec::new(),
    );
    assert!(
        changes(
            &mut cycle,
            vec![Period { weather_kinds: 1 << Kind::Snow as i64, ..Period::default() }],
            1.0
        )
        .is_empty()
    );
    cycle.set_weather(cycle::weather::Setting::FixedKind(Some(Kind::Snow))).unwrap();
    assert!(
        events(&drain(&mut cycle)).contains(&Event::PeriodChanged { key: KEY, index: Some(0) })
    );
}

#[test]
fn a_jump_a_load_or_a_new_place_gives_one_event_if_the_period_differs() {
    let mut cycle = running("12:00");
    let state = cycle.save_state();
    cycle
        .watch_periods(KEY, vec![Period { phases: 1 << Phase::Night as i64, ..Period::default() }])
        .unwrap();
    let told = |log: Log| -> Vec<_> {
        events(&log)
            .into_iter()
            .filter_map(|it| {
                if let Event::PeriodChanged { index, .. } = it { Some(index) } else { None }
            })
            .collect()
    };
    assert_eq!(told(set(&mut cycle, "2031-01-01 13:00")), []);
    assert_eq!(told(set(&mut cycle, "23:00")), [Some(0)]);
    cycle.load_state(&state).unwrap();
    assert_eq!(told(drain(&mut cycle)), [None]);
    cycle.change_place(|it| it.longitude = 180.0).unwrap();
    assert_eq!(told(drain(&mut cycle)), [Some(0)]);
    cycle.stop_watching_periods(KEY);
    assert_eq!(told(advance_days(&mut cycle, 2.0)), []);
}

#[test]
fn a_period_that_the_calendar_cannot_have_is_refused_by_its_field() {
    let plain = Period::default;
    for (field, period) in [
        ("from_hour", hours(f64::NAN, 0.0)),
        ("to_hour", hours(0.0, 25.0)),
        ("weekdays", Period { weekdays: 1 << 7, ..plain() }),
        ("seasons", Period { seasons: -1, ..plain() }),
        ("to_month", Period { to_date: [13, 0], ..plain() }),
        ("from_month", Period { from_date: [0, 15], to_date: [6, 0], ..plain() }),
        ("from_day", Period { from_date: [2, 30], ..plain() }),
        ("moon", Period { moon: 1, ..plain() }),
        ("each of festivals", Period { festivals: vec!["Fair".into()], ..plain() }),
    ] {
        assert!(period.check(&Calendar::Gregorian).unwrap_err().message.starts_with(field));
    }
    assert_refused(&mut running("12:00"), "number of periods", |it| {
        it.watch_periods(KEY, vec![plain(); 1001])
    });
}

fn any_period() -> impl Strategy<Value = Period> {
    let flags = |count: u32| prop_oneof![2 => Just(0), 1 => 0..1_i64 << count];
    ([0..25_i32, 0..25], [flags(4), flags(7), flags(8)], 0..3_i64).prop_map(
        |([from, to], [phases, weekdays, moon_phases], priority)| Period {
            priority,
            phases,
            weekdays,
            moon_phases,
            ..hours(from.into(), to.into())
        },
    )
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_last_event_always_tells_what_applies(
        periods in prop::collection::vec(any_period(), 1..5),
        is_gregorian: bool,
        steps in prop::collection::vec((-90_000.0..150_000.0, any::<bool>()), 30),
    ) {
        let mut cycle = running_in(berlin(), "2025-10-24 12:00");
        if !is_gregorian {
            cycle.set_calendar(fair_world()).unwrap();
        }
        cycle.watch_periods(KEY, periods).unwrap();
        let mut told = cycle.period_at(KEY, cycle.instant());
        for (seconds, jumps) in steps {
            if jumps { cycle.set_total_seconds(cycle.instant().seconds() + seconds) } else { cycle.advance(seconds) }.unwrap();
            for event in events(&deliver_guarded(&mut cycle, false, |_, _| {}).0) {
                if let Event::PeriodChanged { index, .. } = event {
                    prop_assert_ne!(std::mem::replace(&mut told, index), index);
                }
            }
            prop_assert_eq!(told, cycle.period_at(KEY, cycle.instant()));
        }
    }
}
