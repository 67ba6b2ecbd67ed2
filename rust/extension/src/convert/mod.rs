//! Plain data to and from Godot's types.

pub mod any_list;
pub mod dates;
pub mod geometry;
pub mod plain;
pub mod state;
pub mod weather;

use cycle::{Cause, Refusal};
use glam::{DVec3, Vec3};
use godot::prelude::*;
use scenery::plan::Srgba;

/// The engine's colour properties hold sRGB.
pub fn srgb(linear: DVec3) -> Color {
    plain::color(Srgba::from_linear(linear))
}

pub fn linear(srgb: Color) -> Vec3 {
    let linear = plain::srgba(srgb).to_linear();
    // Rounding can make white slightly larger than 1.
    linear.map(|channel| if (1.0..1.000_01).contains(&channel) { 1.0 } else { channel })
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
