//! The plain data that scene drivers write to the engine.

use glam::DVec3;
use sky::{Beam, Palette};

use crate::Cycle;

/// The light of one moment. Directions are unit vectors in the scene, with refraction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lighting {
    /// Toward the sun.
    pub sun_direction: DVec3,
    /// Its direct light.
    pub sun: Beam,
    /// Toward the moon.
    pub moon_direction: DVec3,
    /// Its direct light.
    pub moon: Beam,
    /// Toward the point about which the sky turns.
    pub pole: DVec3,
    /// The colours of the sky.
    pub palette: Palette,
}

impl Cycle {
    /// The light at the moment shown.
    pub fn lighting(&self) -> Lighting {
        let (sun, moon) = (self.sun(), self.moon());
        let sun_altitude = sun.altitude_degrees();
        Lighting {
            sun_direction: self.in_scene(sun.refracted()),
            sun: sky::sunlight(sun_altitude),
            moon_direction: self.in_scene(moon.direction.refracted()),
            moon: sky::moonlight(
                moon.direction.altitude_degrees(),
                moon.illumination,
                sun_altitude,
            ),
            pole: self.in_scene(self.almanac.pole()),
            palette: sky::palette(sun_altitude),
        }
    }
}
