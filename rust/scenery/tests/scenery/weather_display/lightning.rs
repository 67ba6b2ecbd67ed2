use cycle::weather::Kind;
use glam::{Vec2, Vec3};
use proptest::prelude::*;
use scenery::weather_display::{Bolt, Land, Lightning};

use super::running_under;
use crate::support::{advance, seeded, tick};

const FRAME_SECONDS: f32 = 1.0 / 60.0;
const AT_THE_ORIGIN: (Land, Vec3) = (Land::World, Vec3::ZERO);

#[test]
fn a_strike_on_every_frame_flashes_twice_a_second_and_each_has_its_thunder() {
    let (mut lightning, mut last, mut rise_count, mut thunder_count) =
        (Lightning::default(), 0.0, 0, 0);
    for frame in 0..900 {
        if frame < 600 {
            lightning.strike(Vec3::X * 500.0, Land::World, Vec3::ZERO);
        }
        lightning.pass_time(FRAME_SECONDS);
        let brightness = lightning.flash().length();
        assert!(brightness <= 1.0);
        rise_count += usize::from(brightness > std::mem::replace(&mut last, brightness));
        thunder_count += std::iter::from_fn(|| lightning.take_thunder()).count();
    }
    assert_eq!((rise_count, thunder_count, lightning.is_at_rest()), (20, 600, true));
}

#[test]
fn thunder_travels_over_the_land_and_a_canvas_counts_in_metres() {
    let pixels_per_metre = 10.0;
    for (land, position) in [
        (Land::World, Vec3::new(0.0, 900.0, 1200.0)),
        (Land::FromAbove { pixels_per_metre }, Vec3::new(0.0, 12_000.0, 0.0)),
        (Land::FromTheSide { pixels_per_metre }, Vec3::new(12_000.0, 900.0, 0.0)),
    ] {
        assert_eq!(land.position_of(land.metres_of(position), position), position);
        let mut lightning = Lightning::default();
        lightning.strike(position, land, Vec3::ZERO);
        lightning.pass_time(3.49);
        assert_eq!(lightning.take_thunder(), None);
        lightning.pass_time(0.02);
        assert_eq!(lightning.take_thunder(), Some(0.5));
    }
}

#[test]
fn skipped_time_drops_the_storms_thunder_but_not_the_games() {
    let (mut cycle, mut lightning) = (running_under(Kind::Storm), Lightning::default());
    while lightning.follow_storm(&cycle, &[], true, AT_THE_ORIGIN).is_none() {
        tick(&mut cycle);
    }
    lightning.strike(Vec3::X * 1200.0, Land::World, Vec3::ZERO);
    advance(&mut cycle, 8.0 * 3600.0);
    assert_eq!(lightning.follow_storm(&cycle, &[], true, AT_THE_ORIGIN), None);
    lightning.pass_time(60.0);
    assert_eq!([lightning.take_thunder(), lightning.take_thunder()], [Some(0.5), None]);
}

#[test]
fn an_observer_who_is_nowhere_waits_for_no_thunder() {
    let mut lightning = Lightning::default();
    lightning.strike(Vec3::ZERO, Land::World, Vec3::NAN);
    assert!(lightning.is_at_rest() && lightning.flash() == Vec3::ZERO);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_bolt_reaches_from_its_foot_to_the_clouds(x in -1e5_f32..1e5, z in -1e5_f32..1e5) {
        let bolt = Bolt { position: Vec3::new(x, 0.0, z), offset_metres: Vec2::ZERO, is_natural: true };
        let vertices = bolt.triangles();
        let top = vertices.iter().map(|it| it.place.y).fold(0.0, f32::max);
        prop_assert!(vertices[0].place == Vec2::ZERO && (top - 1.0).abs() < 1e-4);
        prop_assert!(vertices.iter().all(|it| it.place.x.abs() < 1.0 && it.place.y > -0.01));
        prop_assert!(vertices.len().is_multiple_of(6) && vertices.iter().any(|it| it.strength == 0.0));
        prop_assert_eq!(&vertices, &Bolt { offset_metres: Vec2::ONE, ..bolt }.triangles());
        prop_assert_ne!(vertices, Bolt { position: bolt.position + 1.0, ..bolt }.triangles());
    }
}
