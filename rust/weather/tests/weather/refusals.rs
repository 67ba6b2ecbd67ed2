//! A faulty climate is refused by naming the field, and any other gives sound weather.

use clock::Instant;
use proptest::prelude::*;
use weather::{Climate, ClimateSpec};

use crate::plausible::assert_plausible;
use crate::support::{HOUR, earth, forecaster_on, samples, seeded};

fn problem(change: impl FnOnce(&mut ClimateSpec)) -> String {
    let mut spec = ClimateSpec::example();
    change(&mut spec);
    Climate::new(spec).expect_err("it is faulty").message
}

#[test]
fn each_fault_names_its_field() {
    let problems = [
        problem(|it| it.precipitation_mm.truncate(11)),
        problem(|it| it.high_celsius.push(1.0)),
        problem(|it| it.wet_day_shares[4] = f32::NAN),
        problem(|it| it.low_celsius[11] = 19.0),
        problem(|it| it.wet_spell_days = f32::INFINITY),
    ];
    assert_eq!(
        problems,
        [
            "precipitation_mm must be a list of 12 months, not 11",
            "high_celsius must be a list of 12 months, not 13. Leave out the column for the whole year",
            "wet_day_shares[4] must be from 0 to 1, not NaN",
            "low_celsius[11] must be at most high_celsius[11], which is 18, not 19.0",
            "wet_spell_days must be from 1 to 100, not inf",
        ]
    );
}

#[test]
fn wet_days_in_another_unit_say_what_to_divide_by() {
    let counts = problem(|it| it.wet_day_shares = vec![14.0; 12]);
    assert!(counts.ends_with("counts of days, divide them by 30.4"), "{counts}");
    let percentages = problem(|it| it.wet_day_shares = vec![46.0; 12]);
    assert!(percentages.ends_with("percentages, divide them by 100"), "{percentages}");
}

fn up_to(most: f32) -> impl Strategy<Value = f32> + Clone {
    prop_oneof![Just(0.0), Just(most), 0.0..most]
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_valid_climate_gives_sound_weather(
        months in prop::array::uniform12((up_to(600.0), up_to(600.0), up_to(10_000.0), up_to(1.0))),
        [spell, spread, persistence, wind, shares] in [up_to(99.0), up_to(30.0), up_to(0.95), up_to(50.0), up_to(1.0)],
    ) {
        let spec = ClimateSpec {
            low_celsius: months.map(|it| it.0 - 273.0).into(),
            high_celsius: months.map(|it| it.0 - 273.0 + it.1).into(),
            precipitation_mm: months.map(|it| it.2).into(),
            wet_day_shares: months.map(|it| it.3).into(),
            wet_spell_days: 1.0 + spell,
            temperature_spread_celsius: spread,
            temperature_persistence: persistence,
            wind_metres_per_second: wind,
            wind_from_degrees: 0.0,
            fog_day_share: shares,
            storm_share: shares,
            ..ClimateSpec::example()
        };
        for now in samples(&forecaster_on(&earth(), spec, 0), Instant::EPOCH, HOUR.scaled(7.1), 1250) {
            assert_plausible(&now);
            prop_assert!(now.temperature_celsius.is_finite() && now.wind_metres_per_second.is_finite());
        }
    }
}
