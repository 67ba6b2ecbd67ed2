//! A private copy of a light, which is shown in its place.
//!
//! The editor copies a light's values whenever it saves, duplicates or records an undo step, so the
//! original is never written in the editor. Instead, the renderer is told not to draw it.

use godot::classes::{DirectionalLight3D, RenderingServer};
use godot::prelude::*;

use super::stored::stored_names;

/// These classes define how a light looks. Their base classes define its place in the tree.
const LOOK_CLASSES: [&str; 3] = ["VisualInstance3D", "Light3D", "DirectionalLight3D"];

pub struct Light3DProxy {
    pub source: Gd<DirectionalLight3D>,
    names: Vec<StringName>,
    /// What was last copied: the source's visibility, and a hash of each of `names`.
    copied: Option<(bool, Vec<u32>)>,
}

impl Light3DProxy {
    pub fn new(source: Gd<DirectionalLight3D>) -> Self {
        Self { source, names: stored_names(&LOOK_CLASSES), copied: None }
    }

    pub fn is_current(&self) -> bool {
        self.copied.as_ref() == Some(&self.look())
    }

    /// Gives `copy` the source's look, and stops the renderer from drawing the source.
    pub fn show(&mut self, copy: &mut Gd<DirectionalLight3D>) {
        for name in &self.names {
            copy.set(name, &self.source.get(name));
        }
        copy.set_visible(self.source.is_visible_in_tree());
        self.copied = Some(self.look());
        self.draw_source_on(0);
    }

    pub fn hide(&mut self) {
        if self.copied.take().is_some() && self.source.is_instance_valid() {
            self.draw_source_on(self.source.get_layer_mask());
        }
    }

    /// Uses layers, since a light resends its visibility to the renderer, but its layers only on an
    /// edit.
    fn draw_source_on(&self, layers: u32) {
        RenderingServer::singleton().instance_set_layer_mask(self.source.get_instance(), layers);
    }

    fn look(&self) -> (bool, Vec<u32>) {
        let hashes = self.names.iter().map(|name| self.source.get(name).hash_u32());
        (self.source.is_visible_in_tree(), hashes.collect())
    }
}
