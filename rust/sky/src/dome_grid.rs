//! The clear sky's light in a grid of directions.
//!
//! Rows go from the horizon to the zenith, and are closest together at the horizon. Columns go from
//! the sun's compass direction (azimuth) to the opposite one.

use std::sync::LazyLock;

use glam::{Vec3, Vec3A};

pub(crate) const ROWS: usize = 48;
pub(crate) const COLUMNS: usize = 16;

pub(crate) struct DomeGrid {
    pub sky: [[Vec3A; COLUMNS]; ROWS],
    /// The light of the sun's halo, before its phase function.
    pub halo: [Vec3A; ROWS],
    /// The share of a star's light that arrives.
    pub clarity: [Vec3A; ROWS],
}

/// Each row's and each column's share of the light on level ground.
static SHARES: LazyLock<([f32; ROWS], [f32; COLUMNS])> = LazyLock::new(|| {
    fn widths<const COUNT: usize>(edge: impl Fn(usize) -> f32) -> [f32; COUNT] {
        std::array::from_fn(|index| {
            (edge((index + 1).min(COUNT - 1)) - edge(index.max(1) - 1)) / 2.0
        })
    }
    let turned = |column: usize| column_cosine(column).acos() / std::f32::consts::PI;
    (widths(|row| row_sine(row).powi(2)), widths(turned))
});

impl DomeGrid {
    pub const BLACK: Self = Self {
        sky: [[Vec3A::ZERO; COLUMNS]; ROWS],
        halo: [Vec3A::ZERO; ROWS],
        clarity: [Vec3A::ZERO; ROWS],
    };

    /// The mean colour of each row, all the way round.
    pub fn row_means(&self) -> [Vec3A; ROWS] {
        self.sky.each_ref().map(|row| row.iter().zip(&SHARES.1).map(|(it, share)| it * share).sum())
    }
}

/// The colour that, spread evenly, would light level ground as rows with these means do.
#[inline]
pub(crate) fn mean_of_rows(row_mean: impl Fn(usize) -> Vec3A) -> Vec3 {
    SHARES.0.iter().enumerate().map(|(row, share)| row_mean(row) * share).sum::<Vec3A>().into()
}

/// Where an altitude lies among the rows, from 0 to 1, by its sine. It needs no arc sine.
pub(crate) fn up(sine: f32) -> f32 {
    let sine = sine.clamp(0.0, 1.0);
    (sine / (sine + (1.0 - sine * sine).sqrt())).sqrt()
}

pub(crate) fn row_sine(row: usize) -> f32 {
    let rise = (row as f32 / (ROWS - 1) as f32).powi(2);
    rise / rise.hypot(1.0 - rise)
}

/// The cosine of a column's azimuth from the sun's.
pub(crate) fn column_cosine(column: usize) -> f32 {
    1.0 - 2.0 * (column as f32 / (COLUMNS - 1) as f32).powi(2)
}
