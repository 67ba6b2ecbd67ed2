//! An environment's background, ambient light and fog.

use sky::Lighting;

use super::color::Srgba;
use super::fog::{FogFacts, FogPlan, FogView};
use super::level_light::ToneCurve;
use super::sky_source::{ShownSky, SkyMaterial, SkySource};
use crate::ambient::{self, Mix};
use crate::kept_sky;
use crate::maths::luminance;

/// An environment's `background_mode`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Background {
    /// The engine's default, which means that the author has not chosen.
    #[default]
    ClearColor,
    /// One plain colour.
    Color,
    /// The environment's sky.
    Sky,
    /// A canvas, a camera feed or the last frame.
    Other,
}

/// An environment's `tonemap_mode`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tonemapper {
    /// AgX, which the sky's shader allows for.
    Agx,
    /// ACES, which darkens dim colours more than AgX does.
    Aces,
    /// One that doesn't darken dim colours.
    #[default]
    Other,
}

/// An environment's ambient light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ambient {
    /// The flat colour.
    pub color: Srgba,
    /// The share that comes from the sky instead.
    pub sky_share: f32,
}

impl Default for Ambient {
    fn default() -> Self {
        Self { color: Srgba::opaque(glam::Vec3::ZERO), sky_share: 1.0 }
    }
}

/// An environment as its author has set it.
#[derive(Clone, Copy, Debug, Default)]
#[expect(missing_docs, reason = "the types of the other fields describe them")]
pub struct EnvironmentFacts {
    /// Whose sky it shows.
    pub sky: SkySource,
    /// The material of the sky that it shows.
    pub material: SkyMaterial,
    /// What is drawn behind the level.
    pub background: Background,
    /// It matters only for [`Background::Color`].
    pub background_color: Srgba,
    /// It matters only under an author's sky shader.
    pub background_energy: f32,
    pub ambient: Ambient,
    /// Whether the ambient light's source is the colour alone, whatever the sky's share.
    pub has_flat_ambient: bool,
    pub tonemapper: Tonemapper,
    pub tone_curve: ToneCurve,
    /// `ambient_light_energy`, which scales only the flat colour.
    pub ambient_energy: f32,
    pub fog: FogFacts,
    /// Whether its node is in the group `day_night_ignore`. That matters only for an author's sky.
    pub is_ignored: bool,
    /// Whether the Compatibility renderer draws it.
    pub is_compatibility: bool,
}

/// The values that an environment is to have.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "the types of the other fields describe them")]
pub struct EnvironmentPlan {
    /// Whether the background is to be the sky, in place of the author's choice.
    pub turns_on_sky: bool,
    /// Its `background_color`.
    pub background_color: Srgba,
    /// Its `background_energy_multiplier`.
    pub background_energy: f32,
    /// That energy over the author's. Reflections may need a bake when it rises.
    pub background_share: f32,
    /// The values of an author's sky material.
    pub material: SkyMaterial,
    pub ambient: Ambient,
    pub fog: FogPlan,
}

impl EnvironmentFacts {
    /// Whether the level's own sky or fog is shown in place of the style's fog.
    pub fn replaces_fog(&self) -> bool {
        !self.sky.is_addons() || self.fog.authored.is_on || self.fog.authored.is_by_depth
    }

    /// Whether the background is an author's sky or colour, in which no clouds are drawn.
    pub fn hides_clouds(&self, shader_draws_clouds: bool) -> bool {
        match self.background {
            Background::ClearColor | Background::Sky => !shader_draws_clouds,
            Background::Color => !self.sky.replaces(),
            Background::Other => false,
        }
    }

    /// Whether the addon's sky is drawn behind the level.
    pub fn shows_addons_sky(&self) -> bool {
        self.sky.is_addons() && self.background != Background::Other && !self.hides_clouds(true)
    }

    /// How far its shade is lit by one flat, bright colour, from 0 to 1.
    pub fn shade_brightness(&self) -> f64 {
        ambient::brightness(self.ambient.color.to_linear().into()) * (1.0 - self.sky_share())
    }

    /// Brightens the night if the tonemapper darkens shadows.
    pub(super) fn lift_night(&self, lighting: &mut Lighting) {
        if self.tonemapper != Tonemapper::Other {
            let color = self.ambient.color.to_linear().into();
            ambient::lift_night_for_tonemapper(color, self.sky_share(), lighting);
        }
    }

    /// That of the ambient light on level ground.
    pub(super) fn ambient_luminance(&self, lighting: &Lighting) -> f32 {
        let authored = self.ambient.color.to_linear().into();
        let mix = Mix::new(authored, self.sky_share(), self.sky.is_addons(), lighting);
        let flat = mix.color * f64::from(self.ambient_energy);
        luminance(flat.lerp(lighting.palette.sky, mix.sky_share)) as f32
    }

    fn sky_share(&self) -> f64 {
        if self.has_flat_ambient { 0.0 } else { self.ambient.sky_share.clamp(0.0, 1.0).into() }
    }

    fn shown_sky(&self) -> ShownSky {
        let shows_sky = matches!(self.background, Background::ClearColor | Background::Sky);
        match self.material {
            _ if self.sky.is_addons() => ShownSky::Addons,
            _ if self.is_ignored || !shows_sky => ShownSky::Other,
            SkyMaterial::Panorama(_) | SkyMaterial::TimelessShader => ShownSky::Picture,
            _ => ShownSky::Other,
        }
    }

    fn ambient_in(&self, lighting: &Lighting) -> Ambient {
        let authored = self.ambient.color.to_linear().into();
        let mix = Mix::new(authored, self.sky_share(), self.sky.is_addons(), lighting);
        // Converting the author's colour to linear and back would round it.
        let is_authored = mix.color == authored;
        let color = if is_authored { self.ambient.color } else { Srgba::from_linear(mix.color) };
        Ambient { color, sky_share: mix.sky_share as f32 }
    }
}

impl EnvironmentPlan {
    /// Colours that the author has chosen apply while the sun is high.
    pub fn new(facts: &EnvironmentFacts, lighting: &Lighting, view: FogView) -> Self {
        let sky = facts.shown_sky();
        // A shader has no energy of its own that could be lowered.
        let dims = sky == ShownSky::Picture && facts.material == SkyMaterial::TimelessShader;
        let background_share =
            if dims { kept_sky::stepped_energy(lighting, facts.is_compatibility) } else { 1.0 };
        let day_share =
            if facts.background == Background::Color { lighting.day_share } else { 1.0 };
        let horizon = lighting.palette.horizon;
        Self {
            turns_on_sky: facts.background == Background::ClearColor,
            background_color: Srgba::toward_authored(horizon, facts.background_color, day_share),
            background_energy: facts.background_energy * background_share,
            background_share,
            material: facts.material.in_light(lighting, facts.is_compatibility),
            ambient: facts.ambient_in(lighting),
            fog: FogPlan::new(&facts.fog, sky, lighting, view),
        }
    }
}
