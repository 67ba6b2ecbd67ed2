//! Creates the addon's sky, and bakes a sky's reflections.

use godot::classes::sky::{ProcessMode, RadianceSize};
use godot::classes::{Engine, RenderingServer, ShaderMaterial, Sky};
use godot::prelude::*;
use sky::Change;

use super::sky_shader;
use crate::drivers::feed::paint_sky_during;

/// Godot's shader baker sees only materials in files, so `materials/sky.tres` has the same shader.
pub fn make() -> Gd<Sky> {
    let (mut sky, mut material) = (Sky::new_gd(), ShaderMaterial::new_gd());
    paint_sky_during(|| material.set_shader(sky_shader::load().as_ref()));
    sky.set_material(&material);
    sky.set_process_mode(ProcessMode::INCREMENTAL);
    sky.set_radiance_size(RadianceSize::SIZE_64);
    sky
}

/// Writing any parameter starts a bake over several frames. Setting the material bakes at once.
pub fn bake(sky: &Gd<Sky>, change: Change) {
    let Some(material) = sky.get_material() else { return };
    let (mut server, material) = (RenderingServer::singleton(), material.get_rid());
    server.material_set_param(material, "dnc_bake", &1.0.to_variant());
    if change == Change::Jump {
        server.sky_set_material(sky.get_rid(), Rid::Invalid);
        server.sky_set_material(sky.get_rid(), material);
    }
}

/// Keeps a sky alive for a while. The renderer still uses it in the frame after its last change.
pub fn outlive_frame(sky: &Gd<Sky>) {
    // Timers count scaled time. Even a very slow frame passes only a limited amount of that.
    let seconds = 0.5 * Engine::singleton().get_time_scale().max(1.0);
    let tree = Engine::singleton().get_main_loop().and_then(|it| it.try_cast::<SceneTree>().ok());
    let timer = tree.and_then(|mut it| it.create_timer(seconds));
    if let Some(mut timer) = timer {
        let holder = sky.callable("get_rid").unbind(1).bind(&[sky.to_variant()]);
        timer.connect("timeout", &holder);
    }
}
