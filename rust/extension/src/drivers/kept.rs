//! Keeps shaders and pictures from one scene to the next, since they are slow to make.
//!
//! The scene tree holds them as metadata. So they are freed when the game quits, while the renderer
//! still exists.

use godot::classes::Engine;
use godot::prelude::*;

pub fn get<T: Inherits<Resource>>(name: &str) -> Option<Gd<T>> {
    let (tree, key) = (Engine::singleton().get_main_loop()?, key_of(name));
    tree.has_meta(&key).then(|| tree.get_meta(&key))?.try_to().ok()
}

pub fn get_or_make<T: Inherits<Resource>>(name: &str, make: impl FnOnce() -> Gd<T>) -> Gd<T> {
    get(name).unwrap_or_else(|| keep(name, make()))
}

pub fn keep<T: Inherits<Resource>>(name: &str, resource: Gd<T>) -> Gd<T> {
    if let Some(mut tree) = Engine::singleton().get_main_loop() {
        tree.set_meta(&key_of(name), &resource.to_variant());
    }
    resource
}

fn key_of(name: &str) -> StringName {
    format!("_day_night_cycle_{name}").as_str().into()
}
