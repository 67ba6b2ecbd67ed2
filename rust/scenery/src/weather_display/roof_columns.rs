//! The top of the highest roof in each column of a side view.

use glam::Vec2;

use super::drops_2d::Screen;

/// It must match `drops_2d.gdshader`.
const COLUMN_COUNT: usize = 256;
/// Besides new columns, this many are looked at again in each physics step.
const COLUMNS_PER_STEP: usize = 8;
/// Roofs count from this many screens above the screen.
const REACH_SCREENS: f32 = 2.0;
/// Y points down, so the first lets drops fall for ever, and the second lets none fall.
const NO_ROOF: f32 = 1e9;
const UNKNOWN: f32 = -1e9;

/// The roofs over the area in which a side view's drops repeat.
#[derive(Debug)]
pub struct RoofColumns {
    /// Each column of the world is at its number modulo [`COLUMN_COUNT`].
    heights: [f32; COLUMN_COUNT],
    numbers: [i64; COLUMN_COUNT],
    /// The columns' width, and the screen's top when all of them were last looked at.
    layout: Option<(f32, f32)>,
    next_index: usize,
}

impl Default for RoofColumns {
    fn default() -> Self {
        let (heights, numbers) = ([UNKNOWN; COLUMN_COUNT], [0; COLUMN_COUNT]);
        Self { heights, numbers, layout: None, next_index: 0 }
    }
}

impl RoofColumns {
    /// Call it in each physics step. `find_roof` gives the Y of the first roof between two points.
    /// Returns whether a height has changed.
    pub fn follow(
        &mut self,
        screen: &Screen,
        mut find_roof: impl FnMut(Vec2, Vec2) -> Option<f32>,
    ) -> bool {
        let (width, top) = (screen.repeat_size().x / COLUMN_COUNT as f32, screen.corner.y);
        let is_new = !self.layout.is_some_and(|(former_width, former_top)| {
            former_width == width && (top - former_top).abs() <= screen.size.y
        });
        if is_new {
            self.layout = Some((width, top));
        }
        let middle = i64::from((screen.centre().x / width).floor() as i32);
        let mut has_changed = false;
        for number in (middle - COLUMN_COUNT as i64 / 2..).take(COLUMN_COUNT) {
            let index = index_of(number);
            let is_due = index.wrapping_sub(self.next_index) < COLUMNS_PER_STEP;
            if is_new || is_due || self.numbers[index] != number {
                let at = |screens| {
                    Vec2::new((number as f32 + 0.5) * width, top + screens * screen.size.y)
                };
                let height = find_roof(at(-REACH_SCREENS), at(2.0)).unwrap_or(NO_ROOF);
                has_changed |= self.heights[index] != height;
                (self.heights[index], self.numbers[index]) = (height, number);
            }
        }
        self.next_index = (self.next_index + COLUMNS_PER_STEP) % COLUMN_COUNT;
        has_changed
    }

    /// For the shader. Until the first step they stop every drop, so that none falls through a roof.
    pub fn heights(&self) -> &[f32] {
        &self.heights
    }

    /// Whether a roof is known to be over a point.
    pub fn covers(&self, point: Vec2) -> bool {
        self.layout.is_some_and(|(width, _)| {
            let number = (point.x / width).floor() as i64;
            self.numbers[index_of(number)] == number && self.heights[index_of(number)] < point.y
        })
    }
}

fn index_of(number: i64) -> usize {
    number.rem_euclid(COLUMN_COUNT as i64) as usize
}
