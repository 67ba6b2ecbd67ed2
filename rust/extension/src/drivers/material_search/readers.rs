//! Tells which of a node's materials read the cycle's data.

use std::collections::BTreeMap;

use godot::classes::object::ConnectFlags;
use godot::classes::{
    Material, Mesh, MeshLibrary, MultiMesh, Shader, ShaderMaterial, TileSet, TileSetAtlasSource,
};
use godot::prelude::*;

use super::classes::DrawingClass;
use crate::drivers::{feed, nodes};

/// What it takes to list a shader's uniforms.
const SHADER_STEPS: i64 = 200;

/// What is slow to work out is kept until its resource reports an edit.
#[derive(Default)]
pub struct Readers {
    /// For each shader, whether it reads the data.
    shaders: BTreeMap<InstanceId, bool>,
    /// The materials of each mesh library and tile set.
    palettes: BTreeMap<InstanceId, Vec<InstanceId>>,
}

/// One look at a node.
struct Look<'a> {
    known: &'a mut Readers,
    on_edit: &'a dyn Fn() -> Callable,
    found: Vec<InstanceId>,
    steps: i64,
}

impl Readers {
    /// The node's materials that read the data, and the steps that it took to find them.
    pub fn on(
        &mut self,
        node: &Gd<Node>,
        drawing_class: DrawingClass,
        on_edit: &dyn Fn() -> Callable,
    ) -> (Vec<InstanceId>, i64) {
        let mut look = Look { known: self, on_edit, found: Vec::new(), steps: 0 };
        drawing_class.each_resource(node, |resource| look.at_resource(resource));
        (look.found, look.steps)
    }

    pub fn forget(&mut self, resource: InstanceId) {
        self.shaders.remove(&resource);
        self.palettes.remove(&resource);
    }

    pub fn forget_freed(&mut self) {
        self.shaders.retain(|id, _| id.lookup_validity());
        self.palettes.retain(|id, _| id.lookup_validity());
    }
}

impl Look<'_> {
    fn at_resource(&mut self, resource: Gd<Resource>) {
        let resource = match resource.try_cast::<Material>() {
            Ok(material) => return self.at_material(material),
            Err(resource) => resource,
        };
        let id = resource.instance_id();
        let materials = if resource.is_class("MeshLibrary") || resource.is_class("TileSet") {
            if !self.known.palettes.contains_key(&id) {
                let mut materials = materials_in(&resource);
                self.steps += materials.len() as i64;
                materials.sort();
                materials.dedup();
                self.known.palettes.insert(id, materials);
                self.watch(resource);
            }
            self.known.palettes.get(&id).cloned().unwrap_or_default()
        } else {
            materials_in(&resource)
        };
        for material in materials.into_iter().filter_map(nodes::by_id) {
            self.at_material(material);
        }
    }

    fn at_material(&mut self, first_pass: Gd<Material>) {
        for pass in passes_from(first_pass) {
            self.steps += 1;
            if let Ok(material) = pass.try_cast::<ShaderMaterial>()
                && material.get_shader().is_some_and(|shader| self.is_reader(shader))
            {
                self.found.push(material.instance_id());
            }
        }
    }

    fn is_reader(&mut self, shader: Gd<Shader>) -> bool {
        if let Some(reads) = self.known.shaders.get(&shader.instance_id()) {
            return *reads;
        }
        let code = shader.get_code();
        let may_read = ["#include", "day_night_", "dnc_"].into_iter().any(|it| code.contains(it));
        let reads = may_read && feed::has_data_for(&shader);
        self.steps += if may_read { SHADER_STEPS } else { 1 };
        self.known.shaders.insert(shader.instance_id(), reads);
        self.watch(shader.upcast());
        reads
    }

    fn watch(&self, mut resource: Gd<Resource>) {
        let on_edit = (self.on_edit)().bind(vslice![resource.instance_id()]);
        // Deferred, since any thread may edit a resource.
        if !resource.is_connected("changed", &on_edit) {
            resource.connect_flags("changed", &on_edit, ConnectFlags::DEFERRED);
        }
    }
}

/// Every pass of every material that a node draws with.
pub fn materials_on(node: &Gd<Node>) -> Vec<Gd<Material>> {
    let mut first_passes = Vec::new();
    if let Some(drawing_class) = DrawingClass::of(node) {
        drawing_class.each_resource(node, |resource| match resource.try_cast() {
            Ok(material) => first_passes.push(material),
            Err(holder) => {
                first_passes.extend(materials_in(&holder).into_iter().filter_map(nodes::by_id))
            }
        });
    }
    first_passes.into_iter().flat_map(passes_from).collect()
}

pub fn passes_from(first_pass: Gd<Material>) -> impl Iterator<Item = Gd<Material>> {
    std::iter::successors(Some(first_pass), |pass| pass.get_next_pass())
}

/// The materials of a mesh, a multimesh, a mesh library or a tile set.
fn materials_in(resource: &Gd<Resource>) -> Vec<InstanceId> {
    if resource.is_class("Mesh") {
        materials_of_mesh(Some(resource.clone().cast()))
    } else if resource.is_class("MultiMesh") {
        materials_of_mesh(resource.clone().cast::<MultiMesh>().get_mesh())
    } else if resource.is_class("MeshLibrary") {
        let library = resource.clone().cast::<MeshLibrary>();
        let items = library.get_item_list().to_vec();
        items.into_iter().flat_map(|item| materials_of_mesh(library.get_item_mesh(item))).collect()
    } else if resource.is_class("TileSet") {
        let tiles = resource.clone().cast::<TileSet>();
        let sources = (0..tiles.get_source_count()).map(|index| tiles.get_source_id(index));
        let atlases = sources.filter_map(|id| tiles.get_source(id)?.try_cast().ok());
        atlases.flat_map(|atlas| materials_of_atlas(&atlas)).collect()
    } else {
        Vec::new()
    }
}

fn materials_of_mesh(mesh: Option<Gd<Mesh>>) -> Vec<InstanceId> {
    let Some(mesh) = mesh else { return Vec::new() };
    let surfaces = 0..mesh.get_surface_count();
    surfaces.filter_map(|surface| nodes::id_of(mesh.surface_get_material(surface))).collect()
}

fn materials_of_atlas(atlas: &Gd<TileSetAtlasSource>) -> Vec<InstanceId> {
    let mut materials = Vec::new();
    for tile in (0..atlas.get_tiles_count()).map(|index| atlas.get_tile_id(index)) {
        for index in 0..atlas.get_alternative_tiles_count(tile) {
            let data = atlas.get_tile_data(tile, atlas.get_alternative_tile_id(tile, index));
            materials.extend(nodes::id_of(data.and_then(|data| data.get_material())));
        }
    }
    materials
}
