use std::collections::HashMap;

use glam::{Affine3A, IVec2, Vec2, Vec3, Vec3Swizzles};
use proptest::prelude::*;
use scenery::Shelter;
use scenery::weather_display::Bounds;
use scenery::weather_display::roof_map::{
    LEAST_ROUND_FRAMES, MOST_THINGS_PER_PATCH, Patch, ROUND_STEPS, RoofMap, Roofs, STEPS_PER_FRAME,
    WINDOW_METRES,
};

use crate::support::seeded;

const EVERYWHERE: f32 = f32::INFINITY;
/// The steps of the one patch by which a frame may overrun its budget.
const PATCH_STEPS: usize = 4 + 2 * MOST_THINGS_PER_PATCH;

/// Points stand for a level's meshes. Each takes a step to look at, and another to draw.
#[derive(Default)]
struct Level {
    /// By square metre.
    things: HashMap<IVec2, usize>,
    found_count: usize,
    steps: usize,
    drawn: Vec<Patch>,
    drawn_count: usize,
    /// What the texture shows at each square of 4 m: the corner that it was drawn for.
    texture: HashMap<IVec2, Option<IVec2>>,
}

impl Roofs for Level {
    fn search(&mut self, bounds: &Bounds, most_things: usize) -> Option<u64> {
        let (min, max) = (bounds.min.xz().as_ivec2(), bounds.max.xz().as_ivec2());
        let squares = (min.x..max.x).flat_map(|x| (min.y..max.y).map(move |z| IVec2::new(x, z)));
        self.found_count = squares.filter_map(|it| self.things.get(&it)).sum();
        let fits = self.found_count <= most_things;
        self.steps += 4 + if fits { self.found_count } else { self.found_count / 8 };
        fits.then_some(self.found_count as u64)
    }

    fn draw(&mut self, patch: Patch) {
        self.steps += self.found_count;
        self.drawn_count += self.found_count;
        self.drawn.push(patch);
        self.paint(patch, true);
    }

    fn steps(&self) -> usize {
        self.steps
    }
}

impl Level {
    /// They fill a square 100 m wide.
    fn with(count: usize) -> Self {
        let (mut level, mut random) = (Self::default(), fastrand::Rng::with_seed(1));
        for _ in 0..count {
            *level
                .things
                .entry(IVec2::new(random.i32(-50..50), random.i32(-50..50)))
                .or_default() += 1;
        }
        level
    }

    fn paint(&mut self, patch: Patch, is_known: bool) {
        for index in 0..(patch.size / 4).pow(2) {
            let offset = IVec2::new(index % (patch.size / 4), index / (patch.size / 4)) * 4;
            self.texture.insert(
                patch.first_texel() + offset * 4,
                is_known.then_some(patch.corner + offset),
            );
        }
    }

    /// Returns the most steps that a frame took.
    fn run(&mut self, map: &mut RoofMap, observer: Vec3, reach_metres: f32, frames: u64) -> usize {
        (self.drawn, self.drawn_count) = (Vec::new(), 0);
        let mut most_steps = 0;
        for _ in 0..frames {
            self.steps = 0;
            for patch in map.place(observer, reach_metres) {
                self.paint(patch, false);
            }
            let first = self.drawn.len();
            map.work(self);
            let window = map.window().unwrap_or_default();
            let fits = |it: &Patch| {
                it.corner.cmpge(window).all()
                    && (it.corner + it.size).cmple(window + WINDOW_METRES).all()
            };
            assert!(
                self.drawn[first..].iter().all(fits),
                "one picture must hold a frame's patches"
            );
            most_steps = most_steps.max(self.steps);
        }
        most_steps
    }
}

#[test]
fn a_small_level_is_known_after_one_frame_and_a_new_roof_within_a_round() {
    let (mut level, mut map) = (Level::with(50), RoofMap::default());
    level.run(&mut map, Vec3::ZERO, EVERYWHERE, 1);
    assert_eq!((level.drawn.len(), level.drawn_count), (64, 50));
    level.things.insert(IVec2::new(5, 5), 1);
    level.run(&mut map, Vec3::ZERO, EVERYWHERE, 1);
    assert_eq!(level.drawn[0].corner, IVec2::ZERO, "one that was added in the first frame");
    level.run(&mut map, Vec3::ZERO, EVERYWHERE, 20);
    assert!(map.drawn_frames_at(Vec3::splat(-127.0)).is_some(), "and the far corners soon after");
    for x in [3, -60, 40] {
        level.things.insert(IVec2::new(x, 60), 1);
        level.run(&mut map, Vec3::ZERO, EVERYWHERE, LEAST_ROUND_FRAMES + 6);
        assert_eq!(level.drawn.len(), 1);
    }
}

#[test]
fn a_large_level_is_drawn_once_within_the_budget_and_nearest_first() {
    for count in [5000, 50_000] {
        let (mut level, mut map) = (Level::with(count), RoofMap::default());
        let most_steps = level.run(&mut map, Vec3::ZERO, EVERYWHERE, count as u64 / 350 + 20);
        assert!(most_steps < STEPS_PER_FRAME + PATCH_STEPS, "{most_steps}");
        assert_eq!(level.drawn_count, count);
        let metres = |it: &Patch| {
            Vec2::ZERO.clamp(it.corner.as_vec2(), (it.corner + it.size).as_vec2()).length()
        };
        assert!(level.drawn.iter().map(metres).filter(|it| *it < 64.0).is_sorted());

        let most_steps = level.run(&mut map, Vec3::ZERO, EVERYWHERE, 200);
        assert!(most_steps < ROUND_STEPS + PATCH_STEPS && level.drawn.is_empty(), "{most_steps}");
    }
}

#[test]
fn a_walk_of_16_metres_draws_only_the_new_strip() {
    let (mut level, mut map) = (Level::with(50_000), RoofMap::default());
    level.run(&mut map, Vec3::X * 96.0, EVERYWHERE, 200);
    let most_steps = level.run(&mut map, Vec3::X * 79.0, EVERYWHERE, 60);
    assert!(most_steps < STEPS_PER_FRAME + PATCH_STEPS, "{most_steps}");
    assert!(level.drawn.iter().all(|it| (-48..-32).contains(&it.corner.x)));
    assert!((7500..8500).contains(&level.drawn_count), "{}", level.drawn_count);
}

#[test]
fn a_climb_keeps_the_patches_known_and_a_leap_does_not() {
    let (mut level, mut map) = (Level::with(50_000), RoofMap::default());
    level.run(&mut map, Vec3::ZERO, EVERYWHERE, 150);
    for (height, is_known) in [(120.0, true), (150.0, false)] {
        level.run(&mut map, Vec3::Y * height, EVERYWHERE, 1);
        assert_eq!(map.drawn_frames_at(Vec3::X * 45.0).is_some(), is_known);
    }
}

#[test]
fn the_sound_needs_only_the_nearest_patches_and_the_rest_are_not_trusted_later() {
    let (mut level, mut map) = (Level::with(50_000), RoofMap::default());
    level.run(&mut map, Vec3::splat(6.0), 4.0, 50);
    assert!(level.drawn_count < 1000 && map.drawn_frames_at(Vec3::splat(6.0)).is_some());
    level.run(&mut map, Vec3::splat(6.0), EVERYWHERE, 150);
    level.run(&mut map, Vec3::splat(6.0), 4.0, 1);
    level.run(&mut map, Vec3::splat(6.0), EVERYWHERE, 1);
    assert!(
        map.drawn_frames_at(Vec3::splat(6.0)).is_some()
            && map.drawn_frames_at(Vec3::X * 45.0).is_none()
    );
}

#[test]
fn a_moved_shelter_has_its_old_and_its_new_patch_searched_at_once() {
    let (mut level, mut map) = (Level::default(), RoofMap::default());
    level.run(&mut map, Vec3::ZERO, EVERYWHERE, 20);
    let [stays, former, latest] = [-40.0, 8.0, 40.0].map(|x| {
        level.things.insert(IVec2::new(x as i32, 8), 1);
        Shelter::new(Affine3A::from_translation(Vec3::new(x, 0.0, 8.0)), Vec3::ONE).unwrap()
    });
    map.note_new_shelters(&[stays, former], &[latest, stays]);
    level.run(&mut map, Vec3::ZERO, EVERYWHERE, 1);
    assert_eq!(level.drawn.iter().map(|it| it.corner.x).collect::<Vec<_>>(), [0, 32]);
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn no_texel_in_range_ever_shows_another_place(
        strides in prop::collection::vec((-150.0_f32..150.0, -150.0_f32..150.0, 0.0_f32..1.0), 20),
    ) {
        let (mut level, mut map, mut observer) = (Level::with(8000), RoofMap::default(), Vec3::ZERO);
        for (x, z, share) in strides {
            observer += Vec3::new(x, x, z) * share.powi(3);
            level.run(&mut map, observer, EVERYWHERE, 1);
            let origin = map.origin().unwrap();
            for index in 0..64 * 64_i16 {
                let point = origin + Vec3::new((index % 64).into(), 0.0, (index / 64).into()) * 4.0;
                let expected = map.drawn_frames_at(point).map(|_| point.xz().as_ivec2());
                prop_assert_eq!(level.texture[&RoofMap::texel_at(point)], expected);
            }
        }
    }

    #[test]
    fn a_height_reads_right_wherever_the_map_is(middle in -9000.0_f32..9000.0, above in -240.0_f32..240.0) {
        let mut map = RoofMap::default();
        Level::default().run(&mut map, Vec3::Y * middle, 0.0, 1);
        // As `roof_height.gdshader` writes it.
        let steps = ((middle + above).rem_euclid(512.0) * 64.0).round() as u32;
        let color = [10, 5, 0].map(|shift| 66 + 6 * (steps >> shift & 31) as u8);
        prop_assert!((map.height_of(color).unwrap() - middle - above).abs() < 0.01);
        prop_assert_eq!(map.height_of([0, 255, 0]), None);
    }
}
