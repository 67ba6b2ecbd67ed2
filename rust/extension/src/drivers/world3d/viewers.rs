//! Decides which cameras see the styles of a world's volumes, and drives all but the main one.

use cycle::Cycle;
use godot::classes::{Camera3D, Engine, WorldEnvironment};
use godot::prelude::*;
use scenery::{SceneryKey, SkyView, Timing};
use sky::Viewpoint;

use super::camera_view::CameraView;
use super::cameras::{Cameras, position_of};
use super::environment::{EnvironmentDriver, Holder};
use crate::drivers::Claimant;
use crate::drivers::camera_layers::CameraLayers;
use crate::drivers::{nodes, volume_registry};

/// Each has a sky of its own to bake. Further cameras see what the main one does.
const MOST_OTHER_CAMERAS: u8 = 8;

/// There are none while no volume has a style or a climate.
#[derive(Default, PartialEq)]
struct Chosen {
    has_places: bool,
    /// The world's environment and lights show this camera's place.
    main: Option<InstanceId>,
    /// Each with its own environment, if it has one.
    others: Vec<(InstanceId, Option<InstanceId>)>,
}

pub struct Viewers {
    scenario: Rid,
    chosen: Chosen,
    main: Option<Gd<Camera3D>>,
    main_layers: CameraLayers,
    pub views: Vec<CameraView>,
}

impl Viewers {
    pub fn new(scenario: Rid) -> Self {
        let (chosen, main_layers) = (Chosen::default(), CameraLayers::new(0));
        Self { scenario, chosen, main: None, main_layers, views: Vec::new() }
    }

    pub fn are_current(&mut self, host: &Node, cameras: &Cameras) -> bool {
        self.chosen == self.pick(host, cameras)
            && self
                .views
                .iter_mut()
                .flat_map(|it| &mut it.environment)
                .all(|it| it.is_current(false))
    }

    /// Picks the cameras. Those that lose their own view get their environment back at once.
    pub fn choose(&mut self, host: &Node, cameras: &Cameras) {
        let chosen = self.pick(host, cameras);
        if chosen.others != self.chosen.others {
            self.restore();
            let others = chosen.others.iter().filter_map(|(id, _)| nodes::by_id(Some(*id)));
            self.views.extend(others.zip(1..).map(|(it, index)| CameraView::new(it, index)));
        }
        (self.main, self.chosen) = (nodes::by_id(chosen.main), chosen);
    }

    fn pick(&self, host: &Node, cameras: &Cameras) -> Chosen {
        if !self.has_places() {
            return Chosen::default();
        }
        let mut followed = cameras.viewing();
        followed.retain(|camera| !nodes::is_ignored(camera));
        let of_host = host.get_viewport().and_then(|viewport| viewport.get_camera_3d());
        let is_main = |it: &Gd<Camera3D>| followed.len() == 1 || Some(it) == of_host.as_ref();
        let main = followed.iter().find(|it| is_main(it)).map(Gd::instance_id);
        let has_view = |camera: &&Gd<Camera3D>| {
            !is_main(camera)
                && !Engine::singleton().is_editor_hint()
                && (camera.get_environment().is_none() || cameras.has_environment_to_itself(camera))
        };
        let others = followed.iter().filter(has_view).take(MOST_OTHER_CAMERAS.into());
        let others = others.map(|it| (it.instance_id(), nodes::id_of(it.get_environment())));
        Chosen { has_places: true, main, others: others.collect() }
    }

    #[inline]
    fn has_places(&self) -> bool {
        volume_registry::with(self.scenario, |it| it.change_the_sky()) == Some(true)
    }

    /// Whether cameras show copies of the world's environment, which must then keep the author's
    /// values.
    pub fn copy_world_environment(&self) -> bool {
        self.chosen.others.iter().any(|(_, own)| own.is_none())
    }

    pub fn has_view(&self, camera: &Gd<Camera3D>) -> bool {
        self.views.iter().any(|view| nodes::is_same(Some(&view.camera), Some(camera)))
    }

    pub fn retarget(
        &mut self,
        host: Claimant,
        world: Option<Gd<WorldEnvironment>>,
        replaces_sky: bool,
    ) {
        for view in &mut self.views {
            let camera = view.camera.clone();
            match (&world, camera.get_environment()) {
                (None, _) => {
                    view.restore();
                    view.environment = None;
                }
                (Some(world), None) => {
                    view.retarget(
                        Holder::WorldForCamera(world.clone(), camera),
                        host,
                        replaces_sky,
                    );
                }
                (Some(_), Some(_)) => view.retarget(Holder::Camera(camera), host, replaces_sky),
            }
        }
    }

    pub fn environments(&self) -> impl Iterator<Item = &EnvironmentDriver> {
        self.views.iter().flat_map(|view| &view.environment)
    }

    /// Works out the other cameras' scenery, and returns the main camera's viewpoint.
    pub fn observe(
        &mut self,
        moment: (&Cycle, Timing),
        view: &mut SkyView,
        has_changed: bool,
    ) -> Viewpoint {
        let main = self.main.as_ref().filter(|it| nodes::is_present(it));
        let viewpoint =
            self.main_layers.show(self.scenario, || main.map(|it| position_of(it)), view);
        self.views.iter_mut().for_each(|it| it.observe(self.scenario, moment, view, has_changed));
        viewpoint
    }

    /// Returns false if a camera's place has changed, or it needs a full update for another reason.
    #[inline]
    pub fn interpolate(&mut self, key: SceneryKey) -> bool {
        if !self.chosen.has_places {
            return !self.has_places();
        }
        let is_in_same_place = |main: &Gd<Camera3D>| {
            nodes::is_present(main)
                && main.is_current()
                && self.main_layers.are_current(self.scenario, || Some(position_of(main)))
        };
        self.main.as_ref().is_none_or(is_in_same_place)
            && self.views.iter_mut().all(|view| view.interpolate(self.scenario, key))
    }

    pub fn restore(&mut self) {
        self.views.drain(..).for_each(|mut view| view.restore());
    }
}
