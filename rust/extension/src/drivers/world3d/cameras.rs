//! The cameras of a world, and the environments that some have in place of the world's.

use godot::classes::camera_3d::{KeepAspect, ProjectionType};
use godot::classes::{Camera3D, EditorInterface, Engine, Environment, Window, World3D};
use godot::prelude::*;

use super::environment::{EnvironmentDriver, Holder};
use super::node_lookup;
use super::sky_override::ORTHOGRAPHIC_FOV_DEGREES;
use crate::drivers::Claimant;
use crate::drivers::node_index::Kind;
use crate::drivers::nodes;

/// As at 1080p with Godot's default field of view. A small viewport may be shown enlarged.
const LARGEST_PIXEL_RADIANS: f64 = 0.001_42;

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
        host: Claimant,
        of_world: Option<&EnvironmentDriver>,
        replaces_sky: bool,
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
            EnvironmentDriver::retarget(&mut driver, Some(holder), host, replaces_sky, false);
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

    /// Like [`Self::main`], but in the editor it is the editor's own camera.
    pub fn seen_through(&self, host: &Node) -> Option<Gd<Camera3D>> {
        if Engine::singleton().is_editor_hint() { self.viewing().pop() } else { self.main(host) }
    }

    /// The smallest angle that a pixel covers, in any camera in use.
    pub fn pixel_radians(&self) -> f64 {
        let of_camera = |camera: &Gd<Camera3D>| {
            let fov_degrees =
                if is_orthographic(camera) { ORTHOGRAPHIC_FOV_DEGREES } else { camera.get_fov() };
            let viewport = camera.get_viewport()?.try_cast::<Window>();
            // A window's own size, since its visible area is that before any stretching.
            let size = viewport
                .map_or_else(|it| it.get_visible_rect().size, |it| it.get_size().to_vector2());
            let is_by_width = camera.get_keep_aspect_mode() == KeepAspect::WIDTH;
            let pixels = if is_by_width { size.x } else { size.y };
            Some(f64::from(2.0 * (fov_degrees / 2.0).to_radians().tan() / pixels.max(1.0)))
        };
        self.in_use().filter_map(of_camera).fold(LARGEST_PIXEL_RADIANS, f64::min)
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
