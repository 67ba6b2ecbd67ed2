//! The fog's colour, and how the fog hides the sky. `air.gdshaderinc` does the same maths.

use glam::Vec3;

use crate::Style;
use crate::circumstances::Circumstances;
use crate::color::{luminance, saturate, shoulder, smoothstep};
use crate::dome::TintedSky;

/// A fog thinner than this leaves the sky alone, since the atmosphere's own haze stands for it.
const THIN_PER_METRE: f32 = 1.0 / 2000.0;
/// The fog is about this deep overhead.
const DEPTH_METRES: f32 = 250.0;
/// Lets the fog fade in at the horizon as it thickens.
const LOWEST_SINE: f32 = 0.01;
/// Under a cloud or in fog, this share of the beam still comes from the sun's side of the sky.
pub(crate) const DIFFUSED_SHARE: f32 = 0.2;

/// The fog in front of the sky. It has the colours that the engine gives to distant objects.
///
/// ```
/// assert_eq!(sky::SkyFog::top_sine_for(1.0 / 6000.0), 0.0, "a haze hides nothing");
/// assert!(sky::SkyFog::top_sine_for(1.0 / 100.0) > 1.0, "a thick fog hides the zenith");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SkyFog {
    /// Its colour away from the light.
    pub color: Vec3,
    /// What is added straight toward the light.
    pub glow: Vec3,
    /// The sine of the altitude at which it hides two thirds of the sky. It may be over 1.
    pub top_sine: f32,
}

/// A layer of mist with a level top.
///
/// ```
/// let lighting = sky::Sky::default().lighting(&sky::Bodies::under_sun(5.0), Default::default(), false);
/// let mist: sky::Mist = lighting.palette.mist;
/// assert_eq!(mist.density_per_metre, 0.0, "there is none by default");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mist {
    /// The world's Y at its top.
    pub top_metres: f32,
    /// How much light it takes away per metre.
    pub density_per_metre: f32,
}

impl SkyFog {
    /// The [`Self::top_sine`] of a fog that takes so much light away per metre.
    pub fn top_sine_for(density_per_metre: f32) -> f32 {
        ((density_per_metre - THIN_PER_METRE) * DEPTH_METRES).clamp(0.0, 100.0)
    }

    pub(crate) fn over(&self, sky: Vec3, direction: Vec3, light: Vec3) -> Vec3 {
        let fog = self.color + self.glow * direction.dot(light).max(0.0).powi(8);
        fog.lerp(sky, transmittance(self.top_sine, direction.y))
    }
}

/// The share of the sky that shows at the altitude with this sine.
pub(crate) fn transmittance(top_sine: f32, sine: f32) -> f32 {
    if top_sine == 0.0 {
        return 1.0;
    }
    (-(top_sine / (sine.max(0.0) + LOWEST_SINE)).powi(2)).exp()
}

/// The share of a beam that lights the ground, if the share `direct` of it gets straight through.
pub(crate) fn arriving_share(direct: f32) -> f32 {
    direct + DIFFUSED_SHARE * (1.0 - direct)
}

/// A style's fog at one moment.
pub(crate) struct LitFog {
    pub density_per_metre: f32,
    /// The part of that which layers and the weather have added.
    pub layered_per_metre: f32,
    pub top_sine: f32,
    pub color: Vec3,
    /// The colour that it would have if it were thick.
    pub thick_color: Vec3,
    /// The glow toward the light, for each unit of the beam that reaches the ground.
    pub scatter: f32,
}

impl LitFog {
    pub fn new(style: &Style, at: &Circumstances, sky: &TintedSky) -> Self {
        let styled_per_metre = match style.fog_distance {
            0.0 => 0.0,
            metres => (0.5 + 8.0 * style.air.haze.powi(2)) * (1.0 + at.overcast) / metres.max(1.0),
        };
        let density_per_metre = styled_per_metre + at.fog_per_metre;
        let top_sine = SkyFog::top_sine_for(density_per_metre);
        // A haze is mostly air, which is blue. Fog and mist are drops, which are white.
        let drops = smoothstep(0.0, 0.25, top_sine)
            .max(smoothstep(0.0, 0.004, style.mist_density_per_metre))
            .max(smoothstep(1.0, 0.6, style.fog_color.min_element()));
        let horizon = shoulder(sky.row_mean(2));
        let high_sun = smoothstep(2.0, 22.0, at.sun_degrees);
        let air = shoulder(sky.row_mean(24));
        // With less green than the sky has, or green hills would only turn teal.
        let blue = air * Vec3::ONE.lerp(Vec3::new(1.12, 0.95, 1.3), high_sun * (1.0 - at.overcast));
        let haze = horizon.lerp(blue, 0.6 * smoothstep(-6.0, 4.0, at.sun_degrees) + 0.3 * high_sun);
        // Drops mix the light of the whole sky.
        let mixed = horizon.lerp(air, 0.4);
        let brightest = luminance(horizon).max(luminance(shoulder(sky.row_mean(14))));
        let white = saturate(mixed, 0.9 - 0.55 * high_sun) * brightest / luminance(mixed).max(1e-9);

        let arriving =
            arriving_share(transmittance(top_sine, at.sun_degrees.to_radians().sin().abs()));
        let glow = match at.sun_degrees > -3.0 {
            true => 0.17 * drops + (0.85 - 0.5 * drops) * smoothstep(24.0, 4.0, at.sun_degrees),
            false => 0.4 * drops * smoothstep(-6.0, -10.0, at.sun_degrees),
        };
        Self {
            density_per_metre,
            layered_per_metre: styled_per_metre * style.layered_fog_share + at.fog_per_metre,
            top_sine,
            color: haze.lerp(white, drops) * style.fog_color,
            thick_color: white * style.fog_color,
            scatter: glow * luminance(style.fog_color) * (1.0 - 0.7 * at.overcast) / arriving,
        }
    }
}
