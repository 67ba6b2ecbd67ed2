//! Joins the heavens to the sky: the plain data that scene drivers write, and queries about light.

use astro::{Direction, View};
use clock::{Instant, Refusal};
use glam::{DMat3, DVec3};
use sky::{Backdrop, Beam, Bodies, Body, Dome, Frame, Lighting, LunarEclipse};

use crate::Cycle;

/// What a driver needs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Needs {
    /// The clouds are in sight, so that one which crosses the sun may dim the light.
    pub draws_clouds: bool,
    /// A shader wants the frame.
    pub frame: bool,
}

/// One moment in the scene. Directions are unit vectors, with refraction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scenery {
    /// Toward the sun.
    pub sun_direction: DVec3,
    /// Toward the moon.
    pub moon_direction: DVec3,
    /// Toward the point about which the sky turns.
    pub pole: DVec3,
    /// The lights, the ambient light and the fog.
    pub lighting: Lighting,
    /// The shaders' data, if it was asked for.
    pub frame: Option<Frame>,
    /// See [`Cycle::season`].
    pub season: i64,
    /// See [`Cycle::season_progress`].
    pub season_progress: f64,
}

impl Scenery {
    /// The moon's beam while it shines, and else the sun's, with the direction toward it.
    pub fn main_light(&self) -> (Beam, DVec3) {
        match self.lighting.moon.energy > 0.0 {
            true => (self.lighting.moon, self.moon_direction),
            false => (self.lighting.sun, self.sun_direction),
        }
    }
}

impl Cycle {
    /// The moment shown.
    pub fn scenery(&mut self, needs: Needs) -> Scenery {
        self.scenery_at(self.instant(), needs)
    }

    pub(crate) fn scenery_at(&mut self, instant: Instant, needs: Needs) -> Scenery {
        let (view, to_scene) = (self.almanac.view(instant), self.to_scene());
        let drift = self.drift_at(instant);
        let bodies = bodies(&view, to_scene);
        Scenery {
            sun_direction: bodies.sun.direction,
            moon_direction: bodies.moon.direction,
            pole: to_scene * self.almanac.pole().0,
            lighting: self.sky.lighting(&bodies, drift, needs.draws_clouds),
            frame: needs.frame.then(|| self.sky.frame(&bodies, &backdrop(&view, to_scene), drift)),
            season: self.season(),
            season_progress: self.season_progress(),
        }
    }

    /// The clear sky of the latest [`Self::scenery`], and a number that changes when it does.
    pub fn dome(&self) -> Option<(&Dome, u64)> {
        self.sky.dome()
    }

    /// The share of the sun's disc that the horizon, the moon and the clouds leave in sight.
    pub fn sun_visibility(&self) -> f64 {
        self.sky.sun_visibility(&self.bodies(), self.drift())
    }

    /// Lux on level ground in the open.
    pub fn illuminance_lux(&mut self) -> f64 {
        let (bodies, drift) = (self.bodies(), self.drift());
        self.sky.illuminance_lux(&bodies, drift)
    }

    /// The linear colour drawn in a direction of the scene, leaving out clouds, discs and stars.
    pub fn sky_color(&mut self, direction: DVec3) -> Result<DVec3, Refusal> {
        let refuse = || {
            Refusal::argument("direction", "a finite vector that is not zero", direction.to_array())
        };
        let (direction, bodies) = (direction.try_normalize().ok_or_else(refuse)?, self.bodies());
        Ok(self.sky.color(&bodies, direction))
    }

    /// A direction in the scene, whose north may be turned.
    pub fn in_scene(&self, direction: Direction) -> DVec3 {
        self.to_scene() * direction.0
    }

    fn to_scene(&self) -> DMat3 {
        DMat3::from_rotation_y(-(self.place().north_degrees % 360.0).to_radians())
    }

    fn bodies(&self) -> Bodies {
        bodies(&self.almanac.view(self.instant()), self.to_scene())
    }
}

fn bodies(view: &View, to_scene: DMat3) -> Bodies {
    let ([sun_radius, moon_radius], moon) = (view.radii_radians(), view.moon());
    let body = |direction: Direction, radius_radians: f64| Body {
        direction: to_scene * direction.refracted().0,
        altitude_degrees: direction.altitude_degrees(),
        radius_radians,
    };
    Bodies {
        sun: body(view.sun(), sun_radius),
        moon: body(moon.direction, moon_radius),
        sun_from_moon: to_scene * view.sun_from_moon(),
        moon_illumination: moon.illumination,
        has_eclipses: view.has_eclipses(),
        uncovered_sun: view.uncovered_sun(),
        lunar_eclipse: view.shadow_on_moon().map(|shadow| LunarEclipse {
            centre: to_scene * shadow.centre,
            umbra_radius: shadow.umbra_radius,
            umbral_share: shadow.umbral_share(),
        }),
    }
}

fn backdrop(view: &View, to_scene: DMat3) -> Backdrop {
    let in_scene = |planet: astro::Planet| (to_scene * planet.direction.0, planet.magnitude);
    Backdrop {
        stars: to_scene * view.stars(),
        moon_pole: to_scene * view.ecliptic_pole(),
        planets: view.planets().map(|planets| planets.map(in_scene)),
    }
}
