//! What the weather of a day that was not asked about before costs.

use std::time::Duration;

use clock::{DayShape, Instant};
use criterion::Criterion;
use weather::{Climate, ClimateSpec, Edit, Forecaster, Kind, Plan, Settings, Spell};

fn forecaster(spec: ClimateSpec, fixed_kind: Option<Kind>) -> Forecaster {
    let climate = Climate::new(spec).expect("it is valid");
    let scene = Settings { seed: 0, fixed_kind, climate: climate.into() };
    Forecaster::new(*Forecaster::example().year(), Plan::of(scene))
}

/// With three spells a day from the epoch on.
fn with_spells(count: i64) -> Forecaster {
    let (mut forecaster, hour) = (Forecaster::example(), DayShape::EARTH.hour());
    for (index, kind) in (0..count).zip(Kind::ALL.into_iter().cycle()) {
        let from = Instant::EPOCH + hour * 8 * index;
        forecaster.edit(Edit::Force(Spell::new(
            kind,
            from,
            hour * 3,
            Instant::EPOCH,
            forecaster.year(),
        )));
    }
    forecaster
}

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    let day = DayShape::EARTH.day();
    // The slowest: every day has snow that falls or melts.
    let thawing = ClimateSpec {
        high_celsius: vec![2.0; 12],
        low_celsius: vec![-3.0; 12],
        precipitation_mm: vec![300.0; 12],
        wet_day_shares: vec![0.9; 12],
        ..ClimateSpec::example()
    };
    for (name, forecaster) in [
        ("mild", Forecaster::example()),
        ("thawing", forecaster(thawing, None)),
        ("fixed snow", forecaster(ClimateSpec::example(), Some(Kind::Snow))),
    ] {
        // All over the 20,000 years.
        let mut instants = (0_i64..).map(|it| {
            Instant::EPOCH + day.scaled((it * 104_729 % 7_000_000 - 4_000_000) as f64 + 0.6)
        });
        let mut next = || instants.next().unwrap_or(Instant::EPOCH);
        criterion.bench_function(&format!("conditions/{name}"), |bencher| {
            bencher.iter(|| forecaster.conditions(next(), &[]));
        });
        criterion.bench_function(&format!("7-day forecast/{name}"), |bencher| {
            bencher.iter(|| {
                let first = next();
                [0, 1, 2, 3, 4, 5, 6]
                    .map(|it| forecaster.forecast(first + day * it..first + day * (it + 1), &[]))
            });
        });
    }
    for count in [500, 50_000] {
        let forecaster = with_spells(count);
        // Each of these days has spells all through the two months before it.
        let mut days =
            (60..160).cycle().map(|index| Instant::EPOCH + day * index + day.scaled(0.6));
        criterion.bench_function(&format!("conditions/{count} spells"), |bencher| {
            bencher.iter(|| days.next().map(|instant| forecaster.conditions(instant, &[])));
        });
    }
    let forecaster = Forecaster::example();
    criterion.bench_function("conditions/the same day again", |bencher| {
        bencher.iter(|| {
            forecaster.conditions(std::hint::black_box(Instant::EPOCH + day.scaled(0.6)), &[])
        });
    });
    criterion.final_summary();
}
