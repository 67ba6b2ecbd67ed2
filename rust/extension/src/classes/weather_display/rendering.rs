//! The renderer's objects that the pictures are made of.
//!
//! None of them is a node, so a game never finds or saves one.

use glam::{Affine3A, Vec2, Vec3};
use godot::classes::mesh::ArrayType;
use godot::classes::rendering_server::{
    MultimeshTransformFormat, PrimitiveType, ShadowCastingSetting,
};
use godot::classes::{RenderingServer, ShaderMaterial};
use godot::prelude::*;
use scenery::weather_display::Bolt;

use crate::addon;

/// Something of the renderer's, which is freed when this is dropped.
pub struct Owned(pub Rid);

impl Drop for Owned {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.0);
    }
}

/// One picture's own copy of a material in the addon's `weather` folder.
pub struct Material {
    resource: Gd<ShaderMaterial>,
    pub rid: Rid,
}

impl Material {
    /// `None` if an export has left the file out, or has put a placeholder there.
    pub fn load(node: &Node, name: &str) -> Option<Self> {
        let file =
            try_load::<ShaderMaterial>(&addon::path(&format!("weather/{name}.tres"))).ok()?;
        // The tree keeps it, so that the next level doesn't compile its shader again.
        node.get_tree_or_null()?.set_meta(&format!("_day_night_{name}"), &file.to_variant());
        let resource = file.duplicate_resource();
        Some(Self { rid: resource.get_rid(), resource })
    }

    pub fn id(&self) -> InstanceId {
        self.resource.instance_id_unchecked()
    }

    /// For a value that seldom changes.
    pub fn set(&self, name: &str, value: impl ToGodot) {
        RenderingServer::singleton().material_set_param(self.rid, name, &value.to_variant());
    }

    pub fn uniform<T>(&self, name: &str) -> Uniform<T> {
        let server = RenderingServer::singleton();
        Uniform { server, material: self.rid, name: name.into(), value: None }
    }
}

/// A material's parameter that is set on every frame, and written only when it has changed.
pub struct Uniform<T> {
    server: Gd<RenderingServer>,
    material: Rid,
    name: StringName,
    value: Option<T>,
}

impl<T: Copy + PartialEq + ToGodot> Uniform<T> {
    #[inline]
    pub fn set(&mut self, value: T) {
        if self.value.replace(value) != Some(value) {
            self.server.material_set_param(self.material, &self.name, &value.to_variant());
        }
    }
}

#[inline]
pub fn vector2(vector: Vec2) -> Vector2 {
    Vector2::from_array(vector.into())
}

#[inline]
pub fn vector3(vector: Vec3) -> Vector3 {
    Vector3::from_array(vector.into())
}

pub fn transform(affine: &Affine3A) -> Transform3D {
    let [x, y, z, origin] = affine.to_cols_array_2d().map(Vector3::from_array);
    Transform3D::from_cols(x, y, z, origin)
}

pub fn affine(Transform3D { basis, origin }: &Transform3D) -> Affine3A {
    let [x, y, z] = basis.to_cols();
    Affine3A::from_cols_array_2d(&[x, y, z, *origin].map(|it| it.to_array()))
}

/// A mesh of quads that a shader places. A vertex is its quad's number and its corner's, 0 to 3.
pub fn quads(count: u32) -> Owned {
    let corners = |quad| [0.0, 1.0, 2.0, 3.0].map(|corner| Vector2::new(quad as f32, corner));
    let triangles = |quad| [0, 1, 2, 2, 1, 3].map(|corner| 4 * quad as i32 + corner);
    let vertices: Vec<Vector2> = (0..count).flat_map(corners).collect();
    let indices: Vec<i32> = (0..count).flat_map(triangles).collect();
    let mesh = Owned(RenderingServer::singleton().mesh_create());
    let indices = PackedInt32Array::from(indices.as_slice()).to_variant();
    set_triangles(&mesh, &vertices, (ArrayType::INDEX, indices));
    mesh
}

/// The mesh of the latest bolt. A UV is the side of its ribbon, and its strength.
pub struct BoltMesh {
    pub mesh: Owned,
    bolt: Option<Bolt>,
}

impl BoltMesh {
    /// Any bolt will do to warm the shaders up, since it has no brightness.
    pub const UNSEEN: (Bolt, f32) = (Bolt { position: Vec3::ZERO, offset_metres: Vec2::ZERO }, 0.0);

    pub fn new() -> Self {
        Self { mesh: Owned(RenderingServer::singleton().mesh_create()), bolt: None }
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

fn set_triangles(mesh: &Owned, vertices: &[Vector2], (other_type, other): (ArrayType, Variant)) {
    let mut arrays = VarArray::new();
    arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
    arrays.set(ArrayType::VERTEX.ord() as usize, &PackedVector2Array::from(vertices).to_variant());
    arrays.set(other_type.ord() as usize, &other);
    let mut server = RenderingServer::singleton();
    server.mesh_clear(mesh.0);
    server.mesh_add_surface_from_arrays(mesh.0, PrimitiveType::TRIANGLES, &arrays);
}

pub fn multimesh(mesh: Rid, transforms: &[Transform3D]) -> Owned {
    let mut buffer = Vec::with_capacity(12 * transforms.len());
    for Transform3D { basis, origin } in transforms {
        for (row, offset) in basis.rows.into_iter().zip(origin.to_array()) {
            buffer.extend([row.x, row.y, row.z, offset]);
        }
    }
    let mut server = RenderingServer::singleton();
    let multimesh = Owned(server.multimesh_create());
    let format = MultimeshTransformFormat::TRANSFORM_3D;
    server.multimesh_allocate_data(multimesh.0, transforms.len() as i32, format);
    server.multimesh_set_mesh(multimesh.0, mesh);
    server.multimesh_set_buffer(multimesh.0, &PackedFloat32Array::from(buffer.as_slice()));
    multimesh
}

/// Shows a mesh or a multimesh in a scenario, without a shadow.
pub fn instance(
    server: &mut RenderingServer,
    scenario: Rid,
    base: Rid,
    material: &Material,
) -> Owned {
    let instance = Owned(server.instance_create2(base, scenario));
    server.instance_geometry_set_material_override(instance.0, material.rid);
    server.instance_geometry_set_cast_shadows_setting(instance.0, ShadowCastingSetting::OFF);
    instance
}
