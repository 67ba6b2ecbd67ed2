//! Finds the space that a node is in: a 3D world's scenario, or a 2D canvas.
//!
//! Volumes are listed by the renderer's id for their space.

use std::iter::successors;
use std::sync::OnceLock;

use godot::classes::{CanvasLayer, ClassDb, Viewport};
use godot::prelude::*;

/// `None` outside the tree, and for 3D in an export template that was built without it.
pub fn space_of(node: &Gd<Node>, is_2d: bool) -> Option<Rid> {
    let viewport = node.get_viewport()?;
    if !is_2d {
        return if has_3d() { Some(viewport.find_world_3d()?.get_scenario()) } else { None };
    }
    match canvas_layer_of(node) {
        Some(layer) => Some(layer.get_canvas()),
        None => Some(viewport.find_world_2d()?.get_canvas()),
    }
}

/// The nearest `CanvasLayer` above a node, within the node's viewport.
pub fn canvas_layer_of(node: &Gd<Node>) -> Option<Gd<CanvasLayer>> {
    let viewport = node.get_viewport()?.instance_id();
    successors(node.get_parent(), |it| it.get_parent())
        .take_while(|it| it.instance_id() != viewport)
        .find_map(|it| it.try_cast().ok())
}

/// Turns a place on the screen into one on a canvas, unless the canvas has a scale of zero.
pub fn screen_to_canvas(
    viewport: &Viewport,
    layer: Option<&CanvasLayer>,
    is_in_editor: bool,
) -> Option<Transform2D> {
    let mut to_screen =
        layer.map_or_else(|| viewport.get_canvas_transform(), CanvasLayer::get_final_transform);
    if is_in_editor {
        to_screen = viewport.get_global_canvas_transform() * to_screen;
    }
    (to_screen.determinant() != 0.0).then(|| to_screen.affine_inverse())
}

/// False in an export template that was built without 3D.
pub fn has_3d() -> bool {
    static HAS_3D: OnceLock<bool> = OnceLock::new();
    *HAS_3D.get_or_init(|| ClassDb::singleton().class_has_method("Viewport", "find_world_3d"))
}
