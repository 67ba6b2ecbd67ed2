//! What a tick and a long advance cost, pulled as the node pulls them.

use std::hint::black_box;
use std::time::Duration;

use criterion::{BatchSize, Criterion, SamplingMode};
use cycle::{Cycle, FixedTime, Stage, When};

const DAY_SECONDS: f64 = 86_400.0;

fn deliver(cycle: &mut Cycle, hears_minutes: bool) {
    while let Some(event) = cycle.next_event(hears_minutes) {
        black_box(event);
    }
    assert!(cycle.take_runaway().is_none());
}

/// A running Gregorian cycle, with alarms spread evenly over each day.
fn with_daily_alarms(count: i64) -> Cycle {
    let mut cycle = Cycle::default();
    for index in 0..count {
        let minutes = index * 1440 / count;
        let id = format!("crop {index}");
        cycle
            .schedule(&id, When::Daily { hour: minutes / 60, minute: minutes % 60 })
            .expect("the time exists");
    }
    cycle.start(Stage::Running, &FixedTime::EPOCH);
    cycle.tick(1.0, &FixedTime::EPOCH);
    deliver(&mut cycle, true);
    cycle
}

/// The mean over whole days, so it includes the ticks in which signals and alarms come.
fn ticks(criterion: &mut Criterion) {
    for alarms in [0, 10_000] {
        let mut cycle = with_daily_alarms(alarms);
        criterion.bench_function(&format!("tick/{alarms} alarms"), |bencher| {
            bencher.iter(|| {
                cycle.tick(black_box(1.0 / 60.0), &FixedTime::EPOCH);
                deliver(&mut cycle, true);
            });
        });
    }
}

fn advances(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("advance");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    for (name, time_zone, days, alarms, hears_minutes) in [
        ("a year", "", 365.0, 0, false),
        ("a year in a named zone", "Europe/Berlin", 365.0, 0, false),
        ("ten years", "", 3650.0, 0, false),
        ("a year of minutes", "", 365.0, 0, true),
        ("a month with 1000 alarms", "", 30.0, 1000, false),
        ("a month with 10000 alarms", "", 30.0, 10_000, false),
    ] {
        let prepare = || {
            let mut cycle = with_daily_alarms(alarms);
            cycle.change_place(|place| place.time_zone = time_zone.into()).expect("it is a zone");
            cycle
        };
        let advance = |cycle: &mut Cycle| {
            cycle.advance(days * DAY_SECONDS).expect("the span is within the limit");
            deliver(cycle, hears_minutes);
        };
        group.bench_function(name, |bencher| {
            bencher.iter_batched_ref(prepare, advance, BatchSize::PerIteration);
        });
    }
    group.finish();
}

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    ticks(&mut criterion);
    advances(&mut criterion);
    criterion.final_summary();
}
