//! Temporarily gives a world the default camera attributes, if it needs attributes and has none.
//!
//! Without them a world is white under physical light units, and its lightmaps can't be dimmed.

use godot::classes::{CameraAttributes, CameraAttributesPractical, ProjectSettings, World3D};
use godot::prelude::*;

use crate::drivers::driven::Driven;

const PHYSICAL_UNITS: &str = "rendering/lights_and_shadows/use_physical_light_units";

pub struct ExposureDriver {
    world: Gd<World3D>,
    is_physical: bool,
    temporary_attributes: Option<Gd<CameraAttributes>>,
    attributes: Driven<World3D, Option<Gd<CameraAttributes>>>,
}

impl ExposureDriver {
    pub fn new(world: Gd<World3D>) -> Self {
        Self {
            is_physical: ProjectSettings::singleton().get_setting(PHYSICAL_UNITS).booleanize(),
            temporary_attributes: None,
            attributes: Driven::new(
                &world,
                |it| it.get_camera_attributes(),
                |it, attributes| it.set_camera_attributes(attributes.as_ref()),
            ),
            world,
        }
    }

    /// Returns whether the author's world would ignore the exposure at which a lightmap was baked.
    pub fn drive(&mut self, dims_lightmaps: bool) -> bool {
        if !self.is_physical && !dims_lightmaps {
            self.restore();
            return false;
        }
        let temporary_attributes = self
            .temporary_attributes
            .get_or_insert_with(|| CameraAttributesPractical::new_gd().upcast());
        let mut has_none = false;
        self.attributes.drive(&mut self.world, |authored| {
            has_none = authored.is_none();
            authored.or(Some(temporary_attributes.clone()))
        });
        has_none && !self.is_physical
    }

    pub fn restore(&mut self) {
        self.attributes.restore(&mut self.world);
    }
}
