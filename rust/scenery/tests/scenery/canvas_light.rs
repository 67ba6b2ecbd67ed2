//! The light of a 2D canvas through a day.

use glam::DVec3;
use scenery::CanvasLight;

use crate::support::{assert_near, luminance, running_at, scenery};

fn light_at(hours: f64, cloud_cover: f32) -> CanvasLight {
    CanvasLight::of(&scenery(&running_at(hours, cloud_cover)))
}

#[test]
fn a_clear_noon_shows_the_art_as_painted_with_full_shadows() {
    let noon = light_at(12.0, 0.0);
    assert_eq!((noon.lit, noon.backdrop), (DVec3::ONE, DVec3::ONE));
    assert_near(noon.shadow_strength(), 1.0, 0.05);
}

#[test]
fn sunset_is_warm_and_night_is_dark_and_blue() {
    let (sunset, night) = (light_at(18.1, 0.0).lit, light_at(0.0, 0.0).lit);
    assert!(sunset.x > 1.3 * sunset.z, "{sunset}");
    assert!(night.z > 1.3 * night.x && luminance(night) < 0.25, "{night}");
}

#[test]
fn a_closed_sky_dims_the_day_and_takes_its_shadows_away() {
    let grey = light_at(12.0, 1.0);
    assert!(grey.shadow_strength() < 0.05 && luminance(grey.lit) < 0.9, "{grey:?}");
}

#[test]
fn a_light_only_ever_adds_to_the_shade() {
    for cloud_cover in [0.0, 0.5, 1.0] {
        for quarter in 0..96 {
            let light = light_at(f64::from(quarter) / 4.0, cloud_cover);
            assert!(light.shade.min_element() > 0.0 && light.lit.max_element() <= 1.0, "{light:?}");
            assert!(light.added(false).min_element() >= 0.0, "{light:?}");
            assert!((light.shade + light.added(true)).abs_diff_eq(light.lit, 1e-12));
        }
    }
}
