//! The node's Scene properties.

use cycle::{Cause, Refusal, require_within};
use godot::prelude::*;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum SceneMode {
    #[default]
    Spatial,
    Canvas,
    None,
}

/// What a node of a 3D world is used as.
#[derive(Clone, Copy, PartialEq)]
pub enum WorldRole {
    Sun,
    Moon,
    Environment,
}

/// What a node of a 2D canvas is used as.
#[derive(Clone, Copy)]
pub enum CanvasRole {
    Tint,
    Light,
}

impl WorldRole {
    pub const ALL: [Self; 3] = [Self::Sun, Self::Moon, Self::Environment];

    pub fn property(self) -> &'static str {
        ["sun_light", "moon_light", "world_environment"][self as usize]
    }

    pub fn freed(self) -> Refusal {
        let property = self.property();
        let message = format!("{property} was freed while in use: set it to null first");
        Refusal::new(Cause::Argument, message)
    }
}

#[derive(Clone, Copy)]
pub struct SceneSettings {
    pub mode: SceneMode,
    /// By [`WorldRole`]. Ids, since a node can be freed at any time.
    pub assigned: [Option<InstanceId>; 3],
    pub light_step_degrees: f64,
    pub shader_globals: bool,
    pub replace_sky: bool,
    pub dim_baked_light: bool,
    pub tint_backdrops: bool,
    pub refresh_probes: bool,
    pub cloud_shadows: bool,
}

impl Default for SceneSettings {
    fn default() -> Self {
        Self {
            mode: SceneMode::default(),
            assigned: [None; 3],
            light_step_degrees: 0.0,
            shader_globals: false,
            replace_sky: true,
            dim_baked_light: true,
            tint_backdrops: true,
            refresh_probes: true,
            cloud_shadows: false,
        }
    }
}

impl SceneSettings {
    pub fn set_mode(&mut self, mode: i64) -> Result<(), Refusal> {
        let modes = [SceneMode::Spatial, SceneMode::Canvas, SceneMode::None];
        let allowed = "SCENE_3D (0), SCENE_2D (1) or SCENE_NONE (2)";
        let found = modes.into_iter().find(|known| *known as i64 == mode);
        self.mode = found.ok_or_else(|| Refusal::argument("scene_mode", allowed, mode))?;
        Ok(())
    }

    pub fn set_light_step(&mut self, degrees: f64) -> Result<(), Refusal> {
        self.light_step_degrees = require_within("light_step_degrees", degrees, 0.0..=90.0)?;
        Ok(())
    }

    pub fn assign(&mut self, role: WorldRole, node: Option<InstanceId>) -> Result<(), Refusal> {
        self.assigned[role as usize] = None;
        if node.is_some() && self.assigned.contains(&node) {
            let message = "sun_light and moon_light must be two different lights";
            return Err(Refusal::new(Cause::Argument, message));
        }
        self.assigned[role as usize] = node;
        Ok(())
    }
}
