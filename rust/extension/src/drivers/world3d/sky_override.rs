//! Makes the renderer draw the addon's sky for an environment, without changing the resource.

use godot::classes::environment::BgMode;
use godot::classes::rendering_server::EnvironmentBg;
use godot::classes::{Environment, RenderingServer, Sky};
use godot::prelude::*;

use super::own_sky::OwnSky;

/// An orthographic camera's rays all have one direction, which would draw the sky as streaks.
pub const ORTHOGRAPHIC_FOV_DEGREES: f32 = 60.0;

pub struct SkyOverride {
    own: OwnSky,
    /// If true, it also replaces a plain colour, and ignores the rotation of the author's sky.
    replaces: bool,
    /// Whether the camera is orthographic. None while the sky is not shown.
    is_orthographic: Option<bool>,
}

impl SkyOverride {
    pub fn new(own: OwnSky, replaces: bool) -> Self {
        Self { own, replaces, is_orthographic: None }
    }

    pub fn sky(&self) -> &Gd<Sky> {
        &self.own.sky
    }

    pub fn show(&mut self, target: &Environment, is_orthographic: bool) {
        if self.is_orthographic.replace(is_orthographic) != Some(is_orthographic) {
            self.resend(target);
        }
    }

    /// The resource's setters overwrite what was sent to the renderer.
    pub fn resend(&self, target: &Environment) {
        let Some(is_orthographic) = self.is_orthographic else { return };
        let (background, fov_degrees) = (target.get_background(), target.get_sky_custom_fov());
        let (mut server, rid) = (RenderingServer::singleton(), target.get_rid());
        let needs_fov = is_orthographic && fov_degrees == 0.0;
        let fov_degrees = if needs_fov { ORTHOGRAPHIC_FOV_DEGREES } else { fov_degrees };
        server.environment_set_sky_custom_fov(rid, fov_degrees);
        if self.replaces {
            server.environment_set_sky(rid, self.sky().get_rid());
            server.environment_set_sky_orientation(rid, Basis::IDENTITY);
            if background == BgMode::COLOR {
                server.environment_set_background(rid, EnvironmentBg::SKY);
            }
        }
    }

    pub fn hide(&mut self, target: &Environment) {
        self.is_orthographic = None;
        let (mut server, rid) = (RenderingServer::singleton(), target.get_rid());
        server.environment_set_sky_custom_fov(rid, target.get_sky_custom_fov());
        server.environment_set_sky(rid, target.get_sky().map_or(Rid::Invalid, |it| it.get_rid()));
        let turn = Basis::from_euler(EulerOrder::YXZ, target.get_sky_rotation());
        server.environment_set_sky_orientation(rid, turn);
        if target.get_background() == BgMode::COLOR {
            server.environment_set_background(rid, EnvironmentBg::COLOR);
        }
    }
}
