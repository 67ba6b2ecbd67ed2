//! A century of weather adds up to its climate.

use clock::{Calendar, Instant};
use weather::{Forecast, Kind};

use crate::support::{DAY, HOUR, Place, forecaster, mean, places, samples};

const YEARS: i64 = 100;

/// Each day's month, from 0, and its weather.
fn century(place: &Place, seed: i64) -> Vec<(usize, Forecast)> {
    let forecaster = forecaster(place.name, seed);
    let day = |index: i64| {
        let from = Instant::EPOCH + DAY * index;
        let month = Calendar::Gregorian.date(index).month as usize - 1;
        (month, forecaster.forecast(from..from + DAY, &[]))
    };
    (0..YEARS * 36_525 / 100).map(day).collect()
}

/// Each figure's name, its error, and the error that is allowed.
fn errors(place: &Place, days: &[(usize, Forecast)]) -> Vec<(&'static str, f64, f64)> {
    let off = |found: f64, wanted: f64| (found / wanted - 1.0).abs();
    let is_wet: Vec<bool> = days.iter().map(|(_, day)| day.precipitation_mm >= 1.0).collect();
    let spells = |wet: bool| {
        mean(is_wet.chunk_by(PartialEq::eq).filter(|it| it[0] == wet).map(|it| it.len() as f64))
    };
    let monthly = |value: fn(&Forecast) -> f32| -> Vec<f64> {
        let of = |month| days.iter().filter(move |it| it.0 == month).map(|it| value(&it.1).into());
        (0..12).map(|month| mean(of(month))).collect()
    };
    let (highs, lows) = (monthly(|it| it.high_celsius), monthly(|it| it.low_celsius));
    let worst = |found: &[f64], wanted: &[f32]| {
        found.iter().zip(wanted).map(|(a, b)| (a - f64::from(*b)).abs()).fold(0.0, f64::max)
    };
    let anomaly = |(month, day): &(usize, Forecast)| {
        (f64::from(day.high_celsius + day.low_celsius) - highs[*month] - lows[*month]) / 2.0
    };
    let anomalies: Vec<f64> = days.iter().map(anomaly).collect();
    let variance = mean(anomalies.iter().map(|it| it * it));
    let lag = mean(anomalies.windows(2).map(|pair| pair[0] * pair[1])) / variance;
    let mm = days.iter().map(|(_, day)| f64::from(day.precipitation_mm)).sum::<f64>();
    let (spec, wet_share) = (&place.spec, mean(is_wet.iter().map(|it| f64::from(*it))));
    vec![
        ("yearly precipitation", off(mm / YEARS as f64, place.mm_a_year), 0.1),
        ("wet days", (wet_share - place.wet_day_share).abs(), 0.03),
        ("wet spells", off(spells(true), spec.wet_spell_days.into()), 0.2),
        ("dry spells", off(spells(false), place.dry_spell_days), 0.2),
        ("highs", worst(&highs, &spec.high_celsius), 1.0),
        ("lows", worst(&lows, &spec.low_celsius), 1.0),
        ("spread", off(variance.sqrt(), spec.temperature_spread_celsius.into()), 0.25),
        ("persistence", off(lag, spec.temperature_persistence.into()), 0.25),
    ]
}

/// It prints the figures of `docs/accuracy.md`.
#[test]
fn a_century_matches_its_climate() {
    let mut misses = Vec::new();
    for place in places() {
        let by_seed = [0, 1, -7].map(|seed| errors(&place, &century(&place, seed)));
        for (index, (name, _, allowed)) in by_seed[0].iter().enumerate() {
            let worst = by_seed.iter().map(|errors| errors[index].1).fold(0.0, f64::max);
            println!("{:12} {name:22} {worst:.3}", place.name);
            misses.extend((worst > *allowed).then_some((place.name, *name, worst)));
        }
    }
    assert_eq!(misses, []);
}

#[test]
fn fog_storms_and_wind_come_as_often_as_the_climate_says() {
    let (forecaster, days) = (forecaster("Rainforest", 0), 3650);
    let kinds: Vec<_> = (0..days)
        .map(|index| Instant::EPOCH + DAY * index)
        .map(|from| forecaster.forecast(from..from + DAY, &[]).kind)
        .collect();
    let share = |kind: Kind, among_wet: bool| {
        mean(kinds.iter().filter(|it| it.is_wet() == among_wet).map(|it| f64::from(*it == kind)))
    };
    assert!((share(Kind::Storm, true) - 0.2).abs() < 0.03, "{}", share(Kind::Storm, true));
    assert!((share(Kind::Fog, false) - 0.1).abs() < 0.03, "{}", share(Kind::Fog, false));
    let forecaster = crate::support::forecaster("New York", 0);
    let winds = || samples(&forecaster, Instant::EPOCH, HOUR, days * 24);
    let speed = mean(winds().map(|it| it.wind_metres_per_second.length().into()));
    assert!((speed - 4.0).abs() < 0.4, "{speed}");
    let toward = winds().map(|it| it.wind_metres_per_second).sum::<glam::Vec2>().normalize();
    assert!(toward.x > 0.99, "a west wind blows toward the east, not {toward}");
}
