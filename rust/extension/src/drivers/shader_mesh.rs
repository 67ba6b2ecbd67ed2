//! Meshes whose shaders place their vertices.
//!
//! None of them is a node, so a game never finds or saves one.

use godot::classes::RenderingServer;
use godot::classes::mesh::ArrayType;
use godot::classes::rendering_server::{InstanceFlags, PrimitiveType, ShadowCastingSetting};
use godot::prelude::*;

use super::own_material::OwnMaterial;
use super::renderer::OwnedRid;

/// A mesh or a multimesh in a 3D world, which every camera draws.
pub struct ShaderMesh {
    instance: OwnedRid,
    is_visible: bool,
    /// Where the lamps that light it are looked for.
    lit_place: Vector3,
    lamp_reach_metres: f32,
}

impl ShaderMesh {
    /// It starts hidden. Mobile and Compatibility light it with at most 8 lamps of each kind, of
    /// those within `lamp_reach_metres` of [`Self::light_at`].
    pub fn new(scenario: Rid, base: Rid, material: &OwnMaterial, lamp_reach_metres: f32) -> Self {
        let mut server = RenderingServer::singleton();
        let instance = instance(&mut server, scenario, base, material);
        let reach = Vector3::splat(lamp_reach_metres);
        server.instance_set_visible(instance.rid(), false);
        server.instance_set_custom_aabb(instance.rid(), Aabb::new(-reach, 2.0 * reach));
        server.instance_set_ignore_culling(instance.rid(), true);
        server.instance_geometry_set_flag(instance.rid(), InstanceFlags::USE_BAKED_LIGHT, false);
        Self { instance, is_visible: false, lit_place: Vector3::ZERO, lamp_reach_metres }
    }

    #[inline]
    pub fn is_visible(&self) -> bool {
        self.is_visible
    }

    #[inline]
    pub fn set_visible(&mut self, is_visible: bool) {
        if std::mem::replace(&mut self.is_visible, is_visible) != is_visible {
            RenderingServer::singleton().instance_set_visible(self.instance.rid(), is_visible);
        }
    }

    /// It follows in steps, since each makes the renderer look for lamps again.
    #[inline]
    pub fn light_at(&mut self, place: Vector3) {
        if place.is_finite() && place.distance_to(self.lit_place) > self.lamp_reach_metres / 16.0 {
            self.lit_place = place;
            let place = Transform3D::IDENTITY.translated(place);
            RenderingServer::singleton().instance_set_transform(self.instance.rid(), place);
        }
    }
}

/// A quad that fills each camera's picture, and draws on all that is opaque there.
///
/// The fields are dropped in order, so that the renderer never holds what has been freed.
pub struct ScreenPass {
    pub mesh: ShaderMesh,
    _quad: OwnedRid,
    pub material: OwnMaterial,
}

impl ScreenPass {
    pub fn new(scenario: Rid, material: OwnMaterial) -> Self {
        const LAMP_REACH_METRES: f32 = 64.0;
        let quad = quads(1);
        let mesh = ShaderMesh::new(scenario, quad.rid(), &material, LAMP_REACH_METRES);
        Self { mesh, _quad: quad, material }
    }
}

/// A mesh of quads that a shader places. A vertex is its quad's number and its corner's, 0 to 3.
pub fn quads(count: u32) -> OwnedRid {
    let corners = |quad| [0.0, 1.0, 2.0, 3.0].map(|corner| Vector2::new(quad as f32, corner));
    let triangles = |quad| [0, 1, 2, 2, 1, 3].map(|corner| 4 * quad as i32 + corner);
    let vertices: Vec<Vector2> = (0..count).flat_map(corners).collect();
    let indices: Vec<i32> = (0..count).flat_map(triangles).collect();
    let mesh = empty_mesh();
    let indices = PackedInt32Array::from(indices.as_slice()).to_variant();
    set_triangles(&mesh, &vertices, (ArrayType::INDEX, indices));
    mesh
}

pub fn empty_mesh() -> OwnedRid {
    let mut server = RenderingServer::singleton();
    OwnedRid::new(server.mesh_create(), &server)
}

pub fn set_triangles(
    mesh: &OwnedRid,
    vertices: &[Vector2],
    (other_type, other): (ArrayType, Variant),
) {
    let mut arrays = VarArray::new();
    arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
    arrays.set(ArrayType::VERTEX.ord() as usize, &PackedVector2Array::from(vertices).to_variant());
    arrays.set(other_type.ord() as usize, &other);
    let mut server = RenderingServer::singleton();
    server.mesh_clear(mesh.rid());
    server.mesh_add_surface_from_arrays(mesh.rid(), PrimitiveType::TRIANGLES, &arrays);
}

/// Shows a mesh or a multimesh in a scenario, without a shadow.
pub fn instance(
    server: &mut Gd<RenderingServer>,
    scenario: Rid,
    base: Rid,
    material: &OwnMaterial,
) -> OwnedRid {
    let instance = OwnedRid::new(server.instance_create2(base, scenario), server);
    server.instance_geometry_set_material_override(instance.rid(), material.rid());
    server.instance_geometry_set_cast_shadows_setting(instance.rid(), ShadowCastingSetting::OFF);
    instance
}
