//! Dims a level's further directional lights with the daylight, such as a fill or a rim light.

use godot::classes::DirectionalLight3D;
use godot::prelude::*;
use scenery::baked_light;
use sky::Lighting;

use super::light::LightDriver;
use crate::drivers::writer::Writer;
use crate::drivers::{nodes, switch_target};

#[derive(Default)]
pub struct OtherLights {
    /// Each with whether it followed the daylight when it was found.
    found: Vec<(Gd<DirectionalLight3D>, bool)>,
    drivers: Vec<Option<LightDriver>>,
}

impl OtherLights {
    pub fn retarget(
        &mut self,
        ticker: &Gd<Node>,
        lights: impl Iterator<Item = Gd<DirectionalLight3D>>,
    ) {
        let found: Vec<_> = lights.map(|light| (light.clone(), follows_daylight(&light))).collect();
        let key = |(light, follows): &(Gd<DirectionalLight3D>, bool)| {
            (light.instance_id_unchecked(), *follows)
        };
        if found.iter().map(key).eq(self.found.iter().map(key)) {
            return;
        }
        // Restore them all first, since a light may get another driver.
        self.restore();
        self.found = found;
        self.drivers.resize_with(self.drivers.len().max(self.found.len()), || None);
        let mut followers = self.found.iter().filter(|(_, follows)| *follows);
        for (index, driver) in self.drivers.iter_mut().enumerate() {
            let light = followers.next().map(|(light, _)| light.clone());
            LightDriver::retarget(driver, light, ticker, &format!("other_{index}"));
        }
    }

    pub fn are_current(&self) -> bool {
        self.found
            .iter()
            .all(|(light, follows)| nodes::is_present(light) && follows_daylight(light) == *follows)
    }

    /// Returns whether the energy of one has been edited.
    pub fn gather(&mut self) -> bool {
        self.drivers
            .iter_mut()
            .flatten()
            .fold(false, |is_edited, it| it.gather_energy() | is_edited)
    }

    pub fn apply(&mut self, lighting: &Lighting, writer: &mut Writer) {
        for driver in self.drivers.iter_mut().flatten() {
            driver.scale_energy(baked_light::other_light_share(lighting) as f32, writer);
        }
    }

    pub fn restore(&mut self) {
        for driver in self.drivers.iter_mut().flatten() {
            driver.restore();
        }
    }
}

/// A switch that fades a light decides when that light is on.
fn follows_daylight(light: &Gd<DirectionalLight3D>) -> bool {
    !nodes::is_ignored(light) && !switch_target::is_faded_by_switch(light.clone().upcast())
}
