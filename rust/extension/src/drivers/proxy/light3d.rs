//! A private copy of a light, which is shown in its place.
//!
//! The editor copies a light's values whenever it saves, duplicates or records an undo step, so the
//! original is never written in the editor. Instead, the renderer is told not to draw it.

use godot::classes::{DirectionalLight3D, RenderingServer};
use godot::prelude::*;

use super::light_look::LightLook;

pub struct Light3DProxy {
    pub source: Gd<DirectionalLight3D>,
    look: LightLook,
}

impl Light3DProxy {
    pub fn new(source: Gd<DirectionalLight3D>) -> Self {
        Self {
            source,
            look: LightLook::new(&["VisualInstance3D", "Light3D", "DirectionalLight3D"]),
        }
    }

    pub fn is_current(&self) -> bool {
        self.look.is_current(&self.source, self.source.is_visible_in_tree())
    }

    /// Gives `copy` the source's look, and stops the renderer from drawing the source.
    pub fn show(&mut self, copy: &mut Gd<DirectionalLight3D>) {
        self.look.copy(&self.source, self.source.is_visible_in_tree(), copy);
        self.draw_source_on(0);
    }

    pub fn hide(&mut self) {
        if self.look.forget() && self.source.is_instance_valid() {
            self.draw_source_on(self.source.get_layer_mask());
        }
    }

    /// Uses layers, since a light resends its visibility to the renderer, but its layers only on an
    /// edit.
    fn draw_source_on(&self, layers: u32) {
        RenderingServer::singleton().instance_set_layer_mask(self.source.get_instance(), layers);
    }
}
