//! Nothing happens that a player would find odd.

use clock::{Instant, Span};
use weather::{Conditions, Forecaster, Kind};

use crate::support::{DAY, HOUR, force, forecaster, mean, midnight, places, samples};

/// A frame at the default speed.
const FRAME: Span = Span(500_000);

pub fn assert_plausible(now: &Conditions) {
    let mm = now.precipitation_mm_per_hour;
    assert!(mm * (1.0 - now.snow_share) == 0.0 || now.temperature_celsius > 0.0, "icy: {now:?}");
    assert!(mm * now.snow_share == 0.0 || now.temperature_celsius < 2.5, "warm snow: {now:?}");
    assert!(mm < 1e-4 || now.cloud_cover > 0.99, "from a clear sky: {now:?}");
    assert!(mm > 0.0 || !now.kind.is_wet(), "{now:?}");
    for share in [now.cloud_cover, now.wetness, now.snow_share, now.storminess] {
        assert!((0.0..=1.0).contains(&share), "{now:?}");
    }
    assert!(mm >= 0.0 && now.snow_depth_metres >= 0.0 && now.visibility_metres > 90.0, "{now:?}");
}

#[test]
fn ten_years_of_each_climate_hour_by_hour() {
    for place in places() {
        let forecaster = forecaster(place.name, 3);
        // Not on the hour, so that the minutes between are covered too.
        for now in samples(&forecaster, Instant::EPOCH, HOUR + Span::SECOND, 87_660) {
            assert_plausible(&now);
        }
    }
}

#[test]
fn lightning_strikes_only_in_storms_and_often_there() {
    let (forecaster, slot) = (forecaster("Rainforest", 0), Span::SECOND * 120);
    let year = (Instant::EPOCH, Instant::EPOCH + DAY * 365);
    let strikes: Vec<_> = forecaster.strikes(year, slot, &[]).collect();
    assert!(strikes.iter().all(|it| forecaster.kind(it.instant).value == Kind::Storm));
    let stormy = samples(&forecaster, year.0, slot, 365 * 720).filter(|it| it.kind == Kind::Storm);
    assert!((strikes.len() as f64 / stormy.count() as f64 - 0.35).abs() < 0.03);
    assert!(strikes.windows(2).all(|two| two[1].instant - two[0].instant >= slot.scaled(0.5)));
    let days = (0..365).map(|day| (year.0 + DAY * day, year.0 + DAY * (day + 1)));
    let by_day: Vec<_> = days.flat_map(|day| forecaster.strikes(day, slot, &[])).collect();
    assert_eq!(by_day, strikes);
}

#[test]
fn clouds_gather_before_rain_and_break_after_it() {
    let hours: Vec<_> = samples(&forecaster("New York", 0), Instant::EPOCH, HOUR, 30_000).collect();
    let rains = |index: usize| hours[index].precipitation_mm_per_hour > 0.0;
    let cover_near = |offset: isize| {
        let is_edge = |at: &usize| {
            rains(*at) && (1..=9).all(|step| !rains(at.wrapping_add_signed(step * offset.signum())))
        };
        let edges = (10..hours.len() - 10).filter(is_edge);
        mean(edges.map(|at| hours[at.wrapping_add_signed(offset)].cloud_cover.into()))
    };
    let covers = [-9, -4, -1, 1, 3, 9].map(cover_near);
    assert!(covers[0] < 0.55 && covers[0] + 0.1 < covers[1] && covers[1] < 0.9, "{covers:?}");
    assert!(covers[2] > 0.99 && covers[3] > 0.99 && covers[4] < 0.8 && covers[5] < 0.55);
}

#[test]
fn fog_is_for_mornings_and_the_afternoon_is_warmest() {
    let hours: Vec<_> = samples(&forecaster("Seattle", 0), Instant::EPOCH, HOUR, 24_000).collect();
    let at = |hour: usize| hours.iter().skip(hour).step_by(24);
    let foggy = (0..24).filter(|hour| at(*hour).any(|it| it.kind == Kind::Fog));
    assert_eq!(foggy.collect::<Vec<_>>(), [4, 5, 6, 7, 8]);
    assert!(hours.iter().all(|it| it.kind != Kind::Fog || it.visibility_metres < 1000.0));
    let warmth =
        |hour: &usize| (mean(at(*hour).map(|it| it.temperature_celsius.into())) * 1e3) as i64;
    assert_eq!([(0..24).min_by_key(warmth), (0..24).max_by_key(warmth)], [Some(5), Some(15)]);
}

/// No value may cross its usual range in under five real seconds.
fn assert_smooth(forecaster: &Forecaster, from: Instant, length: Span) {
    let values = |it: Conditions| {
        assert_plausible(&it);
        [
            (it.cloud_cover, 1.0),
            (it.temperature_celsius, 25.0),
            (it.precipitation_mm_per_hour, 14.0),
            // Sleet turns to snow within 2.5 degrees, so this may take a third of the time.
            (it.snow_share, 3.0),
            (it.wind_metres_per_second.x, 25.0),
            (it.visibility_metres.ln(), 8.0),
            (it.wetness, 1.0),
            (it.snow_depth_metres, 0.02),
            (it.storminess, 1.0),
        ]
    };
    samples(forecaster, from, FRAME, length.0 / FRAME.0).map(values).reduce(|before, now| {
        for (index, ((before, _), (now, range))) in before.iter().zip(now).enumerate() {
            assert!((now - before).abs() < range / 300.0, "value {index}: {before} to {now}");
        }
        now
    });
}

#[test]
fn nothing_changes_abruptly_from_frame_to_frame() {
    for (place, month) in [("New York", 1), ("New York", 7), ("Polar", 5), ("Seattle", 11)] {
        assert_smooth(&forecaster(place, 1), midnight(2025, month, 10), DAY * 3);
    }
}

#[test]
fn nothing_changes_abruptly_at_any_midnight() {
    for place in ["New York", "Polar", "Seattle"] {
        let forecaster = forecaster(place, 1);
        for day in 0..730 {
            assert_smooth(&forecaster, Instant::EPOCH + DAY * day - FRAME, FRAME * 2);
        }
    }
}

#[test]
fn nothing_changes_abruptly_as_a_force_begins_and_ends() {
    let from = midnight(2025, 4, 8) + HOUR * 22;
    for (one, other) in Kind::ALL.into_iter().flat_map(|one| Kind::ALL.map(|other| (one, other))) {
        let mut forecaster = forecaster("Seattle", 1);
        force(&mut forecaster, one, from, HOUR * 2);
        force(&mut forecaster, other, from + HOUR.scaled(0.7), HOUR.scaled(0.8));
        assert_smooth(&forecaster, from - FRAME, HOUR.scaled(2.5));
    }
}

#[test]
fn the_clouds_move_with_the_wind() {
    let forecaster = forecaster("Desert", 0);
    for hour in 0..500 {
        let instant = midnight(2025, 7, 1) + HOUR * hour;
        let moved =
            forecaster.cloud_drift_km(instant + FRAME) - forecaster.cloud_drift_km(instant - FRAME);
        let wind = forecaster.conditions(instant, &[]).wind_metres_per_second;
        assert!(
            moved.length() < 0.003 && moved.as_vec2().angle_to(wind).abs() < 0.01,
            "{moved} {wind}"
        );
    }
}
