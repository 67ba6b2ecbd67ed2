//! Makes the renderer draw the addon's sky for an environment, without changing the resource.

use godot::classes::environment::BgMode;
use godot::classes::rendering_server::EnvironmentBg;
use godot::classes::{Environment, RenderingServer, Sky};
use godot::prelude::*;
use scenery::plan::{ORTHOGRAPHIC_FOV_DEGREES, SkySource};

use crate::drivers::renderer;

pub struct SkyOverride {
    pub sky: Gd<Sky>,
    sky_rid: Rid,
    environment: Rid,
    source: SkySource,
    has_physical_units: bool,
    /// Whether the camera is orthographic. None while the sky is not shown.
    is_orthographic: Option<bool>,
}

impl SkyOverride {
    pub fn new(target: &Environment, sky: Gd<Sky>, source: SkySource) -> Self {
        Self {
            sky_rid: sky.get_rid(),
            environment: target.get_rid(),
            sky,
            source,
            has_physical_units: renderer::has_physical_light_units(),
            is_orthographic: None,
        }
    }

    pub fn show(&mut self, target: &Environment, is_orthographic: bool) {
        if self.is_orthographic.replace(is_orthographic) != Some(is_orthographic) {
            self.send_fov(target);
            self.resend(target);
        }
    }

    /// The resource's setters overwrite what was sent to the renderer.
    pub fn resend(&self, target: &Environment) {
        let Some(is_orthographic) = self.is_orthographic else { return };
        if is_orthographic {
            self.send_fov(target);
        }
        if self.source.replaces() {
            let mut server = RenderingServer::singleton();
            server.environment_set_sky(self.environment, self.sky_rid);
            server.environment_set_sky_orientation(self.environment, Basis::IDENTITY);
            if target.get_background() == BgMode::COLOR {
                server.environment_set_background(self.environment, EnvironmentBg::SKY);
            }
            // The author chose it for the sky that is replaced.
            if target.get_bg_energy_multiplier() != 1.0 {
                self.send_energy(target, 1.0);
            }
        }
    }

    fn send_energy(&self, target: &Environment, multiplier: f32) {
        let nits = if self.has_physical_units { target.get_bg_intensity() } else { 1.0 };
        RenderingServer::singleton().environment_set_bg_energy(self.environment, multiplier, nits);
    }

    fn send_fov(&self, target: &Environment) {
        let degrees = match target.get_sky_custom_fov() {
            0.0 if self.is_orthographic == Some(true) => ORTHOGRAPHIC_FOV_DEGREES,
            authored => authored,
        };
        RenderingServer::singleton().environment_set_sky_custom_fov(self.environment, degrees);
    }

    pub fn hide(&mut self, target: &Environment) {
        self.is_orthographic = None;
        self.send_energy(target, target.get_bg_energy_multiplier());
        self.send_fov(target);
        let (mut server, rid) = (RenderingServer::singleton(), self.environment);
        server.environment_set_sky(rid, target.get_sky().map_or(Rid::Invalid, |it| it.get_rid()));
        let turn = Basis::from_euler(EulerOrder::YXZ, target.get_sky_rotation());
        server.environment_set_sky_orientation(rid, turn);
        if target.get_background() == BgMode::COLOR {
            server.environment_set_background(rid, EnvironmentBg::COLOR);
        }
    }
}
