//! The node that has an environment.

use godot::classes::{Camera3D, Engine, Environment, WorldEnvironment};
use godot::prelude::*;

use crate::drivers::{Claimant, nodes};

#[derive(Clone, PartialEq)]
pub enum EnvironmentHolder {
    World(Gd<WorldEnvironment>),
    Camera(Gd<Camera3D>),
    /// The world's environment, as a copy that only this camera is shown.
    WorldForCamera(Gd<WorldEnvironment>, Gd<Camera3D>),
}

impl EnvironmentHolder {
    pub fn node(&self) -> &Node {
        match self {
            Self::World(node) | Self::WorldForCamera(node, _) => node,
            Self::Camera(node) => node,
        }
    }

    pub fn is_present(&self) -> bool {
        match self {
            Self::World(node) => nodes::is_present(node),
            Self::Camera(node) => nodes::is_present(node),
            Self::WorldForCamera(node, camera) => {
                nodes::is_present(node) && nodes::is_present(camera)
            }
        }
    }

    pub fn is_ignored(&self) -> bool {
        self.is_present() && nodes::is_ignored(self.node())
    }

    pub fn environment(&self) -> Option<Gd<Environment>> {
        match self {
            Self::World(node) | Self::WorldForCamera(node, _) => node.get_environment(),
            Self::Camera(node) => node.get_environment(),
        }
    }

    /// The one camera that is to be shown a copy.
    pub fn camera_of_copy(&self) -> Option<Gd<Camera3D>> {
        if let Self::WorldForCamera(_, camera) = self { Some(camera.clone()) } else { None }
    }

    /// Whether the environment can't be written, so that a private copy must be shown.
    pub fn needs_proxy(&self, claimant: Claimant) -> bool {
        let resources = self.resource_ids();
        Engine::singleton().is_editor_hint()
            || matches!(self, Self::WorldForCamera(..))
            || resources[0].is_none()
            || resources.into_iter().flatten().any(|id| claimant.is_used_by_other(id))
    }

    /// The environment, its sky, and that sky's material.
    pub fn resource_ids(&self) -> [Option<InstanceId>; 3] {
        let environment = self.environment();
        let sky = environment.as_ref().and_then(|environment| environment.get_sky());
        let material = sky.as_ref().and_then(|sky| sky.get_material());
        [nodes::id_of(environment), nodes::id_of(sky), nodes::id_of(material)]
    }
}
