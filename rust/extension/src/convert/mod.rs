//! Plain data to and from Godot's types.

pub mod dates;
pub mod materials;
pub mod plain;
pub mod state;
pub mod weather;

use cycle::{Cause, Refusal};
use glam::{DVec3, Vec3};
use godot::prelude::*;

pub fn vector(vector: DVec3) -> Vector3 {
    Vector3::new(vector.x as real, vector.y as real, vector.z as real)
}

/// The engine's colour properties hold sRGB.
pub fn srgb(linear: DVec3) -> Color {
    Color::from_rgb(linear.x as f32, linear.y as f32, linear.z as f32).linear_to_srgb()
}

pub fn linear(srgb: Color) -> Vec3 {
    let Color { r, g, b, .. } = srgb.srgb_to_linear();
    // The conversion makes white slightly larger than 1.
    Vec3::new(r, g, b).map(|channel| if (1.0..1.000_01).contains(&channel) { 1.0 } else { channel })
}

/// Checks the type first, since the conversion would turn any value into bytes.
pub fn snapshot(value: &Variant) -> Result<PackedByteArray, Refusal> {
    if value.get_type() != VariantType::PACKED_BYTE_ARRAY {
        let message = "a sync snapshot was refused: it is not a PackedByteArray";
        return Err(Refusal::new(Cause::Data, message));
    }
    Ok(value.to())
}

/// Converts through decimal text, so that a property set to 0.3 reads 0.3.
pub fn decimal(value: f32) -> f64 {
    value.to_string().parse().unwrap_or(value.into())
}
