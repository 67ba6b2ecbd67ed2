//! Direct light from the sun and the moon.

use glam::DVec3;

use crate::smoothstep;

/// The sun's upper edge leaves the horizon at this true altitude.
const SUN_GONE_DEGREES: f64 = -50.0 / 60.0;
const CIVIL_TWILIGHT_DEGREES: f64 = -6.0;
/// How much red, green and blue one more thickness of air takes out of the beam.
const OPTICAL_DEPTH: DVec3 = DVec3::new(0.040, 0.095, 0.190);
const MOON_TINT: DVec3 = DVec3::new(0.50, 0.66, 1.0);
const FULL_MOON_ENERGY: f64 = 0.16;

/// Light from one direction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beam {
    /// Its hue, with the strongest channel at 1.
    pub color: DVec3,
    /// Its strength, where the sun overhead is 1. At exactly 0 the light can be hidden.
    pub energy: f64,
}

/// 0 at night and 1 by day, rising smoothly from civil dawn until the sun is as high again.
pub fn daylight(sun_altitude_degrees: f64) -> f64 {
    smoothstep(CIVIL_TWILIGHT_DEGREES, -CIVIL_TWILIGHT_DEGREES, sun_altitude_degrees)
}

/// The sun's beam: white overhead, red and faint on the horizon, and nothing after sunset.
pub fn sunlight(altitude_degrees: f64) -> Beam {
    let transmitted = (-OPTICAL_DEPTH * (air_mass(altitude_degrees) - 1.0).max(0.0)).exp();
    let strongest = transmitted.max_element();
    Beam {
        color: transmitted / strongest,
        energy: strongest * smoothstep(SUN_GONE_DEGREES, 2.0, altitude_degrees),
    }
}

/// The moon's beam. It starts from nothing at sunset, so the two never shine at once.
pub fn moonlight(altitude_degrees: f64, illumination: f64, sun_altitude_degrees: f64) -> Beam {
    let darkness = smoothstep(SUN_GONE_DEGREES, CIVIL_TWILIGHT_DEGREES - 2.0, sun_altitude_degrees);
    let risen = smoothstep(SUN_GONE_DEGREES, 8.0, altitude_degrees);
    Beam { color: MOON_TINT, energy: FULL_MOON_ENERGY * illumination * risen * darkness }
}

/// Thicknesses of air along the beam (Kasten and Young, 1989).
fn air_mass(altitude_degrees: f64) -> f64 {
    let altitude = altitude_degrees.max(0.0);
    1.0 / (altitude.to_radians().sin() + 0.50572 * (altitude + 6.07995).powf(-1.6364))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn altitudes() -> impl Iterator<Item = f64> {
        (-9000..9000).map(|step| f64::from(step) / 100.0)
    }

    #[test]
    fn the_sun_only_brightens_and_whitens_as_it_climbs_and_never_pops() {
        for altitude in altitudes() {
            let (lower, higher) = (sunlight(altitude), sunlight(altitude + 0.01));
            assert!((0.0..0.005).contains(&(higher.energy - lower.energy)), "{altitude}");
            assert!(higher.color.z >= lower.color.z, "{altitude}");
        }
        assert_eq!(sunlight(90.0), Beam { color: DVec3::ONE, energy: 1.0 });
        assert_eq!(sunlight(-0.84).energy, 0.0);
    }

    #[test]
    fn sun_and_moon_never_shine_together() {
        for altitude in altitudes() {
            assert_eq!(sunlight(altitude).energy * moonlight(45.0, 1.0, altitude).energy, 0.0);
        }
        assert_eq!(moonlight(45.0, 1.0, -30.0).energy, FULL_MOON_ENERGY);
    }
}
