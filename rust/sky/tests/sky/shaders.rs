//! What the shaders must keep to, and no driver at hand would complain of.

use std::fs;
use std::path::Path;

#[path = "../../build/frame_layout.rs"]
#[expect(dead_code, reason = "the rest is for the build script")]
mod frame_layout;

#[test]
fn no_smoothstep_runs_backwards() {
    // GLSL, SPIR-V and Metal all leave the result undefined.
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../addons/day_night_cycle/shaders");
    let mut checked = 0;
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        for call in fs::read_to_string(&path).unwrap().split("smoothstep(").skip(1) {
            let mut edges = call.split(',').map(|edge| edge.trim().parse::<f64>());
            if let (Some(Ok(from)), Some(Ok(to))) = (edges.next(), edges.next()) {
                assert!(from < to, "smoothstep({from}, {to}, ...) in {}", path.display());
                checked += 1;
            }
        }
    }
    assert!(checked > 10, "{checked}");
}

/// Games' own shaders are built on these, so none may move or go.
const RELEASED_TEXELS: [&str; 28] = [
    "SUN",
    "SUN_DISC",
    "MOON",
    "MOON_DISC",
    "MOON_NORTH",
    "MOON_PHASE",
    "ECLIPSE",
    "TO_GALAXY",
    "STARS",
    "GROUND",
    "CLOUD_DRIFT",
    "CLOUD_MIX",
    "CLOUD_SHAPE",
    "CLOUD_SUN",
    "CLOUD_LIGHT",
    "CLOUD_SHADE",
    "CIRRUS",
    "SUNLIGHT",
    "MOONLIGHT",
    "AMBIENT",
    "INDOORS",
    "FIRST_PLANET",
    "",
    "",
    "",
    "",
    "VIEW",
    "FOG",
];

#[test]
fn the_frames_layout_only_grows_and_no_two_names_share_a_texel() {
    let include = include_str!("../../../../addons/day_night_cycle/shaders/frame.gdshaderinc");
    let mut names = vec![""; sky::Frame::SIZE[0]];
    for (name, index) in include.lines().filter_map(frame_layout::definition) {
        assert_eq!(std::mem::replace(&mut names[index], name), "", "{name} takes a used texel");
    }
    assert_eq!(names[..RELEASED_TEXELS.len()], RELEASED_TEXELS);
}
