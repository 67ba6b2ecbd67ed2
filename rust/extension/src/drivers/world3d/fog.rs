//! An environment's fog: the author's, or else the style's fog and mist.
//!
//! The driver must notice when a script turns the fog on. So the haze goes straight to the
//! renderer, and `fog_enabled` keeps the author's value.

use std::f32::consts::PI;

use glam::{DVec3, Vec3};
use godot::classes::environment::FogMode;
use godot::classes::{Camera3D, Environment};
use godot::prelude::*;
use scenery::fog::{self, SeenMist};
use scenery::kept_sky;
use sky::{Lighting, Palette, SkyFog};

use super::engine_fog::{Fog, extinction_per_metre};
use super::light::LightDriver;
use super::sky_kind::SkyKind;
use crate::convert::{linear, srgb};
use crate::drivers::driven::Driven;
use crate::drivers::feed::{FogOnSky, ShownFog};
use crate::drivers::nodes;

/// The engine's default, which means that the author has not chosen a colour.
const UNCHOSEN_COLOR: Color = Color::from_rgb(0.518, 0.553, 0.608);

/// At 0.001 the engine would switch to other shaders, and stall to compile them.
const LEAST_SUN_SCATTER: f32 = 0.002;

/// What the fog must know of the camera and the lights.
#[derive(Clone, Copy)]
pub struct FogScene {
    eye_metres: f32,
    /// The light that the engine is given, over the beam of the sun or the moon.
    light_gain: Vec3,
}

pub struct FogDriver {
    color: Driven<Environment, Color>,
    share_of_sky: Driven<Environment, f32>,
    /// If the cycle created the environment, the haze is also set on the resource, where scripts
    /// can read it. That ends when a script sets a density.
    readable_haze: Option<ReadableHaze>,
    /// While the renderer's fog differs from the resource's: the resource's fog, then the one sent.
    sent: Option<[Fog; 2]>,
    /// The camera's height at the last drive, and the mist that it saw.
    seen: Option<(f32, SeenMist)>,
    pub is_crossing_mist: bool,
}

struct ReadableHaze {
    is_on: Driven<Environment, bool>,
    density: Driven<Environment, f32>,
}

impl FogScene {
    pub fn new(
        [sun, moon]: [&Option<LightDriver>; 2],
        adds_in_srgb: bool,
        lighting: &Lighting,
    ) -> Self {
        let is_night = lighting.moon.energy > 0.0;
        let (driver, beam) = if is_night { (moon, lighting.moon) } else { (sun, lighting.sun) };
        let given = if adds_in_srgb { lighting.for_srgb_addition(beam) } else { beam };
        let gain = given.color * given.energy / (beam.color * beam.energy).max(DVec3::splat(1e-9));
        let authored = driver.as_ref().map_or(Vec3::ZERO, LightDriver::authored);
        Self { eye_metres: f32::MAX, light_gain: gain.as_vec3() * authored }
    }

    /// `camera` is asked only if there is a mist.
    pub fn seen_by(
        self,
        camera: impl FnOnce() -> Option<Gd<Camera3D>>,
        lighting: &Lighting,
    ) -> Self {
        let has_mist = lighting.palette.mist.density_per_metre > 0.0;
        let camera = has_mist.then(camera).flatten().filter(nodes::is_present);
        Self { eye_metres: camera.map_or(f32::MAX, |it| it.get_global_position().y), ..self }
    }
}

impl FogDriver {
    pub fn new(target: &Gd<Environment>, is_authors: bool, is_made: bool) -> Self {
        Self {
            color: Driven::new(
                target,
                |it| it.get_fog_light_color(),
                |it, to| it.set_fog_light_color(to),
            )
            .noted("fog_light_color", is_authors),
            share_of_sky: Driven::amount(
                target,
                |it| it.get_fog_sky_affect(),
                |it, to| it.set_fog_sky_affect(to),
            )
            .noted("fog_sky_affect", is_authors),
            readable_haze: is_made.then(|| ReadableHaze {
                is_on: Driven::new(
                    target,
                    |it| it.is_fog_enabled(),
                    |it, to| it.set_fog_enabled(to),
                ),
                density: Driven::new(
                    target,
                    |it| it.get_fog_density(),
                    |it, to| it.set_fog_density(to),
                ),
            }),
            sent: None,
            seen: None,
            is_crossing_mist: false,
        }
    }

    pub fn notice_edits(&mut self, target: &Environment) -> bool {
        self.readable_haze.take_if(|it| it.density.notice_edit(target));
        self.color.notice_edit(target)
            | self.share_of_sky.notice_edit(target)
            | self.readable_haze.as_mut().is_some_and(|it| it.is_on.notice_edit(target))
    }

    pub fn drive(
        &mut self,
        target: &mut Gd<Environment>,
        lighting: &Lighting,
        sky: SkyKind,
        scene: FogScene,
    ) -> ShownFog {
        let is_exponential = target.get_fog_mode() == FogMode::EXPONENTIAL;
        let (palette, outdoors) = (&lighting.palette, 1.0 - lighting.indoor_blend as f32);
        let mist = self.follow_eye(lighting, scene.eye_metres);
        let per_metre = palette.fog_per_metre as f32 + mist.per_metre_of_distance;
        let has_fog = per_metre + mist.per_metre_of_depth > 0.0;
        let haze =
            (sky == SkyKind::Own && is_exponential && has_fog).then_some(per_metre * outdoors);
        let is_authored = match &mut self.readable_haze {
            Some(readable) => readable.drive(target, haze),
            None => target.is_fog_enabled(),
        };
        let extinction = if is_authored { extinction_per_metre(target) } else { 0.0 };
        self.color.drive(target, |authored| match is_authored && authored != UNCHOSEN_COLOR {
            true => srgb(fog::color(linear(authored).into(), lighting)),
            false => haze_color(authored, lighting, sky, extinction),
        });
        let (veil_color, veil_share) = kept_sky::veil(lighting);
        let mut top_sine = SkyFog::top_sine_for(per_metre);
        self.share_of_sky.drive(target, |authored| match (sky, is_authored) {
            (SkyKind::Own, true) => {
                top_sine = fog::top_sine(authored, extinction);
                fog::share_of_sky(authored.into(), extinction.into()) as f32
            }
            (SkyKind::Own, false) => 0.0,
            (SkyKind::Picture, true) => authored.max(veil_share as f32),
            _ => authored,
        });

        let stored = Fog::of(target);
        let plain = Fog { is_on: true, energy: 1.0, ..Fog::default() };
        let own = match (sky, haze) {
            _ if is_authored => None,
            (_, Some(density)) => {
                // The engine multiplies a light's energy by pi.
                let gain = PI * scene.light_gain.max_element().max(0.02);
                let sun_scatter = (palette.fog_scatter as f32 * outdoors / gain)
                    .max(LEAST_SUN_SCATTER)
                    .max(stored.sun_scatter);
                // A script may have given a height fog to the environment that the cycle made.
                let (height, height_density) = match stored.is_on && stored.height_density != 0.0 {
                    true => (stored.height, stored.height_density),
                    false => (mist.top_metres, mist.per_metre_of_depth * outdoors),
                };
                Some(Fog { is_on: true, density, sun_scatter, height, height_density, ..stored })
            }
            // On by day too, since turning it on makes Compatibility compile every shader again.
            (SkyKind::Picture, _) => {
                Some(Fog { color: srgb(veil_color), share_of_sky: veil_share as f32, ..plain })
            }
            _ => None,
        };
        // Layers, places and mist add to a fog that isn't the style's, or stand in for a missing one.
        let added = (palette.layered_fog_per_metre as f32 + mist.per_metre_of_distance) * outdoors;
        let mist_density = mist.per_metre_of_depth * outdoors;
        let adds = (is_authored || haze.is_none()) && added + mist_density > 0.0;
        let own = if adds {
            let mut fog = own.unwrap_or(if is_authored { stored } else { plain });
            if fog.height_density == 0.0 {
                (fog.height, fog.height_density) = (mist.top_metres, mist_density);
            }
            top_sine = if is_authored { top_sine } else { 0.0 }.max(SkyFog::top_sine_for(added));
            if sky != SkyKind::Own {
                fog.share_of_sky = fog.share_of_sky.max(fog::share_of_kept_sky(added));
            }
            // With no fog of the level's, even a trace must have the style's colour.
            Some(fog.thickened(extinction, added.max(1e-7), palette.fog.as_vec3()))
        } else {
            own
        };
        let (shown, sent) = (own.unwrap_or(stored), own.map(|own| [stored, own]));
        if std::mem::replace(&mut self.sent, sent) != sent {
            shown.send(target);
        }
        // Through a window, the sky still has the fog of the outdoors.
        let color = if is_authored { linear(shown.color) } else { palette.fog.as_vec3() };
        let on_sky = (sky == SkyKind::Own && shown.is_on).then(|| FogOnSky {
            color: color * shown.energy,
            glow_gain: scene.light_gain * PI * shown.sun_scatter,
            top_sine: top_sine * (1.0 - shown.aerial_perspective),
        });
        ShownFog {
            on_sky,
            height_metres: shown.height,
            height_density: if shown.is_on { shown.height_density } else { 0.0 },
            extinction_per_metre: if shown.is_on && !shown.is_by_depth {
                shown.density
            } else {
                0.0
            },
            color: linear(shown.color) * shown.energy,
            share_of_sky: if is_authored && sky == SkyKind::Own { shown.share_of_sky } else { 0.0 },
        }
    }

    /// The resource's setters overwrite what was sent to the renderer. A new value may show.
    pub fn resend(&self, target: &Environment) {
        if let Some([stored, own]) = self.sent
            && stored == Fog::of(target)
        {
            own.send(target);
        }
    }

    /// Whether the author's fog, or its mode, keeps the style's fog from being drawn.
    pub fn is_replaced(&self, target: &Environment) -> bool {
        let is_on = match &self.readable_haze {
            Some(it)
                if it.density.shown() == target.get_fog_density()
                    && it.is_on.shown() == target.is_fog_enabled() =>
            {
                it.is_on.authored()
            }
            _ => target.is_fog_enabled(),
        };
        is_on || target.get_fog_mode() != FogMode::EXPONENTIAL
    }

    /// While the camera passes through the top of the mist, the fog is driven on every frame.
    fn follow_eye(&mut self, lighting: &Lighting, eye_metres: f32) -> SeenMist {
        let mist = SeenMist::new(lighting.palette.mist, eye_metres);
        let former = self.seen.replace((eye_metres, mist));
        self.is_crossing_mist = former.is_some_and(|(eye, seen)| eye != eye_metres && seen != mist);
        mist
    }

    pub fn restore(&mut self, target: &mut Gd<Environment>) {
        self.color.restore(target);
        self.share_of_sky.restore(target);
        if let Some(ReadableHaze { is_on, density }) = &mut self.readable_haze {
            is_on.restore(target);
            density.restore(target);
        }
        if self.sent.take().is_some() {
            Fog::of(target).send(target);
        }
    }
}

impl ReadableHaze {
    /// Returns whether a script has turned the fog on.
    fn drive(&mut self, target: &mut Gd<Environment>, haze: Option<f32>) -> bool {
        let mut is_authored = false;
        self.is_on.drive(target, |authored| {
            is_authored = authored;
            authored || haze.is_some()
        });
        self.density.drive(target, |authored| haze.filter(|_| !is_authored).unwrap_or(authored));
        is_authored
    }
}

/// Under the author's sky, the author's colour applies while the sun is high.
fn haze_color(
    authored: Color,
    lighting: &Lighting,
    sky: SkyKind,
    authored_per_metre: f32,
) -> Color {
    let Palette { horizon, indoor_ambient, .. } = lighting.palette;
    let outdoors = 1.0 - lighting.indoor_blend;
    let (color, day_share) = match sky {
        SkyKind::Own => (fog::unchosen_color(authored_per_metre.into(), lighting), 0.0),
        _ => (horizon, lighting.day_share),
    };
    srgb(indoor_ambient.lerp(color, outdoors)).lerp(authored, day_share * outdoors)
}
