//! Loads the addon's sky shader.
//!
//! Godot expands each include by itself, and again in each file that names it. That is a third of
//! the time that a game's first node takes, so a game gets the files joined into one.

use godot::classes::{Engine, FileAccess, ResourceLoader, Shader};
use godot::prelude::*;

use crate::addon;

const FILE: &str = "sky.gdshader";

pub fn load() -> Option<Gd<Shader>> {
    let path = path_of(FILE);
    // In the editor, an edit to a file must show.
    let wants_file =
        Engine::singleton().is_editor_hint() || ResourceLoader::singleton().has_cached(&path);
    // The engine's own error names the file, if an export has left it out.
    (!wants_file).then(joined).flatten().or_else(|| try_load(&path).ok())
}

fn joined() -> Option<Gd<Shader>> {
    let mut code = String::new();
    append(FILE, &mut code, &mut Vec::new())?;
    let mut shader = Shader::new_gd();
    shader.set_code(&code);
    // Later skies then share it.
    shader.take_over_path(&path_of(FILE));
    Some(shader)
}

/// Appends a file with its includes, each only once. `None` if a file can't be read.
fn append(file: &str, code: &mut String, seen: &mut Vec<String>) -> Option<()> {
    let path = path_of(file);
    FileAccess::file_exists(&path).then_some(())?;
    for line in FileAccess::get_file_as_string(&path).to_string().lines().map(str::trim) {
        if let Some(rest) = line.strip_prefix("#include \"") {
            let included = rest.split('"').next()?;
            if !seen.iter().any(|it| it == included) {
                seen.push(included.to_owned());
                append(included, code, seen)?;
            }
        } else if !line.is_empty() && !line.starts_with("//") {
            code.push_str(line);
            code.push('\n');
        }
    }
    Some(())
}

fn path_of(file: &str) -> GString {
    addon::path(&format!("shaders/{file}"))
}
