//! What a 3D tick costs outside the engine, over the twenty game minutes that follow each time.
//! Also what each frame costs while new sky tables are made without a thread.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, Throughput};
use cycle::{Cycle, FixedTime, Stage};
use scenery::{Needs, SceneryInterpolator, SkyView};
use sky::{Bodies, Dome, Drift, Sky, Style};

const TICKS: u64 = 2400;
const NEEDS: Needs = Needs {
    draws_clouds: true,
    frame: true,
    viewpoint: sky::Viewpoint::OPEN,
    eye_km: glam::Vec2::ZERO,
};

fn tick(cycle: &mut Cycle) {
    cycle.tick(1.0 / 60.0, &FixedTime::EPOCH);
    while let Some(event) = cycle.next_event(true) {
        black_box(event);
    }
    assert!(cycle.take_runaway().is_none());
}

fn ticks(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("scenery");
    group.throughput(Throughput::Elements(TICKS));
    for (name, hours) in [("morning", 9.0), ("sunset", 18.0)] {
        let (mut cycle, mut view) = (Cycle::default(), SkyView::default());
        let mut interpolator = SceneryInterpolator::default();
        let (mut texels, mut written_revision) = (vec![0; 8 * Dome::SIZE[0] * Dome::SIZE[1]], 0);
        cycle.start(Stage::Running, &FixedTime::EPOCH);
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                cycle.set_time_of_day(hours).expect("the time exists");
                for _ in 0..TICKS {
                    tick(&mut cycle);
                    let scenery = interpolator.update(&cycle, &mut view, NEEDS);
                    scenery.frame.inspect(|frame| frame.write_texels(&mut texels));
                    if let Some((dome, revision)) =
                        view.dome(sky::Viewpoint::OPEN).filter(|it| it.1 != written_revision)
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

/// The frames differ, so criterion's mean would hide the longest. Each is its least time of 8 runs.
fn tables_without_threads() {
    let (mut sky, mut style) = (Sky::without_threads(), Style::default());
    let mut least_seconds: Vec<f64> = Vec::new();
    let mut frame_numbers = 0..;
    let show = |sky: &mut Sky| sky.lighting(&Bodies::under_sun(30.0), Drift::default(), true);
    show(&mut sky);
    for _ in 0..8 {
        style.air.density += 0.01;
        sky.alter_style(style.clone());
        for (index, frame_number) in frame_numbers.by_ref().enumerate() {
            let started = Instant::now();
            black_box(show(&mut sky));
            sky.work_on_tables(frame_number);
            let seconds = started.elapsed().as_secs_f64();
            match least_seconds.get_mut(index) {
                Some(least) => *least = least.min(seconds),
                None => least_seconds.push(seconds),
            }
            if !sky.needs_frames() {
                break;
            }
        }
    }
    let (count, all) = (least_seconds.len(), least_seconds.iter().sum::<f64>());
    let percents: Vec<_> = least_seconds.iter().map(|it| 100.0 * it / all).collect();
    let later = percents[4..].iter().copied().fold(0.0, f64::max);
    println!("tables without a thread: {:.0} ms in {count} frames", 1e3 * all);
    println!("  the first four take {:.1?}%, and the others up to {later:.1}%", &percents[..4]);
}

fn main() {
    tables_without_threads();
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    ticks(&mut criterion);
    criterion.final_summary();
}
