//! What a driver tells the node about the scene.

use godot::prelude::*;

use super::nodes;
use super::scene_settings::{CanvasRole, WorldRole};

#[derive(Clone, Copy, Default, PartialEq)]
pub struct SceneStatus {
    pub nodes: ActiveNodes,
    /// Another cycle lights this world, and this one has nothing of its own to drive.
    pub shares_world: bool,
    /// Only set in the editor.
    pub unfollowed: Unfollowed,
}

/// The nodes in use.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum ActiveNodes {
    #[default]
    None,
    /// By [`WorldRole`].
    World([Option<InstanceId>; 3]),
    /// By [`CanvasRole`].
    Canvas([Option<InstanceId>; 2]),
}

/// The parts of a level that don't fully follow the time of day with the current settings.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Unfollowed {
    /// The background is the author's, so no clouds are drawn.
    pub sky: bool,
    pub lightmap: bool,
    /// The sun's direct light is in the lightmap too.
    pub baked_sun: bool,
    pub backdrop: bool,
}

impl ActiveNodes {
    pub fn in_world<T: GodotClass>(self, role: WorldRole) -> Option<Gd<T>> {
        let Self::World(ids) = self else { return None };
        nodes::by_id(ids[role as usize])
    }

    pub fn on_canvas<T: GodotClass>(self, role: CanvasRole) -> Option<Gd<T>> {
        let Self::Canvas(ids) = self else { return None };
        nodes::by_id(ids[role as usize])
    }
}
