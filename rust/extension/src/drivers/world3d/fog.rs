//! An environment's fog: the author's, or else the addon's haze.
//!
//! The driver must notice when a script turns the fog on. So the haze goes straight to the
//! renderer, and `fog_enabled` keeps the author's value.

use godot::classes::environment::FogMode;
use godot::classes::rendering_server::EnvironmentFogMode;
use godot::classes::{Environment, RenderingServer};
use godot::prelude::*;
use scenery::{fog, kept_sky};
use sky::{Lighting, Palette};

use super::sky_kind::SkyKind;
use crate::convert::{linear, srgb};
use crate::drivers::driven::Driven;
use crate::drivers::feed::ShownFog;

/// The engine's default, which means that the author has not chosen a colour.
const UNCHOSEN_COLOR: Color = Color::from_rgb(0.518, 0.553, 0.608);

pub struct FogDriver {
    color: Driven<Environment, Color>,
    share_of_sky: Driven<Environment, f32>,
    /// If the cycle created the environment, the haze is also set on the resource, where scripts
    /// can read it. That ends when a script sets a density.
    readable_haze: Option<ReadableHaze>,
    /// While the renderer's fog differs from the resource's: the resource's fog, then the one sent.
    sent: Option<[Fog; 2]>,
}

struct ReadableHaze {
    is_on: Driven<Environment, bool>,
    density: Driven<Environment, f32>,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Fog {
    is_on: bool,
    is_by_depth: bool,
    color: Color,
    energy: f32,
    sun_scatter: f32,
    density: f32,
    height: f32,
    height_density: f32,
    aerial_perspective: f32,
    share_of_sky: f32,
}

impl FogDriver {
    pub fn new(is_authors: bool, is_made: bool) -> Self {
        Self {
            color: Driven::<Environment, _>::new(
                |it| it.get_fog_light_color(),
                |it, to| it.set_fog_light_color(to),
            )
            .noted("fog_light_color", is_authors),
            share_of_sky: Driven::<Environment, _>::amount(
                |it| it.get_fog_sky_affect(),
                |it, to| it.set_fog_sky_affect(to),
            )
            .noted("fog_sky_affect", is_authors),
            readable_haze: is_made.then(|| ReadableHaze {
                is_on: Driven::new(|it| it.is_fog_enabled(), |it, to| it.set_fog_enabled(to)),
                density: Driven::new(|it| it.get_fog_density(), |it, to| it.set_fog_density(to)),
            }),
            sent: None,
        }
    }

    pub fn drive(
        &mut self,
        target: &mut Gd<Environment>,
        lighting: &Lighting,
        sky: SkyKind,
        resends: bool,
    ) -> ShownFog {
        let is_exponential = target.get_fog_mode() == FogMode::EXPONENTIAL;
        let fog_per_metre = lighting.palette.fog_per_metre;
        let haze = (sky == SkyKind::Own && is_exponential && fog_per_metre > 0.0)
            .then_some((fog_per_metre * (1.0 - lighting.indoor_blend)) as f32);
        self.readable_haze.take_if(|it| it.density.is_edited(target));
        let is_authored = match &mut self.readable_haze {
            Some(readable) => readable.drive(target, haze),
            None => target.is_fog_enabled(),
        };
        self.color.drive(target, |authored| match is_authored && authored != UNCHOSEN_COLOR {
            true => srgb(fog::color(linear(authored).into(), lighting)),
            false => haze_color(authored, lighting, sky),
        });
        let (veil_color, veil_share) = kept_sky::veil(lighting);
        let extinction = if is_authored { extinction_per_metre(target) } else { 0.0 };
        self.share_of_sky.drive_amount(target, |authored| match (sky, is_authored) {
            (SkyKind::Own, true) => fog::share_of_sky(authored.into(), extinction.into()) as f32,
            (SkyKind::Own, false) => 0.0,
            (SkyKind::Picture, true) => authored.max(veil_share as f32),
            _ => authored,
        });

        let stored = Fog::of(target);
        let plain = Fog { is_on: true, energy: 1.0, ..Fog::default() };
        let own = match (sky, haze) {
            _ if stored.is_on => None,
            (_, Some(density)) => Some(Fog { is_on: true, density, height_density: 0.0, ..stored }),
            // On by day too, since turning it on makes Compatibility compile every shader again.
            (SkyKind::Picture, _) => {
                Some(Fog { color: srgb(veil_color), share_of_sky: veil_share as f32, ..plain })
            }
            _ => None,
        };
        let (shown, sent) = (own.unwrap_or(stored), own.map(|own| [stored, own]));
        if std::mem::replace(&mut self.sent, sent) != sent || resends && sent.is_some() {
            shown.send(target);
        }
        ShownFog {
            extinction_per_metre: if shown.is_on && !shown.is_by_depth {
                shown.density
            } else {
                0.0
            },
            color: linear(shown.color) * shown.energy,
            share_of_sky: if is_authored && sky == SkyKind::Own { shown.share_of_sky } else { 0.0 },
        }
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
fn haze_color(authored: Color, lighting: &Lighting, sky: SkyKind) -> Color {
    let Palette { horizon, indoor_ambient, .. } = lighting.palette;
    let outdoors = 1.0 - lighting.indoor_blend;
    let day_share = if sky == SkyKind::Own { 0.0 } else { lighting.day_share };
    srgb(indoor_ambient.lerp(horizon, outdoors)).lerp(authored, day_share * outdoors)
}

/// Depth fog is treated like exponential fog that hides two thirds of the view at its end distance.
fn extinction_per_metre(environment: &Environment) -> f32 {
    match (environment.get_fog_mode(), environment.get_fog_depth_end()) {
        (FogMode::EXPONENTIAL, _) => environment.get_fog_density(),
        (_, metres) if metres > 0.0 => environment.get_fog_density() / metres,
        _ => 0.0,
    }
}

impl Fog {
    fn of(environment: &Environment) -> Self {
        Self {
            is_on: environment.is_fog_enabled(),
            is_by_depth: environment.get_fog_mode() == FogMode::DEPTH,
            color: environment.get_fog_light_color(),
            energy: environment.get_fog_light_energy(),
            sun_scatter: environment.get_fog_sun_scatter(),
            density: environment.get_fog_density(),
            height: environment.get_fog_height(),
            height_density: environment.get_fog_height_density(),
            aerial_perspective: environment.get_fog_aerial_perspective(),
            share_of_sky: environment.get_fog_sky_affect(),
        }
    }

    fn send(&self, environment: &Environment) {
        let mode = if self.is_by_depth {
            EnvironmentFogMode::DEPTH
        } else {
            EnvironmentFogMode::EXPONENTIAL
        };
        RenderingServer::singleton()
            .environment_set_fog_ex(
                environment.get_rid(),
                self.is_on,
                self.color,
                self.energy,
                self.sun_scatter,
                self.density,
                self.height,
                self.height_density,
                self.aerial_perspective,
                self.share_of_sky,
            )
            .fog_mode(mode)
            .done();
    }
}
