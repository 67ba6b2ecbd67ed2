//! Loads the addon's sky shader.
//!
//! Godot expands each include by itself, and again in each file that names it. That is a third of
//! the time that a game's first node takes, so a game gets the files joined into one.

use std::collections::BTreeMap;

use godot::classes::{Engine, FileAccess, ResourceLoader, Shader};
use godot::prelude::*;

use crate::addon;
use crate::drivers::kept;

const FILE: &str = "sky.gdshader";

pub fn load() -> Option<Gd<Shader>> {
    let path = path_of(FILE);
    // In the editor, an edit to a file must show.
    let wants_file =
        Engine::singleton().is_editor_hint() || ResourceLoader::singleton().has_cached(&path);
    // The engine's own error names the file, if an export has left it out.
    let shader = (!wants_file).then(joined).flatten().or_else(|| try_load(&path).ok())?;
    Some(kept::keep("sky_shader", shader))
}

fn joined() -> Option<Gd<Shader>> {
    let mut joiner = Joiner::default();
    joiner.append(FILE)?;
    let mut shader = Shader::new_gd();
    shader.set_code(&joiner.code);
    // Later skies then share it.
    shader.take_over_path(&path_of(FILE));
    Some(shader)
}

#[derive(Default)]
struct Joiner {
    code: String,
    included: Vec<String>,
    /// The macros that name the frame's texels. Godot would search every line for each of them.
    texels: BTreeMap<String, String>,
}

impl Joiner {
    /// Appends a file with its includes, each only once. `None` if a file can't be read.
    fn append(&mut self, file: &str) -> Option<()> {
        let path = path_of(file);
        FileAccess::file_exists(&path).then_some(())?;
        let text = FileAccess::get_file_as_string(&path).to_string();
        let is_code = |line: &&str| !line.is_empty() && !line.starts_with("//");
        let lines: Vec<_> = text.lines().map(str::trim).filter(is_code).collect();
        for line in without_guard(&lines) {
            if let Some(rest) = line.strip_prefix("#include \"") {
                let included = rest.split('"').next()?;
                if !self.included.iter().any(|it| it == included) {
                    self.included.push(included.to_owned());
                    self.append(included)?;
                }
            } else if let Some((name, read)) = texel_macro(line) {
                self.texels.insert(name.to_owned(), read.to_owned());
            } else {
                self.append_line(line);
            }
        }
        Some(())
    }

    fn append_line(&mut self, line: &str) {
        let ends_word = |it: char| !it.is_ascii_alphanumeric() && it != '_';
        for piece in line.split_inclusive(ends_word) {
            let (word, end) = piece.split_at(piece.trim_end_matches(ends_word).len());
            self.code.extend([self.texels.get(word).map_or(word, String::as_str), end]);
        }
        self.code.push('\n');
    }
}

/// Leaves out the macro that keeps a file from being included twice. Each macro slows every line.
fn without_guard<'a>(lines: &'a [&'a str]) -> &'a [&'a str] {
    match lines {
        [first, _define, inner @ .., "#endif"] if first.starts_with("#ifndef ") => inner,
        _ => lines,
    }
}

/// The name and the value in a line such as `#define DNC_SUN DNC_READ(0)`.
fn texel_macro(line: &str) -> Option<(&str, &str)> {
    let mut words = line.strip_prefix("#define ")?.split(' ');
    words.next().zip(words.next().filter(|value| value.starts_with("DNC_READ")))
}

fn path_of(file: &str) -> GString {
    addon::path(&format!("shaders/{file}"))
}
