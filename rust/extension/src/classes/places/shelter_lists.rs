//! The shelters, for `weather/space.gd`.

use glam::Vec3;
use godot::prelude::*;

use super::volume_core::DayNightVolumeCore;
use crate::drivers::volume_registry;

#[godot_api(secondary)]
impl DayNightVolumeCore {
    /// It changes whenever a shelter of any space does.
    #[func]
    fn get_shelter_revision() -> i64 {
        volume_registry::shelter_revision_sum() as i64
    }

    /// For each shelter of a space, the transform that makes its box of the cube from -0.5 to 0.5.
    #[func]
    fn get_shelters(space: Rid) -> Array<Transform3D> {
        let mut shelters = Vec::new();
        volume_registry::with(space, |it| it.shelters_within(Vec3::MIN, Vec3::MAX, &mut shelters));
        let columns = shelters.iter().map(|it| it.cube_to_world().to_cols_array_2d());
        let columns = columns.map(|it| it.map(Vector3::from_array));
        columns.map(|[x, y, z, origin]| Transform3D::from_cols(x, y, z, origin)).collect()
    }
}
