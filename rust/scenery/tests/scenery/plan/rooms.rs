use glam::{DVec3, Quat, Vec2, Vec3};
use scenery::OrientedBox;
use scenery::plan::*;

use super::{at, srgb};

fn room(size: Vec3, edge: f32) -> RoomShape {
    RoomShape {
        bounds: OrientedBox { centre: Vec3::X * 500.0, rotation: Quat::IDENTITY, size },
        edge,
    }
}

#[test]
fn a_2d_room_is_fully_dark_inside_and_fades_over_its_edge() {
    let room = room(Vec3::new(200.0, 120.0, 1.0), 40.0);
    let (texels, bytes) = (room.texels(), room.paint());
    assert_eq!(bytes.len(), 4 * texels.element_product() as usize);
    for (index, texel) in (0..).zip(bytes.chunks(4)) {
        let place = Vec2::new((index % texels.x) as f32, (index / texels.x) as f32) + 0.5;
        let point = room.light_transform().transform_point2(place - texels.as_vec2() / 2.0);
        let outside = ((point - Vec2::X * 500.0).abs() - Vec2::new(100.0, 60.0)).max(Vec2::ZERO);
        let alpha = 255.0 * scenery::fade(outside.length(), 40.0);
        assert!((f32::from(texel[3]) - alpha).abs() <= 1.0, "{texel:?} at {point}");
    }
}

#[test]
fn a_room_with_no_edge_has_a_texture_of_bounded_size() {
    let room = room(Vec3::splat(1e5), 0.0);
    assert_eq!(room.paint(), vec![255; 4 * 128 * 128]);
}

#[test]
fn a_probes_edge_is_narrow_on_compatibility() {
    let room = room(Vec3::splat(4.0), 1.0);
    assert_eq!(room.probe_box(false), (Vec3::splat(6.0), 1.0));
    assert_eq!(room.probe_box(true), (Vec3::splat(4.2), 0.1));
}

#[test]
fn a_probe_gives_the_room_its_light_on_every_renderer() {
    let (noon, wanted) = (at(12.0).lighting, DVec3::splat(0.05));
    let facts = RoomFacts { ambient_energy: 1.0, has_flat_ambient: true, ..Default::default() };
    let ambient = Ambient { color: srgb(0.5, 0.5, 0.5), sky_share: 0.0 };
    let plain = RoomsPlan::new(&facts, &noon, ambient);
    assert_eq!(
        (plain.probe(wanted).color(), plain.raised_sky_share),
        (Srgba::from_linear(wanted), None)
    );

    let mixed = RoomsPlan::new(&RoomFacts { is_compatibility: true, ..facts }, &noon, ambient);
    let of_probe = mixed.probe(wanted).color().0.truncate();
    let shown = ambient.color.to_linear().lerp(of_probe, mixed.raised_sky_share.unwrap());
    assert!(shown.abs_diff_eq(wanted.as_vec3(), 1e-5), "{shown}");
}
