//! The moons of an invented world, and the one light that they give together.

use glam::{DVec3, Vec3, Vec4};

use crate::color::{hue, luminance, smoothstep};
use crate::{Body, TextureId};

/// The most moons that a sky shows.
pub const MOST_DRAWN_MOONS: usize = 6;
/// Each moon pulls the light toward itself by its brightness to this power. So the light is the
/// brightest moon's, and swings over smoothly while two are nearly equal.
const PULL_POWER: i32 = 12;
const WIDEST_RADIUS_RADIANS: f32 = 0.6;
/// In place of a picture's place in the shaders' atlas.
const CRATERS: f32 = -1.0;
const CLOUD_BANDS: f32 = -2.0;

/// The moons of one sky, from the furthest to the nearest.
pub type Moons = [Option<InventedMoon>; MOST_DRAWN_MOONS];

/// One of several moons at one moment. See [`crate::Bodies::with_moons`] for an example.
#[derive(Clone, Copy, Debug)]
pub struct InventedMoon {
    /// Where it is, and its true size.
    pub body: Body,
    /// The lit share of its disc.
    pub illumination: f32,
    /// The tint of its disc and its light.
    pub color: Vec3,
    /// Its light when it is full, where Earth's moon is 1.
    pub energy: f32,
    /// Whether it is drawn in front of the sun.
    pub hides_sun: bool,
    /// Its author's picture.
    pub texture: Option<TextureId>,
    /// Without a picture, it has bands in place of craters.
    pub has_cloud_bands: bool,
    /// How far its rings reach beyond it, in its radii.
    pub ring_width_radii: f32,
    /// How far the rings are turned from edge-on.
    pub ring_tilt_radians: f32,
    /// The rings' colour and opacity.
    pub ring_color: Vec4,
}

/// The share of a moon's light that is left at an altitude.
pub(crate) fn height_share(altitude_degrees: f32) -> f32 {
    smoothstep(-1.0, 12.0, altitude_degrees)
}

impl InventedMoon {
    /// A full moon like Earth's.
    pub fn at(body: Body) -> Self {
        Self {
            body,
            illumination: 1.0,
            color: Vec3::ONE,
            energy: 1.0,
            hides_sun: true,
            texture: None,
            has_cloud_bands: false,
            ring_width_radii: 0.0,
            ring_tilt_radians: 0.0,
            ring_color: Vec4::ONE,
        }
    }

    /// The radius that it is drawn with, under a style's `moon_size`.
    pub fn drawn_radius_radians(&self, moon_size: f32) -> f32 {
        (self.body.radius_radians as f32 * moon_size).min(WIDEST_RADIUS_RADIANS)
    }

    /// Its light in the picture, where a high, full moon like Earth's is 1.
    fn brightness(&self) -> f32 {
        let color = luminance(self.color).powf(0.25);
        self.illumination.powf(1.5)
            * self.energy
            * color
            * height_share(self.body.altitude_degrees as f32)
    }

    /// As `frame.gdshaderinc` lays them out. `slot` is its place in [`Moons`].
    pub(crate) fn texels(
        &self,
        slot: usize,
        all: &Moons,
        place: Vec4,
        disc_color: Vec3,
    ) -> [Vec4; 4] {
        let picture = match (self.texture, self.has_cloud_bands) {
            (Some(_), _) => slot as f32,
            (None, true) => CLOUD_BANDS,
            (None, false) => CRATERS,
        };
        let light_share = self.brightness() / brightest(all).max(f32::MIN_POSITIVE);
        [
            place,
            (self.color * disc_color).extend(light_share),
            Vec4::new(
                self.ring_width_radii,
                self.ring_tilt_radians,
                picture,
                self.hides_sun.into(),
            ),
            (self.ring_color.truncate() * disc_color).extend(self.ring_color.w.min(1.0)),
        ]
    }
}

fn brightest(moons: &Moons) -> f32 {
    moons.iter().flatten().map(InventedMoon::brightness).fold(0.0, f32::max)
}

/// The light of several moons, as if it came from one.
pub(crate) struct SharedLight {
    pub direction: DVec3,
    pub altitude_degrees: f32,
    /// As a share of a full moon's at that altitude.
    pub strength: f32,
    pub tint: Vec3,
}

/// `None` if no moon shines.
pub(crate) fn shared_light(moons: &Moons) -> Option<SharedLight> {
    let most = Some(brightest(moons)).filter(|most| *most > 1e-6)?;
    let (mut direction, mut degrees, mut tint, mut pulls) = (DVec3::ZERO, 0.0, Vec3::ZERO, 0.0);
    for moon in moons.iter().flatten() {
        let pull = (moon.brightness() / most).powi(PULL_POWER);
        direction += moon.body.direction * f64::from(pull);
        degrees += moon.body.altitude_degrees as f32 * pull;
        tint += hue(moon.color).powf(0.6) * pull;
        pulls += pull;
    }
    let (mean, degrees) = (direction / f64::from(pulls), degrees / pulls);
    // Between two low moons on opposite sides, it passes overhead and doesn't flip.
    let direction = (mean + DVec3::Y * 0.5 * (1.0 - mean.length())).normalize_or(DVec3::Y);
    let strength = (most / height_share(degrees).max(1e-6)).powi(2);
    Some(SharedLight { direction, altitude_degrees: degrees, strength, tint: tint / pulls })
}
