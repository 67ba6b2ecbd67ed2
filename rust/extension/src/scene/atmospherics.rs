//! An environment's ambient light, fog and plain background.

use cycle::sky::{Lighting, Palette};
use glam::DVec3;
use godot::classes::Environment;
use godot::classes::environment::{AmbientSource, BgMode, FogMode};
use godot::prelude::*;

use super::driven::Driven;
use super::sky_material::by_day;
use crate::convert::srgb;

pub struct Atmospherics {
    background_color: Driven<Environment, Color>,
    ambient_color: Driven<Environment, Color>,
    sky_contribution: Driven<Environment, f32>,
    has_fog: Driven<Environment, bool>,
    fog_color: Driven<Environment, Color>,
    fog_density: Driven<Environment, f32>,
    fog_on_sky: Driven<Environment, f32>,
}

impl Atmospherics {
    pub fn new() -> Self {
        Self {
            background_color: Driven::new(|it| it.get_bg_color(), |it, to| it.set_bg_color(to)),
            ambient_color: Driven::new(
                |it| it.get_ambient_light_color(),
                |it, to| it.set_ambient_light_color(to),
            ),
            sky_contribution: Driven::new(
                |it| it.get_ambient_light_sky_contribution(),
                |it, to| it.set_ambient_light_sky_contribution(to),
            ),
            has_fog: Driven::new(|it| it.is_fog_enabled(), |it, to| it.set_fog_enabled(to)),
            fog_color: Driven::new(
                |it| it.get_fog_light_color(),
                |it, to| it.set_fog_light_color(to),
            ),
            fog_density: Driven::new(|it| it.get_fog_density(), |it, to| it.set_fog_density(to)),
            fog_on_sky: Driven::new(
                |it| it.get_fog_sky_affect(),
                |it, to| it.set_fog_sky_affect(to),
            ),
        }
    }

    /// Returns the fog's extinction a metre. Under the author's sky, the author's colours apply
    /// while the sun is high.
    pub fn drive(
        &mut self,
        target: &mut Environment,
        lighting: &Lighting,
        is_own_sky: bool,
    ) -> f32 {
        let day_share = if is_own_sky { 0.0 } else { lighting.day_share };
        self.drive_ambient(target, lighting, is_own_sky);
        if target.get_background() == BgMode::COLOR {
            let horizon = lighting.palette.horizon;
            self.background_color
                .drive(target, |authored| by_day(horizon, authored, lighting.day_share));
        }
        self.drive_fog(target, lighting, day_share, is_own_sky)
    }

    fn drive_ambient(&mut self, target: &mut Environment, lighting: &Lighting, is_own_sky: bool) {
        let Palette { ambient, ambient_fill, indoor_ambient, sky_share, .. } = lighting.palette;
        let takes_sky = target.get_ambient_source() != AmbientSource::COLOR;
        let (is_model, outdoors) = (is_own_sky && takes_sky, 1.0 - lighting.indoor_blend);
        // Another sky is too dark to play by at night, so there the colour takes over.
        let sky_share = if is_model { sky_share } else { lighting.day_share };
        let mut is_chosen = !takes_sky;
        self.sky_contribution.drive(target, |authored| {
            is_chosen |= authored < 1.0 && !is_own_sky;
            authored.clamp(0.0, 1.0) * (sky_share * outdoors) as f32
        });
        let day_share = if is_chosen { lighting.day_share * outdoors } else { 0.0 };
        let color = indoor_ambient.lerp(if is_model { ambient_fill } else { ambient }, outdoors);
        self.ambient_color.drive(target, |authored| by_day(color, authored, day_share));
    }

    /// The addon's sky brings a haze of its own, unless the author has turned on a fog.
    fn drive_fog(
        &mut self,
        target: &mut Environment,
        lighting: &Lighting,
        day_share: f64,
        is_own_sky: bool,
    ) -> f32 {
        let Palette { horizon, indoor_ambient, fog_per_metre, .. } = lighting.palette;
        let outdoors = 1.0 - lighting.indoor_blend;
        let is_exponential = target.get_fog_mode() == FogMode::EXPONENTIAL;
        let mut adds_haze = is_own_sky && is_exponential && fog_per_metre > 0.0;
        self.has_fog.drive(target, |authored| {
            adds_haze &= !authored;
            authored || adds_haze
        });
        let haze = (fog_per_metre * outdoors) as f32;
        self.fog_density.drive(target, |authored| if adds_haze { haze } else { authored });
        // At its default, fog would paint the whole sky flat.
        let on_sky = |authored: f32| {
            if is_own_sky && (adds_haze || authored == 1.0) { 0.0 } else { authored }
        };
        self.fog_on_sky.drive(target, on_sky);
        let color: DVec3 = indoor_ambient.lerp(horizon, outdoors);
        self.fog_color.drive(target, |authored| srgb(color).lerp(authored, day_share * outdoors));
        if is_exponential && target.is_fog_enabled() { target.get_fog_density() } else { 0.0 }
    }

    pub fn restore(&mut self, target: &mut Environment) {
        self.background_color.restore(target);
        self.ambient_color.restore(target);
        self.sky_contribution.restore(target);
        self.has_fog.restore(target);
        self.fog_color.restore(target);
        self.fog_density.restore(target);
        self.fog_on_sky.restore(target);
    }
}
