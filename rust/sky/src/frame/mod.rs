//! The numbers that the shaders read each frame, as one row of texels.
//!
//! `frame.gdshaderinc` says which texel holds what.

pub(crate) mod change;
mod layout;

use glam::{DQuat, Vec2, Vec3, Vec4};
use half::f16;
use half::slice::HalfFloatSliceExt;

use crate::clouds::{Clouds, offsets_for_eye, wrapping_lerp};
use crate::color::{hue, smoothstep};
use crate::look::Look;
use crate::stars::GALACTIC;
use crate::{
    Bodies, MOST_DRAWN_MOONS, SkyFog, StarField, TextureId, ViewSettings, Weather, discs,
    shooting_stars,
};
use layout::*;

/// Keeps a half float's remainder above the subnormal numbers, which a GPU may read as zero.
/// `frame.gdshaderinc` divides by it.
const REMAINDER_SCALE: f32 = 2048.0;
const MOON_TEXELS: usize = 4;
const _: () = assert!(FIRST_MOON + MOON_TEXELS * MOST_DRAWN_MOONS == MOONS);

/// One frame's data.
///
/// ```
/// # use glam::{DMat3, DVec3};
/// let star_field = sky::StarField { stars: DMat3::IDENTITY, moon_pole: DVec3::Z, planets: None };
/// let (sunset, drift) = (sky::Bodies::under_sun(0.0), sky::Drift::default());
/// let mut bytes = [0; sky::Frame::SIZE[0] * 16];
/// sky::Sky::default().frame(&sunset, &star_field, drift).write_texels(&mut bytes);
/// assert_eq!(bytes[..4], (-1.0_f32).to_ne_bytes(), "the first float is the sun's X: west");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame([Vec4; TEXELS], Extras);

/// What a frame knows beside its texels.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Extras {
    texture_ids: [Option<TextureId>; 2],
    moon_texture_ids: [Option<TextureId>; MOST_DRAWN_MOONS],
    shooting_stars_per_minute: f32,
}

impl Frame {
    /// The texture's width and height.
    pub const SIZE: [usize; 2] = [TEXELS, 1];
    /// The width and height of the texture of half floats.
    pub const HALF_FLOAT_SIZE: [usize; 2] = [TEXELS, 2];

    pub(crate) fn new(
        look: &Look,
        clouds: &Clouds,
        bodies: &Bodies,
        star_field: &StarField,
        weather: &Weather,
        view: &ViewSettings,
    ) -> Self {
        let [sun, moon] = discs::place(bodies, look.sun_size, look.moon_size);
        let to_galactic = GALACTIC * star_field.stars.transpose();
        let moon_north = star_field.moon_pole.as_vec3().reject_from_normalized(moon.direction);
        let moon_north = moon_north.normalize_or(moon.direction.any_orthonormal_vector());
        let shadow = bodies.lunar_eclipse.map_or(Vec3::new(100.0, 0.0, 0.0), |eclipse| {
            let centre = eclipse.centre.as_vec3();
            let right = moon.direction.cross(moon_north);
            Vec3::new(centre.dot(right), centre.dot(moon_north), eclipse.umbra_radius as f32)
        });
        let corona = smoothstep(0.01, 0.0, bodies.uncovered_sun as f32);
        let pair = |first: Vec2, second: Vec2| first.extend(second.x).extend(second.y);
        let radius = sun.radius_radians.max(1e-6);
        let sun_glint = look.sunlight * smoothstep(-radius, radius, sun.direction.y);
        let cirrus_amount = look.cirrus_amount * smoothstep(0.0, 0.2, weather.cloud_cover);
        let mut texels = [Vec4::ZERO; TEXELS];
        texels[SUN] = sun.direction.extend(sun.radius_radians);
        texels[SUN_DISC] = look.sun_disc.extend(sun.stretch);
        texels[MOON] = moon.direction.extend(moon.radius_radians);
        texels[MOON_DISC] = look.moon_disc.extend(moon.stretch);
        texels[MOON_NORTH] = moon_north.extend(0.0);
        texels[MOON_PHASE] =
            bodies.sun_from_moon.as_vec3().extend(1.0 - bodies.moon_illumination as f32);
        texels[ECLIPSE] = shadow.extend(0.0);
        texels[SOLAR_ECLIPSE] = Vec4::new(corona, bodies.has_eclipses.into(), 0.0, 0.0);
        texels[TO_GALAXY] = DQuat::from_mat3(&to_galactic).normalize().as_quat().into();
        texels[STARS] = Vec4::new(look.stars, look.milky_way, look.twinkle, 0.0);
        texels[GROUND] = look.ground.extend(0.0);
        texels[FOG_DENSITY].x = look.fog_per_metre;
        texels[CLOUD_DRIFT] = pair(clouds.field_offset, clouds.billows_offset);
        texels[CLOUD_MIX] = clouds.mix;
        texels[CLOUD_SHAPE] =
            Vec4::new(clouds.threshold, clouds.density, clouds.repeats_per_km, clouds.roughness);
        texels[CLOUD_SUN] = bodies.high_light().extend(weather.overcast());
        texels[CLOUD_LIGHT] = look.cloud_light.extend(0.0);
        texels[CLOUD_SHADE] = look.cloud_shade.extend(0.0);
        texels[CIRRUS] = look.cirrus_light.extend(cirrus_amount);
        texels[CIRRUS_DRIFT] = pair(clouds.cirrus_offset, Vec2::ZERO);
        texels[SUNLIGHT] = sun_glint.extend(0.0);
        texels[MOONLIGHT] = (look.moonlight * bodies.moon.risen()).extend(0.0);
        texels[AMBIENT] = look.ambient.extend(0.0);
        texels[INDOORS] = look.indoor_ambient.extend(view.indoor_blend);
        for (index, (direction, magnitude)) in star_field.planets.into_iter().flatten().enumerate()
        {
            texels[FIRST_PLANET + index] =
                (to_galactic * direction).extend(7.0 - magnitude).as_vec4();
        }
        texels[CLOUD_SHADOW].y = 1.0 - weather.cloud_cover;
        texels[CLOUD_SHADOW].z = f32::from(view.draws_cloud_shadows) * view.cloud_shadow_scale;
        texels[BELOW] = pair(look.below_horizon, Vec2::ZERO);
        texels[VIEW].y = view.is_low_quality.into();
        let sun_degrees = bodies.sun.altitude_degrees as f32;
        let glare = look.sun_glare * smoothstep(-0.5, 9.0, sun_degrees);
        let low_sun = smoothstep(28.0, 12.0, sun_degrees) * smoothstep(-5.0, -1.0, sun_degrees);
        let shafts = look.light_shafts * low_sun * smoothstep(0.02, 0.25, weather.cloud_cover);
        if look.aurora != Vec3::ZERO {
            texels[NIGHT].x = look.aurora.max_element();
            let pole = star_field.stars.z_axis.as_vec3();
            let pole = if pole.y < -0.01 { -pole } else { pole };
            texels[AURORA] = hue(look.aurora).extend(pole.z.atan2(pole.x));
        }
        let is_dark = smoothstep(-6.0, -12.0, sun_degrees);
        let shooting_stars_per_minute = look.shooting_stars_per_minute * is_dark;
        let shows_night =
            look.stars + look.milky_way + texels[NIGHT].x + shooting_stars_per_minute > 0.0;
        // The margin covers the fade of a disc under an open sky, and the ticks until the next frame.
        let is_moon_up = moon.direction.y + moon.radius_radians > -0.04;
        texels[EFFECTS] = Vec4::new(glare, shafts, shows_night.into(), is_moon_up.into());
        texels[GROUND_WEATHER] = Vec4::new(
            weather.wetness,
            weather.snow_depth_metres,
            weather.rain,
            weather.snow_cover(),
        );
        let rainbow =
            weather.rainbow * smoothstep(-0.5, 2.0, sun_degrees) * bodies.uncovered_sun as f32;
        texels[STORM] = Vec4::new(weather.storm, weather.curtains, rainbow, 0.0);
        let extras = Extras {
            texture_ids: look.textures.ids,
            moon_texture_ids: [None; MOST_DRAWN_MOONS],
            shooting_stars_per_minute,
        };
        let mut frame = Self(texels, extras);
        frame.set_sky_fog(look.sky_fog());
        if bodies.moons[0].is_some() {
            frame.set_moons(look, bodies, star_field);
        }
        frame
    }

    fn set_moons(&mut self, look: &Look, bodies: &Bodies, star_field: &StarField) {
        let Self(texels, extras) = self;
        texels[MOON] = bodies.moon.direction.as_vec3().extend(0.0);
        (texels[MOON_DISC], texels[EFFECTS].w, extras.texture_ids[0]) = (Vec4::W, 0.0, None);
        for (slot, moon) in bodies.moons.iter().flatten().enumerate() {
            let direction = discs::disc(&moon.body, look.moon_size).direction;
            let place = direction.extend(moon.drawn_radius_radians(look.moon_size));
            let own = moon.texels(slot, &bodies.moons, place, look.high_moon_disc);
            texels[FIRST_MOON + MOON_TEXELS * slot..][..MOON_TEXELS].copy_from_slice(&own);
            texels[MOONS] = star_field.moon_pole.as_vec3().extend(slot as f32 + 1.0);
            extras.moon_texture_ids[slot] = moon.texture;
        }
    }

    /// The texels with the places of the moons that are drawn.
    fn moon_places(&self) -> impl Iterator<Item = usize> + use<> {
        (FIRST_MOON..).step_by(MOON_TEXELS).take(self.0[MOONS].w as usize)
    }

    /// The largest angle by which one of a calendar's moons has moved since `earlier`.
    fn moon_radians_from(&self, earlier: &Self) -> f32 {
        self.moon_places().map(|index| self.0[index].distance(earlier.0[index])).fold(0.0, f32::max)
    }

    /// Puts the sun, the moons, the stars and the clouds a `share` of the way from one frame to
    /// another. That undoes [`Self::move_eye`].
    #[inline]
    pub fn place_between(&mut self, [start, end]: [&Self; 2], share: f32) {
        let (moon_places, own, start, end) = (end.moon_places(), &mut self.0, &start.0, &end.0);
        let lerp = |from: Vec4, to: Vec4| to + (from - to) * (1.0 - share);
        for index in [SUN, MOON, CLOUD_MIX, CLOUD_SHAPE, GROUND_WEATHER] {
            own[index] = lerp(start[index], end[index]);
        }
        for index in moon_places {
            own[index] = lerp(start[index], end[index]);
        }
        // `q` and `-q` are the same rotation, so take the shorter way.
        let turn = start[TO_GALAXY] * start[TO_GALAXY].dot(end[TO_GALAXY]).signum();
        own[TO_GALAXY] = lerp(turn, end[TO_GALAXY]);
        for index in [CLOUD_DRIFT, CIRRUS_DRIFT] {
            own[index] = wrapping_lerp(start[index], end[index], share);
        }
    }

    /// Shows the clouds from another X and Z than the origin. A second call adds to the first.
    pub fn move_eye(&mut self, eye_km: Vec2) {
        let texels = &mut self.0;
        let [field, billows, cirrus] = offsets_for_eye(eye_km, texels[CLOUD_SHAPE].z);
        texels[CLOUD_DRIFT] += field.extend(billows.x).extend(billows.y);
        texels[CIRRUS_DRIFT] += cirrus.extend(0.0).extend(0.0);
        (texels[EYE].x, texels[EYE].y) = eye_km.into();
    }

    /// Sets the time that moves twinkling, the aurora and shooting stars. It isn't game time.
    #[inline]
    pub fn set_animation_seconds(&mut self, seconds: f64) {
        self.0[STARS].w = (seconds - 60.0 * f64::from((seconds / 60.0) as u32)) as f32;
        let per_minute = self.1.shooting_stars_per_minute;
        if per_minute > 0.0 {
            let streak = shooting_stars::at(seconds, per_minute);
            (self.0[SHOOTING_STAR], self.0[NIGHT].y) =
                streak.map_or((Vec4::ZERO, 0.0), |it| ((it.head, it.tail).into(), it.brightness));
        }
    }

    /// The author's textures of the moon and of the night sky.
    pub fn texture_ids(&self) -> [Option<TextureId>; 2] {
        self.1.texture_ids
    }

    /// The textures of a calendar's moons, which are shown from an atlas in place of the moon's.
    pub fn moon_texture_ids(&self) -> &[Option<TextureId>; MOST_DRAWN_MOONS] {
        &self.1.moon_texture_ids
    }

    /// Tells the shaders which of [`Self::texture_ids`] they have been given.
    pub fn set_textures_bound(&mut self, [moon, night_sky]: [bool; 2]) {
        self.0[AUTHORS_TEXTURES] = Vec4::new(moon.into(), night_sky.into(), 0.0, 0.0);
    }

    /// Replaces the style's fog in front of the sky with the one that the scene has.
    #[inline]
    pub fn set_sky_fog(&mut self, fog: SkyFog) {
        self.0[FOG_LIGHT] = fog.color.extend(fog.top_sine);
        self.0[FOG_GLOW] = fog.glow.extend(0.0);
    }

    /// Shows lightning in a direction, whose length is its brightness.
    pub fn set_flash(&mut self, flash: Vec3) {
        (self.0[STORM].w, self.0[FLASH]) = (flash.length(), flash.normalize_or_zero().extend(0.0));
    }

    /// The wind is along X and Z, and the `gale` is from 0 to 1.
    #[inline]
    pub fn set_wind(&mut self, metres_per_second: Vec2, gale: f32) {
        self.0[WIND] = metres_per_second.extend(gale).extend(0.0);
    }

    /// Sets the time of year, how strongly plants show it, and how far water has frozen.
    #[inline]
    pub fn set_season(&mut self, seasons_since_spring: f32, strength: f32, ice: f32) {
        self.0[SEASON] = Vec4::new(seasons_since_spring, strength, ice, 0.0);
    }

    /// Tells the shaders the factor that the camera puts on a material's emission.
    #[inline]
    pub fn set_camera_exposure(&mut self, factor: f32) {
        self.0[EYE].z = factor;
    }

    /// Gives the shaders the engine's height fog.
    pub fn set_height_fog(&mut self, top_metres: f32, extinction_per_metre_of_depth: f32) {
        (self.0[FOG_DENSITY].y, self.0[FOG_DENSITY].z) =
            (top_metres, extinction_per_metre_of_depth);
    }

    /// See [`Palette::night_glow`](crate::Palette::night_glow).
    pub fn set_night_glow(&mut self, light: Vec3) {
        self.0[NIGHT_GLOW] = light.extend(0.0);
    }

    /// Gives the shaders the scene's actual fog, which the level's author may have set.
    pub fn set_fog(&mut self, extinction_per_metre: f32, color: Vec3, share_of_sky: f32) {
        self.0[FOG] = color.extend(share_of_sky);
        self.0[FOG_DENSITY].x = extinction_per_metre;
    }

    /// Tells the shaders how brightly the level is lit.
    #[inline]
    pub fn set_level_light(&mut self, texel: Vec4) {
        self.0[LEVEL_LIGHT] = texel;
    }

    /// Whether there is any cumulus.
    pub fn has_clouds(&self) -> bool {
        self.0[CLOUD_SHAPE].y > 0.0
    }

    /// Tells the shaders whether the picture will go through the AgX tonemapper.
    pub fn set_agx(&mut self, is_on: bool) {
        self.0[VIEW].x = is_on.into();
    }

    /// Makes up for TAA, which blurs a star and cuts off its peak.
    pub fn brighten_stars_for_taa(&mut self) {
        self.0[STARS].x *= 1.25;
    }

    /// At 1, cloud shadows are replaced by their average, for when they move too fast to watch.
    pub fn set_cloud_shadow_blur(&mut self, share: f32) {
        self.0[CLOUD_SHADOW].x = share;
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
        // Without moons, their texels are all zero.
        let used = if self.0[MOONS].w > 0.0 { TEXELS } else { FIRST_MOON };
        let mut rows = [[[0.0; 4]; TEXELS]; 2];
        for (index, texel) in self.0[..used].iter().enumerate() {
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
