//! The sky's light as factors for art that is already painted in daylight.

use glam::DVec3;

use crate::backdrop;
use crate::maths::to_srgb;
use crate::scenery::Scenery;

/// A sprite has no lit side that shows its shape, so it needs brighter shade than a 3D model does.
const AMBIENT_GAIN: f64 = 1.6;
/// Most art has little blue in it, and would turn a dull green or brown under the true night sky.
const NIGHT_GAIN: DVec3 = DVec3::new(1.1, 1.15, 1.55);
/// Near sunset, this share of the shade has the colour of the sky round the sun, and not the blue
/// of the rest. The glow ends at these sines of the sun's altitude.
const GLOW_SHARE: f64 = 0.64;
const GLOW_SINES: [f64; 2] = [-0.19, 0.36];
/// The drawn sky is brightest, and so palest, at the sun. This power restores its hue.
const GLOW_POWER: f64 = 1.6;
/// Level ground gets this share of a beam from the horizon, and the full beam from 25 degrees up.
const GRAZING_SHARE: f64 = 0.6;
const STEEP_SINE: f64 = 0.42;
/// The share of the light that is left under a fully overcast sky.
const OVERCAST_SHARE: f64 = 0.62;
/// What a clear, high sun adds to the strongest channel of the shade.
const NOON_CONTRAST: f64 = 0.35;

/// The light of a 2D canvas. Each channel is from 0 to 1.
///
/// ```
/// use scenery::{CanvasLight, Needs, SkyView};
///
/// let scenery = SkyView::default().scenery(&cycle::Cycle::default(), Needs::default());
/// let morning = CanvasLight::of(&scenery);
/// assert!(morning.lit.x > morning.shade.x && morning.shadow_strength() > 0.5);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct CanvasLight {
    /// Toward the sun or the moon, whichever shines.
    pub direction: DVec3,
    /// What a white sprite shows in a shadow.
    pub shade: DVec3,
    /// What a white sprite shows outside shadows.
    pub lit: DVec3,
    /// What a painted sky or a far hill is multiplied by.
    pub backdrop: DVec3,
}

impl CanvasLight {
    /// Turns a scenery's 3D light into the tints of a flat picture.
    pub fn of(scenery: &Scenery) -> Self {
        let (lighting, palette) = (&scenery.lighting, &scenery.lighting.palette);
        let (beam, direction) = scenery.main_light();
        let steepness = (direction.y / STEEP_SINE).clamp(0.0, 1.0);
        let facing = GRAZING_SHARE + (1.0 - GRAZING_SHARE) * steepness;
        let beam_light = beam.color * beam.energy * facing;
        let clouds = OVERCAST_SHARE + (1.0 - OVERCAST_SHARE) * beam.shadow_opacity;
        let dimming = 1.0 + (clouds - 1.0) * lighting.daylight;
        let depth_of_night = (scenery.sun_direction.y / GLOW_SINES[0]).clamp(0.0, 1.0).powi(2);
        let gain = DVec3::ONE.lerp(NIGHT_GAIN, depth_of_night) * AMBIENT_GAIN;
        let sky_light = glowing_ambient(scenery) * gain;
        let shade = (sky_light * dimming).lerp(palette.indoor_ambient, lighting.indoor_blend)
            + beam_light * dimming * (1.0 - beam.shadow_opacity);
        let lit = shade + beam_light * beam.shadow_opacity;
        // From about 20 degrees up Earth's sun gives more than 1, which shows the art as painted.
        let shown = |light: DVec3| light.min(DVec3::ONE);
        let backdrop = backdrop::tint(lit, shade, lighting);
        Self { direction, shade: shown(shade), lit: shown(lit), backdrop: shown(backdrop) }
    }

    /// What a light must add to the shade, in the colour space in which the canvas adds.
    pub fn added(&self, is_linear: bool) -> DVec3 {
        if is_linear { self.lit - self.shade } else { to_srgb(self.lit) - to_srgb(self.shade) }
    }

    /// From 0 for no shadows to 1 for those of a clear noon.
    pub fn shadow_strength(&self) -> f64 {
        (self.added(false).max_element() / NOON_CONTRAST).min(1.0)
    }
}

fn glowing_ambient(scenery: &Scenery) -> DVec3 {
    let (palette, sun_sine) = (&scenery.lighting.palette, scenery.sun_direction.y);
    let nearness = (1.0 - sun_sine / GLOW_SINES[usize::from(sun_sine > 0.0)]).max(0.0);
    let hue = (palette.glow / palette.glow.max_element().max(f64::EPSILON)).powf(GLOW_POWER);
    palette.ambient.lerp(hue * palette.ambient.max_element(), GLOW_SHARE * nearness)
}
