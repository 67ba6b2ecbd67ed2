//! The geometry of eclipses. Lengths are Earth radii.

use std::f64::consts::PI;

use glam::DVec3;

const SUN_RADIUS: f64 = 109.12;
const MOON_RADIUS: f64 = 0.2725;
/// The Earth's air makes its shadow wider by this factor (Danjon).
const SHADING_EARTH_RADIUS: f64 = 1.01;
pub(crate) const MEAN_RADIUS_DEGREES: f64 = 0.265;

pub(crate) fn radii_radians(sun: DVec3, moon: DVec3) -> [f64; 2] {
    [SUN_RADIUS / sun.length(), MOON_RADIUS / moon.length()]
}

/// The visible share of the sun's disc. `sun` and `moon` are relative to the observer.
pub(crate) fn uncovered_sun(sun: DVec3, moon: DVec3) -> f64 {
    let [sun_radius, moon_radius] = radii_radians(sun, moon);
    let apart = sun.normalize().distance(moon.normalize());
    1.0 - covered_share(moon_radius / sun_radius, apart / sun_radius)
}

/// The Earth's shadow where the moon is. Lengths here are moon radii.
///
/// ```
/// let heavens = astro::Heavens::new(astro::Orbit::earth(), astro::Observer::new(0.0, -90.0));
/// let march_14_2025_at_7 = 20_161.0 + 7.0 / 24.0;
/// let shadow = heavens.view(march_14_2025_at_7).shadow_on_moon().unwrap();
/// assert_eq!(shadow.umbral_share(), 1.0, "there was a total eclipse of the moon");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EarthShadow {
    /// From the moon's centre to the shadow's.
    pub centre: DVec3,
    /// The radius of the full shadow (umbra), where no direct sunlight falls.
    pub umbra_radius: f64,
    /// The radius of the partial shadow (penumbra). Full sunlight falls outside it.
    pub penumbra_radius: f64,
}

impl EarthShadow {
    /// The shadow, if it touches the moon. `sun` and `moon` are relative to the Earth's centre.
    pub(crate) fn on_moon(sun: DVec3, moon: DVec3) -> Option<Self> {
        let sun_distance = sun.length();
        let behind = -moon.dot(sun) / sun_distance;
        let spread = behind / sun_distance;
        let shadow = Self {
            centre: (-sun * spread - moon) / MOON_RADIUS,
            umbra_radius: (SHADING_EARTH_RADIUS - (SUN_RADIUS - 1.0) * spread) / MOON_RADIUS,
            penumbra_radius: (SHADING_EARTH_RADIUS + (SUN_RADIUS + 1.0) * spread) / MOON_RADIUS,
        };
        (behind > 0.0 && shadow.centre.length() < shadow.penumbra_radius + 1.0).then_some(shadow)
    }

    /// The share of the moon's disc that lies in the umbra.
    pub fn umbral_share(&self) -> f64 {
        covered_share(self.umbra_radius, self.centre.length())
    }
}

/// How much of a unit disc another disc covers, whose centre is `apart` from its own.
pub fn covered_share(radius: f64, apart: f64) -> f64 {
    if apart >= 1.0 + radius {
        return 0.0;
    }
    if apart <= (1.0 - radius).abs() {
        return radius.min(1.0).powi(2);
    }
    // The overlap is two circular segments that share one chord.
    let segment = |own: f64, other: f64| {
        let cosine = (apart * apart + own * own - other * other) / (2.0 * apart * own);
        let half_angle = cosine.clamp(-1.0, 1.0).acos();
        own * own * (half_angle - (2.0 * half_angle).sin() / 2.0)
    };
    ((segment(1.0, radius) + segment(radius, 1.0)) / PI).clamp(0.0, 1.0)
}
