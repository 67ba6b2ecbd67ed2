//! What a driver tells the node about the scene.

use godot::prelude::*;
use scenery::plan::Unfollowed;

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
