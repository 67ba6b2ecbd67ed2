//! Wet ground and lying snow.

use weather::Kind;

use crate::support::{DAY, HOUR, force, forecaster, midnight, samples};

#[test]
fn the_ground_gets_wet_quickly_and_is_dry_within_half_a_day() {
    let (mut forecaster, from) = (forecaster("Desert", 0), midnight(2025, 7, 1) + HOUR * 18);
    force(&mut forecaster, Kind::Rain, from, HOUR * 2);
    let wetness =
        [0, 1, 3, 5, 12].map(|hours| forecaster.conditions(from + HOUR * hours, &[]).wetness);
    assert!(wetness[0] == 0.0 && wetness[1] > 0.95 && wetness[4] == 0.0, "{wetness:?}");
    assert!(wetness[2] > 0.4 && (0.01..0.3).contains(&wetness[3]), "{wetness:?}");
}

#[test]
fn snow_deepens_only_while_it_snows_and_goes_by_summer() {
    for (place, deepest_metres) in
        [("Polar", 0.1..0.5), ("New York", 0.1..0.9), ("Monsoon", 0.0..1e-9)]
    {
        let (forecaster, step) = (forecaster(place, 2), HOUR.scaled(0.25));
        let all: Vec<_> = samples(&forecaster, midnight(2020, 8, 1), step, 96 * 365 * 3).collect();
        for pair in
            all.windows(2).filter(|it| it[1].snow_depth_metres > it[0].snow_depth_metres + 2e-4)
        {
            assert!(pair.iter().any(|it| it.precipitation_mm_per_hour > 0.0), "{pair:?}");
        }
        let deepest = all.iter().map(|it| it.snow_depth_metres).fold(0.0, f32::max);
        assert!(deepest_metres.contains(&deepest), "{place}: {deepest}");
        assert_eq!(all[0].snow_depth_metres, 0.0);
    }
}

#[test]
fn snow_lies_through_a_polar_winter() {
    let forecaster = forecaster("Polar", 0);
    let white = (2000..2020).flat_map(|year| samples(&forecaster, midnight(year, 1, 1), DAY, 90));
    assert!(white.filter(|it| it.snow_depth_metres > 0.02).count() > 20 * 80);
}
