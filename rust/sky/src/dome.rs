//! The clear sky as a small picture, which the shader reads as a texture.
//!
//! Rows go from the horizon to the zenith, and are closest together at the horizon. Columns go from
//! the sun's compass direction (azimuth) to the opposite one.

use std::sync::LazyLock;

use glam::{Vec3, Vec3A, Vec3Swizzles};
use half::f16;
use half::slice::HalfFloatSliceExt;

use crate::color::shoulder;
use crate::maths::{haze_phase, split};

pub(crate) const ROWS: usize = 48;
pub(crate) const COLUMNS: usize = 16;
const HALO_ASYMMETRY: f32 = 0.88;

/// The clear sky's colours. They change often in twilight, so they use fast SIMD vectors.
///
/// ```
/// let mut sky = sky::Sky::default();
/// sky.lighting(&sky::Bodies::under_sun(60.0), sky::Drift::default(), false);
/// let ((dome, _revision), [width, height]) = (sky.dome().unwrap(), sky::Dome::SIZE);
/// let mut bytes = vec![0; width * height * 8];
/// dome.write_texels(&mut bytes);
/// assert_eq!(bytes[6..8], half::f16::ONE.to_ne_bytes(), "the first texel's alpha");
/// ```
#[derive(Clone)]
pub struct Dome {
    pub(crate) sky: [[Vec3A; COLUMNS]; ROWS],
    /// The light of the sun's halo, before its phase function.
    pub(crate) halo: [Vec3A; ROWS],
    /// The share of a star's light that arrives.
    pub(crate) clarity: [Vec3A; ROWS],
}

/// Each texel's share of the light on level ground.
static SHARES: LazyLock<([f32; ROWS], [f32; COLUMNS])> = LazyLock::new(|| {
    fn widths<const COUNT: usize>(edge: impl Fn(usize) -> f32) -> [f32; COUNT] {
        std::array::from_fn(|index| {
            (edge((index + 1).min(COUNT - 1)) - edge(index.max(1) - 1)) / 2.0
        })
    }
    let turned = |column: usize| column_cosine(column).acos() / std::f32::consts::PI;
    (widths(|row| row_sine(row).powi(2)), widths(turned))
});

impl Dome {
    /// The texture's width and height. Its last two columns are the sun's halo and the air's
    /// transparency.
    pub const SIZE: [usize; 2] = [COLUMNS + 2, ROWS];

    pub(crate) const BLACK: Self = Self {
        sky: [[Vec3A::ZERO; COLUMNS]; ROWS],
        halo: [Vec3A::ZERO; ROWS],
        clarity: [Vec3A::ZERO; ROWS],
    };

    /// The colour that, spread evenly, would light level ground as this sky does.
    pub(crate) fn mean(&self) -> Vec3 {
        SHARES.0.iter().enumerate().map(|(row, share)| self.row_mean(row) * *share).sum()
    }

    pub(crate) fn row_mean(&self, row: usize) -> Vec3 {
        self.sky[row]
            .iter()
            .zip(&SHARES.1)
            .map(|(color, share)| *color * *share)
            .sum::<Vec3A>()
            .into()
    }

    pub(crate) fn scale(&mut self, share: f32) {
        if share != 1.0 {
            let colors = self.sky.as_flattened_mut().iter_mut().chain(&mut self.halo);
            colors.chain(&mut self.clarity).for_each(|color| *color *= share);
        }
    }

    /// Sets this dome to a mix of two: `from` at a `share` of 0, and `to` at 1.
    pub(crate) fn set_between(&mut self, from: &Self, to: &Self, share: f32) {
        let set = |own: &mut [Vec3A], from: &[Vec3A], to: &[Vec3A]| {
            own.iter_mut()
                .zip(from)
                .zip(to)
                .for_each(|((own, from), to)| *own = from.lerp(*to, share));
        };
        set(self.sky.as_flattened_mut(), from.sky.as_flattened(), to.sky.as_flattened());
        set(&mut self.halo, &from.halo, &to.halo);
        set(&mut self.clarity, &from.clarity, &to.clarity);
    }

    pub(crate) fn add_scaled(&mut self, other: &Self, share: f32) {
        let add = |own: &mut [Vec3A], other: &[Vec3A]| {
            own.iter_mut().zip(other).for_each(|(own, other)| *own += *other * share);
        };
        add(self.sky.as_flattened_mut(), other.sky.as_flattened());
        add(&mut self.halo, &other.halo);
        add(&mut self.clarity, &other.clarity);
    }

    /// What the shader draws in a direction, with no cloud, disc or star. Both arguments are unit
    /// vectors.
    pub(crate) fn color(&self, direction: Vec3, sun: Vec3) -> Vec3 {
        let (row, higher) = split(up(direction.y), ROWS);
        let cosine = direction.xz().normalize_or_zero().dot(sun.xz().normalize_or_zero());
        let (column, further) = split((0.5 - 0.5 * cosine).max(0.0).sqrt(), COLUMNS);
        let halo = haze_phase(direction.dot(sun), HALO_ASYMMETRY);
        let along = |row: usize| {
            self.sky[row][column].lerp(self.sky[row][column + 1], further) + self.halo[row] * halo
        };
        shoulder(along(row).lerp(along(row + 1), higher).into())
    }

    /// Writes the texture as RGBA half floats. Its size is [`Self::SIZE`].
    pub fn write_texels(&self, bytes: &mut [u8]) {
        const WIDTH: usize = Dome::SIZE[0];
        let texel =
            |color: Vec3A| color.min(Vec3A::splat(f16::MAX.to_f32_const())).extend(1.0).to_array();
        let (mut floats, mut halves) = ([[0.0; 4]; WIDTH], [f16::ZERO; 4 * WIDTH]);
        for (row, bytes) in bytes.chunks_exact_mut(8 * WIDTH).enumerate() {
            floats
                .iter_mut()
                .zip(&self.sky[row])
                .for_each(|(floats, color)| *floats = texel(*color));
            floats[COLUMNS..].copy_from_slice(&[texel(self.halo[row]), texel(self.clarity[row])]);
            halves.convert_from_f32_slice(floats.as_flattened());
            bytes.copy_from_slice(halves.map(f16::to_ne_bytes).as_flattened());
        }
    }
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
