//! What a game's shader does, as far as its text tells.

/// ```
/// use scenery::weather_display::ShaderTraits;
///
/// assert!(ShaderTraits::of("void vertex() { VERTEX.xz += sway; }").moves_vertices);
/// assert!(!ShaderTraits::of("place = VERTEX; // VERTEX = place;").moves_vertices);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ShaderTraits {
    /// Whether it asks for the weather on its surface.
    pub reads_surface: bool,
    /// Whether it is the addon's overlay, or a copy.
    pub is_overlay: bool,
    /// Whether it has a `stencil_mode`.
    pub uses_stencil: bool,
    /// If so, no other shader can draw the same shape.
    pub moves_vertices: bool,
    /// Whether it is drawn among the transparent materials, though it has left its depth before.
    pub has_depth_prepass: bool,
    /// Whether it leaves no depth, so that a pass over the screen doesn't see it.
    pub is_transparent: bool,
}

impl ShaderTraits {
    /// The files that it includes are not read.
    pub fn of(code: &str) -> Self {
        let lines = || code.lines().filter_map(|line| line.split("//").next());
        let names = |name| lines().any(|line| line.contains(name));
        let sets = |name: &str| {
            lines().any(|line| {
                let starts_word = |at: usize| !line[..at].ends_with('_');
                line.match_indices(name)
                    .any(|(at, _)| starts_word(at) && starts_assignment(&line[at + name.len()..]))
            })
        };
        Self {
            reads_surface: names("dnc_surface("),
            is_overlay: names("dnc_is_covered"),
            uses_stencil: names("stencil_mode"),
            moves_vertices: sets("VERTEX") || sets("POSITION"),
            has_depth_prepass: names("depth_prepass_alpha") || names("alpha_to_coverage"),
            is_transparent: sets("ALPHA")
                && !["ALPHA_SCISSOR", "ALPHA_HASH", "depth_prepass_alpha"].into_iter().any(names),
        }
    }
}

/// `rest` follows a variable's name.
fn starts_assignment(rest: &str) -> bool {
    let rest = rest.trim_start_matches(['.', 'x', 'y', 'z', 'w']).trim_start();
    let rest = rest.trim_start_matches(['+', '-', '*', '/']);
    rest.starts_with('=') && !rest.starts_with("==")
}
