//! Reads the frame's layout from the shader include, which is its one source.

use std::fmt::Write;

pub const INCLUDE: &str = "../../addons/day_night_cycle/shaders/frame.gdshaderinc";

/// A Rust constant for each `#define DNC_NAME DNC_READ(3)` or `#define DNC_NAME 3`, and `TEXELS`.
pub fn constants(include: &str) -> String {
    let (mut source, mut texels) = (String::new(), 0);
    for (name, index) in include.lines().filter_map(definition) {
        _ = writeln!(source, "pub const {name}: usize = {index};");
        texels = texels.max(index + 1);
    }
    source + &format!("pub const TEXELS: usize = {texels};\n")
}

pub fn definition(line: &str) -> Option<(&str, usize)> {
    let mut words = line.strip_prefix("#define DNC_")?.split_whitespace();
    let (name, value) = (words.next()?, words.next()?);
    let index = value.trim_start_matches("DNC_READ(").trim_start_matches("DNC_READ_HALF(");
    Some((name, index.trim_end_matches(')').parse().ok()?))
}
