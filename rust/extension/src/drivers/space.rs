//! Finds the space that a node is in: a 3D world's scenario, or a 2D canvas.
//!
//! Volumes are listed by the renderer's id for their space.

use std::iter::successors;
use std::sync::OnceLock;

use godot::classes::{CanvasLayer, ClassDb, Viewport};
use godot::prelude::*;

use super::renderer;

/// Where a node's 2D children are drawn.
#[derive(Clone, Copy, PartialEq)]
pub struct Canvas {
    /// Its `CanvasLayer`, or its `World2D`.
    pub owner: InstanceId,
    /// Whether lights add in linear colour.
    pub is_linear: bool,
    pub rid: Rid,
    pub layer: i32,
}

impl Canvas {
    pub fn of(node: &Gd<Node>) -> Option<Self> {
        let viewport = node.get_viewport()?;
        let is_linear = renderer::has_linear_canvas(&viewport);
        let (owner, rid, layer) = match canvas_layer_of(node) {
            Some(it) => (it.instance_id(), it.get_canvas(), it.get_layer()),
            None => viewport.find_world_2d().map(|it| (it.instance_id(), it.get_canvas(), 0))?,
        };
        Some(Self { owner, is_linear, rid, layer })
    }
}

/// `None` outside the tree, and for 3D in an export template that was built without it.
pub fn space_of(node: &Gd<Node>, is_2d: bool) -> Option<Rid> {
    match is_2d {
        true => Some(Canvas::of(node)?.rid),
        false if has_3d() => Some(node.get_viewport()?.find_world_3d()?.get_scenario()),
        false => None,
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
