//! Where the sun's and the moon's discs are drawn.
//!
//! They are drawn larger than they really are. Near the horizon and near each other, distances are
//! enlarged by the same factor, so that a disc still sets, and an eclipse still begins, at the true
//! moment.

use glam::Vec3;

use crate::color::smoothstep;
use crate::{Bodies, Body};

#[derive(Clone, Copy)]
pub(crate) struct Disc {
    pub direction: Vec3,
    pub radius_radians: f32,
    /// Refraction flattens a low disc. Heights on it are multiplied by this.
    pub stretch: f32,
}

pub(crate) fn place(bodies: &Bodies, sun_size: f32, moon_size: f32) -> [Disc; 2] {
    let (sun, moon) = (bodies.sun.direction.as_vec3(), bodies.moon.direction.as_vec3());
    let sun_disc = disc(&bodies.sun, sun_size);
    let touching = (bodies.sun.radius_radians + bodies.moon.radius_radians) as f32;
    let (apart, drawn_touching) = (sun.distance(moon), touching * sun_size.max(1.0));
    let nearness = smoothstep(3.0 * touching * sun_size.max(moon_size).max(1.0), touching, apart);
    let moon_disc = disc(&bodies.moon, moon_size);
    if !bodies.has_eclipses || nearness == 0.0 {
        return [sun_disc, moon_disc];
    }
    let drawn_apart = match apart < touching {
        true => apart * sun_size,
        false => apart + (drawn_touching - touching) * nearness,
    };
    let beside_sun = sun_disc.direction + (moon - sun).normalize_or_zero() * drawn_apart;
    let size = moon_size + (sun_size - moon_size) * nearness;
    let moon_disc = Disc {
        direction: moon_disc.direction.lerp(beside_sun, nearness.sqrt()).normalize_or(moon),
        ..disc(&bodies.moon, size)
    };
    [sun_disc, moon_disc]
}

pub(crate) fn disc(body: &Body, size: f32) -> Disc {
    let (direction, radius) = (body.direction.as_vec3(), body.radius_radians as f32);
    let sunk = (-direction.y).clamp(0.0, 2.0 * radius) * (size - 1.0).max(0.0);
    Disc {
        direction: (direction - Vec3::Y * sunk).normalize(),
        radius_radians: radius * size,
        stretch: 1.0 + 0.2 * (-direction.y.max(0.0) * 35.0).exp(),
    }
}
