//! Finds what keeps rain off a patch of land: meshes, CSG shapes, the cells of grids, and shelters.

use std::collections::HashMap;

use godot::classes::Mesh;
use godot::prelude::*;
use scenery::Shelter;
use scenery::weather_display::Bounds;
use scenery::weather_display::roof_map::{Patch, Roofs};

use super::draw_order::DrawOrder;
use super::exemptions::Exemptions;
use super::grids::Grids;
use super::motion::Motion;
use super::roles::{self, Role, Roles};
use super::shapes::{Roof, Shape, Shapes};
use crate::convert::geometry::transform_3d;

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
    shapes: Shapes<'a>,
    roles: Roles,
    motion: &'a mut Motion,
    exemptions: &'a mut Exemptions,
    /// `None` while no weather lies on the level.
    draw_order: Option<&'a mut DrawOrder>,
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
        (cube, shapes): (&'a Gd<Mesh>, Shapes<'a>),
        (motion, exemptions): (&'a mut Motion, &'a mut Exemptions),
        draw_order: Option<&'a mut DrawOrder>,
        steps: usize,
    ) -> Self {
        let (roles, nodes, found, drawn) = Default::default();
        Self {
            scenario,
            grids,
            shelters,
            cube,
            shapes,
            roles,
            motion,
            exemptions,
            draw_order,
            nodes,
            found,
            drawn,
            steps,
        }
    }

    /// What to draw, and the patches that it is for.
    pub fn finish(self) -> (Vec<Shape>, Vec<Patch>) {
        (self.shapes.list, self.drawn)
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
        let node = roles::geometry_of(id)?;
        let place = node.get_global_transform();
        let is_still = self.roles.of(&node) == Role::Level && !self.motion.is_moving(id, &place);
        self.steps += self.exemptions.note(&node, !is_still);
        self.steps += self.draw_order.as_mut().map_or(0, |it| it.note(&node.clone().upcast()));
        if !is_still || !roles::stops_rain(&node) {
            return None;
        }
        Some(Roof { shape: self.shapes.of_node(node)?, place })
    }
}

impl Roofs for Search<'_> {
    fn search(&mut self, bounds: &Bounds, most_things: usize) -> Option<u64> {
        let ids = roles::ids_within(bounds, self.scenario);
        let Self { shapes, found, .. } = self;
        found.clear();
        let mut box_count = self.shelters.len();
        box_count += self.grids.find_within(bounds, shapes, |roof| found.push((roof, None)));
        for shelter in self.shelters.iter().filter(|it| Bounds::of_shelter(it).intersects(bounds)) {
            let place = transform_3d(&shelter.cube_to_world());
            found.push((Roof { shape: shapes.of_mesh(self.cube, |_| false), place }, None));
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
        self.steps + self.roles.steps() + self.shapes.steps()
    }
}
