//! The style layers that volumes give one camera.

use glam::Vec3;
use godot::prelude::*;
use scenery::SkyView;
use sky::{StyleLayer, Viewpoint};

use super::volume_registry;

pub struct CameraLayers {
    viewpoint: Viewpoint,
    shown: Vec<StyleLayer>,
    found: Vec<StyleLayer>,
}

impl CameraLayers {
    /// `index` tells this camera from the others of its cycle.
    pub fn new(index: u8) -> Self {
        Self { viewpoint: Viewpoint(index + 1), shown: Vec::new(), found: Vec::new() }
    }

    /// Whether those that were last shown still apply. `position` is asked only if it matters.
    #[inline]
    pub fn are_current(&mut self, space: Rid, position: impl FnOnce() -> Option<Vec3>) -> bool {
        self.found.clear();
        volume_registry::with(space, |volumes| {
            if let Some(position) = volumes.have_styles().then(position).flatten() {
                volumes.layers_at(position, &mut self.found);
            }
        });
        self.found == self.shown
    }

    /// Gives `view` the layers that apply now, and returns the viewpoint that has them.
    pub fn show(
        &mut self,
        space: Rid,
        position: impl FnOnce() -> Option<Vec3>,
        view: &mut SkyView,
    ) -> Viewpoint {
        if !self.are_current(space, position) {
            self.shown.clone_from(&self.found);
        }
        if self.shown.is_empty() {
            return Viewpoint::OPEN;
        }
        view.set_layers_at(self.viewpoint, &self.shown);
        self.viewpoint
    }
}
