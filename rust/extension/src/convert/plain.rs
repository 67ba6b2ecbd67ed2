//! The colours and matrices of plans, to and from Godot's. None of these calls the engine.

use glam::{DMat3, Vec4};
use godot::prelude::*;
use scenery::plan::Srgba;

use super::vector;

#[inline]
pub fn srgba(Color { r, g, b, a }: Color) -> Srgba {
    Srgba(Vec4::new(r, g, b, a))
}

#[inline]
pub fn color(Srgba(channels): Srgba) -> Color {
    Color::from_rgba(channels.x, channels.y, channels.z, channels.w)
}

#[inline]
pub fn basis(matrix: DMat3) -> Basis {
    Basis::from_cols(vector(matrix.x_axis), vector(matrix.y_axis), vector(matrix.z_axis))
}

#[inline]
pub fn matrix(basis: Basis) -> glam::Mat3 {
    glam::Mat3::from_cols_array_2d(&basis.to_cols().map(|column| column.to_array()))
}
