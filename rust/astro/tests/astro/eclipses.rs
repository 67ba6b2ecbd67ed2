//! Eclipses happen when they should, and only then.

use crate::real_sky::event_days;
use crate::support::*;

#[test]
fn dallas_has_full_sun_and_then_totality() {
    let (dallas, midnight) = (earth(32.78, -96.80), midnight_days(2024, 4, 8));
    let uncovered = |hours: f64| dallas.view(midnight + hours / 24.0).uncovered_sun();
    assert_eq!(uncovered(17.0 + 20.0 / 60.0), 1.0);
    assert_near(uncovered(18.1), 0.5, 0.15);
    assert_eq!(uncovered(18.0 + 42.0 / 60.0 + 40.0 / 3600.0), 0.0);
    assert!(uncovered(18.0 + 47.0 / 60.0) > 0.0);
}

#[test]
fn an_annular_eclipse_leaves_a_ring() {
    let albuquerque = earth(35.08, -106.65);
    let view = albuquerque.view(midnight_days(2023, 10, 14) + (16.0 + 37.0 / 60.0) / 24.0);
    assert_near(view.uncovered_sun(), 0.10, 0.01);
}

#[test]
fn each_full_moon_is_eclipsed_as_the_table_says() {
    let heavens = earth(0.0, 0.0);
    let mut eclipses = 0;
    for full_moon in event_days("full_moon") {
        let listed = |kind| event_days(kind).find(|days| (days - full_moon).abs() < 1.0);
        let share = |days| heavens.view(days).shadow_on_moon().map(|it| it.umbral_share());
        if let Some(days) = listed("total_lunar_eclipse") {
            assert_eq!(share(days), Some(1.0));
        } else if let Some(days) = listed("penumbral_lunar_eclipse") {
            assert_eq!(share(days), Some(0.0));
        } else {
            assert_eq!(share(full_moon), None);
            continue;
        }
        eclipses += 1;
    }
    assert_eq!(eclipses, 7);
}

#[test]
fn an_invented_moon_eclipses_nothing() {
    let heavens = planet(360.0, 23.5, 0.0);
    assert_eq!(heavens.view(15.0).uncovered_sun(), 1.0);
    assert_eq!(heavens.view(30.0).shadow_on_moon(), None);
}
