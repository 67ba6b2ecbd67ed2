//! Reads an environment's fog, and sends another to the renderer in its place.

use godot::classes::environment::FogMode;
use godot::classes::rendering_server::EnvironmentFogMode;
use godot::classes::{Environment, RenderingServer};
use godot::prelude::*;
use scenery::plan::EngineFog;

use crate::convert::plain::{color, srgba};

/// The oldest Godot that the library supports lacks this method.
const SET_DEPTH: &str = "environment_set_fog_depth";

pub fn can_set_depth() -> bool {
    RenderingServer::singleton().has_method(SET_DEPTH)
}

pub fn read(environment: &Environment) -> EngineFog {
    let is_by_depth = environment.get_fog_mode() == FogMode::DEPTH;
    let depth = is_by_depth.then(|| {
        let curve = environment.get_fog_depth_curve();
        [curve, environment.get_fog_depth_begin(), environment.get_fog_depth_end()]
    });
    EngineFog {
        is_on: environment.is_fog_enabled(),
        is_by_depth,
        depth: depth.unwrap_or_default(),
        color: srgba(environment.get_fog_light_color()),
        energy: environment.get_fog_light_energy(),
        sun_scatter: environment.get_fog_sun_scatter(),
        density: environment.get_fog_density(),
        height: environment.get_fog_height(),
        height_density: environment.get_fog_height_density(),
        aerial_perspective: environment.get_fog_aerial_perspective(),
        share_of_sky: environment.get_fog_sky_affect(),
    }
}

pub fn send(fog: &EngineFog, environment: Rid, can_set_depth: bool) {
    let mode =
        if fog.is_by_depth { EnvironmentFogMode::DEPTH } else { EnvironmentFogMode::EXPONENTIAL };
    let mut server = RenderingServer::singleton();
    server
        .environment_set_fog_ex(
            environment,
            fog.is_on,
            color(fog.color),
            fog.energy,
            fog.sun_scatter,
            fog.density,
            fog.height,
            fog.height_density,
            fog.aerial_perspective,
            fog.share_of_sky,
        )
        .fog_mode(mode)
        .done();
    if fog.is_by_depth && can_set_depth {
        let [curve, begin, end] = fog.depth;
        server.call(SET_DEPTH, vslice![environment, curve, begin, end]);
    }
}
