//! What a game changes while it runs. Each share is from 0 to 1.

use crate::color::smoothstep;

/// The clouds, and what they bring. They are part of the game's world, unlike [`ViewSettings`].
///
/// ```
/// let mut sky = sky::Sky::default();
/// sky.weather.cloud_cover = 1.0;
/// let drift = sky::Drift { hours: 0.0, kilometres: glam::DVec2::ZERO };
/// assert!(sky.sun_visibility(&sky::Bodies::under_sun(60.0), drift) < 0.01);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weather {
    /// From 0 for a clear sky to 1 for a fully overcast one.
    pub cloud_cover: f32,
    /// The random seed for the clouds' shapes.
    pub cloud_seed: i64,
    /// How much darker the clouds are than those of a dry day.
    pub gloom: f32,
    /// How high the storm clouds stand round the horizon.
    pub storm: f32,
    /// How much rain hangs under distant clouds.
    pub curtains: f32,
    /// How bright a rainbow is, if the sun is placed for one.
    pub rainbow: f32,
    /// How much light fog, rain and snow take away per metre.
    pub fog_per_metre: f32,
    /// How hard it rains.
    pub rain: f32,
    /// How wet the ground is.
    pub wetness: f32,
    /// How deep the snow lies.
    pub snow_depth_metres: f32,
}

impl Default for Weather {
    fn default() -> Self {
        Self {
            cloud_cover: 0.3,
            cloud_seed: 0,
            gloom: 0.0,
            storm: 0.0,
            curtains: 0.0,
            rainbow: 0.0,
            fog_per_metre: 0.0,
            rain: 0.0,
            wetness: 0.0,
            snow_depth_metres: 0.0,
        }
    }
}

impl Weather {
    /// How far the whole sky has turned grey.
    pub(crate) fn overcast(&self) -> f32 {
        smoothstep(0.55, 1.0, self.cloud_cover)
    }

    /// The share of the land that is white.
    pub(crate) fn snow_cover(&self) -> f32 {
        smoothstep(0.0, 0.04, self.snow_depth_metres)
    }
}

/// How one player is shown the light. It changes only the picture, not what gameplay queries
/// return.
///
/// ```
/// let mut sky = sky::Sky::default();
/// sky.view.indoor_blend = 1.0;
/// let drift = sky::Drift { hours: 0.0, kilometres: glam::DVec2::ZERO };
/// assert_eq!(sky.lighting(&sky::Bodies::under_sun(60.0), drift, false).sun.energy, 0.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ViewSettings {
    /// How far the light dims while a single cloud crosses the sun.
    pub cloud_dimming: f32,
    /// Whether the shadows of single clouds are drawn on the level. They then don't dim the light.
    pub draws_cloud_shadows: bool,
    /// The size of those shadows. 1 is true to scale.
    pub cloud_shadow_scale: f32,
    /// How bright the darkest night is.
    pub night_brightness: f32,
    /// From 0 outdoors to 1 indoors.
    pub indoor_blend: f32,
    /// Multiplies how far the clouds shift as the camera travels. 1 is true to scale.
    pub cloud_parallax: f32,
    /// Whether the shaders leave out detail, for a weak graphics card.
    pub is_low_quality: bool,
}

impl Default for ViewSettings {
    fn default() -> Self {
        Self {
            cloud_dimming: 0.8,
            draws_cloud_shadows: false,
            cloud_shadow_scale: 0.1,
            night_brightness: 0.3,
            indoor_blend: 0.0,
            cloud_parallax: 0.0,
            is_low_quality: false,
        }
    }
}
