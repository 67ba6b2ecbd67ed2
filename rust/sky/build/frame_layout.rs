//! Reads the frame's layout from the shader include, which is its one source.

pub const INCLUDE: &str = include_str!("../../../addons/day_night_cycle/shaders/frame.gdshaderinc");

/// The name and the index in each `#define DNC_NAME DNC_READ(3)` or `#define DNC_NAME 3`.
pub fn definitions() -> impl Iterator<Item = (&'static str, usize)> {
    INCLUDE.lines().filter_map(|line| {
        let mut words = line.strip_prefix("#define DNC_")?.split_whitespace();
        let (name, value) = (words.next()?, words.next()?);
        let index = value.trim_start_matches("DNC_READ(").trim_start_matches("DNC_READ_HALF(");
        Some((name, index.trim_end_matches(')').parse().ok()?))
    })
}
