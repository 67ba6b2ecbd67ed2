//! Turns the weather's conditions into what the sky shows of them.

use cycle::weather::{CLEAR_VISIBILITY_METRES, Conditions};
use sky::{Weather, smoothstep};

/// Things are lost from sight where a twentieth of their light is left, which is `exp(-3)`.
const OPTICAL_DEPTH_AT_VISIBILITY: f32 = 3.0;
const HALF_GLOOM_MM_PER_HOUR: f32 = 2.5;

pub(crate) fn shown(conditions: &Conditions, cloud_seed: i64) -> Weather {
    let Conditions { cloud_cover, storminess: storm, wetness, snow_share, .. } = *conditions;
    let (mm, rain_share) = (conditions.intensity_mm_per_hour, 1.0 - snow_share);
    let rain = mm / (mm + HALF_GLOOM_MM_PER_HOUR) * rain_share;
    let closed = smoothstep(0.4, 1.0, cloud_cover);
    // A sky that clears over wet ground has the last of its rain in the distance.
    let passing_rain =
        smoothstep(0.45, 0.8, wetness) * rain_share * smoothstep(0.03, 0.07, cloud_cover);
    let visibility = conditions.visibility_metres.recip() - CLEAR_VISIBILITY_METRES.recip();
    Weather {
        cloud_cover,
        cloud_seed,
        gloom: (0.62 * rain).max(storm * (0.1 + 0.8 * closed)),
        storm,
        curtains: (1.4 * rain).min(1.0).max(storm).max(0.6 * passing_rain),
        rainbow: passing_rain * smoothstep(0.92, 0.6, cloud_cover),
        fog_per_metre: (OPTICAL_DEPTH_AT_VISIBILITY * visibility).max(0.0),
        rain,
        wetness,
        snow_depth_metres: conditions.snow_depth_metres,
    }
}
