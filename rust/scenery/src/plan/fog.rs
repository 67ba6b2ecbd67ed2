//! An environment's fog: the author's, or else the style's haze and mist.
//!
//! A driver must notice when a script turns the fog on. So the haze goes straight to the renderer,
//! and `fog_enabled` keeps the author's value.

use std::f32::consts::PI;

use glam::Vec3;
use sky::{Lighting, Palette, SkyFog};

use super::color::Srgba;
use super::engine_fog::EngineFog;
use super::precision::Near;
use super::sky_source::ShownSky;
use super::volumetric_fog::VolumetricFog;
use crate::fog::{self, SeenMist};
use crate::kept_sky;

/// The engine's default, which means that the author has not chosen a colour.
const UNCHOSEN_COLOR: Srgba = Srgba::opaque(Vec3::new(0.518, 0.553, 0.608));
/// At 0.001 the engine would switch to other shaders, and stall to compile them.
const LEAST_SUN_SCATTER: f32 = 0.002;

/// An environment's fog as its author has set it.
#[derive(Clone, Copy, Debug, Default)]
pub struct FogFacts {
    /// The author's values.
    pub authored: EngineFog,
    /// Whether the haze is also set on the resource, where scripts can read it.
    pub stores_haze: bool,
    /// Whether the renderer can be sent the distances of fog by depth. Godot 4.4 can't.
    pub can_set_depth: bool,
    /// The author's volumetric fog, if it is on and the renderer draws it.
    pub volumetric: Option<VolumetricFog>,
}

/// What the fog must know of the camera and the lights.
#[derive(Clone, Copy, Debug, Default)]
pub struct FogView {
    /// The camera's Y. It matters only in a mist, and `None` is high above that.
    pub eye_metres: Option<f32>,
    /// The camera's height above the ground. It matters only in the weather's fog.
    pub metres_above_ground: f32,
    /// See [`AntiAliasing::msaa_far_metres`](super::AntiAliasing::msaa_far_metres).
    pub msaa_far_metres: Option<f32>,
    /// The light that the engine is given, over the beam of the sun or the moon.
    pub light_gain: Vec3,
}

/// The fog that an environment, the renderer and the shaders are to have.
#[derive(Clone, Copy, Debug)]
pub struct FogPlan {
    /// What the resource is to hold.
    pub stored: EngineFog,
    /// What the renderer is to draw instead, if that differs.
    pub sent: Option<EngineFog>,
    /// What the shaders are told.
    pub shown: ShownFog,
    /// What the resource's volumetric fog is to be, if it has one.
    pub volumetric: Option<VolumetricFog>,
    eye_metres: Option<f32>,
    mist: SeenMist,
    /// The camera's height above the ground, and the share of the weather's fog that it sees.
    above_ground: [f32; 2],
}

/// The fog that is drawn, for shaders that must match it.
#[derive(Clone, Copy, Debug, Default)]
pub struct ShownFog {
    /// It is 0 for fog by depth.
    pub extinction_per_metre: f32,
    /// Linear.
    pub color: Vec3,
    /// How far the engine covers the addon's sky with that colour.
    pub share_of_sky: f32,
    /// The top of the height fog.
    pub height_metres: f32,
    /// It is 0 without height fog.
    pub height_density: f32,
    /// If `None`, the sky has the style's fog.
    pub on_sky: Option<FogOnSky>,
}

/// A [`SkyFog`] whose glow follows the beam of the sun or the moon, as the engine's does.
#[derive(Clone, Copy, Debug)]
pub struct FogOnSky {
    /// See [`SkyFog::color`].
    pub color: Vec3,
    /// The glow for each unit of the beam.
    pub glow_gain: Vec3,
    /// See [`SkyFog::top_sine`].
    pub top_sine: f32,
}

/// What all parts of a plan are worked out from.
struct Planner<'a> {
    facts: &'a FogFacts,
    sky: ShownSky,
    lighting: &'a Lighting,
    light_gain: Vec3,
    mist: SeenMist,
    outdoors: f32,
    /// The part of the weather's fog that the plain fog doesn't draw. It still hides the sky.
    spared_per_metre: f32,
}

impl FogPlan {
    pub(super) fn new(facts: &FogFacts, sky: ShownSky, lighting: &Lighting, view: FogView) -> Self {
        let FogView { eye_metres, metres_above_ground, msaa_far_metres, light_gain } = view;
        let mist = SeenMist::new(lighting.palette.mist, eye_metres.unwrap_or(f32::MAX));
        let outdoors = 1.0 - lighting.indoor_blend as f32;
        let of_weather = lighting.palette.weather_fog_per_metre as f32;
        let share = fog::weather_share(of_weather, metres_above_ground);
        let seen = of_weather * share;
        let relieved = facts.volumetric.map_or(0.0, |it| it.relieved_per_metre(seen));
        let spared_per_metre = of_weather - seen + relieved;
        let planner =
            Planner { facts, sky, lighting, light_gain, mist, outdoors, spared_per_metre };
        let stored = planner.stored();
        let sent = planner.sent(&stored);
        // A fog that the author has turned on stays of the kind that they chose.
        let fitted_metres =
            msaa_far_metres.filter(|_| facts.can_set_depth && !facts.authored.is_on);
        Self {
            stored,
            sent: sent.map(|fog| fitted_metres.map_or(fog, |far| fog.by_depth_up_to(far))),
            shown: planner.shown(&sent.unwrap_or(stored)),
            volumetric: facts.volumetric.map(|it| it.in_weather(seen * outdoors, lighting)),
            eye_metres,
            mist,
            above_ground: [metres_above_ground, share],
        }
    }

    /// Whether the camera is passing through the top of the mist, or is rising or sinking above the
    /// weather's fog. Each frame then needs a plan.
    pub fn follows_eye(&self, former: &Self) -> bool {
        let is_climbing = self
            .above_ground
            .iter()
            .zip(&former.above_ground)
            .all(|(now, then)| !now.is_near(then));
        is_climbing || self.eye_metres != former.eye_metres && self.mist != former.mist
    }
}

impl Near for FogPlan {
    fn is_near(&self, other: &Self) -> bool {
        self.stored.is_near(&other.stored) && self.sent.is_near(&other.sent)
    }
}

impl Planner<'_> {
    fn style_per_metre(&self) -> f32 {
        self.lighting.palette.fog_per_metre as f32 + self.mist.per_metre_of_distance
    }

    /// The density of the style's fog, if that is the one to draw.
    fn haze_per_metre(&self) -> Option<f32> {
        let (authored, per_metre) = (&self.facts.authored, self.style_per_metre());
        let is_free = self.sky == ShownSky::Addons && !authored.is_on && !authored.is_by_depth;
        let has_fog = per_metre + self.mist.per_metre_of_depth > 0.0;
        (is_free && has_fog).then_some((per_metre - self.spared_per_metre).max(0.0) * self.outdoors)
    }

    /// Layers, places and mist add to a fog that isn't the style's, or stand in for a missing one.
    fn added_per_metre(&self) -> Option<f32> {
        let layered = self.lighting.palette.layered_fog_per_metre as f32;
        let added = (layered + self.mist.per_metre_of_distance) * self.outdoors;
        let has_any = added + self.mist_height_density() > 0.0;
        (has_any && self.haze_per_metre().is_none()).then_some(added)
    }

    fn mist_height_density(&self) -> f32 {
        self.mist.per_metre_of_depth * self.outdoors
    }

    fn stored(&self) -> EngineFog {
        let authored = self.facts.authored;
        let haze = self.haze_per_metre().filter(|_| self.facts.stores_haze);
        let (share, extinction) = (authored.share_of_sky, authored.extinction_per_metre());
        EngineFog {
            is_on: authored.is_on || haze.is_some(),
            density: haze.unwrap_or(authored.density),
            color: self.color(),
            share_of_sky: match (self.sky, authored.is_on) {
                (ShownSky::Addons, true) => fog::share_of_sky(share, extinction),
                (ShownSky::Addons, false) => 0.0,
                (ShownSky::Picture, true) => share.max(kept_sky::veil(self.lighting).1 as f32),
                _ => share,
            },
            ..authored
        }
    }

    /// Under the author's sky, even an unchosen colour applies while the sun is high.
    fn color(&self) -> Srgba {
        let (authored, lighting) = (&self.facts.authored, self.lighting);
        if authored.is_on && authored.color != UNCHOSEN_COLOR {
            return Srgba::from_linear(fog::color(authored.color.to_linear().into(), lighting));
        }
        let Palette { horizon, indoor_ambient, .. } = lighting.palette;
        let (outdoors, extinction) = (1.0 - lighting.indoor_blend, authored.extinction_per_metre());
        let (color, day_share) = match self.sky {
            ShownSky::Addons => (fog::unchosen_color(extinction, lighting), 0.0),
            _ => (horizon, lighting.day_share),
        };
        let color = indoor_ambient.lerp(color, outdoors);
        Srgba::toward_authored(color, authored.color, day_share * outdoors)
    }

    fn sent(&self, stored: &EngineFog) -> Option<EngineFog> {
        if let Some(density) = self.haze_per_metre() {
            return Some(self.haze(stored, density));
        }
        let plain = EngineFog { is_on: true, energy: 1.0, ..EngineFog::default() };
        // It is on by day too, since turning it on makes Compatibility compile every shader again.
        let veil = (self.sky == ShownSky::Picture && !stored.is_on).then(|| {
            let (color, share) = kept_sky::veil(self.lighting);
            EngineFog { color: Srgba::from_linear(color), share_of_sky: share as f32, ..plain }
        });
        let Some(added) = self.added_per_metre() else { return veil };
        let mut fog = veil.unwrap_or(if stored.is_on { *stored } else { plain });
        if fog.height_density == 0.0 {
            (fog.height, fog.height_density) = (self.mist.top_metres, self.mist_height_density());
        }
        if self.sky != ShownSky::Addons {
            fog.share_of_sky = fog.share_of_sky.max(fog::share_of_kept_sky(added));
        }
        let added = added - self.spared_per_metre * self.outdoors;
        // With no fog of the level's, even a trace must have the style's colour.
        let added = (added.max(1e-7), self.lighting.palette.fog.as_vec3());
        Some(fog.thickened(stored.extinction_per_metre(), added, self.facts.can_set_depth))
    }

    fn haze(&self, stored: &EngineFog, density: f32) -> EngineFog {
        // The engine multiplies a light's energy by pi.
        let gain = PI * self.light_gain.max_element().max(0.02);
        let sun_scatter = (self.lighting.palette.fog_scatter as f32 * self.outdoors / gain)
            .max(LEAST_SUN_SCATTER)
            .max(stored.sun_scatter);
        // A script may have given a height fog to the environment that the cycle made.
        let (height, height_density) = match stored.is_on && stored.height_density != 0.0 {
            true => (stored.height, stored.height_density),
            false => (self.mist.top_metres, self.mist_height_density()),
        };
        EngineFog { is_on: true, density, sun_scatter, height, height_density, ..*stored }
    }

    fn top_sine(&self) -> f32 {
        let authored = &self.facts.authored;
        let of_level = fog::top_sine(authored.share_of_sky, authored.extinction_per_metre());
        match self.added_per_metre() {
            Some(added) => of_level.max(SkyFog::top_sine_for(added)),
            None if authored.is_on => of_level,
            None => SkyFog::top_sine_for(self.style_per_metre()),
        }
    }

    fn shown(&self, drawn: &EngineFog) -> ShownFog {
        let (is_authored, is_addons) = (self.facts.authored.is_on, self.sky == ShownSky::Addons);
        let color = drawn.color.to_linear();
        // Through a window, the sky still has the fog of the outdoors.
        let sky_color = if is_authored { color } else { self.lighting.palette.fog.as_vec3() };
        ShownFog {
            on_sky: (is_addons && drawn.is_on).then(|| FogOnSky {
                color: sky_color * drawn.energy,
                glow_gain: self.light_gain * PI * drawn.sun_scatter,
                top_sine: self.top_sine() * (1.0 - drawn.aerial_perspective),
            }),
            height_metres: drawn.height,
            height_density: if drawn.is_on { drawn.height_density } else { 0.0 },
            extinction_per_metre: if drawn.is_by_depth {
                0.0
            } else {
                drawn.extinction_per_metre()
            },
            color: color * drawn.energy,
            share_of_sky: if is_authored && is_addons { drawn.share_of_sky } else { 0.0 },
        }
    }
}
