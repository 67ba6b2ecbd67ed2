//! Knows water and trees by their names, since nothing else tells them from other meshes.

use godot::classes::{Material, Mesh, MeshInstance3D};
use godot::prelude::*;
use scenery::weather_display::cover;

use super::materials::shader_of;
use crate::convert::geometry::vec3;

/// Nobody dives in water that is narrower.
const NARROWEST_WATER_METRES: f32 = 2.0;

pub fn is_water(node: &Gd<MeshInstance3D>) -> bool {
    let size = (node.get_global_transform() * node.get_aabb()).size;
    size.x.min(size.z) >= NARROWEST_WATER_METRES
        && node.get_surface_override_material_count() > 0
        && names_of(node.get_active_material(0))
            .chain([GString::from(&node.get_name())])
            .any(|it| cover::is_named_water(&snake_case(&it)))
}

/// `names` are those of what shows the mesh, and `material` is the one that it overrides the mesh's with.
pub fn is_foliage(mesh: &Gd<Mesh>, names: Vec<GString>, material: Option<Gd<Material>>) -> bool {
    let surface_count = mesh.get_surface_count();
    let materials =
        (0..surface_count).map(|it| material.clone().or_else(|| mesh.surface_get_material(it)));
    let mut names = names.into_iter().chain([mesh.get_name()]).chain(materials.flat_map(names_of));
    cover::may_be_plant(vec3(mesh.get_aabb().size), surface_count)
        && names.any(|it| cover::is_named_foliage(&snake_case(&it)))
}

fn snake_case(name: &GString) -> String {
    name.to_snake_case().to_string()
}

/// Those of a material, its shader and their files.
fn names_of(material: Option<Gd<Material>>) -> impl Iterator<Item = GString> {
    let shader = material.as_ref().and_then(shader_of);
    let resources = material.map(Gd::upcast::<Resource>).into_iter().chain(shader.map(Gd::upcast));
    resources.flat_map(|it| {
        // A resource that is stored inside a scene has that scene's path.
        let own_path = Some(it.get_path()).filter(|path| !path.contains("::"));
        [it.get_name(), own_path.unwrap_or_default().get_file()]
    })
}
