//! What the shaders must keep to, and no driver at hand would complain of.

use std::fs;
use std::path::Path;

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
