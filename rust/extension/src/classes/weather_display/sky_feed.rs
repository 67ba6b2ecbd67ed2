//! Gives the sky's data to the weather's own materials.

use std::sync::{Arc, Weak};

use godot::prelude::*;

use crate::drivers::own_material::OwnMaterial;
use crate::runtime::Runtime;

/// Has the cycle give a material the sky's data, but only while it is drawn, since that slows a tick.
///
/// A warm-up counts too: some drivers compile a shader again for each format of its textures.
pub struct SkyFeed {
    material: InstanceId,
    runtime: Weak<Runtime>,
    is_fed: bool,
}

impl SkyFeed {
    pub fn new(material: &OwnMaterial, runtime: &Arc<Runtime>) -> Self {
        Self { material: material.id(), runtime: Arc::downgrade(runtime), is_fed: false }
    }

    #[inline]
    pub fn set_fed(&mut self, is_fed: bool) {
        if std::mem::replace(&mut self.is_fed, is_fed) != is_fed
            && let Some(runtime) = self.runtime.upgrade()
        {
            runtime.scene.attach_material(self.material, is_fed);
        }
    }
}

impl Drop for SkyFeed {
    fn drop(&mut self) {
        self.set_fed(false);
    }
}
