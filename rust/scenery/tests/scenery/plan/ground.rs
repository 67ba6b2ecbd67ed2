use glam::{Vec3, vec3};
use scenery::plan::Ground;

/// Looks twice, as a driver does after a cut.
fn found_at(metres: f32, eye: Vec3) -> Ground {
    let mut ground = Ground::default();
    ground.note_look(eye, 0, None);
    assert!(ground.is_unsure() && ground.is_look_due(eye, 1));
    ground.note_look(eye, 1, Some(metres));
    assert_eq!(ground.metres_below(eye, 1), eye.y - metres);
    ground
}

#[test]
fn a_prop_counts_by_its_top_and_land_or_a_tower_by_its_foot() {
    let of = |width: f32, top: f32, is_solid| {
        Ground::of_mesh([vec3(0.0, 10.0, 0.0), vec3(width, top, 1.0)], is_solid, 250.0)
    };
    assert_eq!([of(5.0, 240.0, true), of(5.0, 300.0, true)], [Some(240.0), Some(10.0)]);
    assert_eq!([of(900.0, 240.0, true), of(900.0, 240.0, false)], [Some(10.0); 2]);
    assert_eq!(of(5.0, 240.0, false), None, "an effect");
    assert_eq!(Ground::of_mesh([Vec3::splat(3.0), Vec3::splat(4.0)], true, 2.0), None, "a roof");
}

#[test]
fn a_cliff_is_eased_and_a_gap_is_ignored_but_a_cut_shows_at_once() {
    let eye = Vec3::Y * 102.0;
    let mut ground = found_at(100.0, eye);
    assert!(!ground.is_look_due(eye, 16) && ground.is_look_due(eye, 17));
    ground.note_look(eye, 17, None);
    assert_eq!(ground.metres_below(eye, 33), 2.0);
    ground.note_look(eye, 33, Some(0.0));
    assert!(ground.metres_below(eye, 34) < 7.0 && ground.metres_below(eye, 300) > 101.0);

    let elsewhere = Vec3::Y * 900.0;
    assert!(ground.is_look_due(elsewhere, 34));
    ground.note_look(elsewhere, 301, Some(898.0));
    assert_eq!(ground.metres_below(elsewhere, 301), 2.0);
}
