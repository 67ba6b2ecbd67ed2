//! A table in other units is named as such, and one without wet days gets fitting ones.

use clock::Instant;
use weather::{Climate, ClimateSpec};

use crate::support::{DAY, mean, places, spec_of};
use crate::tables::{forecaster_at, measured, presets, table, tables, temperate};

fn warnings(spec: ClimateSpec) -> String {
    Climate::new(spec).expect("it is valid").unit_warnings().join(" ")
}

fn in_fahrenheit(mut spec: ClimateSpec) -> ClimateSpec {
    for degrees in spec.high_celsius.iter_mut().chain(&mut spec.low_celsius) {
        *degrees = *degrees * 1.8 + 32.0;
    }
    spec
}

fn in_inches(mut spec: ClimateSpec) -> ClimateSpec {
    for amount in &mut spec.precipitation_mm {
        *amount /= 25.4;
    }
    spec
}

fn without_wet_days(spec: ClimateSpec) -> ClimateSpec {
    ClimateSpec { wet_day_shares: temperate().wet_day_shares, ..spec }
}

fn all() -> impl Iterator<Item = ClimateSpec> {
    let real = tables().into_iter().map(|it| it.spec);
    real.chain(places().into_iter().map(|it| it.spec)).chain(presets())
}

#[test]
fn real_places_and_plainly_alien_ones_get_no_warning() {
    let (high_celsius, low_celsius) = (vec![470.0; 12], vec![450.0; 12]);
    let venus = ClimateSpec { high_celsius, low_celsius, ..ClimateSpec::example() };
    let drizzle = ClimateSpec { wet_day_shares: vec![0.05; 12], ..table("Lima") };
    for spec in all().chain([venus, drizzle]) {
        assert_eq!(warnings(spec.clone()), "", "{spec:?}");
        assert_eq!(warnings(without_wet_days(spec.clone())), "", "{spec:?}");
    }
}

#[test]
fn fahrenheit_is_named_wherever_summer_thaws() {
    for spec in all().filter(|it| it.low_celsius.iter().any(|low| *low > 0.0)) {
        assert!(warnings(in_fahrenheit(spec.clone())).contains("Fahrenheit"), "{spec:?}");
    }
}

#[test]
fn inches_are_named_with_or_without_wet_days() {
    for (name, spec) in measured() {
        let inches = in_inches(spec);
        assert!(warnings(inches.clone()).contains("inches"), "{name}");
        let american = warnings(in_fahrenheit(without_wet_days(inches.clone())));
        assert!(american.contains("inches") && american.contains("Fahrenheit"), "{name}");
        // With nothing else to go by, a dry place in inches is a desert in millimetres.
        let is_named = warnings(without_wet_days(inches)).contains("inches");
        assert_eq!(is_named, name != "Fort Collins", "{name}");
    }
}

/// It prints a figure of `docs/accuracy.md`.
#[test]
fn missing_wet_days_fit_the_rain() {
    let wet_shares = |spec: ClimateSpec| -> Vec<f64> {
        let forecaster = forecaster_at(45.0, spec);
        let share = |month: i64| {
            let days = (0..64 * 20).map(|it| it / 20 * 1461 / 4 + month * 365 / 12 + 5 + it % 20);
            let starts = days.map(|day| Instant::EPOCH + DAY * day);
            mean(starts.map(|it| f64::from(forecaster.precipitation_mm(it, it + DAY, &[]) >= 1.0)))
        };
        (0..12).map(share).collect()
    };
    let empty = measured().into_iter().map(|(name, spec)| (name, spec, Vec::new()));
    let left_alone = [("Fort Collins", table("Fort Collins")), ("Seattle", spec_of("Seattle"))]
        .into_iter()
        .chain([("Desert", spec_of("Desert"))])
        .map(|(name, spec)| (name, spec, temperate().wet_day_shares));
    for (name, spec, wet_day_shares) in empty.chain(left_alone) {
        let found = wet_shares(ClimateSpec { wet_day_shares, ..spec.clone() });
        let pairs = found.iter().zip(&spec.wet_day_shares);
        let error = mean(pairs.map(|(found, wanted)| (found - f64::from(*wanted)).abs()));
        println!("{name:12} {error:.3}");
        assert!(error < 0.06, "{name}: {found:?}");
    }
}
