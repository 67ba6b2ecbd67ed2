//! The numbers that the shaders read each frame, as one row of texels.
//!
//! `frame.gdshaderinc` says which texel holds what. Games read it, so texels may be added, but
//! never moved or removed.

pub(crate) mod change;
mod layout;

use glam::{DQuat, Vec3, Vec4};
use half::f16;
use half::slice::HalfFloatSliceExt;

use crate::clouds::Clouds;
use crate::color::smoothstep;
use crate::look::{CIRRUS_LEAD_DEGREES, Look};
use crate::stars::GALACTIC;
use crate::{Backdrop, Bodies, ViewSettings, Weather, discs};
use layout::*;

/// Keeps a half float's remainder above the subnormal numbers, which a GPU may read as zero.
/// `frame.gdshaderinc` divides by it.
const REMAINDER_SCALE: f32 = 2048.0;

/// One frame's data.
///
/// ```
/// # use glam::{DMat3, DVec3};
/// let backdrop = sky::Backdrop { stars: DMat3::IDENTITY, moon_pole: DVec3::Z, planets: None };
/// let (sunset, drift) = (sky::Bodies::under_sun(0.0), sky::Drift::default());
/// let mut bytes = [0; sky::Frame::SIZE[0] * 16];
/// sky::Sky::default().frame(&sunset, &backdrop, drift).write_texels(&mut bytes);
/// assert_eq!(bytes[..4], (-1.0_f32).to_ne_bytes(), "the first float is the sun's X: west");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame([Vec4; TEXELS]);

impl Frame {
    /// The texture's width and height.
    pub const SIZE: [usize; 2] = [TEXELS, 1];
    /// The width and height of the texture of half floats.
    pub const HALF_FLOAT_SIZE: [usize; 2] = [TEXELS, 2];

    pub(crate) fn new(
        look: &Look,
        clouds: &Clouds,
        bodies: &Bodies,
        backdrop: &Backdrop,
        weather: &Weather,
        view: &ViewSettings,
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
        let pair = |first: glam::Vec2, second: glam::Vec2| first.extend(second.x).extend(second.y);
        let radius = sun.radius_radians.max(1e-6);
        let sun_glint = look.sunlight * smoothstep(-radius, radius, sun.direction.y);
        let cirrus_amount = look.cirrus_amount * smoothstep(0.0, 0.2, weather.cloud_cover);
        let mut texels = [Vec4::ZERO; TEXELS];
        texels[SUN] = sun.direction.extend(sun.radius_radians);
        texels[SUN_DISC] = look.sun_disc.extend(sun.stretch);
        texels[MOON] = moon.direction.extend(moon.radius_radians);
        texels[MOON_DISC] = look.moon_disc.extend(moon.stretch);
        texels[MOON_NORTH] = moon_north.extend(bodies.has_eclipses.into());
        texels[MOON_PHASE] =
            bodies.sun_from_moon.as_vec3().extend(1.0 - bodies.moon_illumination as f32);
        texels[ECLIPSE] = shadow.extend(corona);
        texels[TO_GALAXY] = DQuat::from_mat3(&to_galactic).normalize().as_quat().into();
        texels[STARS] = Vec4::new(look.stars, look.milky_way, look.twinkle, 0.0);
        texels[GROUND] = look.ground.extend(look.fog_per_metre);
        texels[CLOUD_DRIFT] = pair(clouds.field_offset, clouds.billows_offset);
        texels[CLOUD_MIX] = clouds.mix;
        texels[CLOUD_SHAPE] =
            Vec4::new(clouds.threshold, clouds.density, clouds.repeats_per_km, clouds.roughness);
        texels[CLOUD_SUN] = cloud_light.as_vec3().extend(weather.overcast());
        texels[CLOUD_LIGHT] = look.cloud_light.extend(clouds.cirrus_offset.x);
        texels[CLOUD_SHADE] = look.cloud_shade.extend(clouds.cirrus_offset.y);
        texels[CIRRUS] = look.cirrus_light.extend(cirrus_amount);
        texels[SUNLIGHT] = sun_glint.extend(0.0);
        texels[MOONLIGHT] = (look.moonlight * bodies.moon.risen()).extend(0.0);
        texels[AMBIENT] = look.ambient.extend(0.0);
        texels[INDOORS] = look.indoor_ambient.extend(view.indoor_blend);
        for (index, (direction, magnitude)) in backdrop.planets.into_iter().flatten().enumerate() {
            texels[FIRST_PLANET + index] =
                (to_galactic * direction).extend(7.0 - magnitude).as_vec4();
        }
        texels[VIEW].z = 1.0 - weather.cloud_cover;
        Self(texels)
    }

    /// Moves the sun, the moon, the stars and the clouds a share of the way to an earlier frame.
    #[inline]
    pub fn move_back_toward(&mut self, earlier: &Self, share: f32) {
        let (own, earlier) = (&mut self.0, &earlier.0);
        for index in [SUN, MOON, CLOUD_MIX] {
            own[index] += (earlier[index] - own[index]) * share;
        }
        // `q` and `-q` are the same rotation, and offsets wrap round, so take the shorter way.
        let turn = earlier[TO_GALAXY] * own[TO_GALAXY].dot(earlier[TO_GALAXY]).signum();
        own[TO_GALAXY] += (turn - own[TO_GALAXY]) * share;
        let short_way = |apart: Vec4| (apart - apart.round()) * share;
        own[CLOUD_DRIFT] += short_way(earlier[CLOUD_DRIFT] - own[CLOUD_DRIFT]);
        for index in [CLOUD_LIGHT, CLOUD_SHADE] {
            own[index].w += short_way(earlier[index] - own[index]).w;
        }
    }

    /// Sets the time that makes the stars twinkle. It runs from 0 to 60.
    pub fn set_twinkle_seconds(&mut self, seconds: f32) {
        self.0[STARS].w = seconds;
    }

    /// Gives the shaders the scene's actual fog, which the level's author may have set.
    pub fn set_fog(&mut self, extinction_per_metre: f32, color: Vec3, share_of_sky: f32) {
        self.0[FOG] = color.extend(share_of_sky);
        self.0[GROUND].w = extinction_per_metre;
    }

    /// Tells the shaders whether the picture will go through the AgX tonemapper.
    pub fn set_agx(&mut self, is_on: bool) {
        self.0[VIEW].x = is_on.into();
    }

    /// Draws a hazy distance below the horizon, in place of bare ground.
    pub fn set_hazy_depths(&mut self, is_on: bool) {
        self.0[VIEW].w = is_on.into();
    }

    /// At 1, cloud shadows are replaced by their average, for when they move too fast to watch.
    pub fn set_cloud_shadow_blur(&mut self, share: f32) {
        self.0[VIEW].y = share;
    }

    /// Writes the texture as RGBA floats. Its size is [`Self::SIZE`].
    pub fn write_texels(&self, bytes: &mut [u8]) {
        for (texel, bytes) in self.0.iter().zip(bytes.chunks_exact_mut(16)) {
            bytes.copy_from_slice(texel.to_array().map(f32::to_ne_bytes).as_flattened());
        }
    }

    /// Writes the texture as RGBA half floats. Its size is [`Self::HALF_FLOAT_SIZE`].
    ///
    /// The first row has each number's leading 11 bits, and the second its scaled remainder.
    pub fn write_half_float_texels(&self, bytes: &mut [u8]) {
        let mut rows = [[[0.0; 4]; TEXELS]; 2];
        for (index, texel) in self.0.iter().enumerate() {
            let most = Vec4::splat(f16::MAX.to_f32_const());
            let texel = texel.clamp(-most, most);
            let leading = rounded_to_half_floats(texel);
            rows[0][index] = leading.to_array();
            rows[1][index] = ((texel - leading) * REMAINDER_SCALE).to_array();
        }
        let mut halves = [f16::ZERO; 8 * TEXELS];
        halves.convert_from_f32_slice(rows.as_flattened().as_flattened());
        for (half, bytes) in halves.iter().zip(bytes.as_chunks_mut().0) {
            *bytes = half.to_ne_bytes();
        }
    }
}

/// Veltkamp's splitting, which drops 13 of a float's 24 bits. A subnormal half float becomes zero.
fn rounded_to_half_floats(numbers: Vec4) -> Vec4 {
    let scaled = numbers * 8193.0;
    let is_normal = numbers.abs().cmpge(Vec4::splat(f16::MIN_POSITIVE.to_f32_const()));
    Vec4::select(is_normal, scaled - (scaled - numbers), Vec4::ZERO)
}
