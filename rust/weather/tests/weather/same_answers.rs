//! An answer doesn't depend on what was asked before, and the answers agree with each other.

use clock::{Instant, Span};
use proptest::prelude::*;
use weather::{Change, Climate, Edit, Forecaster, Kind, Region, Spell};

use crate::support::{DAY, HOUR, force, forecaster, midnight, samples, seeded, spec_of};

#[test]
fn a_jump_gives_the_same_as_ticking_there() {
    let (ticked, from) = (forecaster("Polar", 5), midnight(2025, 1, 1));
    for (hour, now) in (0..).zip(samples(&ticked, from, HOUR, 24 * 200)).step_by(97) {
        assert_eq!(forecaster("Polar", 5).conditions(from + HOUR * hour, &[]), now);
    }
}

/// A save holds only the seed, so no release and no platform may change what that means.
#[test]
fn a_seed_keeps_its_weather_to_the_bit() {
    let forecaster = forecaster("New York", 2025);
    let bits =
        samples(&forecaster, midnight(2025, 1, 1), HOUR * 5 + Span::SECOND, 1750).flat_map(|it| {
            let wind = it.wind_metres_per_second;
            let air =
                [it.cloud_cover, it.temperature_celsius, it.precipitation_mm_per_hour, wind.x];
            let rest =
                [it.visibility_metres, it.wetness, it.snow_depth_metres, it.kind as u8 as f32];
            air.into_iter().chain(rest).map(f32::to_bits)
        });
    assert_eq!(bits.fold(0_u32, |sum, bits| sum.wrapping_mul(31) ^ bits), 1_110_977_481);
}

#[test]
fn spells_and_forecasts_keep_their_weather_to_the_bit() {
    let (mut forecaster, start) = (forecaster("New York", 2025), midnight(2025, 1, 1));
    // They last from a minute to a day, and come in crowds with free days between.
    for index in 0..3000_i64 {
        let from =
            start + DAY * (index / 100 * 7) + Span::SECOND * (index * 7919 % 9000 * (index / 100));
        let length = Span::SECOND * (60 << (index * index % 11));
        force(&mut forecaster, Kind::ALL[(index * 5 % 7) as usize], from, length);
    }
    let bits = (0..400).flat_map(|index| {
        let from = start + (DAY - Span::SECOND * 1009) * index;
        let (day, now) =
            (forecaster.forecast(from..from + DAY, &[]), forecaster.conditions(from, &[]));
        let kind = day.kind as u8 as f32;
        [
            kind,
            day.high_celsius,
            day.low_celsius,
            day.precipitation_mm,
            now.wetness,
            now.snow_depth_metres,
        ]
        .map(f32::to_bits)
    });
    assert_eq!(bits.fold(0_u32, |sum, bits| sum.wrapping_mul(31) ^ bits), 509_119_932);
}

#[test]
fn regions_blend_over_the_climate_below() {
    let (wet, dry) = (forecaster("Rainforest", 0), forecaster("Desert", 0));
    let desert =
        |weight| [Region { climate: Climate::new(spec_of("Desert")).unwrap().into(), weight }];
    let (whole, part, from) = (desert(1.0), desert(0.25), midnight(2025, 1, 1));
    for instant in (0..200).map(|hour| from + HOUR * hour) {
        let [below, own] = [&wet, &dry].map(|it| it.conditions(instant, &[]));
        assert_eq!(wet.conditions(instant, &whole), own);
        let mixed = 0.75 * below.temperature_celsius + 0.25 * own.temperature_celsius;
        assert_eq!(wet.conditions(instant, &part).temperature_celsius, mixed);
    }
    assert_eq!(wet.forecast(from..from + DAY, &whole), dry.forecast(from..from + DAY, &[]));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_forecast_and_a_sum_agree_with_the_moments(
        seed: i64,
        start_seconds in -300_000_000_000_i64..250_000_000_000,
        spells in prop::collection::vec((0..7_usize, -9000..90_000_i64, 600..40_000_i64), 0..4),
    ) {
        let (mut forecaster, from) = (forecaster("Seattle", seed), Instant::EPOCH + Span::SECOND * start_seconds);
        for (kind, delay, length) in spells {
            force(&mut forecaster, Kind::ALL[kind], from + Span::SECOND * delay, Span::SECOND * length);
        }
        let all: Vec<_> = samples(&forecaster, from + Span::SECOND * 5, Span::SECOND * 10, 8640).collect();
        let mm: f64 = all.iter().map(|it| f64::from(it.precipitation_mm_per_hour) / 360.0).sum();
        let forecast = forecaster.forecast(from..from + DAY, &[]);
        prop_assert!((f64::from(forecast.precipitation_mm) - mm).abs() < 0.01, "{mm} {forecast:?}");
        let middle = from + HOUR.scaled(7.77);
        let parts = forecaster.precipitation_mm(from, middle, &[]) + forecaster.precipitation_mm(middle, from + DAY, &[]);
        prop_assert!((parts - mm).abs() < 0.01);
        let celsius = all.iter().map(|it| it.temperature_celsius);
        prop_assert!((celsius.clone().fold(f32::MIN, f32::max) - forecast.high_celsius).abs() < 0.1);
        prop_assert!((celsius.fold(f32::MAX, f32::min) - forecast.low_celsius).abs() < 0.1);
        prop_assert!(all.iter().any(|it| it.kind == forecast.kind));
    }

    #[test]
    fn a_day_has_only_its_possible_kinds(
        seed: i64,
        place in prop::sample::select(&["Polar", "Steppe", "New York", "Rainforest"]),
        fixed_kind in prop::option::weighted(0.2, prop::sample::select(&Kind::ALL)),
        spells in prop::collection::vec((0..7_usize, 0..400 * 24_i64, 600..200_000_i64), 0..400),
    ) {
        let (mut forecaster, start) = (forecaster(place, seed), midnight(2025, 1, 1));
        let from = start + DAY.scaled(200.3);
        forecaster.edit(Edit::Change(Change { from, fixed_kind: Some(fixed_kind), ..Change::NONE }));
        for (kind, hours, length) in spells {
            force(&mut forecaster, Kind::ALL[kind], start + HOUR * hours, Span::SECOND * length);
        }
        let mut instant = start;
        for possible in forecaster.possible_kinds(start..start + DAY * 400) {
            prop_assert!(possible.from <= instant);
            while instant < possible.until {
                let kind = forecaster.kind(instant);
                prop_assert!(possible.value >> kind.value as i64 & 1 == 1, "{kind:?}");
                instant = kind.until;
            }
        }
    }

    /// What a forecaster remembers of the days and the ground outlasts edits, and must never change an answer.
    #[test]
    fn a_forecaster_that_has_seen_every_edit_answers_as_a_new_one(
        seed: i64,
        steps in prop::collection::vec(
            (0..10_usize, prop_oneof![Just(0), 1..900_i64, 1..90_000_i64], prop_oneof![3 => -4000..4000_i64, 1 => -4000..200_000_i64], 1..20_000_i64),
            60,
        ),
    ) {
        let (mut used, mut now) = (forecaster("Polar", seed), midnight(2025, 5, 20));
        for (choice, wait, offset, length) in steps {
            now = now + Span::SECOND * wait;
            let (from, length) = (now + Span::SECOND * (offset - offset % 1000), Span::SECOND * length);
            used.edit(match choice {
                7 => Edit::ClearForced(now),
                8 => Edit::Change(Change { from: now, seed: Some(offset % 2), ..Change::NONE }),
                9 => Edit::Change(Change { from, fixed_kind: Some(Some(Kind::Snow)), ..Change::NONE }),
                _ => Edit::Force(Spell::new(Kind::ALL[choice], from, length, now, used.year())),
            });
            for instant in [now, now + length, now + length * (offset / 200), now - DAY, now + Span::SECOND] {
                let new = Forecaster::new(*used.year(), used.plan().clone());
                prop_assert_eq!(used.conditions(instant, &[]), new.conditions(instant, &[]));
                prop_assert_eq!(used.kind(instant), new.kind(instant));
            }
        }
    }
}
