//! Plain data to and from Godot's types.

pub mod dates;
pub mod state;

use glam::DVec3;
use godot::prelude::*;

pub fn vector(vector: DVec3) -> Vector3 {
    Vector3::new(vector.x as real, vector.y as real, vector.z as real)
}

/// The engine's colour properties hold sRGB.
pub fn srgb(linear: DVec3) -> Color {
    Color::from_rgb(linear.x as f32, linear.y as f32, linear.z as f32).linear_to_srgb()
}
