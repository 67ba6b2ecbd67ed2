//! Facts about the renderer, and ownership of its objects.

use std::sync::LazyLock;

use godot::classes::{ClassDb, DisplayServer, ProjectSettings, RenderingServer, Viewport};
use godot::prelude::*;

/// One of the renderer's objects, which is freed when this is dropped.
pub struct OwnedRid {
    rid: Rid,
    /// Asking for the singleton panics while a hot reload drops the library's objects.
    server: Gd<RenderingServer>,
}

impl OwnedRid {
    pub fn new(rid: Rid, server: &Gd<RenderingServer>) -> Self {
        Self { rid, server: server.clone() }
    }

    #[inline]
    pub fn rid(&self) -> Rid {
        self.rid
    }
}

impl Drop for OwnedRid {
    fn drop(&mut self) {
        if self.server.is_instance_valid() {
            self.server.free_rid(self.rid);
        }
    }
}

pub fn is_compatibility() -> bool {
    static IS_COMPATIBILITY: LazyLock<bool> = LazyLock::new(|| {
        RenderingServer::singleton().get_current_rendering_method() == "gl_compatibility"
    });
    *IS_COMPATIBILITY
}

/// Under HDR 2D a canvas holds linear colours, except on Compatibility.
pub fn has_linear_canvas(viewport: &Viewport) -> bool {
    !is_compatibility() && viewport.is_using_hdr_2d()
}

pub fn is_forward_plus() -> bool {
    RenderingServer::singleton().get_current_rendering_method() == "forward_plus"
}

pub fn has_physical_light_units() -> bool {
    let setting = "rendering/lights_and_shadows/use_physical_light_units";
    ProjectSettings::singleton().get_setting(setting).booleanize()
}

/// They came with Godot 4.5.
pub fn has_stencils() -> bool {
    ClassDb::singleton().class_has_method("BaseMaterial3D", "set_stencil_mode")
}

pub fn is_headless() -> bool {
    static IS_HEADLESS: LazyLock<bool> =
        LazyLock::new(|| DisplayServer::singleton().get_name() == "headless");
    *IS_HEADLESS
}
