//! The ambient light of a level whose author has chosen one for the day.

use glam::{DVec3, FloatExt};
use sky::{Beam, Lighting};

use crate::maths::luminance;

/// The ambient light's luminance under Earth's clear, high sun.
pub(crate) const NOON_AMBIENT: f64 = 0.27;
const MOST_GAIN: f64 = 2.0;
/// AgX shows a dark surface by night at about half its light, and ACES at less.
const TONEMAPPED_NIGHT_GAIN: f64 = 2.0;
/// At sunset, this share of the light in bright shade has the sun's colour.
const SUNSET_WARMTH: f64 = 0.8;
/// At night, bright shade gets this share of the least ambient light once more.
const BRIGHT_NIGHT_SHARE: f64 = 0.8;
/// Under a low sun, bright shade multiplies the light that clouds scatter along the beam by this.
const SCATTERED_BEAM_GAIN: f64 = 3.0;

/// How much brighter an `authored` ambient colour is than the usual shade.
fn gain(authored: DVec3) -> f64 {
    (luminance(authored) / NOON_AMBIENT).min(MOST_GAIN)
}

/// From 0 for shade of the usual brightness, to 1 for shade with half as much light again.
pub fn brightness(authored: DVec3) -> f64 {
    (2.0 * (gain(authored) - 1.0)).clamp(0.0, 1.0)
}

/// A flat ambient colour gives no form, and a bright one drowns the little light that comes
/// through a cloud. So more of a low sun's or the moon's light comes through, without shadows.
#[inline]
pub fn beam_in_bright_shade(beam: Beam, brightness: f64, lighting: &Lighting) -> Beam {
    let gain = 1.0.lerp(SCATTERED_BEAM_GAIN, brightness * (1.0 - lighting.high_sun_share));
    let energy_gain = gain.lerp(1.0, beam.shadow_opacity);
    Beam {
        energy: beam.energy * energy_gain,
        shadow_opacity: beam.shadow_opacity / energy_gain,
        ..beam
    }
}

/// What an ambient colour that is `authored` by day becomes now.
///
/// Art that was made for bright shade has dark colours, so it gets more light at night too. A dark
/// ambient colour stays dark until night, and then gets the usual minimum so that players can see.
fn chosen_color(authored: DVec3, lighting: &Lighting) -> DVec3 {
    let (gain, brightness) = (gain(authored), brightness(authored));
    let color = lighting.palette.ambient * gain.max(1.0).lerp(gain, lighting.daylight);
    if brightness == 0.0 {
        return color.lerp(authored, lighting.day_share);
    }
    let night_share = BRIGHT_NIGHT_SHARE * brightness * (1.0 - lighting.daylight);
    let color = color + lighting.palette.least_ambient * night_share;
    // An overcast noon has brighter shade than a clear one, which would wash such a level out.
    let excess = (luminance(color) / luminance(authored)).max(1.0);
    let color = (color / 1.0.lerp(excess, brightness)).lerp(authored, lighting.day_share);
    warmed(color, brightness, lighting)
}

/// Bright shade has so much of the sky's violet that it would outweigh a low sun.
fn warmed(color: DVec3, brightness: f64, lighting: &Lighting) -> DVec3 {
    // It is yellower than the beam, whose red would only turn the violet pink.
    let gold = lighting.sun.color.with_y(lighting.sun.color.y.powf(0.62));
    let low_sun_share = lighting.daylight.sqrt() * (1.0 - lighting.high_sun_share.powi(2));
    let share = SUNSET_WARMTH * brightness * low_sun_share * (1.0 - 0.4 * lighting.overcast);
    color.lerp(gold * luminance(color) / luminance(gold).max(1e-9), share)
}

/// An environment's ambient light: a share from its sky, and the rest from one flat colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mix {
    /// From 0 to 1.
    pub sky_share: f64,
    /// Linear.
    pub color: DVec3,
}

impl Mix {
    /// The author takes `sky_share` of the light from the sky, and the rest from the `authored`
    /// colour. What the sky can't give of its share is made up in flat colour.
    pub fn new(authored: DVec3, sky_share: f64, is_addons_sky: bool, lighting: &Lighting) -> Self {
        let palette = &lighting.palette;
        // Other skies are too dark to play in at night, so they give light only by day.
        let (given, made_up) = match is_addons_sky {
            true => (palette.sky_share, palette.ambient_fill),
            false => (lighting.day_share, palette.ambient),
        };
        let chosen_share = (1.0 - sky_share) / (1.0 - sky_share * given).max(f64::EPSILON);
        let outdoors = made_up.lerp(chosen_color(authored, lighting), chosen_share);
        Self {
            sky_share: sky_share * given * (1.0 - lighting.indoor_blend),
            color: outdoors.lerp(palette.indoor_ambient, lighting.indoor_blend),
        }
    }
}

/// Brightens the night's ambient light, for a tonemapper that darkens dim colours.
///
/// A level whose shade is dimmer than usual by day gets less of this, or its night would be as
/// bright as its noon. `authored` and `sky_share` are as in [`Mix::new`].
pub fn lift_night_for_tonemapper(authored: DVec3, sky_share: f64, lighting: &mut Lighting) {
    let shade_by_day = (luminance(authored) / NOON_AMBIENT).lerp(1.0, sky_share);
    let night_gain = (TONEMAPPED_NIGHT_GAIN * shade_by_day).clamp(1.0, TONEMAPPED_NIGHT_GAIN);
    let gain = night_gain.lerp(1.0, lighting.daylight.sqrt());
    lighting.palette.ambient *= gain;
    lighting.palette.ambient_fill *= gain;
    lighting.palette.least_ambient *= gain;
    lighting.palette.night_glow *= gain;
}
