//! Tells what a scene's file has done to a cycle from what a script or the editor has done.
//!
//! Godot makes the same calls for both, so two questions need their own evidence. Who set the
//! latest values shows in what happens to the node next: see [`LatestSetter`]. That can't tell who
//! made the node, since a file may set no value at all, and the editor gives a new node an owner
//! too. So [`source_of`] looks for the node in the file itself.

use std::iter::successors;

use godot::classes::{PackedScene, ResourceLoader, SceneState};
use godot::prelude::*;

/// What has made a node.
pub enum NodeSource {
    /// The file of the scene that it belongs to.
    SceneFile,
    /// It was added to a scene whose file doesn't hold it.
    Elsewhere,
    /// It belongs to no scene file. That is also so while its scene is still being built.
    Unknown,
}

/// If nothing holds the node's `PackedScene` any more, this loads it again.
pub fn source_of(node: &Gd<Node>) -> NodeSource {
    let mut roots = std::iter::once(node.clone()).chain(node.get_owner());
    let Some(root) = roots.find(|it| !it.get_scene_file_path().is_empty()) else {
        return NodeSource::Unknown;
    };
    let path = root.get_scene_file_path();
    let scene = ResourceLoader::singleton().exists(&path).then(|| try_load::<PackedScene>(&path));
    // A game may delete a saved scene once it has read it.
    let Some(Ok(scene)) = scene else { return NodeSource::SceneFile };
    let base_of = |state: &Gd<SceneState>| state.get_node_instance(0)?.get_state();
    let mut states = successors(scene.get_state(), base_of);
    if states.any(|state| holds(&state, &root, node)) {
        NodeSource::SceneFile
    } else {
        NodeSource::Elsewhere
    }
}

/// Whether one of the cycles that `state` creates under `root` is `node`.
fn holds(state: &SceneState, root: &Gd<Node>, node: &Gd<Node>) -> bool {
    let class = StringName::from(&node.get_class());
    // A cycle that is no longer where the file has it has been renamed or moved.
    let may_be_node = |index: &i32| {
        let found = root.get_node_or_null(&state.get_node_path(*index));
        found.is_none_or(|it| it == *node)
    };
    // A root without a name can't store a format version, and the editor never makes one.
    let has_name = |index: &i32| !state.get_node_name(*index).is_empty();
    let mut cycles = (0..state.get_node_count()).filter(|it| state.get_node_type(*it) == class);
    cycles.any(|index| has_name(&index) && may_be_node(&index))
}

/// A node outside the tree, as it was when one of its settings was last set.
///
/// After a scene has set a node's properties, Godot always gives that node or one of its owners an
/// owner or a `scene_file_path`. That holds for instanced and inherited scenes too, and doesn't
/// happen after a script's `new()` or `instantiate()`.
pub struct LatestSetter {
    node: InstanceId,
    scene_paths: Vec<String>,
}

impl LatestSetter {
    pub fn of(node: &Gd<Node>) -> Self {
        Self { node: node.instance_id(), scene_paths: scene_paths(node) }
    }

    /// Whether that setting came from a scene's file, which was still being instantiated then.
    pub fn was_scene_file(&self) -> bool {
        Gd::try_from_instance_id(self.node).is_ok_and(|node| {
            let paths = scene_paths(&node);
            paths.len() >= self.scene_paths.len() && paths != self.scene_paths
        })
    }
}

/// The `scene_file_path` of a node and of each of its owners.
fn scene_paths(node: &Gd<Node>) -> Vec<String> {
    let owners = successors(Some(node.clone()), |node| node.get_owner());
    owners.map(|node| node.get_scene_file_path().into()).collect()
}
