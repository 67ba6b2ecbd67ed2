//! Where each class of node keeps its materials.

use godot::classes::{CanvasItem, GeometryInstance3D, Material, MeshInstance3D};
use godot::prelude::*;

/// A class of node that draws with materials.
#[derive(Clone, Copy)]
pub struct DrawingClass(&'static (&'static str, Family, &'static [&'static str]));

#[derive(Clone, Copy, PartialEq)]
enum Family {
    Mesh,
    Particles,
    Geometry,
    Canvas,
    Other,
}

/// Each class with the properties that it adds to those of its family. The first that fits a node counts.
/// They go by name, since a trimmed export template may lack a class.
static CLASSES: [(&str, Family, &[&str]); 13] = [
    ("MeshInstance3D", Family::Mesh, &[]),
    ("MultiMeshInstance3D", Family::Geometry, &["multimesh"]),
    ("GPUParticles3D", Family::Particles, &["process_material"]),
    ("CPUParticles3D", Family::Geometry, &["mesh"]),
    ("CSGMesh3D", Family::Geometry, &["material", "mesh"]),
    ("CSGPrimitive3D", Family::Geometry, &["material"]),
    ("GeometryInstance3D", Family::Geometry, &[]),
    ("GridMap", Family::Other, &["mesh_library"]),
    ("FogVolume", Family::Other, &["material"]),
    ("TileMapLayer", Family::Canvas, &["tile_set"]),
    ("TileMap", Family::Canvas, &["tile_set"]),
    ("GPUParticles2D", Family::Canvas, &["process_material"]),
    ("CanvasItem", Family::Canvas, &[]),
];

impl DrawingClass {
    pub fn of(node: &Node) -> Option<Self> {
        CLASSES.iter().find(|(class, ..)| node.is_class(*class)).map(Self)
    }

    /// Visits each of the node's materials, and each of its resources that holds materials.
    pub fn each_resource(self, node: &Gd<Node>, mut visit: impl FnMut(Gd<Resource>)) {
        let (_, family, properties) = *self.0;
        let mut visit_material = |material: Option<Gd<Material>>| {
            if let Some(material) = material {
                visit(material.upcast());
            }
        };
        if family == Family::Canvas
            && let Ok(item) = node.clone().try_cast::<CanvasItem>()
        {
            visit_material(item.get_material());
        }
        let mut visit_geometry = |geometry: &GeometryInstance3D| {
            visit_material(geometry.get_material_override());
            visit_material(geometry.get_material_overlay());
        };
        if matches!(family, Family::Particles | Family::Geometry)
            && let Ok(geometry) = node.clone().try_cast::<GeometryInstance3D>()
        {
            visit_geometry(&geometry);
        }
        if family == Family::Mesh
            && let Ok(mesh) = node.clone().try_cast::<MeshInstance3D>()
        {
            let mesh: &MeshInstance3D = &mesh;
            visit_geometry(mesh);
            for surface in 0..mesh.get_surface_override_material_count() {
                visit_material(mesh.get_active_material(surface));
            }
        }
        let resource = |name: &str| node.get(name).try_to().ok();
        let passes = (family == Family::Particles).then(|| node.get("draw_passes").try_to().ok());
        for pass in 1..=passes.flatten().unwrap_or(0_i64) {
            if let Some(mesh) = resource(&format!("draw_pass_{pass}")) {
                visit(mesh);
            }
        }
        for held in properties.iter().copied().filter_map(resource) {
            visit(held);
        }
    }
}
