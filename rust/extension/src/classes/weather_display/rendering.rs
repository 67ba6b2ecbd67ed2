//! The renderer's objects that the pictures are made of.
//!
//! None of them is a node, so a game never finds or saves one.

use glam::{Vec2, Vec3};
use godot::classes::RenderingServer;
use godot::classes::mesh::ArrayType;
use godot::classes::rendering_server::MultimeshTransformFormat;
use godot::prelude::*;
use scenery::weather_display::Bolt;

use crate::convert::geometry::vector2;
use crate::drivers::renderer::OwnedRid;
use crate::drivers::shader_mesh::{empty_mesh, set_triangles};

/// As in `drops.gdshaderinc`.
pub const DROPS_PER_BATCH: u32 = 256;

/// How many batches draw so many drops. There is always one, so that its shader can warm up.
pub fn batches_for(drop_count: f32) -> u32 {
    (drop_count.ceil() as u32).div_ceil(DROPS_PER_BATCH).max(1)
}

/// The mesh of the latest bolt. A UV is the side of its ribbon, and its strength.
pub struct BoltMesh {
    pub mesh: OwnedRid,
    bolt: Option<Bolt>,
}

impl BoltMesh {
    /// Any bolt will do to warm the shaders up, since it has no brightness.
    pub const UNSEEN: (Bolt, f32) =
        (Bolt { position: Vec3::ZERO, offset_metres: Vec2::ZERO, is_natural: false }, 0.0);

    pub fn new() -> Self {
        Self { mesh: empty_mesh(), bolt: None }
    }

    pub fn shape(&mut self, bolt: Bolt) {
        if self.bolt.replace(bolt) != Some(bolt) {
            let (places, uvs): (Vec<_>, Vec<_>) = (bolt.triangles().iter().chain(&Bolt::glow()))
                .map(|it| (vector2(it.place), Vector2::new(it.side, it.strength)))
                .unzip();
            let uvs = PackedVector2Array::from(uvs.as_slice()).to_variant();
            set_triangles(&self.mesh, &places, (ArrayType::TEX_UV, uvs));
        }
    }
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
