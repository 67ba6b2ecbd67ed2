//! Lends a world the default camera attributes while it needs some and has none.

use godot::classes::{CameraAttributes, CameraAttributesPractical, World3D};
use godot::prelude::*;

use crate::drivers::driven::Driven;

pub struct ExposureDriver {
    world: Gd<World3D>,
    lent: Gd<CameraAttributes>,
    attributes: Driven<World3D, Option<Gd<CameraAttributes>>>,
}

impl ExposureDriver {
    pub fn new(world: Gd<World3D>) -> Self {
        let attributes = Driven::new(
            &world,
            |it| it.get_camera_attributes(),
            |it, to| it.set_camera_attributes(to.as_ref()),
        );
        Self { world, lent: CameraAttributesPractical::new_gd().upcast(), attributes }
    }

    /// Returns whether the world has attributes of the author's.
    pub fn drive(&mut self) -> bool {
        self.attributes.drive(&mut self.world, |authored| authored.or(Some(self.lent.clone())));
        self.attributes.authored().is_some()
    }

    pub fn restore(&mut self) {
        self.attributes.restore(&mut self.world);
    }
}
