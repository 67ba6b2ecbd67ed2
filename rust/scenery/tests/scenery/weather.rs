//! What the weather does to the sky and the light.

use cycle::Cycle;
use cycle::weather::{Kind, Settings};
use glam::Vec3;
use scenery::{Needs, SceneryInterpolator, SkyView};
use sky::Lighting;

fn under(kind: Option<Kind>) -> Cycle {
    let mut cycle = Cycle::default();
    assert_eq!(cycle.set_time_of_day(12.0), Ok(()));
    cycle.start_weather(Settings { fixed_kind: kind, ..Settings::example() }, Vec::new());
    cycle
}

fn lighting(cycle: &Cycle) -> Lighting {
    SkyView::default().scenery(cycle, Needs::default()).lighting
}

#[test]
fn each_worse_kind_is_darker_and_the_authors_clouds_come_back() {
    let kinds = [Kind::Clear, Kind::Overcast, Kind::Rain, Kind::Storm];
    let lux = kinds.map(|kind| SkyView::default().illuminance_lux(&under(Some(kind))));
    assert!(lux.is_sorted_by(|a, b| *a > 1.3 * b) && lux[3] > 1000.0, "{lux:?}");
    let ambient = kinds.map(|kind| lighting(&under(Some(kind))).palette.ambient.y);
    assert!(ambient[1..].is_sorted_by(|a, b| *a > 1.2 * b), "{ambient:?}");
    let (mut cycle, mut plain) = (under(Some(Kind::Storm)), Cycle::default());
    assert_eq!(
        (cycle.cloud_settings(), plain.set_time_of_day(12.0)),
        (plain.cloud_settings(), Ok(()))
    );
    cycle.stop_weather();
    assert_eq!(lighting(&cycle), lighting(&plain));
}

#[test]
fn fog_hides_things_at_the_visibility_and_thickens_a_levels_own() {
    for kind in [Kind::Fog, Kind::Snow] {
        let cycle = under(Some(kind));
        let metres = cycle.conditions(cycle.instant(), &[]).map_or(0.0, |it| it.visibility_metres);
        let left = (-lighting(&cycle).palette.layered_fog_per_metre * f64::from(metres)).exp();
        assert!((left - 0.05).abs() < 0.005, "{left}");
    }
    assert_eq!(lighting(&under(Some(Kind::Clear))).palette.layered_fog_per_metre, 0.0);
}

#[test]
fn a_flash_lights_the_shadows() {
    let (cycle, mut view) = (under(Some(Kind::Storm)), SkyView::default());
    assert!(view.set_flash(Vec3::NAN).is_err() && view.set_flash(Vec3::Y).is_ok());
    let flashed = view.scenery(&cycle, Needs::default()).lighting;
    assert!(
        flashed.is_flashing && flashed.palette.ambient.y > 2.0 * lighting(&cycle).palette.ambient.y
    );
}

#[test]
fn the_light_moves_in_small_steps_as_a_forced_storm_comes_and_goes() {
    let (mut cycle, mut view) = (under(Some(Kind::Clear)), SkyView::default());
    assert_eq!(cycle.force_weather(Kind::Storm, cycle.instant().seconds() + 60.0, 2400.0), Ok(()));
    let mut interpolator = SceneryInterpolator::default();
    let ambient: Vec<_> = (0..8000)
        .map(|_| {
            assert_eq!(cycle.advance(0.5), Ok(()));
            while cycle.next_event(false).is_some() {}
            interpolator.update(&cycle, &mut view, Needs::default()).lighting.palette.ambient.y
        })
        .collect();
    assert!(ambient[4000] < 0.9 * ambient[0], "the storm has come");
    let largest = ambient.windows(2).map(|it| (it[1] / it[0]).ln().abs()).fold(0.0, f64::max);
    assert!(largest < 0.015, "{largest}");
}
