//! Fits a level's own sky to the time of day, when it is kept in place of the addon's sky.
//!
//! A panorama is a fixed picture of the day. The engine can scale it, and mix one flat colour into
//! it through the fog. The engine's physical sky follows a light.

use glam::{DVec3, FloatExt};
use sky::{Beam, Change, Lighting};

const NIGHT_ENERGY: f64 = 0.012;
/// The largest share of the picture that the flat colour covers.
const VEIL_SHARE: f64 = 0.45;
/// Each change of a panorama's energy starts a bake, so the energy's logarithm moves in these
/// steps.
const ENERGY_STEP: f64 = 0.02;
/// The energy is applied to reflections twice: when they are baked, and when they are drawn. So a
/// bake made by day still works in the evening. A bake made at night works only until the sky is
/// brighter by this factor.
const RISE_PER_BAKE: f32 = 1.5;
/// The sine of the lowest altitude at which the physical sky's light is held.
const PHYSICAL_LOWEST_SINE: f64 = 0.005;

/// What to multiply the picture by: 1 by day.
pub fn energy(lighting: &Lighting) -> f64 {
    NIGHT_ENERGY.powf((1.0 - lighting.daylight).powi(2))
        * 0.6.lerp(1.0, lighting.high_sun_share.sqrt())
}

/// The colour to mix in, and its share, which is 0 under a high sun.
pub fn veil(lighting: &Lighting) -> (DVec3, f64) {
    let palette = &lighting.palette;
    let twilight = (2.0 * lighting.daylight).min(1.0);
    let sunset = palette.glow * palette.glow / palette.glow.max_element().max(f64::EPSILON);
    (
        palette.zenith.lerp(sunset * 0.8, twilight),
        VEIL_SHARE * (1.0 - lighting.high_sun_share.sqrt()),
    )
}

/// [`energy`], rounded to steps. The Compatibility renderer applies it to sRGB values.
pub fn stepped_energy(lighting: &Lighting, is_compatibility: bool) -> f32 {
    let logarithm = (energy(lighting).ln() / ENERGY_STEP).round() * ENERGY_STEP;
    (if is_compatibility { logarithm / 2.2 } else { logarithm }).exp() as f32
}

/// The light to give the engine's physical sky, and the direction toward it.
///
/// That sky gets darker as its light gets lower, and is black by sunset. To get a twilight, the
/// light is kept just above the horizon, and its energy is raised to make up for being so low.
pub fn physical_glow(sun: DVec3, is_compatibility: bool) -> (DVec3, Beam) {
    // Until sunset, the sky is lit as if the sine of the sun's altitude were at least
    // `sunset_sine`. After that, it dims by a factor of e for each `fade_degrees` that the sun
    // sinks. The Compatibility renderer treats a sky's colours as sRGB, which darkens dim ones
    // most.
    let (sunset_sine, fade_degrees) = if is_compatibility { (0.8, 9.0) } else { (0.4, 4.0) };
    let height = sun.y.max(PHYSICAL_LOWEST_SINE);
    let level = sun.with_y(0.0).normalize_or(DVec3::X) * (1.0 - height * height).max(0.0).sqrt();
    let depth_degrees = -sun.y.clamp(-1.0, 0.0).asin().to_degrees();
    let least_sine = sunset_sine * (-depth_degrees / fade_degrees).exp();
    // The colour affects only the sun's disc, which is added to the sky. Black hides the disc.
    let color = DVec3::splat((sun.y / PHYSICAL_LOWEST_SINE).clamp(0.0, 1.0));
    let beam = Beam { color, energy: sun.y.max(least_sine) / height, shadow_opacity: 1.0 };
    (level.with_y(height), beam)
}

/// Decides when the reflections of a dimmed sky must be baked again.
///
/// ```
/// let mut bakes = scenery::kept_sky::BakeSchedule::default();
/// assert_eq!(bakes.note_energy(0.01), sky::Change::Unseen);
/// assert_eq!(bakes.note_energy(1.0), sky::Change::Jump);
/// ```
#[derive(Debug)]
pub struct BakeSchedule {
    /// The lowest energy at which the engine may have baked.
    lowest_energy: f32,
}

impl Default for BakeSchedule {
    fn default() -> Self {
        Self { lowest_energy: 1.0 }
    }
}

impl BakeSchedule {
    /// Returns how far the reflections are out of date. If they are, the caller must bake them.
    pub fn note_energy(&mut self, energy: f32) -> Change {
        let rise = energy / self.lowest_energy;
        if rise > RISE_PER_BAKE || rise > 1.0 && energy == 1.0 {
            self.lowest_energy = energy;
            return if rise > RISE_PER_BAKE.powi(2) { Change::Jump } else { Change::Visible };
        }
        self.lowest_energy = self.lowest_energy.min(energy);
        Change::Unseen
    }
}
