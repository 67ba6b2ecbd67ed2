//! What a tick and a long advance cost, pulled as the node pulls them.

#[path = "../tests/cycle/machine.rs"]
mod machine;

use std::hint::black_box;
use std::time::Duration;

use criterion::{BatchSize, Criterion, SamplingMode, Throughput};
use cycle::sky::Dome;
use cycle::{Cycle, Needs, Stage, Track};
use machine::STOPPED_MACHINE;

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
        cycle.schedule_daily(&id, minutes / 60, minutes % 60).expect("the time exists");
    }
    cycle.start(Stage::Running, &STOPPED_MACHINE);
    cycle.tick(1.0, &STOPPED_MACHINE);
    deliver(&mut cycle, true);
    cycle
}

/// The mean over whole days, so it includes the ticks in which signals and alarms come.
fn ticks(criterion: &mut Criterion) {
    for alarms in [0, 10_000] {
        let mut cycle = with_daily_alarms(alarms);
        criterion.bench_function(&format!("tick/{alarms} alarms"), |bencher| {
            bencher.iter(|| {
                cycle.tick(black_box(1.0 / 60.0), &STOPPED_MACHINE);
                deliver(&mut cycle, true);
            });
        });
    }
}

/// What a 3D tick costs outside the engine, over the twenty game minutes that follow each time.
fn scenery(criterion: &mut Criterion) {
    const TICKS: u64 = 2400;
    let mut group = criterion.benchmark_group("scenery");
    group.throughput(Throughput::Elements(TICKS));
    for (name, hours) in [("morning", 9.0), ("sunset", 18.0)] {
        let (mut cycle, mut track) = (with_daily_alarms(0), Track::default());
        let (mut texels, mut written_revision) = (vec![0; 8 * Dome::SIZE[0] * Dome::SIZE[1]], 0);
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                cycle.set_time_of_day(hours).expect("the time exists");
                for _ in 0..TICKS {
                    cycle.tick(1.0 / 60.0, &STOPPED_MACHINE);
                    deliver(&mut cycle, true);
                    let scenery =
                        track.observe(&mut cycle, Needs { draws_clouds: true, frame: true });
                    scenery.frame.inspect(|frame| frame.write_texels(&mut texels));
                    if let Some((dome, revision)) =
                        cycle.dome().filter(|it| it.1 != written_revision)
                    {
                        dome.write_texels(&mut texels);
                        written_revision = revision;
                    }
                    black_box(&texels);
                }
            });
        });
    }
    group.finish();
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
    scenery(&mut criterion);
    advances(&mut criterion);
    criterion.final_summary();
}
