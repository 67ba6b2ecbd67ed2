//! Which volumes apply at a point, and in which order.

use std::sync::Arc;

use cycle::weather::Settings;
use glam::{Affine3A, Quat, Vec3};
use proptest::prelude::*;
use scenery::{OrientedBox, Shelter, Volume, Volumes, fade};
use sky::Style;

use crate::support::seeded;

/// Its style's `sun_size` is the `label`.
fn volume(label: u8, transform: Affine3A, size: Vec3, edge: f32) -> Volume {
    let style = Some(Style { sun_size: label.into(), ..Style::default() }.into());
    let bounds = OrientedBox::new(transform, size).unwrap();
    Volume { style, edge, shelter: Shelter::new(transform, size), ..Volume::new(bounds) }
}

fn labels_at(volumes: &mut Volumes, point: Vec3) -> Vec<(u8, f32)> {
    let mut layers = Vec::new();
    volumes.layers_at(point, &mut layers);
    layers.iter().map(|layer| (layer.style.sun_size as u8, layer.weight)).collect()
}

#[test]
fn priority_decides_and_then_the_smaller_box() {
    let mut volumes = Volumes::default();
    for (label, priority, metres) in [(1, 5, 90.0), (2, 0, 4.0), (3, 0, 50.0), (4, -1, 1.0)] {
        let cube = volume(label, Affine3A::IDENTITY, Vec3::splat(metres), 0.0);
        volumes.insert(label.into(), Volume { priority, ..cube });
    }
    assert_eq!(labels_at(&mut volumes, Vec3::ZERO), [(4, 1.0), (3, 1.0), (2, 1.0), (1, 1.0)]);
    assert_eq!(labels_at(&mut volumes, Vec3::X * 3.0), [(3, 1.0), (1, 1.0)]);
}

#[test]
fn a_box_turns_scales_and_mirrors_with_its_node_but_its_edge_keeps_its_width() {
    let turn = Quat::from_rotation_y(std::f32::consts::FRAC_PI_2);
    let transform =
        Affine3A::from_scale_rotation_translation(Vec3::new(-10.0, 1.0, 1.0), turn, Vec3::Y);
    let mut volumes = Volumes::default();
    volumes.insert(0, volume(1, transform, Vec3::splat(2.0), 4.0));
    assert_eq!(labels_at(&mut volumes, Vec3::new(0.0, 1.0, 12.0)), [(1, 0.5)]);
    assert_eq!(labels_at(&mut volumes, Vec3::new(3.0, 1.0, 0.0)), [(1, 0.5)]);
    assert_eq!(labels_at(&mut volumes, Vec3::new(5.1, 1.0, 0.0)), []);
}

#[test]
fn a_box_with_no_scale_or_no_place_is_no_box() {
    assert_eq!(OrientedBox::new(Affine3A::from_scale(Vec3::ZERO), Vec3::ONE), None);
    assert_eq!(OrientedBox::new(Affine3A::from_translation(Vec3::NAN), Vec3::ONE), None);
}

#[test]
fn the_nearest_rooms_come_first_and_only_rooms_change_the_revision() {
    let mut volumes = Volumes::default();
    let at = |metres: u8| {
        volume(0, Affine3A::from_translation(Vec3::X * f32::from(metres)), Vec3::ONE, 0.0)
    };
    for metres in [40, 10, 90, 30, 20] {
        volumes.insert(metres.into(), Volume { indoor_edge: Some(0.0), ..at(metres) });
    }
    let revision = volumes.indoor_revision();
    volumes.insert(1, at(1));
    assert_eq!(volumes.indoor_revision(), revision);
    let near = |reach, count| -> Vec<_> {
        volumes.indoors_near(Vec3::ZERO, reach, count).map(|(id, _)| id).collect()
    };
    assert_eq!((near(1e3, 3), near(25.0, 3)), (vec![10, 20, 30], vec![10, 20]));
    volumes.remove(20);
    assert_ne!(volumes.indoor_revision(), revision);
}

fn cube_at(metres: f32) -> Volume {
    volume(0, Affine3A::from_translation(Vec3::X * metres), Vec3::splat(2.0), 0.0)
}

#[test]
fn the_shelter_revision_moves_only_with_a_shelter_and_never_comes_back() {
    let mut volumes = Volumes::default();
    assert_eq!(volumes.shelter_revision(), None);
    volumes.insert(1, cube_at(0.0));
    let first = volumes.shelter_revision();
    volumes.insert(1, Volume { priority: 3, ..cube_at(0.0) });
    volumes.insert(2, Volume { shelter: None, ..cube_at(9.0) });
    assert_eq!(volumes.shelter_revision(), first);
    volumes.insert(1, cube_at(1.0));
    assert_ne!(volumes.shelter_revision(), first);
    let mut next_level = Volumes::default();
    next_level.insert(1, cube_at(5.0));
    assert_ne!(next_level.shelter_revision(), first);
}

#[test]
fn only_the_shelters_in_an_area_are_listed() {
    let (mut volumes, mut found) = (Volumes::default(), Vec::new());
    for id in 0..100_u8 {
        volumes.insert(id.into(), cube_at(10.0 * f32::from(id)));
    }
    volumes.shelters_within(Vec3::X * 20.5, Vec3::X * 48.5, &mut found);
    let mut metres: Vec<_> = found.iter().map(|it| it.centre().x).collect();
    metres.sort_by(f32::total_cmp);
    assert_eq!(metres, [20.0, 30.0, 40.0]);
}

#[test]
fn a_shelter_is_skewed_with_its_node_and_a_flat_one_is_none() {
    let skew = Affine3A::from_cols(
        Vec3::X.into(),
        Vec3::new(3.0, 1.0, 0.0).into(),
        Vec3::Z.into(),
        Vec3::ZERO.into(),
    );
    let mut volumes = Volumes::default();
    volumes.insert(1, volume(0, skew, Vec3::splat(2.0), 0.0));
    assert!(volumes.is_sheltered(Vec3::new(3.5, 0.9, 0.0)));
    assert!(!volumes.is_sheltered(Vec3::new(0.0, 0.9, 0.0)));
    assert_eq!(Shelter::new(Affine3A::IDENTITY, Vec3::new(1.0, 0.0, 1.0)), None);
}

#[test]
fn huge_boxes_and_points_that_are_no_numbers_do_no_harm() {
    let mut volumes = Volumes::default();
    for id in 0..50 {
        let huge = volume(1, Affine3A::IDENTITY, Vec3::MAX, f32::MAX);
        volumes.insert(id, Volume { indoor_edge: Some(f32::MAX), ..huge });
    }
    assert_eq!(labels_at(&mut volumes, Vec3::ONE).len(), 50);
    assert!(volumes.is_sheltered(Vec3::ONE) && !volumes.is_sheltered(Vec3::NAN));
    assert!(volumes.indoors_near(Vec3::NAN, 1.0, 3).count() <= 3);
}

#[test]
fn an_edited_resource_reaches_only_the_volumes_that_have_it() {
    let (mut volumes, mut regions) = (Volumes::default(), Vec::new());
    let user = Volume { style_id: Some(5), climate_id: Some(6), ..cube_at(0.0) };
    volumes.insert(1, Volume { indoor_edge: Some(0.0), ..user });
    volumes.insert(2, Volume { style_id: Some(5), ..cube_at(0.0) });
    volumes.insert(2, Volume { style_id: Some(7), ..cube_at(0.0) });
    let (revision, climate) = (volumes.indoor_revision(), Settings::example().climate);
    volumes.replace_style(5, &Style { sun_size: 9.0, ..Style::default() }.into());
    volumes.replace_climate(6, &climate);
    assert_eq!(labels_at(&mut volumes, Vec3::ZERO), [(9, 1.0), (0, 1.0)]);
    assert_ne!(volumes.indoor_revision(), revision, "a room takes its colour from its style");
    volumes.regions_at(Vec3::ZERO, &mut regions);
    assert!(regions.len() == 1 && Arc::ptr_eq(&regions[0].climate, &climate));
}

fn point() -> impl Strategy<Value = Vec3> {
    [(); 3].map(|()| -20.0..20.0_f32).prop_map(Vec3::from_array)
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn after_any_edits_the_search_finds_what_a_look_at_every_volume_does(
        edits in prop::collection::vec((0..12_u8, prop::option::weighted(0.7, (point(), point(), point(), 0.0..9.0_f32))), 0..60),
        eye in point(),
    ) {
        let (mut volumes, mut all) = (Volumes::default(), std::collections::BTreeMap::new());
        for (label, edit) in edits {
            let Some((centre, axis, size, edge)) = edit else {
                volumes.remove(label.into());
                all.remove(&label);
                continue;
            };
            let transform = Affine3A::from_rotation_translation(Quat::from_scaled_axis(axis), centre);
            let placed = Volume { priority: label.into(), ..volume(label, transform, size * 2.0, edge) };
            let is_inside = placed.shelter.is_some_and(|it| it.contains(eye));
            all.insert(label, (fade(placed.bounds.distance_to(eye), edge), is_inside));
            volumes.insert(label.into(), placed);
        }
        prop_assert_eq!(volumes.is_sheltered(eye), all.values().any(|(_, is_inside)| *is_inside));
        let weights = all.into_iter().map(|(label, (weight, _))| (label, weight));
        let expected: Vec<_> = weights.filter(|(_, weight)| *weight > 0.0).collect();
        prop_assert_eq!(labels_at(&mut volumes, eye), expected);
    }
}
