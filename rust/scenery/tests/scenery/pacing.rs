//! Ticks are left out only while nothing would show.

use cycle::Cycle;
use scenery::{Needs, Scenery, SceneryInterpolator, SkyView};
use sky::Style;

use crate::support::{CLOUDS_IN_SIGHT, advance, interpolated};

const NEEDS: Needs = Needs { frame: true, ..CLOUDS_IN_SIGHT };
const TICKS: u32 = 3000;
/// At 1080p, with 75 and 12 degrees of view.
const PIXELS_RADIANS: [f64; 2] = [0.001_42, 0.000_19];

/// Ticks as a driver does, and gives `compare` the shown sky, the shown lights and the truth.
/// Returns the share of ticks that wrote the sky.
fn follow(
    style: Style,
    start: &str,
    pixel_radians: f64,
    mut compare: impl FnMut([&Scenery; 3]),
) -> f64 {
    let (mut cycle, mut view) = (Cycle::default(), SkyView::default());
    cycle.set_datetime_text(start).unwrap();
    view.alter_style(style).unwrap();
    let mut interpolator = SceneryInterpolator::default();
    let mut sky = interpolator.update(&cycle, &mut view, NEEDS);
    let (mut lights, mut pacing, mut writes) = (sky, interpolator.pacing(pixel_radians), 0);
    for _ in 0..TICKS {
        advance(&mut cycle, 0.5);
        let Some(now) = interpolated(&mut interpolator, view.key(&cycle), sky) else {
            sky = interpolator.update(&cycle, &mut view, NEEDS);
            (lights, pacing, writes) = (sky, interpolator.pacing(pixel_radians), writes + 1);
            continue;
        };
        let due = pacing.due(cycle.instant());
        (sky, lights) = (if due.sky { now } else { sky }, if due.lights { now } else { lights });
        writes += u32::from(due.sky);
        compare([&sky, &lights, &now]);
    }
    f64::from(writes) / f64::from(TICKS)
}

#[test]
fn nothing_lags_by_a_visible_share_of_a_pixel_or_of_the_light() {
    for pixel_radians in PIXELS_RADIANS {
        for start in ["2025-04-08 12:00", "2025-04-08 18:05", "2025-04-08 23:00"] {
            follow(Style::default(), start, pixel_radians, |[sky, lights, now]| {
                let drift = now.frame.unwrap().drift_radians_from(&sky.frame.unwrap());
                let turn = [sky, lights].map(|it| it.sun_direction.distance(now.sun_direction));
                assert!(turn.into_iter().all(|it| it < 0.3 * pixel_radians));
                assert!(f64::from(drift) < 0.4 * pixel_radians);
                let energy = |it: &Scenery| it.main_light().0.energy;
                assert!((energy(lights) - energy(now)).abs() < 0.004, "{start}");
            });
        }
    }
}

#[test]
fn a_wide_view_skips_most_ticks_and_a_narrow_one_or_shooting_stars_none() {
    let share = |style, pixel_radians| follow(style, "2025-04-08 23:00", pixel_radians, |_| {});
    let [wide, narrow] = PIXELS_RADIANS.map(|it| share(Style::default(), it));
    assert!((0.2..0.45).contains(&wide), "{wide}");
    assert_eq!(narrow, 1.0);
    let starry = Style { shooting_stars_per_minute: 1.0, ..Style::default() };
    assert_eq!(share(starry, PIXELS_RADIANS[0]), 1.0);
}
