//! One directional light of a 3D world.

use glam::{DMat3, DVec3};
use sky::Beam;

use super::color::Srgba;
use crate::aim;

/// A larger turn in one write is a jump.
const LARGEST_SMOOTH_TURN_DEGREES: f64 = 5.0;

/// A light as its author has set it.
#[derive(Clone, Copy, Debug, Default)]
pub struct LightFacts {
    /// `light_energy`.
    pub energy: f32,
    /// `shadow_opacity`.
    pub shadow_opacity: f32,
    /// `light_color`.
    pub color: Srgba,
    /// `visible`.
    pub is_visible: bool,
    /// `shadow_enabled`.
    pub casts_shadows: bool,
    /// Whether its `sky_mode` is both light and sky.
    pub lights_sky_too: bool,
    /// Godot ignores a `hide()` of a hidden node, so a driver would miss it. An author's light
    /// therefore keeps its own `visible`, unless it has 3D children that must vanish with it.
    pub must_stay_visible: bool,
}

/// The values that a light is to have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LightPlan {
    /// `light_energy`.
    pub energy: f32,
    /// `shadow_opacity`.
    pub shadow_opacity: f32,
    /// `light_color`.
    pub color: Srgba,
    /// `visible`.
    pub is_visible: bool,
    /// Whether the renderer is told not to draw the light, whatever its node says.
    pub is_withheld: bool,
    /// Whether its `sky_mode` is to be light only, in place of the author's.
    pub leaves_sky: bool,
}

impl LightFacts {
    /// The energy and the shadows' opacity for a beam.
    #[inline]
    pub fn dimmed(&self, beam: Beam) -> [f32; 2] {
        [self.energy * beam.energy as f32, self.shadow_opacity * beam.shadow_opacity as f32]
    }
}

impl LightPlan {
    /// A dark light is hidden, since the renderer would still draw its shadows. `sky_has_own_sun`
    /// is true if the sky draws its sun from something else.
    pub fn new(facts: &LightFacts, beam: Beam, sky_has_own_sun: bool) -> Self {
        let ([energy, shadow_opacity], is_dark) = (facts.dimmed(beam), beam.energy <= 0.0);
        Self {
            energy,
            shadow_opacity,
            color: facts.color * Srgba::from_linear(beam.color),
            is_visible: facts.is_visible && (!is_dark || facts.must_stay_visible),
            is_withheld: is_dark && facts.must_stay_visible,
            leaves_sky: facts.lights_sky_too && sky_has_own_sun,
        }
    }
}

/// Where a light should come from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aim {
    /// A unit vector toward the sun or the moon.
    pub direction: DVec3,
    /// A unit vector toward the point about which the sky turns.
    pub pole: DVec3,
    /// If above 0, the light waits until it has this far to turn.
    pub step_degrees: f64,
}

impl Aim {
    /// The aim to show after `shown`, and whether physics interpolation may smooth the turn to it.
    #[inline]
    pub fn after(self, shown: Option<Self>) -> (Self, bool) {
        let Some(shown) = shown else { return (self, false) };
        // The chord is as long as the arc, for the small angles that matter here.
        let turn_degrees = shown.direction.distance(self.direction).to_degrees();
        let aim = if turn_degrees < self.step_degrees { shown } else { self };
        (aim, may_smooth(turn_degrees, self.step_degrees))
    }

    /// The light's basis under a parent with this global one. `None` if that has a scale of zero.
    #[inline]
    pub fn basis(self, parent: Option<DMat3>) -> Option<DMat3> {
        let global = aim::basis(self.direction, self.pole);
        let local = match parent {
            Some(parent) if parent.determinant() == 0.0 => return None,
            Some(parent) => parent.inverse() * global,
            None => global,
        };
        local.as_mat3().is_finite().then_some(local)
    }
}

/// Whether physics interpolation may smooth a light's turn. It must not smooth a step or a jump.
#[inline]
pub fn may_smooth(turn_degrees: f64, step_degrees: f64) -> bool {
    step_degrees == 0.0 && turn_degrees <= LARGEST_SMOOTH_TURN_DEGREES
}

/// How well a light with this name suits as the moon or as the sun, if at all. Lower is better.
pub fn light_rank(name: &str, as_moon: bool) -> Option<u8> {
    (name.to_lowercase().contains("moon") == as_moon).then_some((!is_named_sun(name)).into())
}

/// A node with such a name is preferred to the others of its class.
pub fn is_named_sun(name: &str) -> bool {
    name.to_lowercase().contains("sun")
}
