//! However time is cut into steps, the same events come at the same instants.

use cycle::{Calendar, Cycle, Event, FixedTime, Period, Place, Span, When};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::model::{Model, Record, Rule, SUNRISE_HOUR, SUNSET_HOUR};
use crate::support::*;

fn any_place() -> impl Strategy<Value = Place> {
    let zones = select(vec!["", "Europe/Berlin", "America/Havana", "Australia/Lord_Howe"]);
    let latitudes = prop_oneof![-90.0..90.0, 60.0..90.0];
    (latitudes, -180.0..180.0, zones, any::<bool>(), [0.0..24.0, 0.0..24.0, 0.0..24.0]).prop_map(
        |(latitude, longitude, zone, fixed, [sunrise, sunset, day_start_hour])| Place {
            latitude,
            longitude,
            time_zone: zone.into(),
            fixed_daylight: fixed,
            day_start_hour,
            ..fixed_daylight(sunrise, sunset)
        },
    )
}

/// A cycle with alarms, periods and a timer, on the eve of a clock change or a new year.
fn busy(place: &Place, eve: &str, is_gregorian: bool) -> Cycle {
    let mut cycle = running_in(place.clone(), &format!("{eve} 12:00"));
    if !is_gregorian {
        cycle.set_calendar(fair_world()).unwrap();
        cycle.set_datetime_text("0004-02-05 12:00").unwrap();
        for (id, when) in world_alarms() {
            cycle.schedule(id, when).unwrap();
        }
    }
    let evenings =
        Period { from_hour: 17.2, to_hour: 1.0, moon_phases: 0b0101_0101, ..Period::default() };
    cycle.watch_periods(1, vec![evenings, Period { phases: 0b1010, ..Period::default() }]).unwrap();
    cycle.schedule("daily", When::Daily { hour: 2, minute: 15 }).unwrap();
    cycle.schedule("every", When::Every { game_seconds: 5000.5 }).unwrap();
    cycle.schedule("solar", When::Solar { event: "civil_dusk", offset_minutes: -17.3 }).unwrap();
    cycle.start_timer(40_000.25).unwrap();
    drain(&mut cycle);
    cycle
}

fn any_eve() -> impl Strategy<Value = &'static str> {
    select(vec!["2025-03-08", "2025-03-29", "2025-04-05", "2025-10-25", "2025-11-01", "2025-12-31"])
}

#[derive(Clone, Debug)]
enum Step {
    Tick { real_seconds: i64 },
    Advance { seconds: i64 },
    Jump { seconds: i64 },
    Flow { speed: i64, paused: bool },
    Schedule { id: u8, kind: u8, minutes: i64 },
    Cancel { id: u8 },
    Save,
    Load { into_new_cycle: bool },
}

fn any_step() -> impl Strategy<Value = Step> {
    let seconds = || prop_oneof![-100..200_i64, (-1500..3000_i64).prop_map(|minutes| minutes * 60)];
    prop_oneof![
        3 => (0..2000_i64).prop_map(|real_seconds| Step::Tick { real_seconds }),
        3 => seconds().prop_map(|seconds| Step::Advance { seconds }),
        1 => seconds().prop_map(|seconds| Step::Jump { seconds }),
        1 => (-1..4_i64, 0..4).prop_map(|(speed, odds)| Step::Flow { speed, paused: odds == 0 }),
        3 => (0..6_u8, 0..7_u8, 1..1440_i64)
            .prop_map(|(id, kind, minutes)| Step::Schedule { id, kind, minutes }),
        1 => (0..6_u8).prop_map(|id| Step::Cancel { id }),
        1 => Just(Step::Save),
        1 => any::<bool>().prop_map(|into_new_cycle| Step::Load { into_new_cycle }),
    ]
}

fn cycle_like(model: &Model) -> Cycle {
    let calendar = if model.is_gregorian { Calendar::Gregorian } else { months_of(3, 4) };
    let sun = fixed_daylight(SUNRISE_HOUR as f64, SUNSET_HOUR as f64);
    let place = Place { day_start_hour: model.day_start_hour as f64, ..sun };
    let mut cycle = built(calendar, place, "12:00");
    cycle.set_total_seconds(model.seconds as f64).unwrap();
    started(cycle)
}

/// Schedules an alarm that soon falls due on a whole minute, and returns the model's rule for it.
fn schedule(cycle: &mut Cycle, model: &Model, id: &str, kind: u8, time: i64) -> Rule {
    let (now, hour, minute) = (model.seconds / 60, time / 60, time % 60);
    let tomorrow = model.date(now + 1440);
    let (month, day, weekday) = (tomorrow.month, tomorrow.day, time % 7);
    let (outcome, rule) = match kind {
        0 => (
            cycle.schedule(id, When::At { date: tomorrow, hour, minute }),
            Rule::Once { minute: (now / 1440 + 1) * 1440 + time },
        ),
        1 => (cycle.schedule(id, When::Daily { hour, minute }), Rule::Daily { time }),
        2 => (
            cycle.schedule(id, When::Weekly { weekday, hour, minute }),
            Rule::Weekly { weekday, time },
        ),
        3 => (
            cycle.schedule(id, When::Yearly { month, day, hour, minute }),
            Rule::Yearly { month, day, time },
        ),
        4 => (
            cycle
                .schedule(id, When::Solar { event: "sunset", offset_minutes: (time - 720) as f64 }),
            Rule::AfterSunset { offset: time - 720 },
        ),
        5 if model.seconds % 60 == 0 => (
            cycle.schedule(id, When::Every { game_seconds: time as f64 * 60.0 }),
            Rule::Every { first: now + time, period: time },
        ),
        _ => (
            cycle.schedule(id, When::In { game_seconds: (time * 60 - model.seconds % 60) as f64 }),
            Rule::Once { minute: now + time },
        ),
    };
    outcome.unwrap();
    rule
}

/// Twilight doesn't keep to whole minutes, so the model has no phases.
fn as_record(log: Log) -> Record {
    let is_modelled =
        |it: &Event| !matches!(it, Event::DayPhaseChanged(_) | Event::TimeJumped { .. });
    let modelled = log.into_iter().filter(|(_, event)| is_modelled(event));
    modelled.map(|(instant, event)| (instant.0 / Span::SECOND.0, event)).collect()
}

fn run_beside_the_model(mut model: Model, steps: Vec<Step>) {
    let mut cycle = cycle_like(&model);
    let mut saved = (cycle.save_state().to_string(), model.clone());
    for step in steps {
        let mut expected = Record::new();
        match step {
            Step::Tick { real_seconds } => {
                cycle.tick(real_seconds as f64, &FixedTime::EPOCH);
                expected = model.pass(real_seconds * 30 * model.speed * i64::from(!model.paused));
            }
            Step::Advance { seconds } => {
                cycle.advance(seconds as f64).unwrap();
                expected = model.pass(seconds);
            }
            Step::Jump { seconds } => {
                expected = model.jump(model.seconds + seconds);
                cycle.set_total_seconds(model.seconds as f64).unwrap();
            }
            Step::Flow { speed, paused } => {
                cycle.change_flow(|it| (it.speed, it.paused) = (speed as f64, paused)).unwrap();
                (model.speed, model.paused) = (speed, paused);
            }
            Step::Schedule { id, kind, minutes } => {
                let rule = schedule(&mut cycle, &model, &id.to_string(), kind, minutes);
                model.alarms.retain(|(old, _)| *old != id.to_string());
                model.alarms.push((id.to_string(), rule));
            }
            Step::Cancel { id } => {
                cycle.cancel(&id.to_string());
                model.alarms.retain(|(old, _)| *old != id.to_string());
            }
            Step::Save => saved = (cycle.save_state().to_string(), model.clone()),
            Step::Load { into_new_cycle } => {
                if into_new_cycle {
                    cycle = cycle_like(&model);
                }
                cycle.load_state(&serde_json::from_str(&saved.0).unwrap()).unwrap();
                expected = model.jump(saved.1.seconds);
                model = saved.1.clone();
            }
        }
        assert_eq!(as_record(drain(&mut cycle)), expected, "after {step:?}");
        assert_eq!(cycle.instant().0, model.seconds * Span::SECOND.0);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn one_long_advance_gives_the_same_events_as_many_short_ones(
        place in any_place(),
        eve in any_eve(),
        is_gregorian: bool,
        direction in select(vec![1, 1, 1, -1]),
        steps_micros in vec(prop_oneof![0..1000_i64, 0..20_000_000_000_i64], 1..60),
    ) {
        let [mut long, mut short] = [(); 2].map(|()| busy(&place, eve, is_gregorian));
        let seconds = |micros: i64| Span(micros * direction).seconds();
        let expected = advance(&mut long, seconds(steps_micros.iter().sum()));
        let found: Log =
            steps_micros.into_iter().flat_map(|step| advance(&mut short, seconds(step))).collect();
        prop_assert_eq!((found, short.instant()), (expected, long.instant()));
    }

    #[test]
    fn one_long_tick_gives_the_same_events_as_many_short_ones(
        place in any_place(),
        eve in any_eve(),
        night_speed in 0.5..8.0,
        twilight_speed in prop_oneof![Just(1.0), 0.2..3.0],
        is_gregorian: bool,
        deltas_seconds in vec(0.0..100.0, 1..60),
    ) {
        let [mut long, mut short] = [(); 2].map(|()| busy(&place, eve, is_gregorian));
        for cycle in [&mut long, &mut short] {
            cycle.change_flow(|it| (it.night_speed, it.twilight_speed) = (night_speed, twilight_speed)).unwrap();
        }
        let expected = tick(&mut long, deltas_seconds.iter().sum());
        let found: Log =
            deltas_seconds.into_iter().flat_map(|delta| tick(&mut short, delta)).collect();
        prop_assert_eq!(found, expected);
        assert_near((short.instant() - long.instant()).seconds(), 0.0, 1e-4);
    }

    #[test]
    fn not_hearing_minutes_changes_no_other_event(
        place in any_place(),
        eve in any_eve(),
        is_gregorian: bool,
        days in -3..4,
    ) {
        let [mut hearing, mut deaf] = [(); 2].map(|()| busy(&place, eve, is_gregorian));
        let mut expected = advance(&mut hearing, f64::from(days) * DAY_SECONDS);
        let mut found = advance_days(&mut deaf, f64::from(days));
        for log in [&mut expected, &mut found] {
            log.retain(|(_, event)| !is_minute(event));
        }
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn any_mix_of_requests_matches_a_minute_by_minute_model(
        is_gregorian: bool,
        day_start_hour in 0..24_i64,
        // Shortly before the new year and the leap day of 2024.
        start_days in select(vec![19_721, 19_780]),
        steps in vec(any_step(), 1..40),
    ) {
        let (seconds, alarms) = (start_days * 86_400, Vec::new());
        let model = Model { is_gregorian, day_start_hour, seconds, speed: 1, paused: false, alarms };
        run_beside_the_model(model, steps);
    }
}
