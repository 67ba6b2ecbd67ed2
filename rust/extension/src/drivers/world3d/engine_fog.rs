//! An environment's fog, as the renderer takes it.

use glam::Vec3;
use godot::classes::environment::FogMode;
use godot::classes::rendering_server::EnvironmentFogMode;
use godot::classes::{Environment, RenderingServer};
use godot::prelude::*;

use crate::convert::{linear, srgb};

const SET_DEPTH: &str = "environment_set_fog_depth";

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Fog {
    pub is_on: bool,
    pub is_by_depth: bool,
    pub color: Color,
    pub energy: f32,
    pub sun_scatter: f32,
    pub density: f32,
    pub height: f32,
    pub height_density: f32,
    pub aerial_perspective: f32,
    pub share_of_sky: f32,
    /// For fog by depth: its curve, and where it begins and ends.
    pub depth: [f32; 3],
}

impl Fog {
    pub fn of(environment: &Environment) -> Self {
        let is_by_depth = environment.get_fog_mode() == FogMode::DEPTH;
        let depth = is_by_depth.then(|| {
            let curve = environment.get_fog_depth_curve();
            [curve, environment.get_fog_depth_begin(), environment.get_fog_depth_end()]
        });
        Self {
            is_on: environment.is_fog_enabled(),
            is_by_depth,
            depth: depth.unwrap_or_default(),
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

    /// Mixes in a fog of another colour. `own_per_metre` is this one's extinction.
    pub fn thickened(mut self, own_per_metre: f32, added_per_metre: f32, color: Vec3) -> Self {
        let share = added_per_metre / (own_per_metre + added_per_metre).max(1e-9);
        self.color = srgb((linear(self.color) * self.energy).lerp(color, share).into());
        self.energy = 1.0;
        self.aerial_perspective *= 1.0 - share;
        if self.is_by_depth && own_per_metre > 0.0 && can_set_depth() {
            // It is complete at its end, where exponential fog hides only two thirds.
            let end_metres = self.depth[2] / (1.0 + 0.4 * added_per_metre * self.depth[2]);
            self.depth = [self.depth[0], self.depth[1] * (1.0 - share).powi(2), end_metres];
            self.density = self.density.lerp(1.0, share);
        } else {
            (self.is_by_depth, self.density) = (false, own_per_metre + added_per_metre);
        }
        Self { is_on: true, ..self }
    }

    pub fn send(&self, environment: &Environment) {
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
        if self.is_by_depth && can_set_depth() {
            let ([curve, begin, end], rid) = (self.depth, environment.get_rid());
            RenderingServer::singleton().call(SET_DEPTH, vslice![rid, curve, begin, end]);
        }
    }
}

/// The oldest Godot that the library supports lacks the method.
fn can_set_depth() -> bool {
    RenderingServer::singleton().has_method(SET_DEPTH)
}

/// Depth fog is treated like exponential fog that hides two thirds of the view at its end distance.
pub fn extinction_per_metre(environment: &Environment) -> f32 {
    match (environment.get_fog_mode(), environment.get_fog_depth_end()) {
        (FogMode::EXPONENTIAL, _) => environment.get_fog_density(),
        (_, metres) if metres > 0.0 => environment.get_fog_density() / metres,
        _ => 0.0,
    }
}
