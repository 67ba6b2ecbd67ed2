//! The classes that a driver creates, which a trimmed export template may lack.

use std::sync::OnceLock;

use cycle::{Cause, Refusal};
use godot::classes::ClassDb;
use godot::prelude::*;

use super::scene_settings::SceneMode;
use crate::report;

const FOR_3D: &str = "DirectionalLight3D WorldEnvironment Environment Sky \
    CameraAttributesPractical ShaderMaterial ImageTexture";
const FOR_2D: &str = "CanvasModulate DirectionalLight2D ImageTexture";

/// `mode`, or no scene at all if the engine lacks a class for it. That is logged once.
pub fn usable_mode(mode: SceneMode) -> SceneMode {
    static HAS_CLASSES: [OnceLock<bool>; 2] = [OnceLock::new(), OnceLock::new()];
    let (has_classes, name, classes) = match mode {
        SceneMode::Spatial => (&HAS_CLASSES[0], "SCENE_3D", FOR_3D),
        SceneMode::Canvas => (&HAS_CLASSES[1], "SCENE_2D", FOR_2D),
        SceneMode::None => return mode,
    };
    let mut missing = None;
    let is_usable = *has_classes.get_or_init(|| {
        // A class that a build profile leaves out still exists once the engine has used it itself.
        let known = ClassDb::singleton();
        let can_create = |class: &str| known.class_exists(class) && known.can_instantiate(class);
        missing = classes.split(' ').find(|class| !can_create(class));
        missing.is_none()
    });
    if let Some(class) = missing {
        let message = format!(
            "scene_mode is {name}, but this export template was built without {class}. The clock \
             runs, and the scene is left as it is."
        );
        report::log(&Refusal::new(Cause::Argument, message));
    }
    if is_usable { mode } else { SceneMode::None }
}
