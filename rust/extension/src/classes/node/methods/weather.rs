//! What the scripts of switches and of the weather's picture call. These are not for games.

use cycle::Cycle;
use cycle::weather::{Kind, Region};
use godot::classes::ShaderMaterial;
use godot::prelude::*;

use super::DayNightCycle;
use crate::convert;
use crate::drivers::volume_registry;

#[godot_api(secondary)]
impl DayNightCycle {
    #[func]
    fn _get_weather_kind(&self) -> i64 {
        Kind::number_of(self.read(|it| Some(it.forecaster()?.kind(it.instant()).value)))
    }

    #[func(gd_self)]
    fn _attach_material(this: Gd<Self>, material: Gd<ShaderMaterial>, is_attached: bool) {
        this.bind().runtime.scene.attach_material(material.instance_id(), is_attached)
    }
}

impl DayNightCycle {
    pub(super) fn read_at<T>(
        &self,
        space: &Variant,
        at: Vector3,
        query: impl FnOnce(&Cycle, &[Region]) -> T,
    ) -> T {
        let mut regions = Vec::new();
        volume_registry::with(convert::rid(space), |it| {
            it.regions_at(at.to_array().into(), &mut regions)
        });
        self.read(|cycle| query(cycle, &regions))
    }
}
