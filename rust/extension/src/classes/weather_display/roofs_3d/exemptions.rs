//! Keeps the pass that wets and whitens a level off what moves, and off what a game has exempted.
//!
//! Such a node is drawn once more, unseen, to mark its pixels in the stencil. The mark goes straight
//! to the renderer as an overlay, so it follows skeletons, and the node's own properties don't change.

use std::collections::HashMap;

use godot::classes::{GeometryInstance3D, RenderingServer};
use godot::prelude::*;

use super::materials::{shader_of, traits_of};
use crate::classes::weather_display::frame::FrameCount;
use crate::drivers::material_search::materials_on;
use crate::drivers::nodes::{self, IGNORE_GROUP};
use crate::drivers::own_material::OwnMaterial;
use crate::drivers::renderer;

/// What it takes to mark a node for the first time, and again.
const NEW_NODE_STEPS: usize = 40;
const KNOWN_NODE_STEPS: usize = 4;
/// How many of the ignored group's nodes are visited in one frame.
const VISITS_PER_FRAME: usize = 32;
/// A mark counts where the picture is this close to it, if the node's own shader moves its vertices.
const DISPLACED_METRES: f32 = 1.0;

pub struct Exemptions {
    /// For still and for moved vertices. `None` in Godot 4.4, which has no stencils.
    marks: Option<[OwnMaterial; 2]>,
    is_on: bool,
    marked: HashMap<InstanceId, Marked>,
    /// What is left of a walk through the ignored group, which reaches further than the map of roofs.
    /// Each node has the index of its next child.
    unvisited: Vec<(Gd<Node>, i32)>,
}

struct Marked {
    /// `None` for a node that can't be marked.
    is_displaced: Option<bool>,
    /// A mark that has the node's own overlay as its next pass.
    own_mark: Option<OwnMaterial>,
}

impl Exemptions {
    pub fn new() -> Self {
        let marks = renderer::has_stencils().then(|| Some([load_mark(false)?, load_mark(true)?]));
        Self { marks: marks.flatten(), is_on: false, marked: HashMap::new(), unvisited: Vec::new() }
    }

    /// The material that marks a mesh whose vertices stay in place.
    pub fn mark(&self) -> Option<&OwnMaterial> {
        self.marks.as_ref().map(|[still, _]| still)
    }

    /// `is_on` is false while no weather lies on the level, and nothing is marked then.
    #[inline]
    pub fn follow(&mut self, is_on: bool, count: FrameCount, tree: &SceneTree, scenario: Rid) {
        let was_on = std::mem::replace(&mut self.is_on, is_on && self.marks.is_some());
        if was_on && !self.is_on {
            self.clear();
        } else if self.is_on {
            if self.unvisited.is_empty() && (!was_on || count.is_poll()) {
                self.marked.retain(|id, _| id.lookup_validity());
                let group = tree.get_nodes_in_group(IGNORE_GROUP);
                self.unvisited.extend(group.iter_shared().map(|node| (node, 0)));
            }
            self.visit_ignored(scenario);
        }
    }

    /// Returns the steps that it took.
    pub fn note(&mut self, node: &Gd<GeometryInstance3D>, is_exempt: bool) -> usize {
        let id = node.instance_id_unchecked();
        let Some(marks) = self.marks.as_ref().filter(|_| self.is_on) else { return 0 };
        if !is_exempt {
            return self.marked.remove(&id).map_or(0, |_marked| unmark(node));
        }
        let steps = if self.marked.contains_key(&id) { KNOWN_NODE_STEPS } else { NEW_NODE_STEPS };
        let Marked { is_displaced, own_mark } = (self.marked.entry(id))
            .or_insert_with(|| Marked { is_displaced: is_displaced(node), own_mark: None });
        let Some(is_displaced) = *is_displaced else { return steps };
        let (mut server, mut mark) =
            (RenderingServer::singleton(), marks[usize::from(is_displaced)].rid());
        if let Some(overlay) = node.get_material_overlay() {
            *own_mark = own_mark.take().or_else(|| load_mark(is_displaced));
            let Some(own_mark) = own_mark else { return steps };
            mark = own_mark.rid();
            server.material_set_next_pass(mark, overlay.get_rid());
        }
        // It is sent each time, since a script that sets the node's overlay replaces it.
        server.instance_geometry_set_material_overlay(node.get_instance(), mark);
        steps
    }

    fn visit_ignored(&mut self, scenario: Rid) {
        for _ in 0..VISITS_PER_FRAME {
            let Some((node, index)) = self.unvisited.pop() else { return };
            if !nodes::is_present(&node) {
                continue;
            }
            if index < node.get_child_count() {
                let child = node.get_child(index);
                self.unvisited.push((node, index + 1));
                self.unvisited.extend(child.map(|child| (child, 0)));
            } else if let Ok(node) = node.try_cast::<GeometryInstance3D>()
                && node.get_world_3d().is_some_and(|it| it.get_scenario() == scenario)
            {
                self.note(&node, true);
            }
        }
    }

    fn clear(&mut self) {
        self.unvisited.clear();
        for (id, _marked) in self.marked.drain() {
            if let Some(node) = nodes::by_id(id) {
                unmark(&node);
            }
        }
    }
}

impl Drop for Exemptions {
    fn drop(&mut self) {
        self.clear();
    }
}

fn load_mark(is_displaced: bool) -> Option<OwnMaterial> {
    let mark = OwnMaterial::load_with_stencil("exemption")?;
    mark.set("displaced_metres", if is_displaced { DISPLACED_METRES } else { 0.0 });
    Some(mark)
}

/// Returns the steps that it took.
fn unmark(node: &Gd<GeometryInstance3D>) -> usize {
    let overlay = node.get_material_overlay().map_or(Rid::Invalid, |it| it.get_rid());
    RenderingServer::singleton()
        .instance_geometry_set_material_overlay(node.get_instance(), overlay);
    KNOWN_NODE_STEPS
}

/// Whether a shader moves the node's vertices. `None` if it must not be marked: it has the addon's
/// overlay, which asks for the weather, or a material whose own use of the stencil a mark would spoil.
fn is_displaced(node: &Gd<GeometryInstance3D>) -> Option<bool> {
    let (mut is_displaced, mut refuses) = (false, false);
    for material in materials_on(&node.clone().upcast()) {
        let traits = shader_of(&material).as_ref().map(traits_of).unwrap_or_default();
        is_displaced |= traits.moves_vertices;
        refuses |=
            traits.uses_stencil || traits.is_overlay || material.get("stencil_mode").booleanize();
    }
    (!refuses).then_some(is_displaced)
}
