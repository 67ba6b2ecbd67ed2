//! Picks the tint and the light of a canvas: the scene's own nodes, or otherwise new ones.

use godot::classes::light_2d::BlendMode;
use godot::classes::{CanvasItem, CanvasModulate, DirectionalLight2D};
use godot::prelude::*;
use scenery::plan::is_named_sun;

use crate::drivers::CanvasRole;
use crate::drivers::node_index::{NodeKind, authored};
use crate::drivers::nodes::{best, child_if_wanted};
use crate::drivers::space::Canvas;

/// By [`CanvasRole`]. Only the first cycle in a canvas, which `is_first_cycle`, finds and creates nodes.
pub fn find_or_make(
    ticker: &Gd<Node>,
    canvas: Canvas,
    is_first_cycle: bool,
) -> [Option<InstanceId>; 2] {
    [CanvasRole::Tint, CanvasRole::Light].map(|role| {
        let own = is_first_cycle.then(|| find(ticker, canvas, role)).flatten();
        let made =
            child_if_wanted(ticker, role.class(), is_first_cycle && own.is_none(), || role.make());
        // A directional light reaches every layer in its range, whichever canvas it is in.
        if let Some(Ok(mut light)) = made.clone().map(Gd::try_cast::<DirectionalLight2D>) {
            light.set_layer_range_min(canvas.layer);
            light.set_layer_range_max(canvas.layer);
        }
        own.or(made).map(|node| node.instance_id())
    })
}

impl CanvasRole {
    fn class(self) -> &'static str {
        ["CanvasModulate", "DirectionalLight2D"][self as usize]
    }

    fn make(self) -> Gd<Node> {
        match self {
            Self::Tint => CanvasModulate::new_alloc().upcast(),
            Self::Light => DirectionalLight2D::new_alloc().upcast(),
        }
    }
}

/// Prefers a visible node, then a node with "sun" in its name, then the first in the tree.
fn find(ticker: &Gd<Node>, canvas: Canvas, role: CanvasRole) -> Option<Gd<Node>> {
    let kind = [NodeKind::CanvasModulate, NodeKind::Light2D][role as usize];
    let items = authored::<CanvasItem>(ticker, kind).filter(|item| item.get_canvas() == canvas.rid);
    let ranked = items.map(|item| {
        let is_sun = is_named_sun(&item.get_name().to_string());
        ((!item.is_visible_in_tree(), !is_sun), item.upcast())
    });
    best(ranked.filter(|(_, node)| !darkens(node)))
}

fn darkens(node: &Gd<Node>) -> bool {
    let light = node.clone().try_cast::<DirectionalLight2D>();
    light.is_ok_and(|light| light.get_blend_mode() != BlendMode::ADD)
}
