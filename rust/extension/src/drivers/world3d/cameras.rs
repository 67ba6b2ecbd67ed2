//! The cameras of a world, and the environments that some have in place of the world's.

use godot::classes::camera_3d::ProjectionType;
use godot::classes::{Camera3D, EditorInterface, Engine, Environment, World3D};
use godot::prelude::*;

use super::environment::{EnvironmentDriver, Holder};
use super::node_lookup;
use crate::drivers::node_index::Kind;
use crate::drivers::nodes;

#[derive(Default)]
pub struct Cameras {
    /// Each with the environment that it had when it was found, unless it is ignored.
    found: Vec<(Gd<Camera3D>, Option<InstanceId>)>,
    /// That of the `WorldEnvironment`, even while the world shows a copy.
    world_environment: Option<Gd<Environment>>,
    pub drivers: Vec<EnvironmentDriver>,
}

impl Cameras {
    pub fn find(
        &mut self,
        host: &Gd<Node>,
        world: &Gd<World3D>,
        of_world: Option<Gd<Environment>>,
    ) {
        self.world_environment = of_world;
        let cameras = node_lookup::in_world::<Camera3D>(host, world, Kind::Camera);
        self.found = cameras.map(|it| (it.clone(), followed_environment(&it))).collect();
    }

    /// Gives each camera's environment one driver, unless the world's driver already drives it,
    /// or the camera `has_view` of its own.
    pub fn retarget_drivers(
        &mut self,
        host: InstanceId,
        of_world: Option<&EnvironmentDriver>,
        has_view: impl Fn(&Gd<Camera3D>) -> bool,
    ) {
        let mut former = std::mem::take(&mut self.drivers);
        let mut taken: Vec<_> =
            of_world.and_then(|driver| driver.resources().next()).into_iter().collect();
        let mut holders = Vec::new();
        for (camera, environment) in &self.found {
            let holder = Holder::Camera(camera.clone());
            if let Some(id) = environment.filter(|id| !taken.contains(id))
                && !has_view(camera)
                && !holder.needs_proxy(host)
            {
                taken.push(id);
                holders.push(holder);
            }
        }
        // Restore the old drivers first, since another camera may get the same environment.
        let ends = |driver: &mut EnvironmentDriver| {
            !driver.has_same_layers() || !holders.contains(driver.holder())
        };
        former.extract_if(.., ends).for_each(|mut driver| driver.restore());
        for holder in holders {
            let index = former.iter().position(|driver| *driver.holder() == holder);
            let mut driver = index.map(|index| former.swap_remove(index));
            EnvironmentDriver::retarget(&mut driver, Some(holder), host, true, false);
            self.drivers.extend(driver);
        }
    }

    pub fn restore_drivers(&mut self) {
        self.drivers.drain(..).for_each(|mut driver| driver.restore());
    }

    pub fn have_same_environments(&self) -> bool {
        self.drivers.iter().all(EnvironmentDriver::has_same_layers)
            && self.present().all(|(camera, id)| followed_environment(camera) == *id)
    }

    /// Whether any camera has its own environment that a cycle could drive.
    pub fn have_own_environment(&self) -> bool {
        self.present().any(|(_, id)| id.is_some())
    }

    /// The cameras that a viewport draws with.
    pub fn in_use(&self) -> impl Iterator<Item = &Gd<Camera3D>> {
        self.present().map(|(camera, _)| camera).filter(|camera| camera.is_current())
    }

    /// Like [`Self::in_use`], but in the editor it is the editor's own camera.
    pub fn viewing(&self) -> Vec<Gd<Camera3D>> {
        if !Engine::singleton().is_editor_hint() {
            return self.in_use().cloned().collect();
        }
        let viewport = EditorInterface::singleton().get_editor_viewport_3d();
        viewport.and_then(|viewport| viewport.get_camera_3d()).into_iter().collect()
    }

    /// Whether neither the world nor another camera has this camera's environment.
    pub fn has_environment_to_itself(&self, camera: &Gd<Camera3D>) -> bool {
        let own = camera.get_environment();
        self.world_environment != own
            && self.present().all(|(other, _)| other == camera || other.get_environment() != own)
    }

    /// The camera of the host's own viewport, or otherwise any camera in use, as in a split screen.
    pub fn main(&self, host: &Node) -> Option<Gd<Camera3D>> {
        let own = host.get_viewport().and_then(|viewport| viewport.get_camera_3d());
        own.or_else(|| self.in_use().next().cloned())
    }

    fn present(&self) -> impl Iterator<Item = &(Gd<Camera3D>, Option<InstanceId>)> {
        self.found.iter().filter(|(camera, _)| nodes::is_present(camera))
    }
}

fn followed_environment(camera: &Camera3D) -> Option<InstanceId> {
    nodes::id_of(camera.get_environment()).filter(|_| !nodes::is_ignored(camera))
}

pub fn position_of(camera: &Camera3D) -> glam::Vec3 {
    camera.get_global_position().to_array().into()
}

pub fn is_orthographic(camera: &Gd<Camera3D>) -> bool {
    nodes::is_present(camera) && camera.get_projection() == ProjectionType::ORTHOGONAL
}
