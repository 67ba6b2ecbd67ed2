//! What the engine's lights, ambient light and fog should be.

use glam::{DVec3, FloatExt, Vec3};

use crate::clouds::Clouds;
use crate::color::{hue, shoulder, smoothstep};
use crate::dome::Dome;
use crate::dome_grid::{ROWS, row_sine};
use crate::fog::{self, DIFFUSED_SHARE, Mist};
use crate::look::{Look, moon_share, sun_share};
use crate::{Bodies, CloudShade, ViewSettings, Weather};

/// The share of the ambient light that comes from the sky's own picture, and so has a direction.
const SKY_SHARE: f32 = 0.5;
/// The ambient light of lightning overhead.
const FLASH_LIGHT: DVec3 = DVec3::new(0.3, 0.33, 0.45);

/// Light from one direction.
///
/// ```
/// let clear = sky::Beam { color: glam::DVec3::ONE, energy: 1.0, shadow_opacity: 1.0 };
/// let behind_cloud = clear.with_direct_share(0.0);
/// assert!(behind_cloud.energy < clear.energy && behind_cloud.shadow_opacity == 0.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beam {
    /// Its hue, with the strongest channel at 1.
    pub color: DVec3,
    /// Its strength, where the sun overhead is about 1. At exactly 0 the light can be hidden.
    pub energy: f64,
    /// How dark its shadows are, from 0 to 1.
    pub shadow_opacity: f64,
}

/// The colours round a scene.
///
/// ```
/// let noon = sky::Bodies::under_sun(60.0);
/// let palette = sky::Sky::default().lighting(&noon, sky::Drift::default(), false).palette;
/// assert!(palette.zenith.z > palette.zenith.x, "the sky overhead is blue");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Palette {
    /// The sky overhead.
    pub zenith: DVec3,
    /// The sky all round the horizon, with the fog in front of it.
    pub horizon: DVec3,
    /// The sky at the sun, which still glows for a while after sunset.
    pub glow: DVec3,
    /// The land below the horizon.
    pub ground: DVec3,
    /// The mean of the drawn sky, as it lights level ground.
    pub sky: DVec3,
    /// The light that reaches shadows.
    pub ambient: DVec3,
    /// The part of `ambient` that is there at every hour, even on the darkest night.
    pub least_ambient: DVec3,
    /// The part of `least_ambient` that the drawn sky must give from high up, so that a moonless
    /// night still shows shapes.
    pub night_glow: DVec3,
    /// The share of the ambient light to take from the drawn sky.
    pub sky_share: f64,
    /// The flat colour that gives the rest of the ambient light.
    pub ambient_fill: DVec3,
    /// The ambient light indoors.
    pub indoor_ambient: DVec3,
    /// How much light the fog takes away per metre.
    pub fog_per_metre: f64,
    /// The part of that which layers and places have added. It thickens a level's own fog too.
    pub layered_fog_per_metre: f64,
    /// The part of `layered_fog_per_metre` that is the weather's.
    pub weather_fog_per_metre: f64,
    /// The fog's colour away from the light.
    pub fog: DVec3,
    /// The colour of a thick fog, which is whiter than a haze.
    pub thick_fog: DVec3,
    /// The fog's glow straight toward the sun or the moon, for each unit of that beam.
    pub fog_scatter: f64,
    /// The mist that lies on low ground.
    pub mist: Mist,
}

/// The light of one moment. The sun and the moon never shine at once.
///
/// ```
/// let night = sky::Bodies::under_sun(-40.0);
/// let lighting = sky::Sky::default().lighting(&night, sky::Drift::default(), false);
/// assert!(lighting.sun.energy == 0.0 && lighting.moon.energy > 0.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lighting {
    /// The sun's direct light.
    pub sun: Beam,
    /// The moon's direct light.
    pub moon: Beam,
    /// The colours of the sky, the ambient light and the fog.
    pub palette: Palette,
    /// 1 under a high, clear sun, where an author's own daytime colours apply. 0 by sunset.
    pub day_share: f64,
    /// Like `day_share`, but clouds and eclipses don't lower it.
    pub high_sun_share: f64,
    /// See [`daylight`].
    pub daylight: f64,
    /// From 0 outdoors to 1 indoors.
    pub indoor_blend: f64,
    /// How far the whole sky has turned grey, from 0 to 1.
    pub overcast: f64,
    /// Whether lightning adds to the ambient light.
    pub is_flashing: bool,
}

/// 0 at night and 1 by day. It rises smoothly as the sun goes from 6 degrees down to 6 degrees up.
pub fn daylight(sun_altitude_degrees: f64) -> f64 {
    smoothstep(-6.0, 6.0, sun_altitude_degrees as f32).into()
}

impl Beam {
    /// The share of it that the clouds let through unscattered.
    pub fn direct_share(self) -> f64 {
        let diffused = f64::from(DIFFUSED_SHARE);
        diffused * self.shadow_opacity / (1.0 - (1.0 - diffused) * self.shadow_opacity)
    }

    /// This beam as it would be if the clouds let the share `direct` through.
    pub fn with_direct_share(self, direct: f64) -> Self {
        let arriving = |direct: f64| direct + f64::from(DIFFUSED_SHARE) * (1.0 - direct);
        Self {
            color: self.color,
            energy: self.energy * arriving(direct) / arriving(self.direct_share()),
            shadow_opacity: direct / arriving(direct),
        }
    }

    /// A mix of two beams: this one at a `share` of 0, and `other` at 1.
    #[inline]
    pub fn toward(self, other: Self, share: f64) -> Self {
        Self {
            color: self.color.lerp(other.color, share),
            energy: self.energy.lerp(other.energy, share),
            shadow_opacity: self.shadow_opacity.lerp(other.shadow_opacity, share),
        }
    }
}

impl Palette {
    pub(crate) fn new(look: &Look, dome: &Dome, sun_sine: f32) -> Self {
        let toward_sun = |sine: f32| Vec3::new((1.0 - sine * sine).max(0.0).sqrt(), sine, 0.0);
        let glow = dome.color(toward_sun(sun_sine.max(0.04)), toward_sun(sun_sine));
        let from_sky = look.sky * SKY_SHARE + look.night_glow;
        let fill = (look.ambient - from_sky).max(Vec3::ZERO) / (1.0 - SKY_SHARE);
        let fogged = |row: usize| {
            let through = fog::transmittance(look.fog_top_sine, row_sine(row));
            look.fog_color.lerp(shoulder(dome.row_mean(row)), through).into()
        };
        Self {
            zenith: fogged(ROWS * 3 / 4),
            horizon: fogged(2),
            glow: glow.into(),
            ground: look.ground.into(),
            sky: look.sky.into(),
            ambient: look.ambient.into(),
            least_ambient: look.least_ambient.into(),
            night_glow: look.night_glow.into(),
            sky_share: SKY_SHARE.into(),
            ambient_fill: fill.into(),
            indoor_ambient: look.indoor_ambient.into(),
            fog_per_metre: look.fog_per_metre.into(),
            layered_fog_per_metre: look.layered_fog_per_metre.into(),
            weather_fog_per_metre: look.weather_fog_per_metre.into(),
            fog: look.fog_color.into(),
            thick_fog: look.thick_fog_color.into(),
            fog_scatter: look.fog_scatter.into(),
            mist: Mist { top_metres: look.mist_top_metres, density_per_metre: look.mist_per_metre },
        }
    }
}

impl Lighting {
    /// Adds lightning of a brightness from 0 to 1.
    pub fn add_flash(&mut self, brightness: f32) {
        let (palette, light) = (&mut self.palette, FLASH_LIGHT * f64::from(brightness));
        palette.ambient += light;
        palette.ambient_fill += light / (1.0 - palette.sky_share);
        self.is_flashing = brightness > 0.0;
    }

    /// Adjusts `beam` for a renderer that adds lights in sRGB, so that the picture stays the same.
    ///
    /// The result is right for a surface of any colour, if the beam meets it at a typical angle.
    pub fn for_srgb_addition(&self, beam: Beam) -> Beam {
        const TYPICAL_COSINE: f32 = 0.6;
        let (ambient, light) =
            (self.palette.ambient.as_vec3(), (beam.color * beam.energy).as_vec3());
        // A square is used in place of sRGB's curve, which it follows closely in the mid tones.
        let added = (ambient + light * TYPICAL_COSINE).map(f32::sqrt) - ambient.map(f32::sqrt);
        let light = added * added / TYPICAL_COSINE;
        Beam { color: hue(light).into(), energy: light.max_element().into(), ..beam }
    }

    /// Single `clouds` dim the light only if they are given.
    pub(crate) fn new(
        look: &Look,
        palette: &Palette,
        bodies: &Bodies,
        weather: &Weather,
        view: &ViewSettings,
        clouds: Option<Clouds>,
    ) -> (Self, Option<CloudShade>) {
        let sun_degrees = bodies.sun.altitude_degrees as f32;
        let mut shade = None;
        let mut beam = |light: Vec3, direction: DVec3, share: f32| {
            let energy = light.max_element() * share * (1.0 - view.indoor_blend);
            let through_fog = fog::transmittance(look.fog_top_sine, direction.y as f32);
            let dimming = if view.draws_cloud_shadows { 0.0 } else { view.cloud_dimming };
            let (clear, weight) = (1.0 - weather.overcast(), dimming * through_fog);
            let mut direct = clear * through_fog;
            if let Some(clouds) = clouds.filter(|_| energy > 0.0 && weight > 0.0) {
                let shade = shade.insert(CloudShade::new(clouds, direction.as_vec3(), weight));
                direct += (shade.transmittance - clear) * weight;
            }
            let arriving = fog::arriving_share(direct);
            Beam {
                color: hue(light).into(),
                energy: (energy * arriving).into(),
                shadow_opacity: (direct / arriving).into(),
            }
        };
        let high_sun = smoothstep(0.0, 25.0, sun_degrees);
        let lighting = Self {
            sun: beam(look.sunlight, bodies.sun.direction, sun_share(sun_degrees)),
            moon: beam(
                look.moonlight,
                bodies.moon.direction,
                moon_share(sun_degrees) * bodies.moon.risen(),
            ),
            palette: *palette,
            day_share: f64::from(high_sun * (1.0 - weather.overcast()))
                * bodies.uncovered_sun.sqrt(),
            high_sun_share: high_sun.into(),
            daylight: daylight(bodies.sun.altitude_degrees),
            indoor_blend: view.indoor_blend.into(),
            overcast: weather.overcast().into(),
            is_flashing: false,
        };
        (lighting, shade)
    }
}
