//! Facts about the renderer that both the 2D and the 3D drivers need.

use godot::classes::{DisplayServer, RenderingServer};
use godot::prelude::*;

pub fn is_compatibility() -> bool {
    RenderingServer::singleton().get_current_rendering_method() == "gl_compatibility"
}

pub fn is_forward_plus() -> bool {
    RenderingServer::singleton().get_current_rendering_method() == "forward_plus"
}

pub fn is_headless() -> bool {
    DisplayServer::singleton().get_name() == "headless"
}
