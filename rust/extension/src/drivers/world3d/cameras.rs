//! The cameras of a world, and the environments that some have in place of the world's.

use glam::Vec3;
use godot::classes::camera_3d::{KeepAspect, ProjectionType};
use godot::classes::viewport::Msaa;
use godot::classes::{Camera3D, EditorInterface, Engine, Environment, Window, World3D};
use godot::prelude::*;
use scenery::plan::{self, AntiAliasing, FogView, Ground, ORTHOGRAPHIC_FOV_DEGREES};
use sky::Lighting;

use super::environment::EnvironmentDriver;
use super::holder::EnvironmentHolder;
use super::{ground, node_lookup};
use crate::convert::geometry::vec3;
use crate::drivers::node_index::NodeKind;
use crate::drivers::{Claimant, nodes, renderer};

/// The size of a pixel and the anti-aliasing seldom change, and take many calls to find. So unless
/// the main camera zooms or changes, they are found only once in this many gatherings.
const GATHERINGS_PER_PIXEL_CHECK: u32 = 4;

pub struct Cameras {
    is_editor: bool,
    is_forward_plus: bool,
    pub anti_aliasing: AntiAliasing,
    /// Each with the environment that it had when it was found, unless it is ignored.
    found: Vec<(Gd<Camera3D>, Option<InstanceId>)>,
    /// That of the `WorldEnvironment`, even while the world shows a copy.
    world_environment: Option<Gd<Environment>>,
    pub drivers: Vec<EnvironmentDriver>,
    /// The smallest angle that a pixel covers, in any camera in use.
    pub pixel_radians: f64,
    /// The main camera and its field of view when that was found.
    measured_for: Option<(InstanceId, f32)>,
    gatherings_to_pixel_check: u32,
}

/// What has been gathered about the main camera.
#[derive(Default)]
pub struct MainCamera {
    /// In the editor, it is the editor's own.
    pub seen_through: Option<Gd<Camera3D>>,
    /// The level's main camera, while that is orthographic.
    pub orthographic: Option<Gd<Camera3D>>,
    /// The environment that the level's main camera has in place of the world's.
    pub environment: Option<InstanceId>,
}

impl Cameras {
    pub fn new() -> Self {
        let is_editor = Engine::singleton().is_editor_hint();
        Self {
            is_editor,
            is_forward_plus: renderer::is_forward_plus() && !renderer::is_headless(),
            anti_aliasing: AntiAliasing::default(),
            found: Vec::new(),
            world_environment: None,
            drivers: Vec::new(),
            pixel_radians: 0.0,
            measured_for: None,
            gatherings_to_pixel_check: 0,
        }
    }

    pub fn find(
        &mut self,
        ticker: &Gd<Node>,
        world: &Gd<World3D>,
        of_world: Option<Gd<Environment>>,
    ) {
        (self.world_environment, self.gatherings_to_pixel_check) = (of_world, 0);
        let cameras = node_lookup::in_world::<Camera3D>(ticker, world, NodeKind::Camera);
        self.found = cameras.map(|it| (it.clone(), followed_environment(&it))).collect();
    }

    /// Gives each camera's environment one driver, unless the world's driver already drives it,
    /// or the camera `has_view` of its own.
    pub fn retarget_drivers(
        &mut self,
        claimant: Claimant,
        of_world: &EnvironmentDriver,
        replaces_sky: bool,
        has_view: impl Fn(&Gd<Camera3D>) -> bool,
    ) {
        let mut former = std::mem::take(&mut self.drivers);
        let (mut taken, mut holders) = (Vec::from_iter(of_world.source_id()), Vec::new());
        for (camera, environment) in &self.found {
            let holder = EnvironmentHolder::Camera(camera.clone());
            if let Some(id) = environment.filter(|id| !taken.contains(id))
                && !has_view(camera)
                && !holder.needs_proxy(claimant)
            {
                taken.push(id);
                holders.push(holder);
            }
        }
        // Restore the old drivers first, since another camera may get the same environment.
        let ends =
            |it: &mut EnvironmentDriver| !it.has_same_resources() || !holders.contains(&it.holder);
        for mut driver in former.extract_if(.., ends) {
            driver.restore();
        }
        for holder in holders {
            let index = former.iter().position(|driver| driver.holder == holder);
            let mut driver = index.map(|index| former.swap_remove(index));
            EnvironmentDriver::retarget(&mut driver, Some(holder), claimant, replaces_sky, false);
            self.drivers.extend(driver);
        }
    }

    pub fn restore_drivers(&mut self) {
        for mut driver in self.drivers.drain(..) {
            driver.restore();
        }
    }

    pub fn have_same_environments(&self) -> bool {
        self.drivers.iter().all(EnvironmentDriver::has_same_resources)
            && self.present().all(|(camera, id)| followed_environment(camera) == *id)
    }

    pub fn gather(&mut self, ticker: &Node) -> MainCamera {
        let main = self.main(ticker);
        let lens = main.as_ref().map(|it| (it.instance_id_unchecked(), it.get_fov()));
        if std::mem::replace(&mut self.measured_for, lens) != lens
            || self.gatherings_to_pixel_check == 0
        {
            self.pixel_radians =
                plan::pixel_radians(self.in_use().filter_map(|it| fov_and_pixels(it)));
            self.anti_aliasing = self.find_anti_aliasing();
            self.gatherings_to_pixel_check = GATHERINGS_PER_PIXEL_CHECK;
        }
        self.gatherings_to_pixel_check -= 1;
        // A camera's environment matters only if it has a driver.
        let may_have_driver = main.as_ref().filter(|_| !self.drivers.is_empty());
        MainCamera {
            environment: nodes::id_of(may_have_driver.and_then(|it| it.get_environment())),
            orthographic: main.as_ref().filter(|it| has_no_perspective(it)).cloned(),
            seen_through: if self.is_editor { editors_camera() } else { main },
        }
    }

    fn find_anti_aliasing(&self) -> AntiAliasing {
        let (mut far_metres, mut has_msaa, mut has_taa) = (0.0, false, false);
        for camera in self.viewing().filter(|_| self.is_forward_plus) {
            let Some(viewport) = camera.get_viewport() else { continue };
            far_metres = camera.get_far().max(far_metres);
            has_msaa |= viewport.get_msaa_3d() != Msaa::DISABLED;
            has_taa |= viewport.is_using_taa() && !viewport.has_transparent_background();
        }
        AntiAliasing { msaa_far_metres: has_msaa.then_some(far_metres), has_taa }
    }

    /// The cameras that a viewport draws with.
    pub fn in_use(&self) -> impl Iterator<Item = &Gd<Camera3D>> {
        self.present().map(|(camera, _)| camera).filter(|camera| camera.is_current())
    }

    /// Like [`Self::in_use`], but in the editor it is the editor's own camera.
    pub fn viewing(&self) -> impl Iterator<Item = Gd<Camera3D>> {
        let of_editor = if self.is_editor { editors_camera() } else { None };
        self.in_use().filter(|_| !self.is_editor).cloned().chain(of_editor)
    }

    /// Whether the world or another camera has this environment of `camera`'s.
    pub fn share(&self, camera: &Gd<Camera3D>, environment: &Gd<Environment>) -> bool {
        let has_it = |other: &Gd<Camera3D>| {
            other != camera && other.get_environment().as_ref() == Some(environment)
        };
        self.world_environment.as_ref() == Some(environment)
            || self.present().any(|(other, _)| has_it(other))
    }

    /// The camera of the ticker's own viewport, or otherwise any camera in use, as in a split screen.
    fn main(&self, ticker: &Node) -> Option<Gd<Camera3D>> {
        let own = ticker.get_viewport().and_then(|viewport| viewport.get_camera_3d());
        own.or_else(|| self.in_use().next().cloned())
    }

    /// Like [`Self::main`], but in the editor it is the editor's own camera.
    pub fn seen_through(&self, ticker: &Node) -> Option<Gd<Camera3D>> {
        if self.is_editor { editors_camera() } else { self.main(ticker) }
    }

    fn present(&self) -> impl Iterator<Item = &(Gd<Camera3D>, Option<InstanceId>)> {
        self.found.iter().filter(|(camera, _)| nodes::is_present(camera))
    }
}

fn editors_camera() -> Option<Gd<Camera3D>> {
    EditorInterface::singleton().get_editor_viewport_3d()?.get_camera_3d()
}

fn followed_environment(camera: &Camera3D) -> Option<InstanceId> {
    nodes::id_of(camera.get_environment()).filter(|_| !nodes::is_ignored(camera))
}

fn fov_and_pixels(camera: &Camera3D) -> Option<(f32, f32)> {
    let fov_degrees =
        if has_no_perspective(camera) { ORTHOGRAPHIC_FOV_DEGREES } else { camera.get_fov() };
    // A window's visible area is its size before any stretching, so its own size is used.
    let size = match camera.get_viewport()?.try_cast::<Window>() {
        Ok(window) => window.get_size().to_vector2(),
        Err(viewport) => viewport.get_visible_rect().size,
    };
    let is_by_width = camera.get_keep_aspect_mode() == KeepAspect::WIDTH;
    Some((fov_degrees, if is_by_width { size.x } else { size.y }))
}

pub fn position_of(camera: &Camera3D) -> Vec3 {
    vec3(camera.get_global_position())
}

/// `None` if the camera has been freed or has left the tree.
#[inline]
pub fn present_position(camera: &Gd<Camera3D>) -> Option<Vec3> {
    nodes::is_present(camera).then(|| position_of(camera))
}

/// Adds the camera's heights to `view`. Each is asked only if there is a mist or a fog for it.
pub fn fog_view(
    view: FogView,
    camera: Option<&Gd<Camera3D>>,
    ground: &mut Ground,
    lighting: &Lighting,
) -> FogView {
    let in_mist = camera.filter(|_| lighting.palette.mist.density_per_metre > 0.0);
    FogView {
        eye_metres: in_mist.and_then(present_position).map(|it| it.y),
        metres_above_ground: ground::metres_below(ground, camera, lighting),
        ..view
    }
}

pub fn is_orthographic(camera: &Gd<Camera3D>) -> bool {
    nodes::is_present(camera) && has_no_perspective(camera)
}

fn has_no_perspective(camera: &Camera3D) -> bool {
    camera.get_projection() == ProjectionType::ORTHOGONAL
}
