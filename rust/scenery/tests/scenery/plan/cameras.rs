use scenery::plan::*;

use crate::support::assert_near;

fn camera(id: u32) -> CameraFacts<u32> {
    CameraFacts { id, environment: None, shares_environment: false, is_in_cycles_viewport: false }
}

#[test]
fn a_lone_camera_is_the_main_one_wherever_it_is() {
    let mut plan = ViewerPlan::default();
    plan.choose(&[camera(1)]);
    assert_eq!(plan, ViewerPlan { main: Some(1), others: vec![] });
}

#[test]
fn a_camera_that_shares_its_environment_gets_no_view() {
    let main = CameraFacts { is_in_cycles_viewport: true, ..camera(2) };
    let own = CameraFacts { environment: Some(10), ..camera(1) };
    let sharing = CameraFacts { environment: Some(11), shares_environment: true, ..camera(3) };
    let mut plan = ViewerPlan::default();
    plan.choose(&[own, main, sharing]);
    assert_eq!(plan, ViewerPlan { main: Some(2), others: vec![(1, Some(10))] });
    assert!(!plan.copies_world_environment());
}

#[test]
fn a_split_screen_has_no_main_camera_and_at_most_eight_views() {
    let mut plan = ViewerPlan::default();
    plan.choose(&Vec::from_iter((0..12).map(camera)));
    assert_eq!((plan.main, plan.others.len(), plan.copies_world_environment()), (None, 8, true));
}

#[test]
fn the_finest_camera_sets_the_size_of_a_pixel() {
    assert_near(pixel_radians([(75.0, 1080.0), (90.0, 4000.0)].into_iter()), 0.0005, 1e-9);
    assert_eq!(pixel_radians([(75.0, 0.0)].into_iter()), pixel_radians(std::iter::empty()));
}
