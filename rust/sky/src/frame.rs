//! The numbers that the shaders read each frame, as one row of texels.
//!
//! `frame.gdshaderinc` names them in the same order.

use glam::{DQuat, Vec3, Vec4};

use crate::clouds::Clouds;
use crate::color::smoothstep;
use crate::look::{CIRRUS_LEAD_DEGREES, Look};
use crate::stars::GALACTIC;
use crate::{Backdrop, Bodies, Weather, discs};

const TEXELS: usize = 26;
const SUN: usize = 0;
const MOON: usize = 2;
const TO_GALAXY: usize = 7;
const STARS: usize = 8;
const GROUND: usize = 9;
const CLOUD_DRIFT: usize = 10;
const CLOUD_MIX: usize = 11;
const CLOUD_SHAPE: usize = 12;
const CLOUD_LIGHT: usize = 14;
const CLOUD_SHADE: usize = 15;
const CIRRUS: usize = 16;
const MOONLIGHT: usize = 18;
const AMBIENT: usize = 19;
const INDOORS: usize = 20;

/// One frame's data.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame([Vec4; TEXELS]);

/// How much one frame's sky differs from another's, to the eye.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Change {
    /// Reflections and ambient light would look the same.
    Unseen,
    /// They are due to be brought up to date.
    Visible,
    /// They are plainly wrong until then.
    Jump,
}

impl Frame {
    /// The texture's width and height.
    pub const SIZE: [usize; 2] = [TEXELS, 1];

    pub(crate) fn new(
        look: &Look,
        clouds: &Clouds,
        bodies: &Bodies,
        backdrop: &Backdrop,
        weather: &Weather,
    ) -> Self {
        let [sun, moon] = discs::place(bodies, look.sun_size, look.moon_size);
        let to_galactic = GALACTIC * backdrop.stars.transpose();
        let moon_north = backdrop.moon_pole.as_vec3().reject_from_normalized(moon.direction);
        let moon_north = moon_north.normalize_or(moon.direction.any_orthonormal_vector());
        let shadow = bodies.lunar_eclipse.map_or(Vec3::new(100.0, 0.0, 0.0), |eclipse| {
            let centre = eclipse.centre.as_vec3();
            let right = moon.direction.cross(moon_north);
            Vec3::new(centre.dot(right), centre.dot(moon_north), eclipse.umbra_radius as f32)
        });
        let lights_clouds = bodies.sun.altitude_degrees as f32 > -CIRRUS_LEAD_DEGREES;
        let cloud_light = if lights_clouds { bodies.sun.direction } else { bodies.moon.direction };
        let corona = smoothstep(0.01, 0.0, bodies.uncovered_sun as f32);
        let planet = |index: usize| {
            backdrop.planets.map_or(Vec4::ZERO, |planets| {
                let (direction, magnitude) = planets[index];
                (to_galactic * direction).extend(7.0 - magnitude).as_vec4()
            })
        };
        let pair = |first: glam::Vec2, second: glam::Vec2| first.extend(second.x).extend(second.y);
        let radius = sun.radius_radians.max(1e-6);
        let sun_glint = look.sunlight * smoothstep(-radius, radius, sun.direction.y);
        Self([
            sun.direction.extend(sun.radius_radians),
            look.sun_disc.extend(sun.stretch),
            moon.direction.extend(moon.radius_radians),
            look.moon_disc.extend(moon.stretch),
            moon_north.extend(if bodies.has_eclipses { 1.0 } else { 0.0 }),
            bodies.sun_from_moon.as_vec3().extend(1.0 - bodies.moon_illumination as f32),
            shadow.extend(corona),
            Vec4::from(DQuat::from_mat3(&to_galactic).normalize().as_quat()),
            Vec4::new(look.stars, look.milky_way, look.twinkle, 0.0),
            look.ground.extend(look.fog_per_metre),
            pair(clouds.field_offset, clouds.billows_offset),
            clouds.mix,
            Vec4::new(clouds.threshold, clouds.density, clouds.repeats_per_km, clouds.roughness),
            cloud_light.as_vec3().extend(weather.overcast()),
            look.cloud_light.extend(clouds.cirrus_offset.x),
            look.cloud_shade.extend(clouds.cirrus_offset.y),
            look.cirrus_light
                .extend(look.cirrus_amount * smoothstep(0.0, 0.2, weather.cloud_cover)),
            sun_glint.extend(0.0),
            (look.moonlight * bodies.moon.risen()).extend(0.0),
            look.ambient.extend(0.0),
            look.indoor_ambient.extend(weather.indoor_blend),
            planet(0),
            planet(1),
            planet(2),
            planet(3),
            planet(4),
        ])
    }

    /// Takes all that moves so far back toward a frame of a moment before.
    #[inline]
    pub fn fall_back_toward(&mut self, earlier: &Self, share: f32) {
        let (own, earlier) = (&mut self.0, &earlier.0);
        for index in [SUN, MOON, CLOUD_MIX] {
            own[index] += (earlier[index] - own[index]) * share;
        }
        // A turn has two quaternions, and offsets wrap round.
        let turn = earlier[TO_GALAXY] * own[TO_GALAXY].dot(earlier[TO_GALAXY]).signum();
        own[TO_GALAXY] += (turn - own[TO_GALAXY]) * share;
        let short_way = |apart: Vec4| (apart - apart.round()) * share;
        own[CLOUD_DRIFT] += short_way(earlier[CLOUD_DRIFT] - own[CLOUD_DRIFT]);
        for index in [CLOUD_LIGHT, CLOUD_SHADE] {
            own[index].w += short_way(earlier[index] - own[index]).w;
        }
    }

    /// Stars twinkle as this runs from 0 to 60.
    pub fn set_twinkle_seconds(&mut self, seconds: f32) {
        self.0[STARS].w = seconds;
    }

    /// Tells the shaders of the fog that the scene really has, which may be its author's.
    pub fn set_fog(&mut self, extinction_per_metre: f32) {
        self.0[GROUND].w = extinction_per_metre;
    }

    /// Writes RGBA floats, of [`Self::SIZE`].
    pub fn write_texels(&self, bytes: &mut [u8]) {
        let floats = self.0.iter().flat_map(Vec4::to_array);
        for (float, bytes) in floats.zip(bytes.chunks_exact_mut(4)) {
            bytes.copy_from_slice(&float.to_ne_bytes());
        }
    }

    /// How far this has moved on from `earlier`, in steps that can just be seen in a reflection.
    pub fn change_from(&self, earlier: &Self) -> Change {
        const COLORS: [usize; 6] = [GROUND, CLOUD_LIGHT, CLOUD_SHADE, CIRRUS, AMBIENT, INDOORS];
        const TWILIGHT_END_SINE: f32 = -0.35;
        let apart = |index: usize| self.0[index] - earlier.0[index];
        let most = |index: usize| self.0[index].max(earlier.0[index]);
        let turn =
            [(SUN, most(SUN).y > TWILIGHT_END_SINE), (MOON, most(MOONLIGHT).max_element() > 0.0)]
                .map(|(index, shines)| f32::from(shines) * apart(index).truncate().length())
                .map(|radians| radians / 0.4_f32.to_radians());
        let recolor = COLORS.map(|index| {
            apart(index).truncate().length() / (0.02 * earlier.0[index].truncate().length() + 5e-4)
        });
        let drift = apart(CLOUD_DRIFT) - apart(CLOUD_DRIFT).round();
        let [_, density, repeats_per_km, _] = most(CLOUD_SHAPE).to_array();
        let shape_steps = Vec4::new(0.03, 0.1 * density + 0.1, 0.01 * repeats_per_km, 1.0);
        let (shape, has_clouds) = (apart(CLOUD_SHAPE).abs(), f32::from(density > 0.0));
        let weather = [
            has_clouds * drift.x.hypot(drift.y) / 0.001,
            has_clouds * apart(CLOUD_MIX).length() / 0.03,
            (shape / shape_steps).max_element(),
            apart(CIRRUS).w.abs() / 0.03,
            apart(INDOORS).w.abs() / 0.02,
        ];
        match turn.into_iter().chain(recolor).chain(weather).fold(0.0, f32::max) {
            ..1.0 => Change::Unseen,
            ..20.0 => Change::Visible,
            _ => Change::Jump,
        }
    }
}
