//! Walks a canvas a few nodes in each frame, and notes what each of them draws.
//!
//! Classes go by name, since a trimmed export template may lack one.

use godot::classes::{CanvasItem, TileData};
use godot::prelude::*;
use scenery::weather_display::{Drawing, Drawn, Screen};

use crate::drivers::nodes;

/// A layer of tiles is judged by this many cells each way, so that its size doesn't matter.
const PROBES_A_SIDE: i32 = 12;
/// What it takes to judge one, where any other node takes one step.
const TILE_LAYER_STEPS: i32 = 32;
/// What is under these is on another canvas, or doesn't keep its place on this one.
const FOREIGN_CLASSES: [&str; 4] = ["CanvasLayer", "Viewport", "Parallax2D", "Node3D"];
const ACTOR_CLASSES: [&str; 3] = ["CharacterBody2D", "RigidBody2D", "AnimatedSprite2D"];

/// A node whose children are being looked at.
#[derive(Clone, Copy)]
struct Branch {
    node: InstanceId,
    next_child: i32,
    z_index: i32,
    is_ignored: bool,
    has_material: bool,
}

impl Branch {
    fn new(node: InstanceId) -> Self {
        Self { node, next_child: 0, z_index: 0, is_ignored: false, has_material: false }
    }
}

pub struct Search {
    branches: Vec<Branch>,
    drawings: Vec<Drawing<InstanceId>>,
}

impl Search {
    /// `root` is the canvas's layer or viewport.
    pub fn new(root: InstanceId) -> Self {
        Self { branches: vec![Branch::new(root)], drawings: Vec::new() }
    }

    /// Returns all that is drawn, once it has got to the end.
    pub fn advance(&mut self, mut steps: i32, screen: &Screen) -> Option<Vec<Drawing<InstanceId>>> {
        while steps > 0 {
            let Some(branch) = self.branches.last_mut() else {
                return Some(std::mem::take(&mut self.drawings));
            };
            // An old `TileMap` keeps its layers as internal children.
            let child = nodes::by_id::<Node>(branch.node)
                .filter(|it| it.is_inside_tree())
                .filter(|it| {
                    branch.next_child < it.get_child_count_ex().include_internal(true).done()
                })
                .and_then(|it| it.get_child_ex(branch.next_child).include_internal(true).done());
            branch.next_child += 1;
            let parent = *branch;
            match child {
                Some(child) => steps -= self.look_at(child, parent, screen),
                None => drop(self.branches.pop()),
            }
        }
        None
    }

    /// Returns the steps that it took.
    fn look_at(&mut self, node: Gd<Node>, parent: Branch, screen: &Screen) -> i32 {
        if FOREIGN_CLASSES.into_iter().any(|it| node.is_class(it)) {
            return 1;
        }
        let is_ignored = parent.is_ignored || nodes::is_ignored(&node);
        let mut branch = Branch { is_ignored, ..Branch::new(node.instance_id()) };
        let Ok(mut item) = node.try_cast::<CanvasItem>() else {
            self.branches.push(branch);
            return 1;
        };
        if !item.is_visible() {
            return 1;
        }
        branch.z_index = item.get_z_index() + parent.z_index * i32::from(item.is_z_relative());
        branch.has_material = match item.get_use_parent_material() {
            true => parent.has_material,
            false => item.get_material().is_some(),
        };
        let drawn = drawn_by(&mut item, screen);
        // A control may as well be the background of a menu.
        let is_free = !is_ignored && !branch.has_material && !item.is_class("Control");
        let (id, z_index) = (is_free.then_some(branch.node), branch.z_index);
        self.drawings.extend(drawn.map(|drawn| Drawing { id, z_index, drawn }));
        if !matches!(drawn, Some(Drawn::Actor)) {
            self.branches.push(branch);
        }
        if matches!(drawn, Some(Drawn::Tiles { .. })) { TILE_LAYER_STEPS } else { 1 }
    }
}

fn drawn_by(item: &mut Gd<CanvasItem>, screen: &Screen) -> Option<Drawn> {
    let bounds = if item.is_class("TileMapLayer") {
        return tiles_of(item);
    } else if ACTOR_CLASSES.into_iter().any(|it| item.is_class(it)) {
        return Some(Drawn::Actor);
    } else if ["Sprite2D", "ColorRect", "TextureRect"].into_iter().any(|it| item.is_class(it)) {
        item.call("get_rect", &[]).try_to::<Rect2>().ok()?
    } else if item.is_class("Polygon2D") {
        let corners = item.get("polygon").try_to::<PackedVector2Array>().ok()?;
        let first = Rect2::new(corners.get(0)?, Vector2::ZERO);
        corners.as_slice().iter().fold(first, |bounds, it| bounds.expand(*it))
    } else {
        return None;
    };
    let area = (bounds.area() * item.get_global_transform().determinant()).abs();
    Some(Drawn::Picture { screen_share: area / screen.size.element_product().max(1.0) })
}

fn tiles_of(layer: &mut Gd<CanvasItem>) -> Option<Drawn> {
    let bounds = layer.call("get_used_rect", &[]).try_to::<Rect2i>().ok()?;
    let mut tile_set = layer.get("tile_set").try_to::<Gd<Resource>>().ok()?;
    let physics_layers = tile_set.call("get_physics_layers_count", &[]).try_to::<i32>().ok()?;
    let (get_tile, mut filled, mut solid) = (StringName::from("get_cell_tile_data"), 0.0, 0.0);
    for index in 0..PROBES_A_SIDE.pow(2) {
        let probe = Vector2i::new(index % PROBES_A_SIDE, index / PROBES_A_SIDE);
        let cell =
            bounds.position + bounds.size * (probe * 2 + Vector2i::ONE) / (2 * PROBES_A_SIDE);
        if let Ok(tile) = layer.call(&get_tile, vslice![cell]).try_to::<Gd<TileData>>() {
            filled += 1.0;
            solid +=
                f32::from((0..physics_layers).any(|it| tile.get_collision_polygons_count(it) > 0));
        }
    }
    Some(Drawn::Tiles {
        filled_share: filled / PROBES_A_SIDE.pow(2) as f32,
        solid_share: solid / f32::max(filled, 1.0),
        is_y_sorted: layer.is_y_sort_enabled(),
    })
}
