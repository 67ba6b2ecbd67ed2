//! A 2D canvas: a tint for the shade, a light for the rest, and the backdrops behind it.

use glam::{DVec3, Mat2, Vec2};

use super::color::Srgba;
use crate::{CanvasLight, Scenery, aim};

/// A canvas as its author has set it.
#[derive(Clone, Copy, Debug, Default)]
pub struct CanvasFacts {
    /// Whether its lights add in linear colour.
    pub is_linear: bool,
    /// Whether its `CanvasModulate` is visible.
    pub shows_tint: bool,
    /// Whether its `DirectionalLight2D` is visible and enabled.
    pub shows_light: bool,
}

/// What to write to a canvas. Each colour and the energy multiply the author's.
#[derive(Clone, Copy, Debug)]
pub struct CanvasPlan {
    /// The factor for the `CanvasModulate`.
    pub tint: Srgba,
    /// Toward the sun or the moon, with the scene's X and Z as the canvas's X and Y.
    pub direction: DVec3,
    /// The light's `height`.
    pub light_height: f32,
    /// The factor for the light's energy.
    pub light_energy: f32,
    /// The factor for the light's colour.
    pub light_color: Srgba,
    /// The factor for what is drawn behind the canvas.
    pub backdrop: Srgba,
    /// The linear light in the shadows outside rooms, or `None` if the canvas isn't lit.
    pub shade: Option<DVec3>,
}

impl CanvasPlan {
    /// The light works only with the tint, since alone it would make the scene too bright.
    pub fn new(facts: CanvasFacts, scenery: &Scenery) -> Self {
        let (light, is_lit) = (CanvasLight::of(scenery), facts.shows_tint);
        let added = if is_lit { light.added(facts.is_linear) } else { DVec3::ZERO }.as_vec3();
        let energy = added.max_element();
        // The reciprocal of anything fainter is infinite.
        let has_hue = energy >= f32::MIN_POSITIVE;
        Self {
            tint: Srgba::from_linear(if facts.shows_light { light.shade } else { light.lit }),
            direction: light.direction,
            light_height: aim::canvas_height(light.direction) as f32,
            light_energy: energy,
            light_color: if has_hue { Srgba::opaque(added * energy.recip()) } else { Srgba::WHITE },
            backdrop: if is_lit { Srgba::from_linear(light.backdrop) } else { Srgba::WHITE },
            shade: is_lit.then_some(light.shade),
        }
    }

    /// The light's `rotation`, under a `parent` with this global basis. The light shines along its
    /// own +Y, so its `scale_y` can flip it. `None` if the parent has a scale of zero.
    pub fn light_radians(&self, step_degrees: f64, parent: Mat2, scale_y: f32) -> Option<f32> {
        if parent.determinant() == 0.0 {
            return None;
        }
        let on_canvas = Vec2::from_angle(aim::canvas_radians(self.direction, step_degrees) as f32);
        let away = parent.inverse() * on_canvas * scale_y.signum();
        Some((-away.x).atan2(away.y)).filter(|radians| radians.is_finite())
    }
}
