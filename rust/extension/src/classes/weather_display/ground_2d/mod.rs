//! Lays wetness, puddles and snow on the ground of a canvas that is seen from above.
//!
//! It lends a material to each ground node that has none. That goes through the renderer, so a game
//! never finds or saves it, and the ground keeps its shape and its place in the order of drawing.

mod search;

use std::sync::Arc;

use godot::classes::{CanvasItem, RenderingServer};
use godot::prelude::*;
use scenery::weather_display::ground_among;

use super::frame::DisplayFrame;
use super::observer::Observer;
use super::sky_feed::SkyFeed;
use crate::drivers::own_material::{OwnMaterial, Uniform};
use crate::drivers::{nodes, space};
use crate::runtime::Runtime;
use search::Search;

/// About how many nodes are looked at in a frame: in a new level, and from then on.
const HURRIED_STEPS: i32 = 1024;
const STEADY_STEPS: i32 = 16;

pub struct Ground2d {
    material: OwnMaterial,
    pixels_per_metre: Uniform<f32>,
    feed: SkyFeed,
    /// The canvas's layer or viewport.
    root: InstanceId,
    covered: Vec<InstanceId>,
    search: Option<Search>,
    is_on: bool,
    is_hurried: bool,
}

impl Ground2d {
    pub fn new(
        material: OwnMaterial,
        node: &Gd<Node>,
        observer: &Observer,
        runtime: &Arc<Runtime>,
    ) -> Self {
        let layer = nodes::id_of(space::canvas_layer_of(node));
        Self {
            pixels_per_metre: material.uniform("pixels_per_metre"),
            feed: SkyFeed::new(&material, runtime),
            material,
            root: layer.unwrap_or_else(|| observer.viewport.instance_id()),
            covered: Vec::new(),
            search: None,
            is_on: false,
            is_hurried: false,
        }
    }

    pub fn material(&self) -> &OwnMaterial {
        &self.material
    }

    #[inline]
    pub fn set_on(&mut self, is_on: bool) {
        if std::mem::replace(&mut self.is_on, is_on) != is_on {
            (self.search, self.is_hurried) = (None, is_on);
            self.cover(Vec::new());
            self.feed.set_fed(is_on);
        }
    }

    /// Keeps up with the level while it is on. The observer must have been located.
    pub fn follow_level(&mut self, frame: &DisplayFrame, observer: &Observer) {
        // The snow would slide over the ground if it followed a zoom.
        if self.is_on && (self.covered.is_empty() || observer.has_fixed_scale()) {
            self.pixels_per_metre.set(observer.screen.pixels_per_metre);
        }
        if !self.is_hurried && self.covered.first().is_some_and(|it| !it.lookup_validity()) {
            (self.search, self.is_hurried) = (None, true);
        }
        if self.is_hurried || self.is_on && frame.count.is_poll() {
            self.search.get_or_insert_with(|| Search::new(self.root));
        }
        let steps = if self.is_hurried { HURRIED_STEPS } else { STEADY_STEPS };
        if let Some(drawings) =
            self.search.as_mut().and_then(|it| it.advance(steps, &observer.screen))
        {
            (self.search, self.is_hurried) = (None, false);
            self.cover(ground_among(drawings));
        }
    }

    /// It writes to all of them each time, since a node's own setters undo the loan.
    fn cover(&mut self, ground: Vec<InstanceId>) {
        let mut server = RenderingServer::singleton();
        let mut give = |item: &CanvasItem, material: Rid, uses_parents: bool| {
            server.canvas_item_set_material(item.get_canvas_item(), material);
            server.canvas_item_set_use_parent_material(item.get_canvas_item(), uses_parents);
        };
        let former = std::mem::replace(&mut self.covered, ground);
        for item in former.into_iter().filter_map(nodes::by_id::<CanvasItem>) {
            let own = item.get_material().map_or(Rid::Invalid, |it| it.get_rid());
            give(&item, own, item.get_use_parent_material());
        }
        let items = self.covered.iter().filter_map(|it| nodes::by_id::<CanvasItem>(*it));
        // A node may have got a material since the search passed it.
        for item in items.filter(|it| it.get_material().is_none()) {
            give(&item, self.material.rid(), false);
        }
    }
}

impl Drop for Ground2d {
    fn drop(&mut self) {
        self.set_on(false);
    }
}
