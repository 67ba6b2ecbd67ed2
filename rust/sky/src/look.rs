//! A style's colours at one moment: its sky, its lights, its clouds and its stars.

use std::ops::{AddAssign, Mul};

use glam::{Vec2, Vec3, Vec3A};

use crate::atmosphere::Atmosphere;
use crate::bodies::CIRRUS_LEAD_DEGREES;
use crate::body::SETTING_DEGREES;
use crate::circumstances::Circumstances;
use crate::color::{hue, luminance, saturate, smoothstep};
use crate::dome::{SliceShare, TintedSky};
use crate::exposure::SunExposure;
use crate::fog::{self, LitFog, SkyFog};
use crate::moons;
use crate::style::{EARTH_NIGHT_COLOR, Style, TextureId};

const NOON_SKY_LUMINANCE: f32 = 0.27;
const NIGHT_SKY_LUMINANCE: f32 = 0.009;
const FULL_MOON_ENERGY: f32 = 0.17;
const MOONLIGHT_HUE: Vec3 = Vec3::new(0.52, 0.68, 1.0);
/// What a cloud's shade is multiplied by in the darkest storm.
const GLOOMIEST_CLOUD: Vec3 = Vec3::new(0.17, 0.21, 0.27);
/// Light bounces between snow and a closed sky, which makes both brighter.
const CLOUD_OVER_SNOW: Vec3 = Vec3::new(1.42, 1.55, 1.8);
const SNOWY_LAND: Vec3 = Vec3::new(0.42, 0.42, 0.5);
/// Clouds stay sunlit until the sun is this many degrees below the horizon.
const CUMULUS_LEAD_DEGREES: f32 = 3.5;
/// On a moonless night, this share of the least ambient light comes from high in the sky.
const DIRECTED_NIGHT_SHARE: f32 = 0.6;

/// Textures can't be mixed, so a blend shows those of the style with the largest share.
#[derive(Clone, Copy, Default)]
pub(crate) struct AuthorsTextures {
    /// The moon's and the night sky's.
    pub ids: [Option<TextureId>; 2],
    share: f32,
}

impl Mul<f32> for AuthorsTextures {
    type Output = Self;

    fn mul(self, share: f32) -> Self {
        Self { share: self.share * share, ..self }
    }
}

impl AddAssign for AuthorsTextures {
    fn add_assign(&mut self, other: Self) {
        if other.share > self.share {
            *self = other;
        }
    }
}

/// Declares [`Look`] and its blend from one list, so that the blend can't leave out a field.
macro_rules! look {
    ($($(#[$doc:meta])* $field:ident: $kind:ty,)*) => {
        /// The colours of one moment, in linear RGB. A white surface under energy 1 shows 1.
        #[derive(Clone, Copy, Default)]
        pub(crate) struct Look {
            $($(#[$doc])* pub $field: $kind,)*
        }

        impl Look {
            pub fn add_scaled(&mut self, other: &Self, share: f32) {
                $(self.$field += other.$field * share;)*
            }
        }
    };
}

look! {
    /// Direct light, before the horizon or a cloud blocks it.
    sunlight: Vec3,
    moonlight: Vec3,
    sun_disc: Vec3,
    moon_disc: Vec3,
    /// The same, before the air has coloured it.
    high_moon_disc: Vec3,
    /// The dome's mean.
    sky: Vec3,
    /// The light in shadows, from above.
    ambient: Vec3,
    /// The part of `ambient` that is there at every hour.
    least_ambient: Vec3,
    /// The part of `least_ambient` that comes from high in the sky.
    night_glow: Vec3,
    indoor_ambient: Vec3,
    ground: Vec3,
    cloud_light: Vec3,
    cloud_shade: Vec3,
    cirrus_light: Vec3,
    stars: f32,
    milky_way: f32,
    twinkle: f32,
    fog_per_metre: f32,
    layered_fog_per_metre: f32,
    weather_fog_per_metre: f32,
    fog_top_sine: f32,
    fog_color: Vec3,
    thick_fog_color: Vec3,
    fog_glow: Vec3,
    fog_scatter: f32,
    mist_top_metres: f32,
    mist_per_metre: f32,
    below_horizon: Vec2,
    sun_glare: f32,
    light_shafts: f32,
    aurora: Vec3,
    shooting_stars_per_minute: f32,
    textures: AuthorsTextures,
    sun_size: f32,
    moon_size: f32,
    cirrus_amount: f32,
}

impl Look {
    pub fn sky_fog(&self) -> SkyFog {
        SkyFog { color: self.fog_color, glow: self.fog_glow, top_sine: self.fog_top_sine }
    }
}

/// The look of one style, and its sky.
pub(crate) fn expose(
    style: &Style,
    atmosphere: &Atmosphere,
    at: &Circumstances,
) -> (Look, TintedSky) {
    let sun = SunExposure::new(style, atmosphere, at);
    let overcast = at.overcast;
    let dusk = smoothstep(0.85, 0.45, sun.level);
    let dark = 1.0 - smoothstep(0.02, 0.3, sun.level);
    let moon_brightness = moons::height_share(at.moon_degrees) * at.moonlight.sqrt();
    let moon_up = moon_brightness.min(1.0);
    let moon_clarity =
        atmosphere.clarity(at.moon_degrees) / atmosphere.clarity(90.0).max(Vec3::splat(1e-20));
    let moon_hue = hue(moon_clarity).powf(0.4) * style.moon_color;
    // The night's usual blue would turn a red moon's light purple.
    let tinted =
        MOONLIGHT_HUE.lerp(Vec3::splat(0.9), 1.0 - at.moon_tint.min_element()) * at.moon_tint;
    let moonlight = tinted * moon_hue * (FULL_MOON_ENERGY * style.moon_energy * moon_brightness);
    let moon_level = 0.55 + 0.5 * dusk + 0.3 * dark;
    let night_hue = style.night_color / luminance(EARTH_NIGHT_COLOR);
    // By day it is 1, whatever the setting.
    let night_floor = 1.0 + (2.5 * at.night_brightness - 0.75) * smoothstep(0.9, 0.15, sun.level);
    let night = night_hue
        * NIGHT_SKY_LUMINANCE
        * (night_floor + 1.7 * moon_up * style.moon_energy.min(2.0));

    let mut dome = clear_sky(style, atmosphere, at, sun.level, night);
    let clear = dome.mean();
    let sunlight = sun.beam(0.0) * (1.0 - 0.7 * at.gloom * overcast);
    let on_ground = |light: Vec3, degrees: f32| light * degrees.to_radians().sin().max(0.0);
    let direct = on_ground(sunlight, at.sun_degrees) + on_ground(moonlight, at.moon_degrees) * dark;
    let cloud_shade = (saturate(clear, 0.66 - 0.35 * overcast + 0.25 * dark)
        * (1.05 - 0.2 * overcast)
        + direct * (0.1 + 0.06 * overcast))
        * Vec3::ONE.lerp(CLOUD_OVER_SNOW, at.snow_cover * overcast)
        * Vec3::ONE.lerp(GLOOMIEST_CLOUD, at.gloom * (1.0 - 0.6 * dark))
        * style.cloud_color;
    // Even with dark clouds, an overcast night keeps some glow, so that players can see.
    let least_glow = Vec3A::from(night * style.sky_ramp.at(at.sun_degrees) * 0.3);
    if overcast > 0.0 {
        (dome.overcast, dome.deck) = (overcast, Vec3A::from(cloud_shade * 1.15).max(least_glow));
    }
    let fog = LitFog::new(style, at, &dome);
    let through_fog = |degrees: f32| fog::transmittance(fog.top_sine, degrees.to_radians().sin());
    let sky = fog.color.lerp(dome.under_deck(clear.into()).into(), through_fog(40.0));
    let fog_glow = |light: Vec3, degrees: f32| {
        let direct = (1.0 - overcast) * through_fog(degrees);
        light * fog.scatter * fog::arriving_share(direct)
    };
    let night_ambient = saturate(night_hue, 0.7) * 0.036 * night_floor;
    let ambient = (saturate(sky, 0.6)
        * (0.8 + 0.6 * smoothstep(1.0, 0.4, sun.level) * through_fog(40.0))
        + direct * 0.14 * overcast
        + night_ambient)
        * style.ambient_ramp.at(at.sun_degrees);
    let moon_on_clouds =
        moonlight * 0.6 * smoothstep(0.0, -4.0, at.sun_degrees + CIRRUS_LEAD_DEGREES);
    let high_light = |lead_degrees: f32| {
        let risen = smoothstep(0.0, 2.0, at.sun_degrees + lead_degrees);
        (sun.beam(lead_degrees) * risen + moon_on_clouds) * style.cloud_color
    };
    let star_light = smoothstep(0.16, 0.012, sun.level).powi(2) * (1.0 - overcast);
    let least_ambient = night_ambient * style.ambient_ramp.at(at.sun_degrees);
    let on_land = ambient + direct * (1.0 - overcast) * through_fog(at.sun_degrees.abs());
    let [cloud_sea, open_sky] = style.below_horizon.to_array();
    let land = style.ground_color.lerp(SNOWY_LAND, at.snow_cover);
    let ground = land * on_land * (1.0 - cloud_sea - open_sky).max(0.0)
        + style.cloud_color * on_land * 0.4 * cloud_sea
        + sky * open_sky;
    let look = Look {
        sunlight,
        moonlight,
        sun_disc: sun.disc(),
        moon_disc: moon_hue * luminance(moon_clarity).powf(0.15) * moon_level,
        high_moon_disc: style.moon_color * moon_level,
        sky,
        ambient,
        least_ambient,
        night_glow: least_ambient
            * DIRECTED_NIGHT_SHARE
            * dark
            * (1.0 - moon_up * (1.0 - overcast)),
        indoor_ambient: style.indoor_color,
        ground,
        cloud_light: high_light(CUMULUS_LEAD_DEGREES),
        cloud_shade,
        cirrus_light: high_light(CIRRUS_LEAD_DEGREES),
        stars: style.star_brightness * star_light * (1.0 - 0.45 * moon_up),
        milky_way: style.milky_way_brightness
            * smoothstep(0.035, 0.008, sun.level)
            * (1.0 - 0.85 * moon_up)
            * (1.0 - overcast),
        twinkle: style.star_twinkle,
        fog_per_metre: fog.density_per_metre,
        layered_fog_per_metre: fog.layered_per_metre,
        weather_fog_per_metre: at.fog_per_metre,
        fog_top_sine: fog.top_sine,
        fog_color: fog.color,
        thick_fog_color: fog.thick_color,
        fog_glow: fog_glow(sunlight * sun_share(at.sun_degrees), at.sun_degrees)
            + fog_glow(moonlight * moon_share(at.sun_degrees), at.moon_degrees),
        fog_scatter: fog.scatter,
        mist_top_metres: style.mist_top_metres,
        mist_per_metre: style.mist_density_per_metre,
        below_horizon: style.below_horizon,
        sun_glare: style.sun_glare * style.sun_size.min(1.0) * at.uncovered_sun,
        light_shafts: style.light_shafts * at.uncovered_sun * (1.0 - overcast),
        aurora: style.aurora_color * style.aurora_brightness * star_light,
        shooting_stars_per_minute: style.shooting_stars_per_minute,
        textures: AuthorsTextures {
            ids: [style.moon_texture, style.night_sky_texture],
            share: 1.0,
        },
        sun_size: style.sun_size,
        moon_size: style.moon_size,
        cirrus_amount: style.cirrus_amount,
    };
    (look, dome)
}

/// The share of the sunlight that the scene's light gives. Both this and [`moon_share`] are 0 at
/// sunset, so nobody sees the shadows switch from the sun to the moon.
pub(crate) fn sun_share(sun_degrees: f32) -> f32 {
    smoothstep(SETTING_DEGREES, 0.8, sun_degrees) * (0.7 + 0.3 * smoothstep(0.0, 20.0, sun_degrees))
}

pub(crate) fn moon_share(sun_degrees: f32) -> f32 {
    smoothstep(SETTING_DEGREES, -10.0, sun_degrees)
}

fn clear_sky(
    style: &Style,
    atmosphere: &Atmosphere,
    at: &Circumstances,
    level: f32,
    night: Vec3,
) -> TintedSky {
    let ([low, high], high_share) = atmosphere.slices(at.sun_degrees);
    let totality = smoothstep(0.02, 0.0, at.uncovered_sun) * smoothstep(-2.0, 2.0, at.sun_degrees);
    let gain = style.sky_ramp.at(at.sun_degrees);
    // Eyes that have adapted to a yellow sunset see the rest of the sky as pink.
    let low_sun = smoothstep(14.0, 0.0, at.sun_degrees) * smoothstep(-12.0, -4.0, at.sun_degrees);
    let day_gain =
        Vec3::ONE.lerp(Vec3::new(1.14, 0.95, 1.04), low_sun) * gain * NOON_SKY_LUMINANCE * level;
    TintedSky {
        slices: [(low, 1.0 - high_share), (high, high_share)]
            .map(|(slice, share)| SliceShare(slice.clone(), share * (1.0 - totality))),
        eclipse: (totality > 0.0).then(|| SliceShare(atmosphere.eclipse_slice().clone(), totality)),
        saturation: style.saturation,
        tint: (day_gain * style.twilight_tint(at)).into(),
        night: night.into(),
        night_tint: gain.into(),
        overcast: 0.0,
        deck: Vec3A::ZERO,
    }
}
