//! The ambient light of a level whose author has chosen one for the day.

use glam::{DVec3, FloatExt};
use sky::Lighting;

use crate::maths::luminance;

/// The ambient light's luminance under Earth's clear, high sun.
pub(crate) const NOON_AMBIENT: f64 = 0.27;
const MOST_GAIN: f64 = 2.0;
/// AgX shows a dark surface by night at about half its light, and ACES at less.
const TONEMAPPED_NIGHT_GAIN: f64 = 2.0;

/// What an ambient colour that is `authored` by day becomes now.
///
/// Art that was made for bright shade has dark colours, so it gets more light at night too. A dark
/// ambient colour stays dark until night, and then gets the usual minimum so that players can see.
fn chosen_color(authored: DVec3, lighting: &Lighting) -> DVec3 {
    let gain = (luminance(authored) / NOON_AMBIENT).min(MOST_GAIN);
    let low_sun = lighting.palette.ambient * gain.max(1.0).lerp(gain, lighting.daylight);
    low_sun.lerp(authored, lighting.day_share)
}

/// The flat ambient colour to mix with the addon's sky, when the author takes `sky_share` of the
/// ambient light from the sky and the rest from the `authored` colour. Part of the sky's share is
/// also given as flat colour.
pub fn color_beside_sky(authored: DVec3, sky_share: f64, lighting: &Lighting) -> DVec3 {
    let palette = &lighting.palette;
    let of_sky = palette.ambient_fill * sky_share * (1.0 - palette.sky_share);
    let chosen = chosen_color(authored, lighting) * (1.0 - sky_share);
    let outdoors = (of_sky + chosen) / (1.0 - sky_share * palette.sky_share);
    outdoors.lerp(palette.indoor_ambient, lighting.indoor_blend)
}

/// Brightens the night's ambient light, for a tonemapper that darkens dim colours.
///
/// A level whose shade is dimmer than usual by day gets less of this, or its night would be as
/// bright as its noon. `authored` and `sky_share` are as in [`color_beside_sky`].
pub fn lift_night_for_tonemapper(authored: DVec3, sky_share: f64, lighting: &mut Lighting) {
    let shade_by_day = (luminance(authored) / NOON_AMBIENT).lerp(1.0, sky_share);
    let night_gain = (TONEMAPPED_NIGHT_GAIN * shade_by_day).clamp(1.0, TONEMAPPED_NIGHT_GAIN);
    let gain = night_gain.lerp(1.0, lighting.daylight.sqrt());
    lighting.palette.ambient *= gain;
    lighting.palette.ambient_fill *= gain;
    lighting.palette.least_ambient *= gain;
    lighting.palette.night_glow *= gain;
}
