//! Whether a node that an author has just made in the editor is in a 2D level.

use godot::prelude::*;

/// The nearest ancestor that is 2D or 3D decides. If there is none, the scene's other nodes decide.
pub fn is_in_2d_scene(node: &Gd<Node>) -> bool {
    let Some(root) = node.get_tree_or_null().and_then(|tree| tree.get_edited_scene_root()) else {
        return false;
    };
    let ancestors = std::iter::successors(node.get_parent(), |it| it.get_parent());
    let mut in_scene = ancestors.take_while(|it| *it == root || root.is_ancestor_of(it));
    if let Some(nearest) = in_scene.find(|it| it.is_class("Node2D") || it.is_class("Node3D")) {
        return nearest.is_class("Node2D");
    }
    let holds = |class: &str| {
        let found = root.find_children_ex("*").type_(class).owned(false).done();
        found.iter_shared().any(|it| it.get_viewport() == node.get_viewport())
    };
    let is_flat = root.is_class("CanvasItem") || root.is_class("CanvasLayer");
    !holds("Node3D") && (is_flat || holds("Node2D"))
}
