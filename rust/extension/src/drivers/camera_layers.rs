//! The style layers and climates that volumes give one camera.

use cycle::weather::Region;
use glam::Vec3;
use godot::prelude::*;
use scenery::SkyView;
use sky::{StyleLayer, Viewpoint};

use super::volume_registry;

pub struct CameraLayers {
    viewpoint: Viewpoint,
    shown: Applying,
    found: Applying,
}

#[derive(Default, PartialEq)]
struct Applying {
    layers: Vec<StyleLayer>,
    regions: Vec<Region>,
}

impl CameraLayers {
    /// `index` tells this camera from the others of its cycle.
    pub fn new(index: u8) -> Self {
        Self {
            viewpoint: Viewpoint(index + 1),
            shown: Applying::default(),
            found: Applying::default(),
        }
    }

    /// Whether those that were last shown still apply. `position` is asked only if it matters.
    #[inline]
    pub fn are_current(&mut self, space: Rid, position: impl FnOnce() -> Option<Vec3>) -> bool {
        self.found.layers.clear();
        self.found.regions.clear();
        volume_registry::with(space, |volumes| {
            if let Some(position) = volumes.has_style_or_climate().then(position).flatten() {
                volumes.layers_at(position, &mut self.found.layers);
                volumes.regions_at(position, &mut self.found.regions);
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
            std::mem::swap(&mut self.shown, &mut self.found);
        }
        if self.shown == Applying::default() {
            return Viewpoint::OPEN;
        }
        view.set_layers_at(self.viewpoint, &self.shown.layers);
        view.set_regions_at(self.viewpoint, &self.shown.regions);
        self.viewpoint
    }
}
