//! Facts about the renderer that both the 2D and the 3D drivers need.

use godot::classes::{DisplayServer, RenderingServer};
use godot::prelude::*;

/// A larger turn in one refresh is a jump.
const LARGEST_SMOOTH_TURN_DEGREES: f64 = 5.0;

pub fn is_compatibility() -> bool {
    RenderingServer::singleton().get_current_rendering_method() == "gl_compatibility"
}

pub fn is_forward_plus() -> bool {
    RenderingServer::singleton().get_current_rendering_method() == "forward_plus"
}

pub fn is_headless() -> bool {
    DisplayServer::singleton().get_name() == "headless"
}

/// Whether physics interpolation may smooth a light's turn. It must not smooth a step or a jump.
pub fn may_smooth(turn_degrees: f64, step_degrees: f64) -> bool {
    step_degrees == 0.0 && turn_degrees <= LARGEST_SMOOTH_TURN_DEGREES
}
