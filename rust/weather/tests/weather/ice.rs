//! Ice on still water.

use weather::Kind;

use crate::support::{DAY, HOUR, force, forecaster, midnight};

#[test]
fn it_takes_a_lasting_frost_and_outlasts_that() {
    let (mut forecaster, from) = (forecaster("New York", 1), midnight(2025, 7, 1));
    force(&mut forecaster, Kind::Snow, from, DAY * 5);
    let ice = |hours: i64| forecaster.ice(from + HOUR * hours, &[]);
    assert_eq!([0, 12, 24, 80, 120, 168].map(ice), [0.0, 0.0, 0.0, 1.0, 1.0, 0.0]);
    assert!(ice(121) > 0.9, "{}", ice(121));
}

#[test]
fn it_never_flickers_and_comes_only_in_a_cold_winter() {
    for (place, frozen_shares) in
        [("Polar", 0.5..0.9), ("New York", 0.02..0.25), ("Monsoon", 0.0..1e-9)]
    {
        let (forecaster, from) = (forecaster(place, 2), midnight(2020, 8, 1));
        let at = |step: i64| forecaster.ice(from + HOUR.scaled(0.5) * step, &[]);
        let all: Vec<f32> = (0..48 * 365).map(at).collect();
        let largest_step = all.windows(2).map(|it| (it[1] - it[0]).abs()).fold(0.0, f32::max);
        let share = all.iter().sum::<f32>() / all.len() as f32;
        assert!(largest_step < 0.2, "{place}: {largest_step}");
        assert!(frozen_shares.contains(&share), "{place}: {share}");
    }
}

#[test]
fn a_jump_gives_the_same_ice_as_going_there() {
    let (walked, from) = (forecaster("New York", 2), midnight(2021, 1, 1));
    let mut partly_frozen_count = 0;
    for instant in (0..400).map(|step| from + HOUR.scaled(3.3) * step) {
        let ice = walked.ice(instant, &[]);
        assert_eq!(ice, forecaster("New York", 2).ice(instant, &[]));
        partly_frozen_count += usize::from(0.0 < ice && ice < 1.0);
    }
    assert!(partly_frozen_count > 0);
}
