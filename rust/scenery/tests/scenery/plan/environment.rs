use glam::{DVec3, Vec3};
use scenery::plan::*;

use super::{at, srgb};

fn kept(material: SkyMaterial) -> EnvironmentFacts {
    let (sky, background) = (SkySource::Authors, Background::Sky);
    EnvironmentFacts { sky, material, background, background_energy: 2.0, ..Default::default() }
}

fn plan(facts: &EnvironmentFacts, hours: f64) -> EnvironmentPlan {
    EnvironmentPlan::new(facts, &at(hours).lighting, FogView::default())
}

#[test]
fn white_and_black_are_converted_exactly() {
    assert_eq!(Srgba::from_linear(DVec3::ONE), Srgba::WHITE);
    assert_eq!(srgb(1.0, 0.0, 1.0).to_linear(), Vec3::new(1.0, 0.0, 1.0));
}

#[test]
fn an_authors_sky_is_never_taken_off_their_resource() {
    for origin in [Origin::Authors, Origin::Created, Origin::Proxy] {
        for replaces in [false, true] {
            let [without, with] = [false, true].map(|has| SkySource::new(origin, has, replaces));
            assert!(without.is_addons() && without.is_set_on_resource());
            assert_eq!([with.is_addons(), with.replaces(), without.replaces()], [replaces; 3]);
            assert_eq!(with.is_set_on_resource(), replaces && origin == Origin::Proxy);
        }
    }
}

#[test]
fn the_authors_values_apply_exactly_under_a_high_sun_and_are_dark_at_night() {
    let blue = srgb(0.3, 0.5, 0.9);
    let facts = EnvironmentFacts {
        background: Background::Color,
        background_color: blue,
        ambient: Ambient { color: blue, sky_share: 0.0 },
        ..kept(SkyMaterial::Gradient([blue; 4]))
    };
    let [noon, night] = [12.0, 0.0].map(|hours| plan(&facts, hours));
    assert_eq!((noon.background_color, noon.material), (blue, facts.material));
    assert_eq!(noon.ambient, facts.ambient);
    let SkyMaterial::Gradient([zenith, ..]) = night.material else { panic!("{night:?}") };
    for color in [night.background_color, night.ambient.color, zenith] {
        assert!(color.to_linear().z < 0.25 * blue.to_linear().z, "{color:?}");
    }
}

#[test]
fn only_an_unchosen_background_becomes_the_sky_and_only_a_shown_colour_is_dimmed() {
    use Background::{ClearColor, Color, Other, Sky};
    for background in [ClearColor, Color, Sky, Other] {
        let background_color = Srgba::WHITE;
        let plan =
            plan(&EnvironmentFacts { background, background_color, ..Default::default() }, 0.0);
        assert_eq!(plan.turns_on_sky, background == ClearColor);
        assert_eq!(plan.background_color != Srgba::WHITE, background == Color);
    }
}

#[test]
fn a_timeless_sky_is_dimmed_once_unless_it_is_ignored() {
    let shader = kept(SkyMaterial::TimelessShader);
    assert_eq!(plan(&shader, 12.0).background_energy, 2.0);
    assert!(plan(&shader, 0.0).background_energy < 0.05);
    for undimmed in [EnvironmentFacts { is_ignored: true, ..shader }, kept(SkyMaterial::Other)] {
        assert_eq!(plan(&undimmed, 0.0).background_energy, 2.0);
    }
    let panorama = plan(&kept(SkyMaterial::Panorama(1.0)), 0.0);
    assert!(matches!(panorama.material, SkyMaterial::Panorama(energy) if energy < 0.05));
    assert_eq!(panorama.background_energy, 2.0);
}

#[test]
fn an_authors_sky_gives_no_ambient_light_at_night() {
    assert_eq!(plan(&kept(SkyMaterial::Physical), 0.0).ambient.sky_share, 0.0);
    assert!(plan(&EnvironmentFacts::default(), 0.0).ambient.sky_share > 0.0);
    let flat = EnvironmentFacts { has_flat_ambient: true, ..Default::default() };
    assert_eq!(plan(&flat, 12.0).ambient.sky_share, 0.0);
}

#[test]
fn a_sky_that_draws_a_light_has_one_through_twilight() {
    let dusk = at(19.0);
    for material in [
        SkyMaterial::Gradient([Srgba::WHITE; 4]),
        SkyMaterial::Physical,
        SkyMaterial::Panorama(1.0),
    ] {
        let is_lit = material.glow(&dusk, false).is_some_and(|(_, beam)| beam.energy > 0.0);
        assert_eq!(is_lit, material.draws_lights());
    }
}

#[test]
fn a_plain_colour_hides_the_clouds_unless_it_is_replaced() {
    let plain = |sky| EnvironmentFacts { sky, background: Background::Color, ..Default::default() };
    assert!(plain(SkySource::Supplied).hides_clouds(true));
    assert!(!plain(SkySource::Replaced).hides_clouds(true));
    assert_eq!(
        [false, true].map(|draws| kept(SkyMaterial::Other).hides_clouds(draws)),
        [true, false]
    );
}
