//! What `DayNightClimate` calls. That class is a script, and this is not for games.

use godot::prelude::*;

use super::DayNightCycle;
use crate::convert::weather::read_climate;

#[godot_api(secondary)]
impl DayNightCycle {
    #[func(gd_self)]
    fn _attach_material(
        this: Gd<Self>,
        material: Gd<godot::classes::ShaderMaterial>,
        is_attached: bool,
    ) {
        this.bind().runtime.scene.attach_material(material.instance_id(), is_attached)
    }

    // A faulty climate has none.
    #[func]
    fn _get_climate_unit_warnings(climate: VarDictionary) -> PackedStringArray {
        let warnings = read_climate(&climate).map(|it| it.unit_warnings()).unwrap_or_default();
        warnings.iter().map(GString::from).collect()
    }
}
