//! What the shaders must keep to, and no driver at hand would complain of.

use std::fs;
use std::path::Path;

use half::f16;
use sky::Frame;

use crate::frame_layout;
use crate::support::*;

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

#[test]
fn no_two_names_share_a_texel_and_the_shaders_know_the_frames_width() {
    let mut names = vec![""; Frame::SIZE[0]];
    for (name, index) in frame_layout::definitions() {
        assert_eq!(std::mem::replace(&mut names[index], name), "", "{name} takes a used texel");
    }
    assert!(frame_layout::INCLUDE.contains(&format!("DNC_FRAME_WIDTH = {}.0;", names.len())));
}

#[test]
fn two_half_floats_keep_22_bits_on_a_gpu_that_drops_subnormal_numbers() {
    let mut sky = covered(0.4);
    for step in -90..=90 {
        let mut frame = frame(&mut sky, &bodies(f64::from(step) * 0.99, 20.0), CALM);
        frame.set_fog(1.13_f32.powi(step), glam::Vec3::splat(-1.2_f32.powi(step - 40)), 0.0);
        let mut bytes = [0; 8 * Frame::HALF_FLOAT_SIZE[0] * Frame::HALF_FLOAT_SIZE[1]];
        frame.write_half_float_texels(&mut bytes);
        let halves = bytes.as_chunks().0.iter().copied().map(f16::from_ne_bytes);
        let read: Vec<_> =
            halves.map(|it| if it.is_normal() { it.to_f32() } else { 0.0 }).collect();
        let (leading, remainders) = read.split_at(read.len() / 2);
        for (index, exact) in floats(&frame).into_iter().enumerate() {
            let error = (leading[index] + remainders[index] / 2048.0 - exact).abs();
            assert!(
                error <= (exact.abs() / 2.0_f32.powi(22)).max(3e-8),
                "{exact} is off by {error}"
            );
        }
    }
}
