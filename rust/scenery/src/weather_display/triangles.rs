//! A mesh's triangles, for asking whether one of them is overhead.

use glam::Vec3;

use super::bounds::Bounds;

/// Neighbours in a mesh's list lie close together, so runs of them have small boxes. A tree of boxes
/// would take fifty times as long to build, and a game's first question would wait for it.
const TRIANGLES_PER_RUN: usize = 64;

/// ```
/// use glam::Vec3;
///
/// let mut roof = scenery::weather_display::Triangles::default();
/// roof.extend([[Vec3::new(-1.0, 3.0, -1.0), Vec3::new(1.0, 3.0, -1.0), Vec3::new(0.0, 3.0, 1.0)]]);
/// assert!(roof.are_hit(Vec3::ZERO, Vec3::Y) && !roof.are_hit(Vec3::X, Vec3::Y));
/// ```
#[derive(Debug, Default)]
pub struct Triangles {
    runs: Vec<(Bounds, Vec<[Vec3; 3]>)>,
}

impl Triangles {
    /// Whether a ray meets any of them, from either side.
    pub fn are_hit(&self, start: Vec3, direction: Vec3) -> bool {
        let near = self.runs.iter().filter(|(bounds, _)| bounds.is_hit(start, direction));
        near.flat_map(|(_, run)| run).any(|triangle| is_hit(triangle, start, direction))
    }
}

impl Extend<[Vec3; 3]> for Triangles {
    fn extend<T: IntoIterator<Item = [Vec3; 3]>>(&mut self, triangles: T) {
        let mut triangles = triangles.into_iter().peekable();
        while let Some(&[first, ..]) = triangles.peek() {
            let run: Vec<_> = triangles.by_ref().take(TRIANGLES_PER_RUN).collect();
            let grown = |all: Bounds, it: &Vec3| all.union(&Bounds { min: *it, max: *it });
            let bounds = run.iter().flatten().fold(Bounds { min: first, max: first }, grown);
            self.runs.push((bounds, run));
        }
    }
}

/// The test of Möller and Trumbore. Edges count, so that no ray slips between two triangles.
fn is_hit([corner, second, third]: &[Vec3; 3], start: Vec3, direction: Vec3) -> bool {
    const EDGE: f32 = 1e-5;
    let (side, other_side, offset) = (second - corner, third - corner, start - corner);
    let (across, normal) = (direction.cross(other_side), offset.cross(side));
    let [u, v, distance] = [offset.dot(across), direction.dot(normal), other_side.dot(normal)]
        .map(|it| it / side.dot(across));
    u >= -EDGE && v >= -EDGE && u + v <= 1.0 + EDGE && distance > 0.0
}
