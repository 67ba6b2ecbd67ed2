//! The sun, the moon and the stars of `astro`, as `sky` wants them: in the scene, with refraction.

use astro::{Direction, View};
use glam::{DMat3, Vec3};
use sky::{Bodies, Body, LunarEclipse, Moons, StarField, smoothstep};

pub fn of(view: &View, to_scene: DMat3) -> Bodies {
    let ([sun_radius, moon_radius], moon) = (view.radii_radians(), view.moon());
    Bodies {
        sun: body(view.sun(), sun_radius, to_scene),
        moon: body(moon.direction, moon_radius, to_scene),
        morning_share: smoothstep(-0.15, 0.15, view.sun().0.x as f32).into(),
        sun_from_moon: to_scene * view.sun_from_moon(),
        moon_illumination: moon.illumination,
        has_eclipses: view.has_eclipses(),
        uncovered_sun: view.uncovered_sun(),
        lunar_eclipse: view.shadow_on_moon().map(|shadow| LunarEclipse {
            centre: to_scene * shadow.centre,
            umbra_radius: shadow.umbra_radius,
            umbral_share: shadow.umbral_share(),
        }),
        moons: Moons::default(),
        moon_strength: 1.0,
        moon_tint: Vec3::ONE,
    }
}

pub fn body(direction: Direction, radius_radians: f64, to_scene: DMat3) -> Body {
    Body {
        direction: to_scene * direction.refracted().0,
        altitude_degrees: direction.altitude_degrees(),
        radius_radians,
    }
}

/// The planets take long to place, so they are left out unless the sky `shows_stars`.
pub fn star_field(view: &View, to_scene: DMat3, shows_stars: bool) -> StarField {
    let in_scene = |planet: astro::Planet| (to_scene * planet.direction.0, planet.magnitude);
    let stars = to_scene * view.stars();
    StarField {
        stars,
        moon_pole: stars * view.ecliptic_pole_among_stars(),
        planets: shows_stars.then(|| view.planets()).flatten().map(|planets| planets.map(in_scene)),
    }
}
