//! The renderer's objects that the pictures are made of.
//!
//! None of them is a node, so a game never finds or saves one.

use glam::{Vec2, Vec3};
use godot::classes::mesh::ArrayType;
use godot::classes::rendering_server::{
    MultimeshTransformFormat, PrimitiveType, ShadowCastingSetting,
};
use godot::classes::{Material, RenderingServer};
use godot::prelude::*;
use scenery::weather_display::Bolt;

use crate::addon;
use crate::classes::own_material::OwnMaterial;
use crate::convert::geometry::vector2;
use crate::drivers::kept;
use crate::drivers::renderer::OwnedRid;

/// As in `drops.gdshaderinc`.
pub const DROPS_PER_BATCH: u32 = 256;

/// How many batches draw so many drops. There is always one, so that its shader can warm up.
pub fn batches_for(drop_count: f32) -> u32 {
    (drop_count.ceil() as u32).div_ceil(DROPS_PER_BATCH).max(1)
}

/// Copies a material of the addon's `weather` folder. `None` if an export has left the file out,
/// or has put a placeholder there.
pub fn load_material(name: &str) -> Option<OwnMaterial> {
    let file = try_load::<Material>(&addon::path(&format!("weather/{name}.tres"))).ok()?;
    // Keeping it spares the next level from compiling its shader again.
    OwnMaterial::copy_of(&kept::keep(name, file))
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

/// The mesh of the latest bolt. A UV is the side of its ribbon, and its strength.
pub struct BoltMesh {
    pub mesh: OwnedRid,
    bolt: Option<Bolt>,
}

impl BoltMesh {
    /// Any bolt will do to warm the shaders up, since it has no brightness.
    pub const UNSEEN: (Bolt, f32) = (Bolt { position: Vec3::ZERO, offset_metres: Vec2::ZERO }, 0.0);

    pub fn new() -> Self {
        Self { mesh: empty_mesh(), bolt: None }
    }

    pub fn shape(&mut self, bolt: Bolt) {
        if self.bolt.replace(bolt) != Some(bolt) {
            let (places, uvs): (Vec<_>, Vec<_>) = (bolt.triangles().iter())
                .map(|it| (vector2(it.place), Vector2::new(it.side, it.strength)))
                .unzip();
            let uvs = PackedVector2Array::from(uvs.as_slice()).to_variant();
            set_triangles(&self.mesh, &places, (ArrayType::TEX_UV, uvs));
        }
    }
}

fn empty_mesh() -> OwnedRid {
    let mut server = RenderingServer::singleton();
    OwnedRid::new(server.mesh_create(), &server)
}

fn set_triangles(mesh: &OwnedRid, vertices: &[Vector2], (other_type, other): (ArrayType, Variant)) {
    let mut arrays = VarArray::new();
    arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
    arrays.set(ArrayType::VERTEX.ord() as usize, &PackedVector2Array::from(vertices).to_variant());
    arrays.set(other_type.ord() as usize, &other);
    let mut server = RenderingServer::singleton();
    server.mesh_clear(mesh.rid());
    server.mesh_add_surface_from_arrays(mesh.rid(), PrimitiveType::TRIANGLES, &arrays);
}

pub fn multimesh(mesh: Rid, transforms: &[Transform3D]) -> OwnedRid {
    let mut buffer = Vec::with_capacity(12 * transforms.len());
    for Transform3D { basis, origin } in transforms {
        for (row, offset) in basis.rows.into_iter().zip(origin.to_array()) {
            buffer.extend([row.x, row.y, row.z, offset]);
        }
    }
    let mut server = RenderingServer::singleton();
    let multimesh = OwnedRid::new(server.multimesh_create(), &server);
    let format = MultimeshTransformFormat::TRANSFORM_3D;
    server.multimesh_allocate_data(multimesh.rid(), transforms.len() as i32, format);
    server.multimesh_set_mesh(multimesh.rid(), mesh);
    server.multimesh_set_buffer(multimesh.rid(), &PackedFloat32Array::from(buffer.as_slice()));
    multimesh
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
