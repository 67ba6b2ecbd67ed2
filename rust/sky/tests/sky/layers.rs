//! Styles that lie over one another, for the whole sky and for single viewpoints.

use glam::{DVec3, Vec3};
use sky::{Air, Lighting, Sky, Style, StyleLayer, Viewpoint};

use crate::support::*;

const SWAMP: Viewpoint = Viewpoint(1);

fn layer(style: Style, weight: f32) -> StyleLayer {
    StyleLayer { style: style.into(), weight }
}

fn with_air(change: impl FnOnce(&mut Air)) -> Style {
    let mut style = Style::default();
    change(&mut style.air);
    style
}

fn stacked(base: Style, layers: impl IntoIterator<Item = StyleLayer>) -> Sky {
    let mut sky = covered(0.0);
    sky.alter_style(base);
    sky.layers_mut().extend(layers);
    sky
}

fn zenith(sky: &mut Sky) -> DVec3 {
    sky.wait_for_tables();
    sky.lighting(&moonless(-4.0), CALM, false).palette.zenith
}

fn night(sky: &mut Sky, viewpoint: Viewpoint) -> Lighting {
    sky.seen_from(viewpoint, &bodies(-40.0, 40.0), CALM).lighting(None)
}

#[test]
fn a_whole_layer_gives_the_style_that_has_both_sets_of_changes() {
    let base = Style { saturation: 1.5, moon_energy: 3.0, ..with_air(|air| air.ozone = 3.0) };
    let own = Style { moon_color: Vec3::X, moon_energy: 2.0, ..with_air(|air| air.haze = 0.75) };
    let both = Style { saturation: 1.5, air: Air { ozone: 3.0, ..own.air }, ..own.clone() };
    let (mut sky, mut expected) = (stacked(base, [layer(own, 1.0)]), stacked(both, []));
    for moment in [50.0, 2.0, -6.0, -40.0].map(|degrees| bodies(degrees, -degrees)) {
        assert_eq!(sky.lighting(&moment, CALM, true), expected.lighting(&moment, CALM, true));
        assert_eq!(frame(&mut sky, &moment, CALM), frame(&mut expected, &moment, CALM));
    }
}

#[test]
fn a_layer_of_no_weight_or_of_a_new_style_changes_nothing() {
    let base = Style { saturation: 0.5, ..with_air(|air| air.density = 2.0) };
    let layers = [layer(with_air(|air| air.density = 5.0), 0.0), layer(Style::default(), 1.0)];
    assert_eq!(zenith(&mut stacked(base.clone(), layers)), zenith(&mut stacked(base, [])));
}

#[test]
fn a_higher_layer_covers_a_lower_one() {
    let moon = |energy, weight| layer(Style { moon_energy: energy, ..Style::default() }, weight);
    let energy = |layers: [_; 2]| {
        night(&mut stacked(Style::default(), layers), Viewpoint::OPEN).moon.energy
            / night(&mut covered(0.0), Viewpoint::OPEN).moon.energy
    };
    assert_within(energy([moon(4.0, 1.0), moon(2.0, 0.5)]), 2.999..=3.001);
    assert_within(energy([moon(2.0, 0.5), moon(4.0, 1.0)]), 3.999..=4.001);
}

#[test]
fn fog_fades_by_its_density_also_from_and_to_none() {
    let fog = |fog_distance| Style { fog_distance, ..Style::default() };
    for (below, own, expected) in [(0.0, 50.0, 0.01), (50.0, 0.0, 0.01), (100.0, 25.0, 0.025)] {
        let mut sky = stacked(fog(below), [layer(fog(own), 0.5)]);
        let density = night(&mut sky, Viewpoint::OPEN).palette.fog_per_metre;
        assert_within(density / expected, 0.999..=1.001);
    }
}

#[test]
fn a_new_weight_of_other_air_shows_at_once_and_evenly() {
    let mut sky = Sky::without_threads();
    sky.layers_mut().push(layer(with_air(|air| air.ozone = 6.0), 0.0));
    let mut at = |weight: f32, waits: bool| {
        sky.layers_mut()[0].weight = weight;
        let zenith = sky.lighting(&moonless(-4.0), CALM, false).palette.zenith;
        assert!(waits || sky.revision().is_some(), "it waits for tables at {weight}");
        sky.wait_for_tables();
        if waits { sky.lighting(&moonless(-4.0), CALM, false).palette.zenith } else { zenith }
    };
    let (below, own) = (at(0.0, true), at(1.0, true));
    assert!(below.distance(own) > 0.01);
    for weight in [0.0, 0.25, 1.0, 0.5, 0.0, 0.9] {
        assert!(at(weight, false).distance(below.lerp(own, weight.into())) < 1e-5, "{weight}");
    }
}

#[test]
fn the_air_of_four_layers_fades_in_without_a_jump() {
    let changes: [fn(&mut Air); 4] =
        [|it| it.ozone = 3.0, |it| it.haze = 0.6, |it| it.density = 2.0, |it| it.color.x = 0.6];
    let mut sky = stacked(Style::default(), changes.map(|change| layer(with_air(change), 0.5)));
    let mut at = |weight: f32| {
        sky.layers_mut()[3].weight = weight;
        zenith(&mut sky)
    };
    let (none, whole) = (at(0.0), at(1.0));
    assert!(at(0.3).distance(none.lerp(whole, 0.3)) < 1e-5 && none.distance(whole) > 1e-3);
}

#[test]
fn more_airs_than_are_kept_still_add_up_to_a_whole_sky() {
    let hazes = (0..40_u8).map(|step| with_air(|air| air.haze = 0.3 + f32::from(step) / 1e4));
    let mut sky = stacked(Style::default(), hazes.map(|style| layer(style, 0.2)));
    let expected = zenith(&mut stacked(with_air(|air| air.haze = 0.303), []));
    assert!(zenith(&mut sky).distance(expected) < 0.01 * expected.length());
}

#[test]
fn a_layer_stays_on_top_through_a_blend() {
    let mut sky =
        stacked(Style::default(), [layer(Style { moon_energy: 0.0, ..Style::default() }, 1.0)]);
    sky.blend_to_style(Style { moon_energy: 5.0, ..Style::default() }, 2.0);
    sky.step_blend(1.0);
    assert_eq!(night(&mut sky, Viewpoint::OPEN).moon.energy, 0.0);
}

#[test]
fn a_viewpoint_adds_its_layers_to_the_skys_and_changes_no_query() {
    let red = layer(Style { moon_color: Vec3::X, ..Style::default() }, 1.0);
    let own =
        layer(Style { cloud_size: 3.0, moon_energy: 2.0, ..with_air(|it| it.haze = 1.0) }, 1.0);
    let (mut sky, noon) = (stacked(Style::default(), [red.clone()]), moonless(50.0));
    sky.weather.cloud_cover = 0.5;
    let before = (night(&mut sky, Viewpoint::OPEN), sky.illuminance_lux(&noon, CALM));
    sky.set_layers_at(SWAMP, std::slice::from_ref(&own));
    night(&mut sky, SWAMP);
    sky.wait_for_tables();
    let mut expected = stacked(Style::default(), [red, own]);
    expected.weather = sky.weather;
    assert_eq!(night(&mut sky, SWAMP), night(&mut expected, Viewpoint::OPEN));
    assert_eq!((night(&mut sky, Viewpoint::OPEN), sky.illuminance_lux(&noon, CALM)), before);
    assert_ne!(sky.dome_at(SWAMP).unwrap().1, sky.dome().unwrap().1);
}

#[test]
fn a_viewpoint_that_is_left_while_it_waits_holds_nothing_up() {
    let mut sky = Sky::without_threads();
    night(&mut sky, Viewpoint::OPEN);
    for (viewpoint, density) in [(SWAMP, 2.0), (Viewpoint(2), 3.0)] {
        sky.set_layers_at(viewpoint, &[layer(with_air(|air| air.density = density), 1.0)]);
        night(&mut sky, viewpoint);
    }
    assert_eq!(sky.revision(), None);
    for frame_number in 0..6 {
        night(&mut sky, Viewpoint::OPEN);
        sky.work_on_tables(frame_number);
    }
    assert!(sky.revision().is_some());
}

#[test]
fn a_new_mist_thickens_at_its_own_height_and_a_second_one_moves_it() {
    let mist = |top, weight| {
        layer(
            Style { mist_density_per_metre: 0.02, mist_top_metres: top, ..Style::default() },
            weight,
        )
    };
    let seen = |layers: Vec<_>| {
        stacked(Style::default(), layers).lighting(&moonless(30.0), CALM, false).palette.mist
    };
    let faint = seen(vec![mist(-40.0, 0.25)]);
    assert_eq!((faint.top_metres, faint.density_per_metre), (-40.0, 0.005));
    assert_eq!(seen(vec![mist(-40.0, 1.0), mist(-20.0, 0.5)]).top_metres, -30.0);
}

#[test]
fn a_fading_layer_asks_for_a_new_dome_only_when_the_last_would_look_wrong() {
    let texels = |dome: &sky::Dome| {
        let mut bytes = vec![0; 8 * sky::Dome::SIZE[0] * sky::Dome::SIZE[1]];
        dome.write_texels(&mut bytes);
        let halves = bytes.as_chunks().0.iter().copied().map(half::f16::from_ne_bytes);
        halves.map(f32::from).collect::<Vec<_>>()
    };
    let new = Style::default();
    let hazy = Style { air: sky::Air { haze: 0.8, ..new.air }, ..new.clone() };
    for (style, most_uploads) in [(Style { fog_distance: 90.0, ..new }, 1), (hazy, 400)] {
        let (mut sky, mut shown, mut uploads) = (Sky::default(), (0, Vec::new()), 0);
        sky.layers_mut().push(StyleLayer { style: style.into(), weight: 0.0 });
        for step in 1..=1000 {
            sky.layers_mut()[0].weight = step as f32 / 1000.0;
            sky.wait_for_tables();
            sky.lighting(&sky::Bodies::under_sun(20.0), CALM, false);
            let (dome, revision) = sky.dome().unwrap();
            if shown.0 != revision {
                (shown, uploads) = ((revision, texels(dome)), uploads + 1);
            }
            let is_near =
                |(shown, exact): (&f32, f32)| (shown - exact).abs() < 0.012 * exact + 1e-3;
            assert!(shown.1.iter().zip(texels(dome)).all(is_near), "{step}");
        }
        assert!(uploads <= most_uploads, "{uploads}");
    }
}
