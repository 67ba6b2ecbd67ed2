//! Rules for what keeps the weather off a place.

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use super::bounds::Bounds;

/// The ground that something stands on is no roof.
pub const LEAST_HEADROOM_METRES: f32 = 0.5;
/// What is narrower than this is a body or a hat, and no vehicle.
const NARROWEST_CABIN_METRES: f32 = 1.2;
/// A vehicle's roof keeps drops out of this much below it, and of a margin round it. The margin
/// covers a frame by which it may lag.
const CABIN_HEIGHT_METRES: f32 = 3.5;
const CABIN_MARGIN_METRES: f32 = 0.15;
/// The weather is heard in full up to the first distance from the open air, and not past the second.
const NEAR_OPEN_AIR_METRES: f32 = 8.0;
const FAR_FROM_OPEN_AIR_METRES: f32 = 64.0;
const WATER_WORDS: [&str; 7] = ["water", "sea", "ocean", "lake", "river", "pond", "pool"];
const FOLIAGE_WORDS: [&str; 12] = [
    "tree", "leaf", "leaves", "foliage", "bush", "forest", "pine", "fir", "spruce", "oak", "birch",
    "palm",
];
/// A tree house and an oak roof keep all snow out.
const BUILDING_WORDS: [&str; 10] =
    ["house", "hut", "cabin", "roof", "wall", "floor", "ceiling", "plank", "wood", "tent"];
const LARGEST_PLANT_METRES: f32 = 40.0;
/// The map doesn't hold the height of a tree's crown, so it is taken to be this far above the ground.
pub const CANOPY_METRES: f32 = 6.0;

/// Whether the name of a node, a material or a file stands for water. It is in snake case.
pub fn is_named_water(name: &str) -> bool {
    has_word(name, &WATER_WORDS)
}

/// Whether such a name stands for a tree or its leaves.
pub fn is_named_foliage(name: &str) -> bool {
    has_word(name, &FOLIAGE_WORDS) && !has_word(name, &BUILDING_WORDS)
}

/// Whether a mesh of this size and with so many surfaces may be one plant, and not a piece of land.
pub fn may_be_plant(size: Vec3, surface_count: i32) -> bool {
    size.max_element() <= LARGEST_PLANT_METRES && (1..=3).contains(&surface_count)
}

fn has_word(name: &str, words: &[&str]) -> bool {
    let is_listed = |word: &str| words.contains(&word);
    let mut own = name.split(|it: char| !it.is_ascii_alphabetic());
    own.any(|word| is_listed(word) || word.strip_suffix('s').is_some_and(is_listed))
}

/// Whether a mesh with these bounds in the world is the body of whoever is at `point`.
pub fn is_body_of(bounds: &Bounds, point: Vec3) -> bool {
    (bounds.max - bounds.min).xz().max_element() < 2.0_f32.sqrt() * NARROWEST_CABIN_METRES
        && bounds.min.y < point.y + LEAST_HEADROOM_METRES
}

/// Turns places in the world into those of a cube from -1 to 1, which holds a vehicle's roof and the
/// room under it. `None` for a mesh that is too narrow. `bounds` are the mesh's own.
pub fn world_to_cabin(bounds: &Bounds, to_world: &Affine3A) -> Option<Affine3A> {
    let axes = Vec3::AXES.map(|axis| to_world.transform_vector3(axis));
    let scale = Vec3::from(axes.map(Vec3::length));
    // An imported mesh may lie on its side in its own space.
    let rises = Vec3::from(axes.map(|it| it.y)) / scale;
    let up = rises.abs().max_position();
    let mut size = (bounds.max - bounds.min) * scale;
    let is_wide = (0..3).all(|axis| axis == up || size[axis] >= NARROWEST_CABIN_METRES);
    let mut centre = (bounds.min + bounds.max) / 2.0;
    let added_metres = (CABIN_HEIGHT_METRES - size[up]).max(0.0);
    centre[up] -= rises[up].signum() * added_metres / 2.0 / scale[up];
    size[up] += added_metres;
    let reach = (size / 2.0 + CABIN_MARGIN_METRES) / scale;
    let cube = *to_world * Affine3A::from_translation(centre) * Affine3A::from_scale(reach);
    Some(cube.inverse()).filter(|it| is_wide && it.is_finite())
}

/// How much of the weather reaches an observer: 1 near the open air, and 0 deep underground.
///
/// `roof_at` gives the height of the highest roof at an X and Z: infinite where that is unknown, and
/// minus infinity where there is none.
pub fn exposure(observer: Vec3, roof_at: impl Fn(Vec2) -> f32) -> f32 {
    let offsets = [0.0, 3.0, 8.0, 14.0, 22.0, 32.0, 46.0].into_iter().flat_map(|metres| {
        (0..12_u8).map(move |step| Vec2::from_angle((30.0 * f32::from(step)).to_radians()) * metres)
    });
    let to_open_air = |offset: Vec2| {
        offset.length().hypot((roof_at(observer.xz() + offset) - observer.y).max(0.0))
    };
    let metres = offsets.map(to_open_air).fold(f32::INFINITY, f32::min);
    sky::smoothstep(FAR_FROM_OPEN_AIR_METRES, NEAR_OPEN_AIR_METRES, metres.min(1e4)).powi(2)
}
