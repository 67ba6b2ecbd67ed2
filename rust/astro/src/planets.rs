//! How bright the five classical planets look.

use glam::DVec3;

use crate::Direction;
use crate::ephemeris::EARTH_RADII_PER_AU;

/// Each planet's magnitude when full at 1 AU from both sun and Earth, and its rise for each degree
/// of phase angle. Straight lines through the published curves, good to half a magnitude or so.
const BRIGHTNESS: [(f64, f64); 5] =
    [(-0.6, 0.028), (-4.5, 0.017), (-1.52, 0.016), (-9.4, 0.005), (-9.3, 0.044)];

/// A planet at one moment.
///
/// ```
/// let heavens = astro::Heavens::new(astro::Orbit::earth(), astro::Observer::new(0.0, 0.0));
/// let [_mercury, venus, _mars, jupiter, _saturn] = heavens.view(20_000.0).planets().unwrap();
/// assert!(venus.magnitude < jupiter.magnitude, "Venus is the brightest planet");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Planet {
    /// Its direction from the observer, without refraction.
    pub direction: Direction,
    /// Its brightness as an astronomical magnitude: lower is brighter.
    pub magnitude: f64,
}

/// `places` and `sun` are relative to the Earth, in Earth radii.
pub(crate) fn describe(places: [DVec3; 5], sun: DVec3) -> [Planet; 5] {
    std::array::from_fn(|index| {
        let (place, (full_magnitude, per_degree)) = (places[index], BRIGHTNESS[index]);
        let distances_au = place.length() * place.distance(sun) / EARTH_RADII_PER_AU.powi(2);
        let phase_degrees = place.angle_between(place - sun).to_degrees();
        Planet {
            direction: Direction(place.normalize()),
            magnitude: full_magnitude + 5.0 * distances_au.log10() + per_degree * phase_degrees,
        }
    })
}
