//! The cameras that see the styles of a world's volumes. It drives all but the main one.

use cycle::Cycle;
use godot::classes::{Camera3D, WorldEnvironment};
use godot::prelude::*;
use scenery::plan::{CameraFacts, ViewerPlan};
use scenery::{SceneryKey, SkyView, Timing};
use sky::Viewpoint;

use super::camera_view::CameraView;
use super::cameras::{Cameras, present_position};
use super::environment::EnvironmentDriver;
use super::holder::EnvironmentHolder;
use crate::drivers::camera_layers::CameraLayers;
use crate::drivers::{Claimant, nodes, volume_registry};

pub struct Viewers {
    scenario: Rid,
    /// Whether a volume had a style or a climate at the last choice. Otherwise there are no viewers.
    has_places: bool,
    pub chosen: ViewerPlan<InstanceId>,
    /// The latest facts and their plan. They are kept so that comparing allocates nothing.
    facts: Vec<CameraFacts<InstanceId>>,
    wanted: ViewerPlan<InstanceId>,
    main: Option<Gd<Camera3D>>,
    main_layers: CameraLayers,
    pub views: Vec<CameraView>,
}

impl Viewers {
    pub fn new(scenario: Rid) -> Self {
        let (chosen, facts, wanted, views) = Default::default();
        let main_layers = CameraLayers::new(0);
        Self { scenario, has_places: false, chosen, facts, wanted, main: None, main_layers, views }
    }

    pub fn are_current(&mut self, ticker: &Node, cameras: &Cameras) -> bool {
        self.plan(ticker, cameras) == self.has_places
            && self.wanted == self.chosen
            && self.environments_mut().all(|it| it.is_current(false))
    }

    /// Picks the cameras. Those that lose their own view get their environment back at once.
    pub fn choose(&mut self, ticker: &Node, cameras: &Cameras) {
        self.has_places = self.plan(ticker, cameras);
        if self.wanted.others != self.chosen.others {
            self.restore();
            let others = self.wanted.others.iter().filter_map(|(id, _)| nodes::by_id(*id));
            self.views.extend(others.zip(1..).map(|(it, index)| CameraView::new(it, index)));
        }
        (self.main, self.chosen) = (nodes::by_id(self.wanted.main), self.wanted.clone());
    }

    /// Brings `wanted` up to date, and returns whether the world has places.
    fn plan(&mut self, ticker: &Node, cameras: &Cameras) -> bool {
        let has_places = self.finds_places();
        self.facts.clear();
        if has_places {
            let of_ticker = ticker.get_viewport().and_then(|viewport| viewport.get_camera_3d());
            for camera in cameras.viewing().filter(|camera| !nodes::is_ignored(camera)) {
                let environment = camera.get_environment();
                self.facts.push(CameraFacts {
                    id: camera.instance_id(),
                    shares_environment: environment
                        .as_ref()
                        .is_some_and(|it| cameras.share(&camera, it)),
                    environment: nodes::id_of(environment),
                    is_in_cycles_viewport: nodes::is_same(Some(&camera), of_ticker.as_ref()),
                });
            }
        }
        self.wanted.choose(&self.facts);
        has_places
    }

    #[inline]
    fn finds_places(&self) -> bool {
        volume_registry::with(self.scenario, |it| it.has_style_or_climate()) == Some(true)
    }

    pub fn has_view(&self, camera: &Gd<Camera3D>) -> bool {
        self.views.iter().any(|view| nodes::is_same(Some(&view.camera), Some(camera)))
    }

    pub fn retarget(
        &mut self,
        claimant: Claimant,
        world: Option<Gd<WorldEnvironment>>,
        replaces_sky: bool,
    ) {
        for view in &mut self.views {
            let camera = view.camera.clone();
            let holder = match (world.clone(), camera.get_environment()) {
                (None, _) => {
                    view.restore();
                    continue;
                }
                (Some(world), None) => EnvironmentHolder::WorldForCamera(world, camera),
                (Some(_), Some(_)) => EnvironmentHolder::Camera(camera),
            };
            view.retarget(holder, claimant, replaces_sky);
        }
    }

    pub fn environments(&self) -> impl Iterator<Item = &EnvironmentDriver> {
        self.views.iter().flat_map(|view| &view.environment)
    }

    pub fn environments_mut(&mut self) -> impl Iterator<Item = &mut EnvironmentDriver> {
        self.views.iter_mut().flat_map(|view| &mut view.environment)
    }

    /// Works out the other cameras' scenery, and returns the main camera's viewpoint.
    pub fn observe(
        &mut self,
        moment: (&Cycle, Timing),
        view: &mut SkyView,
        has_changed: bool,
    ) -> Viewpoint {
        let position = || present_position(self.main.as_ref()?);
        let viewpoint = self.main_layers.show(self.scenario, position, view);
        for other in &mut self.views {
            other.observe(self.scenario, moment, view, has_changed);
        }
        viewpoint
    }

    /// A cheap check for a cut to another camera, and for a world's first or last place.
    #[inline]
    pub fn have_same_main(&self) -> bool {
        self.finds_places() == self.has_places
            && self.main.as_ref().is_none_or(|main| nodes::is_present(main) && main.is_current())
    }

    /// Returns false if a camera's place has changed, or its scenery can't be interpolated.
    #[inline]
    pub fn interpolate(&mut self, key: SceneryKey) -> bool {
        let is_in_same_place = |main: &Gd<Camera3D>| {
            self.main_layers.are_current(self.scenario, || present_position(main))
        };
        self.main.as_ref().is_none_or(is_in_same_place)
            && self.views.iter_mut().all(|view| view.interpolate(self.scenario, key))
    }

    pub fn restore(&mut self) {
        for mut view in self.views.drain(..) {
            view.restore();
        }
    }
}
