//! The sky without its clouds, discs and stars, which the shader reads as a small texture.
//!
//! A dome holds no picture. It names the atmosphere's slices and says how to tint them, so a new
//! one is cheap to make and to compare. Only a texture that must be uploaded needs every texel.

use std::sync::Arc;

use glam::{Vec3, Vec3A, Vec3Swizzles};
use half::f16;
use half::slice::HalfFloatSliceExt;

use crate::atmosphere::Slice;
use crate::color::{luminance, saturate, shoulder};
use crate::dome_grid::{COLUMNS, ROWS, mean_of_rows, up};
use crate::maths::{haze_phase, split};

const HALO_ASYMMETRY: f32 = 0.88;
/// A full deck of clouds keeps this share of the clear sky's colours, so that it isn't flat.
const THROUGH_DECK_SHARE: f32 = 0.08;
/// In a total eclipse, the whole horizon has the colours of this column of a twilight.
const ECLIPSE_COLUMN: usize = 2;

/// The sum of the skies of a mix of styles.
///
/// ```
/// let mut sky = sky::Sky::default();
/// sky.lighting(&sky::Bodies::under_sun(60.0), sky::Drift::default(), false);
/// let ((dome, _revision), [width, height]) = (sky.dome().unwrap(), sky::Dome::SIZE);
/// let mut bytes = vec![0; width * height * 8];
/// dome.write_texels(&mut bytes);
/// assert_eq!(bytes[6..8], half::f16::ONE.to_ne_bytes(), "the first texel's alpha");
/// ```
#[derive(Default, PartialEq)]
pub struct Dome(Vec<(TintedSky, f32)>);

/// A slice, and its share of a sky.
pub(crate) struct SliceShare(pub Arc<Slice>, pub f32);

impl PartialEq for SliceShare {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) && self.1 == other.1
    }
}

/// The sky of one style.
#[derive(PartialEq)]
pub(crate) struct TintedSky {
    /// Those below and above the sun's altitude.
    pub slices: [SliceShare; 2],
    /// From inside the moon's shadow, there is a sunset all round.
    pub eclipse_twilight: Option<SliceShare>,
    pub saturation: f32,
    /// What the slices are multiplied by.
    pub tint: Vec3A,
    /// The colour of the night sky, before `night_tint`.
    pub night: Vec3A,
    pub night_tint: Vec3A,
    /// How far the colour of `deck` has replaced the clear sky.
    pub overcast: f32,
    pub deck: Vec3A,
}

impl TintedSky {
    /// The colour that, spread evenly, would light level ground as this sky does.
    pub fn mean(&self) -> Vec3 {
        mean_of_rows(|row| self.row_mean(row).into())
    }

    #[inline]
    pub fn row_mean(&self, row: usize) -> Vec3 {
        self.colors::<1>(row, |slice| &slice.row_means[row..])[0].into()
    }

    /// What the overcast makes of a colour of the clear sky.
    #[inline]
    pub fn under_deck(&self, clear: Vec3A) -> Vec3A {
        clear * self.clear_share() + self.deck * self.overcast
    }

    #[inline]
    fn clear_share(&self) -> f32 {
        1.0 - self.overcast * (1.0 - THROUGH_DECK_SHARE)
    }

    /// Tints `COUNT` colours of one row, which `pick` takes from each slice.
    #[inline]
    fn colors<const COUNT: usize>(
        &self,
        row: usize,
        pick: impl Fn(&Slice) -> &[Vec3A],
    ) -> [Vec3A; COUNT] {
        let [SliceShare(low, low_share), SliceShare(high, high_share)] = &self.slices;
        let (low, high) = (&pick(low)[..COUNT], &pick(high)[..COUNT]);
        let mut colors = std::array::from_fn(|at| low[at] * *low_share + high[at] * *high_share);
        if let Some(SliceShare(twilight, share)) = &self.eclipse_twilight {
            colors = colors.map(|color| color + twilight.grid.sky[row][ECLIPSE_COLUMN] * *share);
        }
        if self.saturation != 1.0 {
            colors = colors.map(|color| saturate(color, self.saturation));
        }
        // The night sky is brighter and paler toward the horizon.
        let lowness = 1.0 - row as f32 / (ROWS - 1) as f32;
        let pale = self.night.lerp(Vec3A::splat(luminance(self.night)), 0.15 * lowness);
        let night = pale * self.night_tint * (0.7 + 1.5 * lowness * lowness);
        let (gain, offset) = (self.tint * self.clear_share(), self.under_deck(night));
        colors.map(|color| color * gain + offset)
    }

    /// The sun's halo, and the share of a star's light that arrives.
    #[inline]
    fn halo_and_clarity(&self, row: usize) -> [Vec3A; 2] {
        let [SliceShare(low, low_share), SliceShare(high, high_share)] = &self.slices;
        let halo = low.grid.halo[row] * *low_share + high.grid.halo[row] * *high_share;
        [halo * self.tint * (1.0 - self.overcast), low.grid.clarity[row]]
    }
}

impl Dome {
    /// The texture's width and height. Its last two columns are the sun's halo and the air's
    /// transparency.
    pub const SIZE: [usize; 2] = [COLUMNS + 2, ROWS];

    /// It keeps its memory, so that the next dome allocates nothing.
    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn add(&mut self, sky: TintedSky, share: f32) {
        self.0.push((sky, share));
    }

    pub(crate) fn row_mean(&self, row: usize) -> Vec3 {
        self.0.iter().map(|(sky, share)| sky.row_mean(row) * *share).sum()
    }

    /// What the shader draws in a direction, with no cloud, disc or star. Both arguments are unit
    /// vectors.
    pub(crate) fn color(&self, direction: Vec3, sun: Vec3) -> Vec3 {
        let (row, higher) = split(up(direction.y), ROWS);
        let cosine = direction.xz().normalize_or_zero().dot(sun.xz().normalize_or_zero());
        let (column, further) = split((0.5 - 0.5 * cosine).max(0.0).sqrt(), COLUMNS);
        let halo_phase = haze_phase(direction.dot(sun), HALO_ASYMMETRY);
        let along = |row: usize| {
            let [near, far] = self.sum(|sky| sky.colors(row, |it| &it.grid.sky[row][column..]));
            near.lerp(far, further) + self.sum(|sky| sky.halo_and_clarity(row))[0] * halo_phase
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
            let colors: [_; COLUMNS] = self.sum(|sky| sky.colors(row, |it| &it.grid.sky[row]));
            floats[..COLUMNS].copy_from_slice(&colors.map(texel));
            floats[COLUMNS..]
                .copy_from_slice(&self.sum(|sky| sky.halo_and_clarity(row)).map(texel));
            halves.convert_from_f32_slice(floats.as_flattened());
            bytes.copy_from_slice(halves.map(f16::to_ne_bytes).as_flattened());
        }
    }

    /// Adds up the same colours of each sky, by their shares.
    #[inline]
    fn sum<const COUNT: usize>(
        &self,
        colors_of: impl Fn(&TintedSky) -> [Vec3A; COUNT],
    ) -> [Vec3A; COUNT] {
        let mut sums = [Vec3A::ZERO; COUNT];
        for (sky, share) in &self.0 {
            for (sum, color) in sums.iter_mut().zip(&colors_of(sky)) {
                *sum += *color * *share;
            }
        }
        sums
    }
}
