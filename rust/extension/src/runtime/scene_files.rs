//! Tells a cycle that a scene file has made from one that a script or the editor has made.

use godot::classes::{PackedScene, ResourceLoader, SceneState};
use godot::prelude::*;

pub enum Origin {
    SceneFile,
    /// It was added to a scene whose file doesn't hold it.
    Elsewhere,
    /// It belongs to no scene file. That is also so while its scene is still being built.
    Unknown,
}

/// If nothing holds the node's `PackedScene` any more, this loads it again.
pub fn origin_of(node: &Gd<Node>) -> Origin {
    let mut roots = std::iter::once(node.clone()).chain(node.get_owner());
    let Some(root) = roots.find(|it| !it.get_scene_file_path().is_empty()) else {
        return Origin::Unknown;
    };
    let path = root.get_scene_file_path();
    let scene = ResourceLoader::singleton().exists(&path).then(|| try_load::<PackedScene>(&path));
    // A game may delete a saved scene once it has read it.
    let Some(Ok(scene)) = scene else { return Origin::SceneFile };
    let base_of = |state: &Gd<SceneState>| state.get_node_instance(0)?.get_state();
    let mut states = std::iter::successors(scene.get_state(), base_of);
    if states.any(|state| holds(&state, &root, node)) {
        Origin::SceneFile
    } else {
        Origin::Elsewhere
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
