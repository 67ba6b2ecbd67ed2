//! Tells the values that a scene's file has set from those that a script has.
//!
//! Godot calls the same setters for both. But after a scene has set a node's properties, it always
//! gives that node or one of its owners an owner or a `scene_file_path`. That holds for instanced and
//! inherited scenes too, and doesn't happen after a script's `new()` or `instantiate()`.

use std::iter::successors;

use godot::prelude::*;

/// A node outside the tree, as it was when one of its settings was last set.
pub struct SceneOrigin {
    node: InstanceId,
    scene_paths: Vec<String>,
}

impl SceneOrigin {
    pub fn of(node: &Gd<Node>) -> Self {
        Self { node: node.instance_id(), scene_paths: scene_paths(node) }
    }

    /// Whether a scene was still being instantiated then.
    pub fn was_instantiating(&self) -> bool {
        Gd::try_from_instance_id(self.node).is_ok_and(|node| {
            let paths = scene_paths(&node);
            paths.len() >= self.scene_paths.len() && paths != self.scene_paths
        })
    }
}

/// Of a node and of each of its owners.
fn scene_paths(node: &Gd<Node>) -> Vec<String> {
    let owners = successors(Some(node.clone()), |node| node.get_owner());
    owners.map(|node| node.get_scene_file_path().into()).collect()
}
