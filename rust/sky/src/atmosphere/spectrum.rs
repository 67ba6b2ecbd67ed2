//! Light as eight bands of wavelength. With only three, twilight comes out purple.

use std::ops::{Add, AddAssign, Mul};
use std::sync::LazyLock;

use glam::{Mat3, Vec3, Vec4};

const BANDS: usize = 8;
const FIRST_NANOMETRES: f32 = 425.0;
const BAND_NANOMETRES: f32 = 33.0;

/// Relative to sunlight above the air, which counts as white.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spectrum([Vec4; 2]);

impl Spectrum {
    pub const ZERO: Self = Self([Vec4::ZERO; 2]);
    pub const ONE: Self = Self([Vec4::ONE; 2]);

    pub const fn new([a, b, c, d, e, f, g, h]: [f32; BANDS]) -> Self {
        Self([Vec4::new(a, b, c, d), Vec4::new(e, f, g, h)])
    }

    pub fn by_nanometres(value: impl Fn(f32) -> f32) -> Self {
        Self::new(std::array::from_fn(|band| value(nanometres(band))))
    }

    /// A smooth spectrum for a colour: power laws through its channels, at their typical
    /// wavelengths.
    pub fn through(color: Vec3) -> Self {
        let color = color.max(Vec3::splat(0.01));
        Self::by_nanometres(|wavelength| {
            let (end, end_nanometres) =
                if wavelength < 545.0 { (color.z, 460.0) } else { (color.x, 615.0) };
            let reach = (wavelength / 545.0).ln() / (end_nanometres / 545.0_f32).ln();
            color.y * (end / color.y).powf(reach)
        })
    }

    #[inline]
    pub fn map(self, change: impl Fn(Vec4) -> Vec4) -> Self {
        Self([change(self.0[0]), change(self.0[1])])
    }

    #[inline]
    pub fn lerp(self, other: Self, share: f32) -> Self {
        self * (1.0 - share) + other * share
    }

    /// The light that gets through this optical depth.
    pub fn transmittance(self) -> Self {
        self.map(|depth| (-depth.min(Vec4::splat(40.0))).exp())
    }

    /// Linear sRGB.
    pub fn rgb(self) -> Vec3 {
        let bands = [self.0[0].to_array(), self.0[1].to_array()];
        let parts = bands.as_flattened().iter().zip(&*BAND_COLORS);
        parts.map(|(value, color)| *color * *value).sum::<Vec3>().max(Vec3::ZERO)
    }
}

fn nanometres(band: usize) -> f32 {
    FIRST_NANOMETRES + BAND_NANOMETRES * band as f32
}

/// Each band's colour, for a spectrum that is straight between bands and level beyond them.
static BAND_COLORS: LazyLock<[Vec3; BANDS]> = LazyLock::new(|| {
    const XYZ_TO_RGB: Mat3 = Mat3::from_cols_array(&[
        3.2406, -0.9689, 0.0557, -1.5372, 1.8758, -0.2040, -0.4986, 0.0415, 1.0570,
    ]);
    let colors: [Vec3; BANDS] = std::array::from_fn(|band| {
        let part = |wavelength: f32| {
            let nearest = wavelength.clamp(nanometres(0), nanometres(BANDS - 1));
            let weight = 1.0 - (nearest - nanometres(band)).abs() / BAND_NANOMETRES;
            observer(wavelength) * weight.max(0.0)
        };
        XYZ_TO_RGB * (76..150).map(|step| part(5.0 * step as f32)).sum::<Vec3>()
    });
    colors.map(|color| color / colors.iter().sum::<Vec3>())
});

/// The CIE 1931 observer's XYZ, by the fit of Wyman, Sloan and Shirley (2013).
fn observer(nanometres: f32) -> Vec3 {
    let lobe = |peak: f32, below: f32, above: f32| {
        let spread = if nanometres < peak { below } else { above };
        (-0.5 * ((nanometres - peak) / spread).powi(2)).exp()
    };
    Vec3::new(
        1.056 * lobe(599.8, 37.9, 31.0) + 0.362 * lobe(442.0, 16.0, 26.7)
            - 0.065 * lobe(501.1, 20.4, 26.2),
        0.821 * lobe(568.8, 46.9, 40.5) + 0.286 * lobe(530.9, 16.3, 31.1),
        1.217 * lobe(437.0, 11.8, 36.0) + 0.681 * lobe(459.0, 26.0, 13.8),
    )
}

impl Add for Spectrum {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self([self.0[0] + other.0[0], self.0[1] + other.0[1]])
    }
}

impl AddAssign for Spectrum {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul for Spectrum {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self([self.0[0] * other.0[0], self.0[1] * other.0[1]])
    }
}

impl Mul<f32> for Spectrum {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f32) -> Self {
        self.map(|bands| bands * factor)
    }
}
