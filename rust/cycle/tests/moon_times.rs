//! Moonrise and moonset against an almanac's. `--nocapture` shows the measured errors.

use cycle::{Cycle, Place};

const TABLE: &str = include_str!("../../../tests/reference/moonrise_moonset.csv");
/// Beyond this the moon can skim the horizon, where a hundredth of a degree takes minutes.
const SKIMMING_LATITUDE_DEGREES: f64 = 60.0;

#[test]
fn moonrise_and_moonset_match_the_reference_table() {
    let (mut rows, mut worst_seconds) = (0, [0.0_f64; 2]);
    for row in TABLE.lines().skip(1) {
        let cells: Vec<&str> = row.split(',').collect();
        let [latitude, longitude, utc_offset] =
            [1, 2, 3].map(|index| cells[index].parse::<f64>().unwrap());
        let mut cycle = Cycle::default();
        let place = Place { latitude, longitude, utc_offset, ..Place::default() };
        cycle.change_place(|old| *old = place).unwrap();
        cycle.set_datetime_text(cells[4]).unwrap();
        let (times, skims) = (cycle.now().moon_times(), latitude.abs() > SKIMMING_LATITUDE_DEGREES);
        for (found, cell) in [(times.rise, cells[5]), (times.set, cells[6])] {
            let expected = cell.parse::<f64>().ok();
            assert_eq!(found.is_some(), expected.is_some(), "{times:?} in {row}");
            let error_seconds = found.zip(expected).map_or(0.0, |(a, b)| (a - b).abs() * 3600.0);
            assert!(error_seconds <= if skims { 60.0 } else { 15.0 }, "{times:?} in {row}");
            let worst = &mut worst_seconds[usize::from(skims)];
            *worst = worst.max(error_seconds);
        }
        rows += 1;
    }
    assert_eq!(rows, 240);
    println!("worst errors in seconds, within and beyond 60 degrees: {worst_seconds:.1?}");
}
