//! Finds the materials that read the cycle's data, on the nodes of a tree.
//!
//! A node is looked at when it enters. Godot doesn't report a material that is assigned later, so
//! the nodes are also gone through in rounds, a few in each frame. Work is counted in steps, and a
//! step is about one material.

mod classes;
mod readers;

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashSet, VecDeque};

use godot::classes::{CanvasItem, Engine, Node3D, ResourceLoader};
use godot::prelude::*;

use super::{Claimant, nodes};
use crate::addon;
pub use classes::DrawingClass;
use readers::Readers;
pub use readers::{materials_on, passes_from};

/// A frame takes at most this many steps, which is about a millisecond. It takes them all while a large
/// level is new, and the map of roofs may then be at work too.
const STEPS_PER_FRAME: i64 = 2000;
/// The most nodes that a frame looks at again.
const REVISITS_PER_FRAME: usize = 32;
/// The same, in a game that shows no sign of having any such material.
const IDLE_REVISITS_PER_FRAME: usize = 8;
/// A round takes at least this long, so a small scene costs less.
const LEAST_ROUND_FRAMES: usize = 16;
/// What it takes for a feed to bind a new material.
const BINDING_STEPS: i64 = 50;

pub struct MaterialSearch {
    /// The nodes that have entered the tree, and have not been looked at since.
    entered: VecDeque<(InstanceId, DrawingClass)>,
    /// The nodes of the rounds, with the next one first.
    watched: VecDeque<(InstanceId, DrawingClass)>,
    watched_ids: HashSet<InstanceId>,
    round: u64,
    nodes_left_in_round: usize,
    steps_left: i64,
    readers: Readers,
    /// By material.
    found: BTreeMap<InstanceId, Finding>,
    has_changed: bool,
    /// The path of the file that each of the addon's includes loads.
    shared_include: OnceCell<GString>,
}

impl Default for MaterialSearch {
    fn default() -> Self {
        let (entered, watched, watched_ids, readers, found) = Default::default();
        Self {
            entered,
            watched,
            watched_ids,
            round: 0,
            nodes_left_in_round: 0,
            steps_left: STEPS_PER_FRAME,
            readers,
            found,
            has_changed: false,
            shared_include: OnceCell::new(),
        }
    }
}

struct Finding {
    /// One of the nodes that have the material.
    node: InstanceId,
    /// The world or the canvases that this node is drawn in, the nearest first.
    spaces: [Option<InstanceId>; 2],
    last_round: u64,
}

impl MaterialSearch {
    /// Returns whether it is the only node that waits for [`Self::look_at_entered`].
    pub fn note_entered(&mut self, node: InstanceId, drawing_class: DrawingClass) -> bool {
        self.entered.push_back((node, drawing_class));
        self.entered.len() == 1
    }

    /// `on_edit` must call [`Self::forget`] with the id that is bound to it.
    pub fn work_for_a_frame(&mut self, on_edit: &dyn Fn() -> Callable) {
        self.steps_left = self.steps_left.min(0) + STEPS_PER_FRAME;
        self.look_at_entered(on_edit);
        let mut revisits = self.revisits_per_frame();
        while revisits > 0 && self.steps_left > 0 && self.nodes_left_in_round > 0 {
            let Some((id, drawing_class)) = self.watched.pop_front() else { break };
            self.nodes_left_in_round -= 1;
            if self.look_at(id, drawing_class, on_edit) {
                self.watched.push_back((id, drawing_class));
                revisits -= 1;
            } else {
                self.watched_ids.remove(&id);
            }
        }
        if self.nodes_left_in_round == 0 {
            self.end_round();
        }
    }

    pub fn look_at_entered(&mut self, on_edit: &dyn Fn() -> Callable) {
        while self.steps_left > 0
            && let Some((id, drawing_class)) = self.entered.pop_front()
        {
            self.steps_left -= 1;
            if is_in_game(id)
                && self.look_at(id, drawing_class, on_edit)
                && self.watched_ids.insert(id)
            {
                self.watched.push_back((id, drawing_class));
            }
        }
    }

    /// Puts back a `search` that was taken out of `self`, and keeps the nodes that entered meanwhile.
    pub fn resume(&mut self, mut search: Self) {
        search.entered.append(&mut self.entered);
        *self = search;
    }

    /// A shader, a mesh library or a tile set has been edited.
    pub fn forget(&mut self, resource: InstanceId) {
        self.readers.forget(resource);
    }

    /// Whether [`Self::materials_for`] may have a new answer since the last call.
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }

    /// The materials that a cycle should feed, besides those that it lists.
    pub fn materials_for(&self, claimant: Claimant) -> Vec<InstanceId> {
        let is_own = |(material, finding): &(&InstanceId, &Finding)| {
            claimant.should_feed(**material, finding.spaces)
        };
        self.found.iter().filter(is_own).map(|(material, _)| *material).collect()
    }

    fn revisits_per_frame(&self) -> usize {
        let wanted = self.watched.len().div_ceil(LEAST_ROUND_FRAMES);
        let path = self.shared_include.get_or_init(|| addon::path("shaders/frame.gdshaderinc"));
        let uses_includes = || ResourceLoader::singleton().has_cached(path);
        if wanted > IDLE_REVISITS_PER_FRAME && self.found.is_empty() && !uses_includes() {
            return IDLE_REVISITS_PER_FRAME;
        }
        wanted.min(REVISITS_PER_FRAME)
    }

    /// Returns false if the node has left the tree.
    fn look_at(
        &mut self,
        id: InstanceId,
        drawing_class: DrawingClass,
        on_edit: &dyn Fn() -> Callable,
    ) -> bool {
        self.steps_left -= 1;
        let Some(node) = present(id) else { return false };
        let (materials, steps) = self.readers.on(&node, drawing_class, on_edit);
        self.steps_left -= steps;
        if !materials.is_empty() && !nodes::is_ignored(&node) {
            for material in materials {
                self.note_found(material, &node);
            }
        }
        true
    }

    fn note_found(&mut self, material: InstanceId, node: &Gd<Node>) {
        let former = self.found.get_mut(&material);
        let former_spaces = former.as_ref().map(|it| it.spaces);
        // A material is noted for only one node, or two worlds would take it from each other.
        let has_other_node =
            |it: &&mut Finding| it.node != node.instance_id() && present(it.node).is_some();
        if let Some(finding) = former.filter(has_other_node) {
            finding.last_round = self.round;
            return;
        }
        let spaces = spaces_of(node);
        if former_spaces != Some(spaces) {
            self.has_changed = true;
            self.steps_left -= BINDING_STEPS;
        }
        self.found
            .insert(material, Finding { node: node.instance_id(), spaces, last_round: self.round });
    }

    fn end_round(&mut self) {
        let count = self.found.len();
        self.found.retain(|_, finding| finding.last_round == self.round);
        self.has_changed |= self.found.len() != count;
        self.readers.forget_freed();
        self.round += 1;
        self.nodes_left_in_round = self.watched.len();
    }
}

fn present(id: InstanceId) -> Option<Gd<Node>> {
    nodes::by_id::<Node>(id).filter(|node| node.is_inside_tree())
}

/// False for the nodes that the editor itself is made of.
fn is_in_game(id: InstanceId) -> bool {
    !Engine::singleton().is_editor_hint()
        || present(id).is_some_and(|node| node.is_part_of_edited_scene())
}

fn spaces_of(node: &Gd<Node>) -> [Option<InstanceId>; 2] {
    match node.clone().try_cast::<CanvasItem>() {
        Ok(item) => [nodes::id_of(item.get_canvas_layer_node()), nodes::id_of(item.get_world_2d())],
        Err(node) => {
            [nodes::id_of(node.try_cast::<Node3D>().ok().and_then(|it| it.get_world_3d())), None]
        }
    }
}
