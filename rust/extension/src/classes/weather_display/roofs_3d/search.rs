//! Finds what keeps rain off a patch of land: meshes, CSG shapes, the cells of grids, and shelters.

use std::collections::HashMap;

use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::{
    CsgShape3D, GeometryInstance3D, Mesh, MeshInstance3D, MultiMeshInstance3D, RenderingServer,
};
use godot::prelude::*;
use scenery::Shelter;
use scenery::weather_display::Bounds;
use scenery::weather_display::roof_map::{Patch, Roofs};

use super::actors::Actors;
use super::grids::Grids;
use super::shapes::{Roof, Shapes};
use crate::convert::geometry::{transform_3d, vector3};

/// What it takes to ask the renderer about a patch, and to look at a node.
const PATCH_STEPS: usize = 4;
const NODE_STEPS: usize = 2;
/// How many things that need no call to the engine are handled in a step, and how many boxes tested.
const THINGS_PER_STEP: usize = 8;
const BOXES_PER_STEP: usize = 128;

/// The searches of one frame.
pub struct Search<'a> {
    scenario: Rid,
    grids: &'a Grids,
    shelters: &'a [Shelter],
    cube: &'a Gd<Mesh>,
    shapes: Shapes,
    actors: Actors,
    /// By id. A node that reaches over several patches is looked at and drawn only once.
    nodes: HashMap<i64, SeenNode>,
    /// What the last search found, with the id of each roof that is a node.
    found: Vec<(Roof, Option<i64>)>,
    drawn: Vec<Patch>,
    steps: usize,
}

struct SeenNode {
    roof: Option<Roof>,
    is_drawn: bool,
}

impl<'a> Search<'a> {
    /// The frame has taken `steps` already.
    pub fn new(
        scenario: Rid,
        grids: &'a Grids,
        shelters: &'a [Shelter],
        cube: &'a Gd<Mesh>,
        steps: usize,
    ) -> Self {
        let (shapes, actors, nodes, found, drawn) = Default::default();
        Self { scenario, grids, shelters, cube, shapes, actors, nodes, found, drawn, steps }
    }

    /// What to draw, and the patches that it is for.
    pub fn finish(self) -> (Shapes, Vec<Patch>) {
        (self.shapes, self.drawn)
    }

    fn roof_of(&mut self, id: i64) -> Option<Roof> {
        if let Some(seen) = self.nodes.get(&id) {
            return seen.roof;
        }
        let roof = self.look_at(id);
        self.nodes.insert(id, SeenNode { roof, is_drawn: false });
        self.steps += NODE_STEPS;
        roof
    }

    fn look_at(&mut self, id: i64) -> Option<Roof> {
        let node =
            Gd::<GeometryInstance3D>::try_from_instance_id(InstanceId::try_from_i64(id)?).ok()?;
        // A game may give the renderer an instance of its own under the id of any node.
        if node.get_cast_shadows_setting() == ShadowCastingSetting::OFF
            || !node.is_inside_tree()
            || self.actors.include(&node)
        {
            return None;
        }
        let place = node.get_global_transform();
        let shape = match node.try_cast::<MeshInstance3D>() {
            Ok(node) => self.shapes.of_mesh(&node.get_mesh()?),
            Err(node) => match node.try_cast::<MultiMeshInstance3D>() {
                Ok(node) => self.shapes.of_multimesh(&node.get_multimesh()?)?,
                Err(node) => {
                    let meshes = node.try_cast::<CsgShape3D>().ok()?.get_meshes();
                    self.shapes.of_mesh(&meshes.back()?.try_to().ok()?)
                }
            },
        };
        Some(Roof { shape, place })
    }
}

impl Roofs for Search<'_> {
    fn search(&mut self, bounds: &Bounds, most_things: usize) -> Option<u64> {
        let aabb = Aabb::new(vector3(bounds.min), vector3(bounds.max - bounds.min));
        let ids = RenderingServer::singleton()
            .instances_cull_aabb_ex(aabb)
            .scenario(self.scenario)
            .done();
        let Self { shapes, found, .. } = self;
        found.clear();
        let mut box_count = self.shelters.len();
        box_count += self.grids.find_within(bounds, shapes, |roof| found.push((roof, None)));
        for shelter in self.shelters.iter().filter(|it| Bounds::of_shelter(it).intersects(bounds)) {
            let place = transform_3d(&shelter.cube_to_world());
            found.push((Roof { shape: shapes.of_mesh(self.cube), place }, None));
        }
        let thing_count = ids.len() + found.len();
        self.steps += PATCH_STEPS + thing_count / THINGS_PER_STEP + box_count / BOXES_PER_STEP;
        if thing_count > most_things {
            return None;
        }
        for &id in ids.as_slice() {
            if let Some(roof) = self.roof_of(id) {
                self.found.push((roof, Some(id)));
            }
        }
        // A sum, since the renderer lists them in any order.
        Some(
            self.found.iter().map(|(roof, _)| self.shapes.hash_of(roof)).fold(0, u64::wrapping_add),
        )
    }

    fn draw(&mut self, patch: Patch) {
        self.drawn.push(patch);
        self.steps += self.found.len() / THINGS_PER_STEP;
        for (roof, id) in &self.found {
            let seen = id.and_then(|id| self.nodes.get_mut(&id));
            if seen.is_none_or(|it| !std::mem::replace(&mut it.is_drawn, true)) {
                self.steps += self.shapes.add(*roof);
            }
        }
    }

    fn steps(&self) -> usize {
        self.steps + self.actors.steps()
    }
}
