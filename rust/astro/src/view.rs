//! The whole sky at one moment, in the observer's frame and without refraction.

use glam::{DMat3, DVec3};

use crate::eclipse::{self, EarthShadow};
use crate::{Direction, MoonOrbit, Orbit, Planet, planets};

/// The moon at one moment.
///
/// ```
/// let heavens = astro::Heavens::new(astro::Orbit::earth(), astro::Observer::new(0.0, 0.0));
/// let [march_14_2025, march_29_2025] = [20_161.0, 20_176.0].map(|days| heavens.moon(days));
/// assert!(march_14_2025.illumination > 0.99, "a full moon");
/// assert!(march_29_2025.illumination < 0.01, "a new moon");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moon {
    /// Its direction from the observer, without refraction.
    pub direction: Direction,
    /// The lit share of its disc as the observer sees it, from 0 to 1.
    pub illumination: f64,
}

/// What an observer sees. Each answer is worked out when it is asked for.
///
/// ```
/// let dallas = astro::Heavens::new(astro::Orbit::earth(), astro::Observer::new(32.78, -96.8));
/// let view = dallas.view(19_821.0 + 18.71 / 24.0); // 8 April 2024, about 18:43 UTC.
/// assert_eq!(view.uncovered_sun(), 0.0, "there was a total eclipse of the sun");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    orbit: &'a Orbit,
    days: f64,
    to_local: DMat3,
    /// From the observer, in planet radii.
    sun: DVec3,
    moon: DVec3,
    has_eclipses: bool,
}

impl<'a> View<'a> {
    pub(crate) fn new(orbit: &'a Orbit, days: f64, to_local: DMat3) -> Self {
        let [sun, moon] = [orbit.sun(days), orbit.moon(days)].map(|it| to_local * it - DVec3::Y);
        Self { orbit, days, to_local, sun, moon, has_eclipses: orbit.is_real() }
    }

    /// The same sky with a full moon that rises as the sun sets.
    pub fn with_moon_opposite(self) -> Self {
        Self { moon: -self.sun, has_eclipses: false, ..self }
    }

    /// The direction of the sun.
    pub fn sun(&self) -> Direction {
        Direction(self.sun.normalize())
    }

    /// The moon's direction and lit share.
    pub fn moon(&self) -> Moon {
        let direction = Direction(self.moon.normalize());
        let lit_share = (1.0 - self.sun_from_moon().dot(direction.0)) / 2.0;
        Moon { direction, illumination: lit_share.clamp(0.0, 1.0) }
    }

    /// A further moon of an invented planet. `None` on Earth.
    pub fn invented_moon(&self, orbit: &MoonOrbit) -> Option<Moon> {
        let moon = self.to_local * self.orbit.invented_moon(orbit, self.days)?;
        Some(Self { moon, ..*self }.moon())
    }

    /// The direction from the moon to the sun, a unit vector.
    pub fn sun_from_moon(&self) -> DVec3 {
        (self.sun - self.moon).normalize()
    }

    /// The north pole of the ecliptic, which lies within 2 degrees of the moon's own axis. It is in
    /// J2000 coordinates, which [`Self::stars`] converts to the observer's frame.
    pub fn ecliptic_pole_among_stars(&self) -> DVec3 {
        DVec3::Z.rotate_x(self.orbit.tilt_radians())
    }

    /// Converts J2000 coordinates, which star catalogues use, to the observer's frame.
    pub fn stars(&self) -> DMat3 {
        self.to_local * self.orbit.stars(self.days)
    }

    /// Mercury, Venus, Mars, Jupiter and Saturn. `None` for an invented orbit.
    pub fn planets(&self) -> Option<[Planet; 5]> {
        let places = self.orbit.planets(self.days)?.map(|place| self.to_local * place);
        Some(planets::describe(places, self.sun))
    }

    /// Whether eclipses of the sun and of the moon can happen.
    pub fn has_eclipses(&self) -> bool {
        self.has_eclipses
    }

    /// The angular radii of the sun and the moon.
    pub fn radii_radians(&self) -> [f64; 2] {
        match self.has_eclipses {
            true => eclipse::radii_radians(self.sun, self.moon),
            false => [eclipse::MEAN_RADIUS_DEGREES.to_radians(); 2],
        }
    }

    /// The share of the sun's disc that the moon doesn't cover.
    pub fn uncovered_sun(&self) -> f64 {
        if self.has_eclipses { eclipse::uncovered_sun(self.sun, self.moon) } else { 1.0 }
    }

    /// The Earth's shadow, while any of it lies on the moon.
    pub fn shadow_on_moon(&self) -> Option<EarthShadow> {
        EarthShadow::on_moon(self.sun + DVec3::Y, self.moon + DVec3::Y)
            .filter(|_| self.has_eclipses)
    }
}
