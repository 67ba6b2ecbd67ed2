//! The nodes that light a 2D scene, and what its shadows need.

use godot::classes::{CanvasModulate, DirectionalLight2D};
use godot::prelude::*;
use scenery::{CanvasLight, Needs};

use super::{DayNightCycle, active_nodes};
use crate::convert::{srgb, vector};
use crate::drivers::CanvasRole;

#[godot_api(secondary)]
impl DayNightCycle {
    /// The `CanvasModulate` in use: found or made. Null outside the tree or `SCENE_2D`.
    #[func(gd_self)]
    fn get_active_canvas_modulate(this: Gd<Self>) -> Option<Gd<CanvasModulate>> {
        active_nodes(&this).on_canvas(CanvasRole::Tint)
    }

    /// The light in use as the sun and the moon of a canvas. Null outside the tree or `SCENE_2D`.
    #[func(gd_self)]
    fn get_active_light_2d(this: Gd<Self>) -> Option<Gd<DirectionalLight2D>> {
        active_nodes(&this).on_canvas(CanvasRole::Light)
    }

    /// The colour that a white sprite shows in the open under `SCENE_2D`. It works in every mode,
    /// so it can tint a `CanvasLayer` that the node does not reach.
    #[func]
    fn get_tint_2d(&self) -> Color {
        srgb(self.canvas_light().lit)
    }

    /// The unit vector toward what casts shadows: the moon while it shines, and else the sun. It
    /// includes refraction. On a canvas, its X and Z are X and Y.
    #[func]
    fn get_light_direction(&self) -> Vector3 {
        vector(self.canvas_light().direction)
    }

    /// How dark shadows are: 1 at a clear noon, less by moonlight, and 0 under closed cloud,
    /// indoors or with neither the sun nor the moon up.
    #[func]
    fn get_shadow_strength(&self) -> f64 {
        self.canvas_light().shadow_strength()
    }
}

impl DayNightCycle {
    fn canvas_light(&self) -> CanvasLight {
        CanvasLight::of(
            &self.runtime.read_light(|view, cycle| view.scenery(cycle, Needs::default())),
        )
    }
}
