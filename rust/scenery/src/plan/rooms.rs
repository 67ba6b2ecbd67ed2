//! Darkens a room: with a reflection probe in 3D, and with a light that replaces the daylight in 2D.

use glam::{Affine2, DVec3, UVec2, Vec2, Vec3, Vec3Swizzles};
use sky::Lighting;

use super::color::Srgba;
use super::environment::Ambient;
use super::precision::Near;
use crate::{OrientedBox, fade, indoors};

/// Compatibility doesn't fade a probe's light, so a wide edge would darken the ground outside.
const WIDEST_HARD_EDGE_METRES: f32 = 0.1;
/// At a share of 0, Compatibility would ignore every probe's ambient light.
const LEAST_SKY_SHARE: f32 = 0.004;
/// The least and the most. At 0, the sky would be reflected.
const REFLECTION_INTENSITIES: [f64; 2] = [1e-4, 4.0];
const TEXELS_ACROSS_EDGE: f32 = 4.0;
const MOST_TEXELS: f32 = 128.0;

/// A room's box, and the width over which its darkness fades outside that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoomShape {
    /// Where it is fully dark.
    pub bounds: OrientedBox,
    /// In metres or pixels.
    pub edge: f32,
}

impl RoomShape {
    /// The size of its probe, and the probe's blend distance.
    pub fn probe_box(&self, is_compatibility: bool) -> (Vec3, f32) {
        let edge =
            if is_compatibility { self.edge.min(WIDEST_HARD_EDGE_METRES) } else { self.edge };
        ((self.bounds.size + 2.0 * edge).max(Vec3::splat(0.01)), edge)
    }

    /// The width and the height of its 2D light's texture.
    pub fn texels(&self) -> UVec2 {
        let texels = self.light_size() * TEXELS_ACROSS_EDGE / self.edge;
        texels.clamp(Vec2::ONE, Vec2::splat(MOST_TEXELS)).ceil().as_uvec2()
    }

    /// From the texels of that texture, with the origin in the middle, to the canvas.
    pub fn light_transform(&self) -> Affine2 {
        let (scale, rotation) = (self.light_size() / self.texels().as_vec2(), self.bounds.rotation);
        let [x, y] = [Vec3::X * scale.x, Vec3::Y * scale.y].map(|axis| (rotation * axis).xy());
        Affine2::from_cols(x, y, self.bounds.centre.xy())
    }

    /// The RGBA bytes of that texture: white, with an alpha that fades over the edge.
    pub fn paint(&self) -> Vec<u8> {
        let (texels, size) = (self.texels(), self.light_size());
        let outside = |index: u32, axis: usize| {
            let place = (index as f32 + 0.5) / texels[axis] as f32;
            (((place - 0.5).abs() - 0.5) * size[axis] + self.edge).max(0.0)
        };
        let (mut bytes, row_bytes) = (Vec::new(), 4 * texels.x as usize);
        for row in 0..texels.y {
            // Most rows cross the box itself, and are the same.
            if row > 0 && outside(row, 1) == outside(row - 1, 1) {
                bytes.extend_from_within(bytes.len() - row_bytes..);
                continue;
            }
            for column in 0..texels.x {
                let distance = Vec2::new(outside(column, 0), outside(row, 1)).length();
                bytes.extend([255, 255, 255, (255.0 * fade(distance, self.edge)).round() as u8]);
            }
        }
        bytes
    }

    fn light_size(&self) -> Vec2 {
        (self.bounds.size.xy() + 2.0 * self.edge).max(Vec2::ONE)
    }
}

/// The colour of a room's 2D light, for the linear `light` that [`indoors::light`] gives it.
pub fn room_light_color(light: DVec3, is_linear: bool) -> Srgba {
    if is_linear { Srgba::opaque(light.as_vec3()) } else { Srgba::from_linear(light) }
}

/// What the probes of a world's rooms must allow for.
#[derive(Clone, Copy, Debug, Default)]
pub struct RoomFacts {
    /// Whether the Compatibility renderer draws them. It gives a probe only the sky's share of the
    /// ambient light.
    pub is_compatibility: bool,
    /// The environment's `ambient_light_energy`. It matters only on Compatibility.
    pub ambient_energy: f32,
    /// Whether the environment's ambient light comes from its colour alone.
    pub has_flat_ambient: bool,
    /// The project's clear colour, which is all that a probe's capture shows.
    pub clear_color: Srgba,
}

/// What all the probes of a world's rooms are planned from.
#[derive(Clone, Copy, Debug)]
pub struct RoomsPlan {
    /// The sky's share of the ambient light to send to the renderer, in place of the environment's.
    pub raised_sky_share: Option<f32>,
    shade: DVec3,
    /// On Compatibility: the ambient light on level ground outside, and the share that probes replace.
    beside_probes: Option<(DVec3, f64)>,
    captured: f64,
}

/// The values that a room's probe is to have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoomProbePlan {
    /// Linear. On Compatibility it may be negative.
    ambient: DVec3,
    is_compatibility: bool,
    /// The strength of its reflection.
    pub intensity: f32,
}

impl RoomsPlan {
    /// `ambient` is what the environment's plan has for this `lighting`.
    pub fn new(facts: &RoomFacts, lighting: &Lighting, ambient: Ambient) -> Self {
        let (palette, sky_share) = (&lighting.palette, ambient.sky_share.max(LEAST_SKY_SHARE));
        let beside_probes = facts.is_compatibility.then(|| {
            let flat = DVec3::from(ambient.color.to_linear() * facts.ambient_energy);
            let from_sky = if facts.has_flat_ambient { 0.0 } else { sky_share.into() };
            let sky = palette.sky + palette.night_glow / palette.sky_share;
            (flat.lerp(sky, from_sky), sky_share.into())
        });
        let is_raised = facts.is_compatibility && sky_share != ambient.sky_share;
        Self {
            raised_sky_share: is_raised.then_some(sky_share),
            shade: palette.ambient,
            beside_probes,
            captured: facts.clear_color.to_linear().max_element().into(),
        }
    }

    /// For a room whose style has this `indoor_color`.
    pub fn probe(&self, indoor_color: DVec3) -> RoomProbePlan {
        let (light, [least, most]) =
            (indoors::light(indoor_color, self.shade), REFLECTION_INTENSITIES);
        let intensity = light.element_sum() / 3.0 / self.captured.max(least);
        RoomProbePlan {
            ambient: self.beside_probes.map_or(light, |(outside, sky_share)| {
                indoors::probe_color_for_compatibility(light, outside, sky_share)
            }),
            is_compatibility: self.beside_probes.is_some(),
            intensity: intensity.clamp(least, most) as f32,
        }
    }
}

impl RoomProbePlan {
    /// The probe's ambient colour. Compatibility takes it as linear.
    pub fn color(&self) -> Srgba {
        room_light_color(self.ambient, self.is_compatibility)
    }
}

impl Near for RoomProbePlan {
    fn is_near(&self, other: &Self) -> bool {
        self.ambient.is_near(&other.ambient) && self.intensity.is_near(&other.intensity)
    }
}
