//! The nodes that light a 2D scene, and what its shadows need.

use godot::classes::{CanvasModulate, DirectionalLight2D};
use godot::prelude::*;

use super::{DayNightCycle, active_nodes};
use crate::convert::geometry::vector;
use crate::convert::srgb;
use crate::drivers::CanvasRole;

#[godot_api(secondary)]
impl DayNightCycle {
    /// The `CanvasModulate` that the node has found or created. Null outside the tree, or if
    /// `scene_mode` is not `SCENE_2D`.
    #[func(gd_self)]
    fn get_active_canvas_modulate(this: Gd<Self>) -> Option<Gd<CanvasModulate>> {
        active_nodes(&this).on_canvas(CanvasRole::Tint)
    }

    /// The light that is used as the sun and the moon in 2D. Null outside the tree, or if
    /// `scene_mode` is not `SCENE_2D`.
    #[func(gd_self)]
    fn get_active_light_2d(this: Gd<Self>) -> Option<Gd<DirectionalLight2D>> {
        active_nodes(&this).on_canvas(CanvasRole::Light)
    }

    /// The colour that a white sprite has outside any shadow with `SCENE_2D`. It works in every
    /// `scene_mode`. Use it to tint a `CanvasLayer` that the node doesn't tint.
    #[func]
    fn get_tint_2d(&self) -> Color {
        srgb(self.runtime.canvas_light().lit)
    }

    /// The unit vector toward the light that casts shadows: the moon while it shines, and otherwise
    /// the sun. It includes refraction by the air. In 2D, use its X and Z as the canvas's X and Y.
    #[func]
    fn get_light_direction(&self) -> Vector3 {
        vector(self.runtime.canvas_light().direction)
    }

    /// How dark shadows are: 1 at a clear noon, less by moonlight, and 0 under full cloud cover,
    /// indoors, or when neither the sun nor the moon is up.
    #[func]
    fn get_shadow_strength(&self) -> f64 {
        self.runtime.canvas_light().shadow_strength()
    }
}
