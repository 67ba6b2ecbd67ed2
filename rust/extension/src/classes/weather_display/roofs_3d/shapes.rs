//! The meshes that one frame's roofs are made of, and where each is to be drawn.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use godot::classes::{
    CsgShape3D, GeometryInstance3D, Mesh, MeshInstance3D, MultiMesh, MultiMeshInstance3D,
};
use godot::prelude::*;

use super::edits::{Edits, MeshFacts};
use super::names;

/// A multimesh of smaller things is grass or the like.
const SMALLEST_REPEATED_METRES: f32 = 0.9;
/// A mesh with more places than this is drawn as one multimesh.
pub const MOST_SINGLE_PLACES: usize = 3;
/// What it takes to create, draw and free an instance. A multimesh takes about as long as the most
/// instances that it replaces.
const INSTANCE_STEPS: usize = 10;
const NEW_MESH_STEPS: usize = 15;

pub enum Base {
    Mesh(Gd<Mesh>),
    MultiMesh(Gd<MultiMesh>),
}

pub struct Shape {
    pub base: Base,
    /// It changes with each edit that the base reports, and with its size.
    pub hash: u64,
    pub bounds: Aabb,
    /// A tree thins the snow under it, where a roof leaves none.
    pub is_foliage: bool,
    pub places: Vec<Transform3D>,
}

/// One of the [`Shapes`] in one place.
#[derive(Clone, Copy)]
pub struct Roof {
    pub shape: usize,
    pub place: Transform3D,
}

pub struct Shapes<'a> {
    edits: &'a Edits,
    former_met_count: usize,
    pub list: Vec<Shape>,
    indices: HashMap<InstanceId, usize>,
}

impl<'a> Shapes<'a> {
    pub fn new(edits: &'a Edits) -> Self {
        Self {
            edits,
            former_met_count: edits.met_count(),
            list: Vec::new(),
            indices: HashMap::new(),
        }
    }

    /// The shape of a mesh, a multimesh or a CSG root. `None` for any other node.
    pub fn of_node(&mut self, node: Gd<GeometryInstance3D>) -> Option<usize> {
        let is_foliage = |mesh: &Gd<Mesh>| {
            let owners = [Some(node.get_name()), node.get_parent().map(|it| it.get_name())];
            let names = owners.iter().flatten().map(GString::from).collect();
            names::is_foliage(mesh, names, node.get_material_override())
        };
        match node.clone().try_cast::<MeshInstance3D>() {
            Ok(node) => Some(self.of_mesh(&node.get_mesh()?, is_foliage)),
            Err(node) => match node.try_cast::<MultiMeshInstance3D>() {
                Ok(node) => self.of_multimesh(&node.get_multimesh()?, is_foliage),
                Err(node) => {
                    let meshes = node.try_cast::<CsgShape3D>().ok()?.get_meshes();
                    Some(self.of_mesh(&meshes.back()?.try_to().ok()?, |_| false))
                }
            },
        }
    }

    /// `is_foliage` is asked only once for each mesh.
    pub fn of_mesh(
        &mut self,
        mesh: &Gd<Mesh>,
        is_foliage: impl FnOnce(&Gd<Mesh>) -> bool,
    ) -> usize {
        self.index_of(mesh, || (Base::Mesh(mesh.clone()), mesh.get_aabb()), || is_foliage(mesh))
    }

    /// `None` if it is no roof.
    fn of_multimesh(
        &mut self,
        multimesh: &Gd<MultiMesh>,
        is_foliage: impl FnOnce(&Gd<Mesh>) -> bool,
    ) -> Option<usize> {
        let mesh = multimesh.get_mesh()?;
        let is_large = mesh.get_aabb().longest_axis_size() >= SMALLEST_REPEATED_METRES;
        let describe = || (Base::MultiMesh(multimesh.clone()), multimesh.get_aabb());
        is_large.then(|| self.index_of(multimesh, describe, || is_foliage(&mesh)))
    }

    /// What it has taken to look at the meshes that were new.
    pub fn steps(&self) -> usize {
        NEW_MESH_STEPS * (self.edits.met_count() - self.former_met_count)
    }

    pub fn hash_of(&self, Roof { shape, place }: &Roof) -> u64 {
        hash_of_place(self.list[*shape].hash, place)
    }

    /// Has a roof drawn in this frame, and returns the steps that this adds.
    pub fn add(&mut self, roof: Roof) -> usize {
        let Shape { base, places, .. } = &mut self.list[roof.shape];
        places.push(roof.place);
        let is_single = matches!(base, Base::MultiMesh(_)) || places.len() <= MOST_SINGLE_PLACES;
        if is_single { INSTANCE_STEPS } else { 0 }
    }

    fn index_of(
        &mut self,
        resource: &Gd<impl Inherits<Resource>>,
        describe: impl FnOnce() -> (Base, Aabb),
        is_foliage: impl FnOnce() -> bool,
    ) -> usize {
        let id = resource.instance_id_unchecked();
        *self.indices.entry(id).or_insert_with(|| {
            let (base, bounds) = describe();
            let MeshFacts { revision, is_foliage } = self.edits.facts_of(resource, is_foliage);
            let number = (id.to_i64() as u64).wrapping_add(revision << 40);
            let hash = hash(number, [bounds.position, bounds.size]);
            self.list.push(Shape { base, hash, bounds, is_foliage, places: Vec::new() });
            self.list.len() - 1
        })
    }
}

pub fn hash_of_place(number: u64, place: &Transform3D) -> u64 {
    let [x, y, z] = place.basis.rows;
    hash(number, [x, y, z, place.origin])
}

fn hash<const COUNT: usize>(number: u64, vectors: [Vector3; COUNT]) -> u64 {
    let mut hasher = DefaultHasher::new();
    (number, vectors.map(|it| it.to_array().map(f32::to_bits)).as_flattened()).hash(&mut hasher);
    hasher.finish()
}
