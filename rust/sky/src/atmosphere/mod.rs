//! A clear sky's radiance: Rayleigh, Mie and ozone, with multiple scattering.
//!
//! It follows Bruneton and Neyret (2008) and Hillaire (2020). Radiance and irradiance are in units
//! of the sun's irradiance above the air. The observer stands near sea level.

pub(crate) mod builder;
mod grading;
mod medium;
mod multiple_scattering;
mod path;
mod spectrum;
mod table;
mod transmittance;

use std::f32::consts::PI;
use std::sync::{Arc, OnceLock};

use glam::{Vec2, Vec3, Vec3A};

use crate::color::luminance;
use crate::dome_grid::{self, COLUMNS, DomeGrid, ROWS, mean_of_rows};
use crate::maths::split;
pub use medium::Air;
use medium::{HALO_SHARE, Medium, Ray};
use multiple_scattering::MultipleScattering;
use path::Path;
use spectrum::Spectrum;
use transmittance::Transmittance;

const EYE_HEIGHT_KM: f32 = 0.1;
const VIEW_STEPS: usize = 36;

/// A slice is the sky at one altitude of the sun. Slices are half a degree apart at sunset, and
/// further apart away from it.
const SLICES: usize = 64;
const SUNSET_SLICE: f32 = 24.0;
const SLICE_DEGREES: f32 = 0.5;
const CUBIC_DEGREES: f32 = 0.001_19;
/// The sun's altitude in each slice, in degrees.
static SLICE_ALTITUDES: [f32; SLICES] = {
    let (mut altitudes, mut index) = ([0.0; SLICES], 0);
    while index < SLICES {
        let steps = index as f32 - SUNSET_SLICE;
        altitudes[index] = steps * (SLICE_DEGREES + CUBIC_DEGREES * steps * steps);
        index += 1;
    }
    altitudes
};

/// The sky under a sun at one altitude.
pub(crate) struct Slice {
    /// The light on level ground from the sky alone, as a luminance.
    pub irradiance: f32,
    /// Graded for the screen, with a mean luminance near 1.
    pub grid: DomeGrid,
    pub row_means: [Vec3A; ROWS],
    pub mean: Vec3A,
}

impl Slice {
    fn new(irradiance: f32, grid: DomeGrid) -> Self {
        let row_means = grid.row_means();
        Self { irradiance, grid, row_means, mean: mean_of_rows(|row| row_means[row]).into() }
    }
}

/// The tables of one kind of air. Each slice is worked out when it is first needed.
pub(crate) struct Atmosphere {
    air: Air,
    transmittance: Transmittance,
    multiple_scattering: MultipleScattering,
    /// One line of sight for each row of the dome.
    paths: Vec<Path>,
    /// The share of a star's light that arrives, for each row of the dome.
    clarity: [Vec3; ROWS],
    slices: [OnceLock<Arc<Slice>>; SLICES],
    eclipse_slice: OnceLock<Arc<Slice>>,
}

impl Atmosphere {
    pub fn new(air: Air) -> Self {
        let medium = Medium::new(&air);
        let transmittance = Transmittance::new(&medium);
        let multiple_scattering = MultipleScattering::new(&medium, &transmittance);
        Self::with_tables(air, transmittance, multiple_scattering)
    }

    fn with_tables(
        air: Air,
        transmittance: Transmittance,
        multiple_scattering: MultipleScattering,
    ) -> Self {
        let medium = Medium::new(&air);
        let ray = |row: usize| Ray { height_km: EYE_HEIGHT_KM, sine: dome_grid::row_sine(row) };
        Self {
            air,
            transmittance,
            multiple_scattering,
            paths: (0..ROWS).map(|row| Path::new(&medium, ray(row), VIEW_STEPS)).collect(),
            clarity: std::array::from_fn(|row| transmittance::to_space(&medium, ray(row)).rgb()),
            slices: [const { OnceLock::new() }; SLICES],
            eclipse_slice: OnceLock::new(),
        }
    }

    pub fn air(&self) -> &Air {
        &self.air
    }

    /// Works out the slices before they are needed, for as long as `goes_on` returns true.
    pub fn fill_while(&self, goes_on: impl Fn() -> bool) {
        for index in (0..SLICES).take_while(|_| goes_on()) {
            self.slice(index);
        }
    }

    /// Works out one missing slice, if there is any.
    pub fn fill_one(&self) {
        if let Some(index) = self.slices.iter().position(|slice| slice.get().is_none()) {
            self.slice(index);
        }
    }

    pub fn missing_slice_count(&self) -> usize {
        self.slices.iter().filter(|slice| slice.get().is_none()).count()
    }

    pub fn is_full(&self) -> bool {
        self.missing_slice_count() == 0
    }

    /// The share of a beam that reaches the eye. Refraction lifts a low beam by half a degree.
    pub fn clarity(&self, altitude_degrees: f32) -> Vec3 {
        let (row, higher) = split(dome_grid::up((altitude_degrees + 0.5).to_radians().sin()), ROWS);
        self.clarity[row].lerp(self.clarity[row + 1], higher)
    }

    /// The two slices round the sun's altitude, and how far it is toward the second.
    pub fn slices(&self, sun_degrees: f32) -> ([&Arc<Slice>; 2], f32) {
        let index = SLICE_ALTITUDES[1..SLICES - 1].partition_point(|it| *it <= sun_degrees);
        let (low, high) = (SLICE_ALTITUDES[index], SLICE_ALTITUDES[index + 1]);
        let share = ((sun_degrees - low) / (high - low)).clamp(0.0, 1.0);
        ([self.slice(index), self.slice(index + 1)], share)
    }

    /// The sky from inside the moon's shadow, where there is a sunset all round.
    pub fn eclipse_slice(&self) -> &Arc<Slice> {
        self.eclipse_slice.get_or_init(|| {
            let ([twilight, _], _) = self.slices(-6.0);
            let sky = twilight.grid.sky.map(|row| [row[2]; COLUMNS]);
            Arc::new(Slice::new(twilight.irradiance, DomeGrid { sky, ..DomeGrid::BLACK }))
        })
    }

    /// The light on level ground from the sky alone.
    pub fn sky_irradiance(&self, sun_degrees: f32) -> f32 {
        let ([low, high], share) = self.slices(sun_degrees);
        low.irradiance * (high.irradiance / low.irradiance).powf(share)
    }

    fn slice(&self, index: usize) -> &Arc<Slice> {
        self.slices[index].get_or_init(|| Arc::new(self.integrate(SLICE_ALTITUDES[index])))
    }

    fn integrate(&self, sun_degrees: f32) -> Slice {
        let (sun_sine, sun_cosine) = sun_degrees.to_radians().sin_cos();
        let mut grid = DomeGrid::BLACK;
        for (row, path) in self.paths.iter().enumerate() {
            for column in 0..COLUMNS {
                let sun = Vec2::new(sun_cosine * dome_grid::column_cosine(column), sun_sine);
                let (sky, haze) = self.radiance(path, sun);
                grid.sky[row][column] = sky.rgb().into();
                if column == 0 {
                    grid.halo[row] = (haze.rgb() * HALO_SHARE).into();
                }
            }
        }
        grid.clarity = self.clarity.map(Into::into);
        let row_means = grid.row_means();
        let irradiance = (PI * luminance(mean_of_rows(|row| row_means[row]))).max(1e-12);
        grading::grade(&mut grid, irradiance / PI, sun_degrees);
        Slice::new(irradiance, grid)
    }

    /// Returns the sky's light without the halo. The second value is the light that haze scatters
    /// once, before its phase function.
    fn radiance(&self, path: &Path, sun: Vec2) -> (Spectrum, Spectrum) {
        let [mut air, mut haze, mut later] = [Spectrum::ZERO; 3];
        for step in &path.steps {
            let sun_sine = step.up.dot(sun);
            let sunlight = self.transmittance.at(step.level, sun_sine);
            air += step.air * sunlight;
            haze += step.haze * sunlight;
            later += (step.air + step.haze) * self.multiple_scattering.at(step.level, sun_sine);
        }
        let cosine = path.direction.dot(sun);
        (air * medium::air_phase(cosine) + haze * medium::broad_haze_phase(cosine) + later, haze)
    }
}
