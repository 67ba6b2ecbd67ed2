//! Chooses the moons of a calendar that are drawn, and lets them hide the sun.

use astro::{View, covered_share};
use cycle::{Cycle, MOST_MOONS, MoonSpec};
use glam::{Vec3, Vec4};
use sky::{Bodies, InventedMoon, MOST_DRAWN_MOONS, Moons};

use crate::bodies::body;
use crate::maths::to_linear;

/// A moon ten times as wide gives twice the light, so that a giant planet leaves the night dark.
const LIGHT_BY_SIZE_POWER: f64 = 0.3;

/// `sizes` are the style's, of the sun and of the moon. An eclipse is that of the drawn discs.
pub fn add(bodies: Bodies, cycle: &Cycle, view: &View, [sun_size, moon_size]: [f32; 2]) -> Bodies {
    let (specs, mut moons) = (cycle.calendar().moons(), Moons::default());
    for (slot, index) in moons.iter_mut().zip(drawn(specs)) {
        let (spec, seen) = (&specs[index], cycle.almanac().moon_in(view, index));
        let radius_radians = bodies.moon.radius_radians * spec.size;
        *slot = Some(InventedMoon {
            body: body(seen.direction, radius_radians, cycle.place().to_scene()),
            illumination: seen.illumination as f32,
            color: linear_rgba(spec.color).truncate(),
            energy: (spec.light_energy * spec.size.powf(LIGHT_BY_SIZE_POWER)) as f32,
            hides_sun: spec.hides_sun,
            texture: spec.texture,
            has_cloud_bands: spec.has_cloud_bands,
            ring_width_radii: spec.ring_width_radii as f32,
            ring_tilt_radians: spec.ring_tilt_degrees.to_radians() as f32,
            ring_color: linear_rgba(spec.ring_color),
        });
    }
    let sun_radius = bodies.sun.radius_radians * f64::from(sun_size.max(0.1));
    let uncovered_by = |moon: &InventedMoon| {
        let apart = moon.body.direction.distance(bodies.sun.direction);
        1.0 - covered_share(
            f64::from(moon.drawn_radius_radians(moon_size)) / sun_radius,
            apart / sun_radius,
        )
    };
    let uncovered_sun =
        moons.iter().flatten().filter(|it| it.hides_sun).map(uncovered_by).product();
    Bodies { uncovered_sun, ..bodies.with_moons(moons) }
}

fn linear_rgba([r, g, b, alpha]: [f32; 4]) -> Vec4 {
    to_linear(Vec3::new(r, g, b)).extend(alpha)
}

/// The indices of the largest moons. The slowest come first, since they are the furthest.
fn drawn(specs: &[MoonSpec]) -> impl Iterator<Item = usize> {
    let mut indices: [usize; MOST_MOONS] = std::array::from_fn(|index| index);
    let mut sort = |count: usize, key: fn(&MoonSpec) -> f64| {
        indices[..count]
            .sort_unstable_by_key(|it| (std::cmp::Reverse(key(&specs[*it]).to_bits()), *it));
    };
    let count = specs.len().min(MOST_DRAWN_MOONS);
    sort(specs.len(), |moon| moon.size);
    sort(count, |moon| moon.period_days);
    indices.into_iter().take(count)
}
