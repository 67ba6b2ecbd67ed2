//! The meshes that one frame's roofs are made of, and where each is to be drawn.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use godot::classes::{Mesh, MultiMesh};
use godot::prelude::*;

/// A multimesh of smaller things is grass or the like.
const SMALLEST_REPEATED_METRES: f32 = 0.9;
/// A mesh with more places than this is drawn as one multimesh.
pub const MOST_SINGLE_PLACES: usize = 3;
/// What it takes to create, draw and free an instance. A multimesh takes about as long as the most
/// instances that it replaces.
const INSTANCE_STEPS: usize = 10;

pub enum Base {
    Mesh(Gd<Mesh>),
    MultiMesh(Gd<MultiMesh>),
}

pub struct Shape {
    pub base: Base,
    /// It covers the base's size too, which is how an edit in place is noticed.
    hash: u64,
    pub places: Vec<Transform3D>,
}

/// One of the [`Shapes`] in one place.
#[derive(Clone, Copy)]
pub struct Roof {
    pub shape: usize,
    pub place: Transform3D,
}

#[derive(Default)]
pub struct Shapes {
    pub list: Vec<Shape>,
    indices: HashMap<InstanceId, usize>,
}

impl Shapes {
    pub fn of_mesh(&mut self, mesh: &Gd<Mesh>) -> usize {
        self.index_of(mesh.instance_id_unchecked(), || (Base::Mesh(mesh.clone()), mesh.get_aabb()))
    }

    /// `None` if it is no roof.
    pub fn of_multimesh(&mut self, multimesh: &Gd<MultiMesh>) -> Option<usize> {
        let is_large =
            multimesh.get_mesh()?.get_aabb().longest_axis_size() >= SMALLEST_REPEATED_METRES;
        let describe = || (Base::MultiMesh(multimesh.clone()), multimesh.get_aabb());
        is_large.then(|| self.index_of(multimesh.instance_id_unchecked(), describe))
    }

    pub fn hash_of(&self, Roof { shape, place }: &Roof) -> u64 {
        let [x, y, z] = place.basis.rows;
        hash(self.list[*shape].hash, [x, y, z, place.origin])
    }

    /// Has a roof drawn in this frame, and returns the steps that this adds.
    pub fn add(&mut self, roof: Roof) -> usize {
        let Shape { base, places, .. } = &mut self.list[roof.shape];
        places.push(roof.place);
        let is_single = matches!(base, Base::MultiMesh(_)) || places.len() <= MOST_SINGLE_PLACES;
        if is_single { INSTANCE_STEPS } else { 0 }
    }

    fn index_of(&mut self, id: InstanceId, describe: impl FnOnce() -> (Base, Aabb)) -> usize {
        *self.indices.entry(id).or_insert_with(|| {
            let (base, Aabb { position, size }) = describe();
            let hash = hash(id.to_i64() as u64, [position, size]);
            self.list.push(Shape { base, hash, places: Vec::new() });
            self.list.len() - 1
        })
    }
}

fn hash<const COUNT: usize>(number: u64, vectors: [Vector3; COUNT]) -> u64 {
    let mut hasher = DefaultHasher::new();
    (number, vectors.map(|it| it.to_array().map(f32::to_bits)).as_flattened()).hash(&mut hasher);
    hasher.finish()
}
