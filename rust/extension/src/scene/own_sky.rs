//! The addon's sky, for an environment that has none, and the baking of its reflections.

use cycle::sky::Change;
use godot::classes::sky::{ProcessMode, RadianceSize};
use godot::classes::{GDExtensionManager, RenderingServer, Shader, ShaderMaterial, Sky};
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

fn addon_folder() -> GString {
    let loaded = GDExtensionManager::singleton().get_loaded_extensions();
    let own =
        loaded.as_slice().iter().find(|path| path.get_file() == "day_night_cycle.gdextension");
    own.map_or(USUAL_FOLDER.into(), GString::get_base_dir)
}
