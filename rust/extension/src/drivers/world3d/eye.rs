//! Where a camera is under the clouds, for `cloud_parallax`.

use glam::{Vec2, Vec3Swizzles};
use godot::classes::Camera3D;
use godot::prelude::*;
use scenery::SkyView;

use super::cameras::present_position;

/// The camera and its kilometres for each metre, unless the clouds keep their place in the sky.
#[derive(Default)]
pub struct Eye(Option<(Gd<Camera3D>, f32)>);

impl Eye {
    pub fn new(view: &SkyView, camera: impl FnOnce() -> Option<Gd<Camera3D>>) -> Self {
        let km_per_metre = view.settings().cloud_parallax / 1000.0;
        Self((km_per_metre > 0.0).then(camera).flatten().map(|camera| (camera, km_per_metre)))
    }

    #[inline]
    pub fn position_km(&self) -> Vec2 {
        let km = self.0.as_ref().and_then(|(camera, km_per_metre)| {
            Some(present_position(camera)?.xz() * *km_per_metre)
        });
        km.filter(|km| km.is_finite()).unwrap_or_default()
    }
}
