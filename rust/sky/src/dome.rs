//! The sky without its clouds, discs and stars, which the shader reads as a small texture.
//!
//! A dome holds no picture. It names the atmosphere's slices and says how to tint them, so a new
//! one is cheap to make. Only a texture that must be uploaded needs every texel.

use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec3, Vec3A, Vec3Swizzles, Vec4};
use half::f16;
use half::slice::HalfFloatSliceExt;

use crate::atmosphere::Slice;
use crate::color::{luminance, saturate, shoulder};
use crate::dome_grid::{COLUMNS, ROWS, mean_of_rows, up};
use crate::maths::{haze_phase, split};

const HALO_ASYMMETRY: f32 = 0.88;
/// A full deck of clouds keeps this share of the clear sky's colours, so that it isn't flat.
const THROUGH_DECK_SHARE: f32 = 0.08;
/// A change to the sky shows in one of these rows: near the horizon, low, and high.
const SAMPLED_ROWS: [usize; 3] = [2, 12, 32];
/// A smaller change than this share of a colour is under one step of an 8-bit screen.
const UNSEEN_SHARE: f32 = 0.008;
const UNSEEN_AMOUNT: f32 = 1e-5;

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
#[derive(Default)]
pub struct Dome(Vec<(TintedSky, f32)>);

/// A slice, and its share of a sky.
pub(crate) struct SliceShare(pub Arc<Slice>, pub f32);

/// A few rows of a dome, which tell whether another dome would look different.
#[derive(Default)]
pub(crate) struct DomeSample([([Vec3A; COLUMNS], [Vec3A; 2]); SAMPLED_ROWS.len()]);

impl DomeSample {
    pub fn looks_like(&self, other: &Self) -> bool {
        let are_alike = |own: &[Vec3A], other: &[Vec3A]| {
            let excess = |(own, other): (&Vec3A, &Vec3A)| (own - other).abs() - own * UNSEEN_SHARE;
            own.iter().zip(other).map(excess).fold(Vec3A::ZERO, Vec3A::max).max_element()
                <= UNSEEN_AMOUNT
        };
        let mut rows = self.0.iter().zip(&other.0);
        rows.all(|(own, other)| are_alike(&own.0, &other.0) && are_alike(&own.1, &other.1))
    }
}

/// The sky of one style.
pub(crate) struct TintedSky {
    /// Those below and above the sun's altitude.
    pub slices: [SliceShare; 2],
    /// See [`Atmosphere::eclipse_slice`](crate::atmosphere::Atmosphere::eclipse_slice).
    pub eclipse: Option<SliceShare>,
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
        static MEAN_SHAPE: LazyLock<Vec2> =
            LazyLock::new(|| mean_of_rows(|row| night_shape(row).extend(0.0).into()).xy());
        let mut sum = [Vec3A::ZERO];
        self.add_colors(*MEAN_SHAPE, |slice| std::slice::from_ref(&slice.mean), 1.0, &mut sum);
        sum[0].into()
    }

    #[inline]
    pub fn row_mean(&self, row: usize) -> Vec3 {
        let mut sum = [Vec3A::ZERO];
        self.add_colors(night_shape(row), |slice| &slice.row_means[row..], 1.0, &mut sum);
        sum[0].into()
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

    /// Adds a `share` of some colours of one row to `sums`. `pick` takes them from each slice.
    #[inline(always)]
    fn add_colors(
        &self,
        night_shape: Vec2,
        pick: impl Fn(&Slice) -> &[Vec3A],
        share: f32,
        sums: &mut [Vec3A],
    ) {
        let night =
            (self.night * night_shape.x + luminance(self.night) * night_shape.y) * self.night_tint;
        let (gain, offset) =
            (self.tint * self.clear_share() * share, self.under_deck(night) * share);

        let [SliceShare(low, low_share), SliceShare(high, high_share)] = &self.slices;
        let pairs = pick(low).iter().zip(pick(high));
        if self.saturation == 1.0 && self.eclipse.is_none() {
            let (low_gain, high_gain) = (gain * *low_share, gain * *high_share);
            for (sum, (low, high)) in sums.iter_mut().zip(pairs) {
                *sum += low * low_gain + high * high_gain + offset;
            }
            return;
        }
        let eclipse = self.eclipse.as_ref().map(|SliceShare(slice, share)| (pick(slice), *share));
        for (index, (sum, (low, high))) in sums.iter_mut().zip(pairs).enumerate() {
            let twilight = eclipse.map_or(Vec3A::ZERO, |(colors, share)| colors[index] * share);
            let color = low * *low_share + high * *high_share + twilight;
            *sum += saturate(color, self.saturation) * gain + offset;
        }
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

    pub(crate) fn sample(&self) -> DomeSample {
        let mut sample = DomeSample::default();
        for (row, (colors, extras)) in SAMPLED_ROWS.into_iter().zip(&mut sample.0) {
            self.add_row(row, 0, colors, extras);
        }
        sample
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
            let [mut colors, mut extras] = [[Vec3A::ZERO; 2]; 2];
            self.add_row(row, column, &mut colors, &mut extras);
            colors[0].lerp(colors[1], further) + extras[0] * halo_phase
        };
        shoulder(along(row).lerp(along(row + 1), higher).into())
    }

    /// Writes the texture as RGBA half floats. Its size is [`Self::SIZE`].
    pub fn write_texels(&self, bytes: &mut [u8]) {
        const WIDTH: usize = Dome::SIZE[0];
        const MOST: Vec3A = Vec3A::splat(f16::MAX.to_f32_const());
        let (mut floats, mut halves) = ([[0.0; 4]; WIDTH], [f16::ZERO; 4 * WIDTH]);
        for (row, bytes) in bytes.chunks_exact_mut(8 * WIDTH).enumerate() {
            let (mut colors, mut extras) = ([Vec3A::ZERO; COLUMNS], [Vec3A::ZERO; 2]);
            self.add_row(row, 0, &mut colors, &mut extras);
            let (own, others) = floats.split_at_mut(COLUMNS);
            for (floats, colors) in [(own, &colors[..]), (others, &extras[..])] {
                for (texel, color) in floats.iter_mut().zip(colors) {
                    *texel = Vec4::from((color.min(MOST), 1.0)).into();
                }
            }
            halves.convert_from_f32_slice(floats.as_flattened());
            for (bytes, half) in bytes.as_chunks_mut().0.iter_mut().zip(&halves) {
                *bytes = half.to_ne_bytes();
            }
        }
    }

    /// Adds a row's `colors`, from `first_column` on, and its halo and its clarity.
    #[inline(always)]
    fn add_row(
        &self,
        row: usize,
        first_column: usize,
        colors: &mut [Vec3A],
        [halo, clarity]: &mut [Vec3A; 2],
    ) {
        for (sky, share) in &self.0 {
            sky.add_colors(
                night_shape(row),
                |slice| &slice.grid.sky[row][first_column..],
                *share,
                colors,
            );
            let [own_halo, own_clarity] = sky.halo_and_clarity(row);
            *halo += own_halo * *share;
            *clarity += own_clarity * *share;
        }
    }
}

/// How much a row has of the night's colour, and of grey. It is brighter and paler toward the horizon.
#[inline]
fn night_shape(row: usize) -> Vec2 {
    let lowness = 1.0 - row as f32 * const { 1.0 / (ROWS - 1) as f32 };
    Vec2::new(1.0 - 0.15 * lowness, 0.15 * lowness) * (0.7 + 1.5 * lowness * lowness)
}
