//! What the weather of a day that was not asked about before costs.

use std::time::Duration;

use clock::{DayShape, Instant, Span};
use criterion::{BatchSize, Criterion};
use weather::{Climate, ClimateSpec, Edit, Forecaster, Kind, Plan, Setting, Settings, Spell};

fn forecaster(spec: ClimateSpec, fixed_kind: Option<Kind>) -> Forecaster {
    let climate = Climate::new(spec).expect("it is valid");
    let scene = Settings { seed: 0, fixed_kind, climate: climate.into() };
    Forecaster::new(*Forecaster::example().year(), Plan::of(scene))
}

/// With spells of every kind in turn from the epoch on, which start `gap` apart.
fn with_spells(count: i64, gap: Span, length: Span) -> Forecaster {
    let mut forecaster = Forecaster::example();
    for (index, kind) in (0..count).zip(Kind::ALL.into_iter().cycle()) {
        let from = Instant::EPOCH + gap * index;
        forecaster.edit(Edit::Force(Spell::new(
            kind,
            from,
            length,
            Instant::EPOCH,
            forecaster.year(),
        )));
    }
    forecaster
}

/// Times a query of a new forecaster, which has been asked about one `earlier` time at most. Both
/// times count from the epoch.
fn time_first_query(
    criterion: &mut Criterion,
    name: &str,
    forecaster: &Forecaster,
    earlier: Option<Span>,
    time: Span,
) {
    let prepare = || {
        let new = Forecaster::new(*forecaster.year(), forecaster.plan().clone());
        if let Some(earlier) = earlier {
            new.conditions(Instant::EPOCH + earlier, &[]);
        }
        new
    };
    let query = |new: &mut Forecaster| new.conditions(Instant::EPOCH + time, &[]);
    criterion.bench_function(&format!("conditions/{name}"), |bencher| {
        bencher.iter_batched_ref(prepare, query, BatchSize::PerIteration);
    });
}

/// The longest forecast and the longest sum that a game may ask for.
fn time_long_queries(criterion: &mut Criterion) {
    let (forecaster, day) = (Forecaster::example(), DayShape::EARTH.day());
    let midnight = |index: i64| Instant::EPOCH + day * index;
    criterion.bench_function("1000-day forecast/mild", |bencher| {
        let of_day = |index| forecaster.forecast(midnight(index)..midnight(index + 1), &[]);
        bencher.iter(|| (0..1000).map(of_day).collect::<Vec<_>>());
    });
    criterion.bench_function("precipitation of 100 years/mild", |bencher| {
        bencher.iter(|| forecaster.precipitation_mm(midnight(0), midnight(36_525), &[]));
    });
}

/// One frame of a game that changes its climate on each, however long it has done so.
fn time_tween(criterion: &mut Criterion) {
    let (mut forecaster, mut frame) = (Forecaster::example(), 0);
    criterion.bench_function("a frame of a climate's tween", |bencher| {
        bencher.iter(|| {
            frame += 1;
            let now = Instant::EPOCH + Span::SECOND.scaled(0.5) * frame;
            let spec = ClimateSpec {
                high_celsius: vec![18.0 + frame as f32 * 1e-4; 12],
                ..ClimateSpec::example()
            };
            let climate = Setting::Climate(Climate::shared(spec).expect("it is valid"));
            forecaster.edit(Edit::Change(forecaster.plan().change_to(climate, now)));
            forecaster.conditions(now, &[])
        });
    });
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    let (day, hour, minute) =
        (DayShape::EARTH.day(), DayShape::EARTH.hour(), DayShape::EARTH.minute());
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
        let forecaster = with_spells(count, hour * 8, hour * 3);
        time_first_query(
            &mut criterion,
            &format!("{count} spells"),
            &forecaster,
            None,
            hour * 2414,
        );
    }
    let each_minute = with_spells(50_000, minute, minute);
    let midnight = day * 33;
    time_first_query(&mut criterion, "a spell each minute", &each_minute, None, midnight + minute);
    time_first_query(
        &mut criterion,
        "a spell each minute, the next day",
        &each_minute,
        Some(midnight - minute),
        midnight + minute,
    );
    for minutes in [1, 10, 60] {
        let crowded = with_spells(1000, hour.scaled(0.001), minute * minutes);
        let name = format!("1000 spells of {minutes} minutes in one hour");
        time_first_query(&mut criterion, &name, &crowded, None, hour * 4);
    }
    time_long_queries(&mut criterion);
    time_tween(&mut criterion);
    let forecaster = Forecaster::example();
    criterion.bench_function("conditions/the same day again", |bencher| {
        bencher.iter(|| {
            forecaster.conditions(std::hint::black_box(Instant::EPOCH + day.scaled(0.6)), &[])
        });
    });
    criterion.final_summary();
}
