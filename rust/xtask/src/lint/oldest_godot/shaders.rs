//! Finds a read of the depth or the screen texture outside `fragment()`.
//!
//! On Compatibility, Godot 4.4 declares those textures after a shader's own functions.

use anyhow::Result;
use regex::Regex;

use super::finding::{Finding, line_at};

/// The findings in each shader. A texture that an include declares counts in all of them.
pub fn check(shaders: &[String]) -> Result<Vec<Vec<Finding>>> {
    let uniform = Regex::new(r"(\w+)\s*:[^;{]*\bhint_(?:depth|screen)_texture")?;
    let token = Regex::new(r"//.*|/\*(?s:.*?)\*/|\w+|[{}]")?;
    let check_one = |shader: &String| {
        let sources = shaders.iter().filter(|it| *it == shader || !it.contains("shader_type"));
        let textures: Vec<_> = sources.flat_map(|it| uniform.captures_iter(it)).collect();
        let (mut depth, mut is_in_fragment, mut findings) = (0, false, Vec::new());
        for found in token.find_iter(shader) {
            match found.as_str() {
                "fragment" if depth == 0 => is_in_fragment = true,
                "{" => depth += 1,
                "}" => (depth, is_in_fragment) = (depth - 1, is_in_fragment && depth > 1),
                name if depth > 0
                    && !is_in_fragment
                    && textures.iter().any(|it| &it[1] == name) =>
                {
                    let problem = format!("only fragment() itself can read `{name}`");
                    findings.push((line_at(shader, found.start()), problem));
                }
                _ => {}
            }
        }
        findings
    };
    Ok(shaders.iter().map(check_one).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_fragment_may_read_the_depth_and_the_screen() {
        let include = "uniform sampler2D depths : filter_nearest, hint_depth_texture;
            vec4 included() { float screen; return texture(depths, UV); }";
        let shader = "shader_type spatial;
            uniform sampler2D screen : hint_screen_texture;
            uniform sampler2D picture : source_color;
            float before() { return texture(depths, UV).r + texture(picture, UV).r; } // fragment
            void fragment() { if (true) { ALPHA = 1.0; } ALBEDO = texture(screen, UV).rgb; }
            void light() { texture(screen, UV); /* depths */ }";
        let found = check(&[shader.into(), include.into()]).unwrap();
        let lines = found.iter().map(|it| it.iter().map(|finding| finding.0).collect::<Vec<_>>());
        assert_eq!(lines.collect::<Vec<_>>(), [vec![4, 6], vec![2]]);
    }
}
