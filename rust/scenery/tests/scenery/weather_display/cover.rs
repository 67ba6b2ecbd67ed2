use glam::{Affine3A, Quat, Vec2, Vec3};
use proptest::prelude::*;
use scenery::weather_display::{Bounds, Movers, ShaderTraits, Triangles, cover};

use crate::support::seeded;

#[test]
fn a_car_that_waits_stays_a_mover_and_a_house_that_popped_up_does_not() {
    for (moving_frames, waiting_frames, is_mover) in [(600, 1200, true), (48, 240, false)] {
        let mut movers = Movers::default();
        let frames = (0..=moving_frames + waiting_frames).step_by(24);
        let last = frames.map(|frame| movers.note(1, frame.min(moving_frames), frame)).last();
        assert_eq!(last, Some(is_mover));
    }
}

#[test]
fn a_level_that_shifts_its_origin_now_and_then_has_no_movers() {
    let mut movers = Movers::default();
    assert!((0..9000).step_by(24).all(|frame| !movers.note(1, frame / 500, frame)));
}

#[test]
fn water_and_trees_are_known_by_whole_words() {
    assert!(["sea", "deep_water_2", "lakes.tres"].into_iter().all(cover::is_named_water));
    assert!(!["seat", "driver", "waterfall"].into_iter().any(cover::is_named_water));
    assert!(["oak_tree_3", "leaves", "decoration-forest"].into_iter().all(cover::is_named_foliage));
    assert!(
        !["street", "tree_house", "oak_floor", "fire"].into_iter().any(cover::is_named_foliage)
    );
}

#[test]
fn a_cabin_holds_the_room_under_a_roof_that_lies_on_its_side_in_its_own_space() {
    let roof = Bounds::around(Vec3::ZERO, Vec3::new(100.0, 200.0, 5.0));
    let turn = Quat::from_rotation_x(90.0_f32.to_radians());
    let place = Affine3A::from_scale_rotation_translation(Vec3::splat(0.01), turn, Vec3::Y * 2.0);
    let to_cabin = cover::world_to_cabin(&roof, &place).unwrap();
    let holds = |point: Vec3| to_cabin.transform_point3(point).abs().max_element() < 1.0;
    assert!(holds(Vec3::new(0.9, 0.0, 1.9)) && !holds(Vec3::X * 1.5) && !holds(Vec3::Y * 2.5));
    let hat = Bounds::around(Vec3::ZERO, Vec3::splat(0.4));
    assert!(cover::world_to_cabin(&hat, &Affine3A::IDENTITY).is_none());
}

#[test]
fn the_weather_fades_with_the_way_to_the_open_air() {
    let under = |roof_at: fn(Vec2) -> f32| cover::exposure(Vec3::ZERO, roof_at);
    assert_eq!(under(|_| 4.0), 1.0, "a wide hall");
    assert_eq!(under(|it| if it.x.abs() < 5.0 { 90.0 } else { -1.0 }), 1.0, "a high bridge");
    assert_eq!(under(|_| 128.0), 0.0, "a mine");
    let near_mouth = under(|it| if it.x > 25.0 { f32::NEG_INFINITY } else { 100.0 });
    assert!((0.1..0.9).contains(&near_mouth), "{near_mouth}");
}

#[test]
fn a_shader_that_only_reads_or_compares_its_vertices_does_not_move_them() {
    let traits = ShaderTraits::of("if (VERTEX.y == 0.0 || VERTEX.x >= 1.0) { ALPHA = 0.5; }");
    assert!(!traits.moves_vertices && traits.is_transparent);
    assert!(!ShaderTraits::of("ALPHA = a; ALPHA_SCISSOR_THRESHOLD = 0.5;").is_transparent);
    assert!(!ShaderTraits::of("LIGHT_VERTEX = place;").moves_vertices);
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn no_ray_slips_through_a_roof_of_many_triangles(x in 0..=40_u8, z in 0.0_f32..=10.0) {
        let corner = |x: u8, z: u8| Vec3::new(x.into(), 3.0 + 0.1 * f32::from(x * z % 7), z.into());
        let mut roof = Triangles::default();
        roof.extend((0..100).map(|it| (it % 10, it / 10)).flat_map(|(x, z)| {
            [corner(x, z), corner(x + 1, z + 1)].map(|it| [it, corner(x + 1, z), corner(x, z + 1)])
        }));
        let start = Vec3::new(f32::from(x) / 4.0, 0.0, z);
        prop_assert!(roof.are_hit(start, Vec3::Y) && !roof.are_hit(start, Vec3::NEG_Y));
    }
}
