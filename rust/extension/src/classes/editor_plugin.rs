//! Starts the addon's inspector script with the editor, so that there is no plugin to enable.

use godot::classes::{EditorPlugin, GDScript, IEditorPlugin};
use godot::prelude::*;

use crate::addon;

#[derive(GodotClass)]
#[class(base = EditorPlugin, init, tool, internal, rename = DayNightCycleEditorPlugin)]
struct Plugin {
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for Plugin {
    fn enter_tree(&mut self) {
        // The engine's own error names the file, if it is missing.
        let Ok(mut script) = try_load::<GDScript>(&addon::path("editor/editor_tools.gd")) else {
            return;
        };
        if let Ok(tools) = script.instantiate(&[]).try_to::<Gd<Node>>() {
            self.base_mut().add_child(&tools);
        }
    }
}
