//! How brightly a level is lit, for the shaders that draw on its own materials.

use glam::{FloatExt, Vec4};
use sky::Beam;

use crate::maths::luminance;

/// The light on the screen that still shows form in snow. It is about 0.92 in sRGB.
const SNOW_ON_SCREEN: f32 = 0.82;
/// The light that AgX shows so.
const SNOW_UNDER_AGX: f32 = 2.0;

/// The shape of an environment's tone curve, and what it is given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ToneCurve {
    /// The curve is close to `x / (x + shoulder)`, scaled. It is infinite for a straight one, and
    /// `None` for AgX, which ignores `white`.
    pub shoulder: Option<f32>,
    /// `tonemap_white`.
    pub white: f32,
    /// `tonemap_exposure`.
    pub exposure: f32,
    /// Whether Compatibility applies it to the finished picture, as it does with glow, and not to each light.
    pub is_applied_last: bool,
}

impl ToneCurve {
    /// The default, which changes nothing.
    pub const LINEAR: Self =
        Self { shoulder: Some(f32::INFINITY), white: 1.0, exposure: 1.0, is_applied_last: false };
    /// Reinhard's [`Self::shoulder`].
    pub const REINHARD_SHOULDER: f32 = 1.5;
    /// Filmic's.
    pub const FILMIC_SHOULDER: f32 = 0.7;
    /// That of ACES.
    pub const ACES_SHOULDER: f32 = 0.5;

    /// The light that it shows as a white that is not yet clipped.
    pub fn white_light(self) -> f32 {
        let light = match self.shoulder {
            None => SNOW_UNDER_AGX,
            Some(f32::INFINITY) => SNOW_ON_SCREEN,
            Some(shoulder) => {
                let white = self.white.max(1.0);
                let height = SNOW_ON_SCREEN * white / (white + shoulder);
                shoulder * height / (1.0 - height)
            }
        };
        light / self.exposure.clamp(0.01, 100.0)
    }

    /// The same where Compatibility adds a beam in sRGB. Unless the curve comes last, the beam and the
    /// ambient light each pass its steep foot, and their sum never meets its shoulder.
    pub(super) fn white_light_of_sum(self) -> f32 {
        let of_foot = match self.shoulder {
            _ if self.is_applied_last => return 0.9 * self.white_light(),
            None => 0.66,
            Some(Self::FILMIC_SHOULDER) => 0.45,
            Some(Self::ACES_SHOULDER) => 0.55,
            Some(_) => 0.74,
        };
        of_foot / self.exposure.clamp(0.01, 100.0)
    }
}

impl Default for ToneCurve {
    fn default() -> Self {
        Self::LINEAR
    }
}

/// What a level's author has made of the cycle's light.
#[derive(Clone, Copy, Debug, Default)]
pub struct LevelLight {
    /// The luminance of the main light for each unit of its beam.
    pub(super) beam_gain: f32,
    /// The author's `shadow_opacity`, or 0 without shadows.
    pub(super) shadow_opacity: f32,
    /// The luminance of the ambient light.
    pub(super) ambient: f32,
    /// See [`ToneCurve::white_light`].
    pub(super) white: f32,
    /// The same for a surface that the beam lights.
    pub(super) white_in_beam: f32,
}

impl LevelLight {
    /// The shaders' `DNC_LEVEL_LIGHT`, while this beam shines.
    #[inline]
    pub fn texel(&self, beam: Beam) -> Vec4 {
        let light = (luminance(beam.color) * beam.energy) as f32 * self.beam_gain;
        let beam_share = (2.0 * light / (light + self.ambient).max(1e-6)).powi(2).min(1.0);
        let white = self.white.lerp(self.white_in_beam, beam_share);
        Vec4::new(light, self.ambient, white, self.shadow_opacity * beam.shadow_opacity as f32)
    }
}
