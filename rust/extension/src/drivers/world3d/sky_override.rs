//! Has the renderer draw the addon's sky for an environment, whose resource stays as it is.

use godot::classes::environment::BgMode;
use godot::classes::rendering_server::EnvironmentBg;
use godot::classes::{Environment, RenderingServer, Sky};
use godot::prelude::*;

use crate::drivers::driven;

/// An orthographic camera looks one way alone, which would smear the sky into streaks.
const ORTHOGRAPHIC_FOV_DEGREES: f32 = 60.0;

pub struct SkyOverride {
    pub sky: Gd<Sky>,
    /// It also takes the place of a plain colour, and ignores a turn meant for the author's sky.
    replaces: bool,
    /// The resource's setters overwrite what was sent, so that is kept with the resource's values.
    sent: Option<(BgMode, Vector3, f32, bool)>,
}

impl SkyOverride {
    pub fn new(sky: Gd<Sky>, replaces: bool) -> Self {
        Self { sky, replaces, sent: None }
    }

    pub fn show(&mut self, target: &Environment, is_orthographic: bool, resends: bool) {
        let (background, fov_degrees) = (target.get_background(), target.get_sky_custom_fov());
        let state = (background, target.get_sky_rotation(), fov_degrees, is_orthographic);
        match self.sent.replace(state) {
            Some(sent) if sent != state => driven::note_edit(),
            Some(_) if !resends => return,
            _ => {}
        }
        let (mut server, rid) = (RenderingServer::singleton(), target.get_rid());
        let needs_fov = is_orthographic && fov_degrees == 0.0;
        let fov_degrees = if needs_fov { ORTHOGRAPHIC_FOV_DEGREES } else { fov_degrees };
        server.environment_set_sky_custom_fov(rid, fov_degrees);
        if self.replaces {
            server.environment_set_sky(rid, self.sky.get_rid());
            server.environment_set_sky_orientation(rid, Basis::IDENTITY);
            if background == BgMode::COLOR {
                server.environment_set_background(rid, EnvironmentBg::SKY);
            }
        }
    }

    pub fn hide(&mut self, target: &Environment) {
        self.sent = None;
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
