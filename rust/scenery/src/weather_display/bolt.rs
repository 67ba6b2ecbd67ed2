//! The place and the shape of a bolt of lightning.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{FloatExt, Vec2, Vec3};

use super::drops_2d::Screen;

const TRUNK_STEPS: usize = 56;
const BRANCH_COUNT: usize = 7;
const TWIG_STEPS: usize = 7;

/// A bolt of lightning.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bolt {
    /// Where it strikes the scene.
    pub position: Vec3,
    /// Over the land, from the observer to the strike.
    pub offset_metres: Vec2,
    /// Whether the storm has made it. Its position then has the height of the observer, not the ground.
    pub is_natural: bool,
}

/// A corner of one of a bolt's triangles. A shader gives the ribbons their width.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoltVertex {
    /// In a plane, from the strike at the origin up to the clouds at a Y of 1.
    pub place: Vec2,
    /// The side of its ribbon: -1 or 1.
    pub side: f32,
    /// 1 on the trunk, and less along a branch. It is -1 on the quad of the glow at the foot.
    pub strength: f32,
}

impl Bolt {
    /// The height at which it leaves the clouds.
    pub const HEIGHT_METRES: f32 = 1300.0;

    /// Its foot and its height on a canvas that is seen from above.
    pub fn on_canvas(&self, screen: &Screen) -> (Vec2, f32) {
        (self.position.truncate(), 1.4 * screen.size.y)
    }

    /// Its foot and its height behind a side view, in a window of this size. However far off it has
    /// struck, it stays in sight.
    pub fn on_backdrop(&self, screen: &Screen, window_size: Vec2) -> (Vec2, f32) {
        const REACH_SHARE: f32 = 0.4;
        let least_metres = REACH_SHARE * screen.size.x / screen.pixels_per_metre;
        let aside = self.offset_metres.x / self.offset_metres.length().max(least_metres);
        (window_size * Vec2::new(0.5 + REACH_SHARE * aside, 0.9), 0.95 * window_size.y)
    }

    /// Its trunk, branches and twigs as ribbons. The same position gives the same shape.
    pub fn triangles(&self) -> Vec<BoltVertex> {
        let [x, y, z] = self.position.to_array().map(|it| u64::from(it.to_bits()));
        let random = &mut Rng::with_seed(x << 32 ^ y << 16 ^ z);
        let (mut vertices, step_length) = (Vec::new(), 1.0 / TRUNK_STEPS as f32);
        let trunk = jagged_line(random, Vec2::ZERO, Vec2::Y * step_length, TRUNK_STEPS);
        add_ribbon(&mut vertices, &trunk, [1.0, 1.0]);
        for _ in 0..BRANCH_COUNT {
            // A `usize` would give other numbers on a 32-bit machine.
            let start = trunk[random.u32(TRUNK_STEPS as u32 / 4..=TRUNK_STEPS as u32 - 4) as usize];
            let slant = 0.4.lerp(1.1, random.f32()) * if random.bool() { 1.0 } else { -1.0 };
            let steps = (start.y / step_length * 0.3.lerp(0.8, random.f32())).round() as usize;
            let step = Vec2::new(slant, -1.0) * 0.7 * step_length;
            let branch = jagged_line(random, start, step, steps);
            add_ribbon(&mut vertices, &branch, [0.5, 0.05]);
            let step = Vec2::new(-0.5 * slant, -1.0) * 0.6 * step_length;
            let twig = jagged_line(random, branch[steps / 2], step, TWIG_STEPS);
            add_ribbon(&mut vertices, &twig, [0.25, 0.0]);
        }
        vertices
    }

    /// The quad from -1 to 1 on which a 3D bolt's foot glows.
    pub fn glow() -> [BoltVertex; 6] {
        [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)]
            .map(|place| BoltVertex { place: place.into(), side: 0.0, strength: -1.0 })
    }
}

fn jagged_line(random: &mut Rng, start: Vec2, step: Vec2, step_count: usize) -> Vec<Vec2> {
    let (mut points, mut sway) = (vec![start], 0.0);
    for index in 0..step_count {
        sway = 0.75 * sway + 0.3 * normal(random);
        let aside = Vec2::X * step.y.abs() * (sway + 0.45 * normal(random));
        points.push(points[index] + step + aside);
    }
    points
}

/// A number from the standard normal distribution, by the Box-Muller transform.
fn normal(random: &mut Rng) -> f32 {
    (-2.0 * (1.0 - random.f32()).ln()).sqrt() * (TAU * random.f32()).cos()
}

fn add_ribbon(vertices: &mut Vec<BoltVertex>, points: &[Vec2], [first, last]: [f32; 2]) {
    let step_count = points.len() - 1;
    for step in 0..step_count {
        for (ahead, side) in [(0, -1.0), (0, 1.0), (1, -1.0), (1, -1.0), (0, 1.0), (1, 1.0)] {
            let strength = first.lerp(last, (step + ahead) as f32 / step_count as f32);
            vertices.push(BoltVertex { place: points[step + ahead], side, strength });
        }
    }
}
