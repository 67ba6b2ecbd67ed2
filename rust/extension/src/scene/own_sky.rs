//! The addon's sky, for an environment that has none, and the baking of its reflections.

use cycle::sky::Change;
use godot::classes::sky::{ProcessMode, RadianceSize};
use godot::classes::{Engine, GDExtensionManager, RenderingServer, Shader, ShaderMaterial, Sky};
use godot::prelude::*;

const USUAL_FOLDER: &str = "res://addons/day_night_cycle";

pub fn make() -> Gd<Sky> {
    let (mut sky, mut material) = (Sky::new_gd(), ShaderMaterial::new_gd());
    // The engine's own error names the file, if an export has left it out.
    let shader = try_load::<Shader>(&addon_folder().path_join("shaders/sky.gdshader"));
    material.set_shader(shader.ok().as_ref());
    sky.set_material(&material);
    sky.set_process_mode(ProcessMode::INCREMENTAL);
    sky.set_radiance_size(RadianceSize::SIZE_64);
    sky
}

/// Writing any parameter starts a bake over several frames. A new material gets one at once.
pub fn bake(sky: &Gd<Sky>, material: &Gd<ShaderMaterial>, change: Change) {
    let (mut server, material) = (RenderingServer::singleton(), material.get_rid());
    server.material_set_param(material, "dnc_bake", &1.0.to_variant());
    if change == Change::Jump {
        server.sky_set_material(sky.get_rid(), Rid::Invalid);
        server.sky_set_material(sky.get_rid(), material);
    }
}

/// The renderer goes on using a sky that is freed before the frame after its last change.
pub fn outlive_frame(sky: &Gd<Sky>) {
    // In scaled time, of which one frame passes a limited amount however long it stalls.
    let seconds = 0.5 * Engine::singleton().get_time_scale().max(1.0);
    let tree = Engine::singleton().get_main_loop().and_then(|it| it.try_cast::<SceneTree>().ok());
    let timer = tree.and_then(|mut it| it.create_timer(seconds));
    if let Some(mut timer) = timer {
        let holder = sky.callable("get_rid").unbind(1).bind(&[sky.to_variant()]);
        timer.connect("timeout", &holder);
    }
}

fn addon_folder() -> GString {
    let loaded = GDExtensionManager::singleton().get_loaded_extensions();
    let own =
        loaded.as_slice().iter().find(|path| path.get_file() == "day_night_cycle.gdextension");
    own.map_or(USUAL_FOLDER.into(), GString::get_base_dir)
}
