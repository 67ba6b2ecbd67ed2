//! A table gives its own seasons on either side of the equator.

use clock::{Calendar, Instant};
use weather::{Climate, ClimateSpec, Forecaster, Hemisphere};

use crate::support::{DAY, HOUR, mean, midnight, samples, spec_of};
use crate::tables::{forecaster_at, july_first, presets, table, tables, temperate};

/// Each calendar month's mean high, and its precipitation, over 32 years.
fn months(forecaster: &Forecaster) -> [(f64, f64); 12] {
    let mut days: [Vec<_>; 12] = Default::default();
    for index in 0..32 * 365 {
        let from = Instant::EPOCH + DAY * index;
        let month = Calendar::Gregorian.date(index).month as usize - 1;
        days[month].push(forecaster.forecast(from..from + DAY, &[]));
    }
    days.map(|days| {
        let mm = mean(days.iter().map(|it| it.precipitation_mm.into())) * 30.44;
        (mean(days.iter().map(|it| it.high_celsius.into())), mm)
    })
}

fn assert_months(forecaster: &Forecaster, wanted: &ClimateSpec, name: &str) {
    // In the driest deserts, a month has only one or two wet days in all those years.
    let wettest = f64::from(wanted.precipitation_mm.iter().copied().fold(20.0, f32::max));
    for (month, (high, mm)) in months(forecaster).into_iter().enumerate() {
        let high_error = high - f64::from(wanted.high_celsius[month]);
        let mm_error = mm - f64::from(wanted.precipitation_mm[month]);
        assert!(high_error.abs() < 1.5, "{name}, month {month}: {high} degrees");
        assert!(mm_error.abs() < 0.25 * wettest, "{name}, month {month}: {mm} mm");
    }
}

#[test]
fn a_table_from_an_atlas_has_its_true_seasons() {
    for it in tables() {
        assert_months(&forecaster_at(it.latitude, it.spec.clone()), &it.spec, it.name);
    }
}

#[test]
fn a_southern_table_may_start_with_july() {
    for it in tables().into_iter().filter(|it| it.latitude < 0.0) {
        assert_months(&forecaster_at(it.latitude, july_first(it.spec.clone())), &it.spec, it.name);
    }
}

#[test]
fn the_hemisphere_can_be_set() {
    let (sydney, shifted) = (table("Sydney"), july_first(table("Sydney")));
    for (hemisphere, latitude, wanted) in [
        (Hemisphere::Southern, -34.0, &sydney),
        (Hemisphere::Southern, 34.0, &shifted),
        (Hemisphere::Northern, 34.0, &sydney),
        (Hemisphere::Northern, -34.0, &shifted),
    ] {
        let forecaster = forecaster_at(latitude, ClimateSpec { hemisphere, ..sydney.clone() });
        assert_months(&forecaster, wanted, &format!("{hemisphere:?} at {latitude}"));
        assert_eq!(forecaster.plan().scene.climate.hemisphere_warning(latitude), None);
    }
}

#[test]
fn only_a_southern_table_in_the_north_is_warned_of() {
    let warning = |spec, latitude| Climate::new(spec).unwrap().hemisphere_warning(latitude);
    assert!(warning(table("Sydney"), 30.0).unwrap().contains("southern latitude"));
    for it in tables() {
        assert_eq!(warning(it.spec, it.latitude), None, "{}", it.name);
    }
    for spec in presets() {
        assert_eq!([warning(spec.clone(), 45.0), warning(spec, -45.0)], [None, None]);
    }
}

#[test]
fn no_step_across_the_equator_makes_the_weather_jump() {
    let southern = ClimateSpec { hemisphere: Hemisphere::Southern, ..table("Sydney") };
    for spec in [temperate(), table("Sydney"), southern] {
        let winter = |step: i32| -> Vec<_> {
            let forecaster = forecaster_at(f64::from(step) * 0.02 + 0.01, spec.clone());
            let days = (0..60).map(|day| midnight(2025, 1, 1) + DAY * day);
            days.map(|from| forecaster.forecast(from..from + DAY, &[])).collect()
        };
        let winters: Vec<_> = (-60..60).map(winter).collect();
        assert_eq!(winters[59].len(), 60);
        for (step, pair) in winters.windows(2).enumerate() {
            let days = || pair[0].iter().zip(&pair[1]);
            let warming = mean(days().map(|(a, b)| f64::from(a.high_celsius - b.high_celsius)));
            let changed =
                days().filter(|(a, b)| (a.precipitation_mm - b.precipitation_mm).abs() > 0.1);
            let (most_celsius, most_days) = if step == 59 { (0.01, 0) } else { (1.0, 6) };
            assert!(warming.abs() < most_celsius, "step {step}: {warming}");
            assert!(changed.count() <= most_days, "step {step}");
        }
    }
}

/// The sums are those of the release that wrote version 1.
#[test]
fn tables_of_version_1_keep_their_weather_to_the_bit() {
    let sum = |latitude: f64, specs: &[ClimateSpec]| {
        let mut sum = 0_u32;
        for spec in specs {
            let forecaster = forecaster_at(latitude, spec.clone());
            for it in samples(&forecaster, midnight(2025, 1, 1), HOUR * 19, 500) {
                for value in [it.temperature_celsius, it.precipitation_mm_per_hour, it.cloud_cover]
                {
                    sum = sum.wrapping_mul(31) ^ value.to_bits();
                }
            }
        }
        sum
    };
    let default_wet_days =
        ClimateSpec { wet_day_shares: temperate().wet_day_shares, ..spec_of("New York") };
    let mut specs = presets();
    specs.extend([july_first(table("Sydney")), ClimateSpec::example(), default_wet_days]);
    let southern = [-1.0, -35.0].map(|latitude| sum(latitude, &specs));
    specs.push(table("Sydney"));
    let northern = [0.0, 6.0, 45.0].map(|latitude| sum(latitude, &specs));
    assert_eq!((southern, northern), ([1_735_451_043; 2], [986_972_801; 3]));
}
