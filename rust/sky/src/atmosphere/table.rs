//! A grid of spectra by height and by one other coordinate.

use super::medium::THICKNESS_KM;
use super::spectrum::Spectrum;
use crate::maths::split;

/// Rows are closest together near the ground, where the air changes fastest.
pub(super) struct Table<const ROWS: usize, const COLUMNS: usize>(Vec<[Spectrum; COLUMNS]>);

impl<const ROWS: usize, const COLUMNS: usize> Table<ROWS, COLUMNS> {
    /// `row` is given each height in kilometres.
    pub fn new(row: impl Fn(f32) -> [Spectrum; COLUMNS]) -> Self {
        let height_km = |index: usize| THICKNESS_KM * (index as f32 / (ROWS - 1) as f32).powi(2);
        Self((0..ROWS).map(height_km).map(row).collect())
    }

    /// Where a column lies, from 0 to 1.
    pub fn across(column: usize) -> f32 {
        column as f32 / (COLUMNS - 1) as f32
    }

    /// `up` comes from [`up`]. Both run from 0 to 1.
    #[inline]
    pub fn sample(&self, up: f32, across: f32) -> Spectrum {
        let ((row, higher), (column, further)) = (split(up, ROWS), split(across, COLUMNS));
        let along = |row: &[Spectrum; COLUMNS]| row[column].lerp(row[column + 1], further);
        along(&self.0[row]).lerp(along(&self.0[row + 1]), higher)
    }
}

pub(super) fn up(height_km: f32) -> f32 {
    (height_km / THICKNESS_KM).sqrt()
}
