//! The colours of plans, to and from Godot's. None of these calls the engine.

use glam::Vec4;
use godot::prelude::*;
use scenery::plan::Srgba;

#[inline]
pub fn srgba(Color { r, g, b, a }: Color) -> Srgba {
    Srgba(Vec4::new(r, g, b, a))
}

#[inline]
pub fn color(Srgba(channels): Srgba) -> Color {
    Color::from_rgba(channels.x, channels.y, channels.z, channels.w)
}
