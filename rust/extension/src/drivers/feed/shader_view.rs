//! What a feed is told of the environment that its shaders are seen through.

use glam::Vec3;
use scenery::Scenery;
use scenery::plan::{FogOnSky, LevelLight, ShownFog, Tonemapper};
use sky::{Frame, Lighting, SkyFog};

#[derive(Clone, Copy, Default)]
pub struct ShaderView {
    pub has_taa: bool,
    pub fog: ShownFog,
    pub uses_agx: bool,
    pub level: LevelLight,
    night_glow: Vec3,
}

impl ShaderView {
    /// `lighting` is as the environment gets it.
    pub fn new(lighting: &Lighting, fog: ShownFog, tonemapper: Tonemapper) -> Self {
        let night_glow = lighting.palette.night_glow.as_vec3();
        Self {
            fog,
            uses_agx: tonemapper == Tonemapper::Agx,
            level: LevelLight::default(),
            night_glow,
            has_taa: false,
        }
    }

    /// Makes the scenery's `frame` the one that is seen through this view.
    #[inline]
    pub(super) fn set_up(&self, scenery: &Scenery, frame: &mut Frame) {
        let fog = &self.fog;
        frame.set_fog(fog.extinction_per_metre, fog.color, fog.share_of_sky);
        frame.set_height_fog(fog.height_metres, fog.height_density);
        frame.set_agx(self.uses_agx);
        frame.set_night_glow(self.night_glow);
        if self.has_taa {
            frame.brighten_stars_for_taa();
        }
        self.follow_light(scenery, frame);
    }

    /// The level's light and the fog's glow follow the beam of the sun or the moon.
    #[inline]
    pub(super) fn follow_light(&self, scenery: &Scenery, frame: &mut Frame) {
        frame.set_level_light(self.level.texel(scenery.main_light().0));
        if let Some(FogOnSky { color, glow_gain, top_sine }) = self.fog.on_sky {
            let (beam, _) = scenery.main_light();
            let glow = (beam.color * beam.energy).as_vec3() * glow_gain;
            frame.set_sky_fog(SkyFog { color, glow, top_sine });
        }
    }
}
