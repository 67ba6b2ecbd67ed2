//! Finds the addon's files, in whichever folder a game keeps it.

use godot::classes::GDExtensionManager;
use godot::prelude::*;

const USUAL_FOLDER: &str = "res://addons/day_night_cycle";

pub fn path(file: &str) -> GString {
    let loaded = GDExtensionManager::singleton().get_loaded_extensions();
    let own =
        loaded.as_slice().iter().find(|path| path.get_file() == "day_night_cycle.gdextension");
    own.map_or(USUAL_FOLDER.into(), GString::get_base_dir).path_join(file)
}
