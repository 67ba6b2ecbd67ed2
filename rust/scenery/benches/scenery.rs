//! What a 3D tick costs outside the engine, over the twenty game minutes that follow each time.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput};
use cycle::{Cycle, FixedTime, Stage};
use scenery::{Needs, SceneryInterpolator, SkyView};
use sky::Dome;

const TICKS: u64 = 2400;
const NEEDS: Needs = Needs { draws_clouds: true, frame: true };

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
                        view.dome().filter(|it| it.1 != written_revision)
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

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    ticks(&mut criterion);
    criterion.final_summary();
}
