//! The tint of a 2D backdrop, which is mostly a blue sky that was painted by day.

use glam::DVec3;
use sky::Lighting;

/// At night the backdrop must be darker than the land in front of it, and less blue.
const NIGHT_GAIN: DVec3 = DVec3::new(0.42, 0.32, 0.22);
/// Orange light would turn its blue to a dull green, so at sunset its tint is nearer to pink.
const SUNSET_GAIN: DVec3 = DVec3::new(1.25, 0.72, 1.25);

/// `lit` and `shade` are the light of the land, in the open and in a shadow.
pub fn tint(lit: DVec3, shade: DVec3, lighting: &Lighting) -> DVec3 {
    let outdoors = 1.0 - lighting.indoor_blend;
    let low_sun = ((1.0 - lighting.high_sun_share) * (1.0 - lighting.overcast)).powi(2) * outdoors;
    let sunset = low_sun * (0.3 + 2.0 * (1.0 - lighting.daylight)).min(1.0);
    let by_day = lit.min(DVec3::ONE) * DVec3::ONE.lerp(SUNSET_GAIN, sunset);
    by_day.lerp(shade * NIGHT_GAIN, ((1.0 - lighting.daylight) * outdoors).powi(2))
}
