//! Writes the light of one moment to a 3D world.
//!
//! Finding nodes is slow, and is done when the tree changes. Gathering facts polls those nodes for
//! edits. Applying a scenery uses the gathered facts, and calls the engine only for what changes.

mod cached_light;
pub mod camera_exposure;
mod camera_view;
mod cameras;
mod engine_fog;
mod environment;
mod environment_values;
mod exposure;
mod eye;
mod fill_lights;
mod fog;
mod ground;
mod holder;
mod indoors;
mod light;
mod lightmaps;
mod node_lookup;
mod other_lights;
mod own_sky;
mod probes;
mod room_probe;
mod sky_material;
mod sky_motion;
mod sky_override;
mod sky_shader;
mod viewers;
mod volumetric_fog;

use cycle::Cycle;
use godot::classes::{Camera3D, Environment, World3D, WorldEnvironment};
use godot::prelude::*;
use scenery::plan::{Aim, Claim, FogView, Ground, Precision, Unfollowed, WorldFacts};
use scenery::{Scenery, SceneryKey, SkyView, Timing};
use sky::{Beam, Viewpoint};

use super::feed::{Feed, ShaderView, SkyShader};
use super::writer::{Writer, write_plan};
use super::{ActiveNodes, Claimant, SceneSettings, SceneStatus, nodes, renderer};
use crate::convert::geometry::vector3;
use cached_light::CachedLight;
use cameras::{Cameras, MainCamera};
use environment::EnvironmentDriver;
use eye::Eye;
use holder::EnvironmentHolder;
use indoors::Indoors;
use light::LightDriver;
pub use node_lookup::world_of;
use other_lights::OtherLights;
use sky_motion::SkyMotion;
use viewers::Viewers;

pub struct WorldDriver {
    world: Gd<World3D>,
    claimant: Claimant,
    is_compatibility: bool,
    sun: Option<LightDriver>,
    moon: Option<LightDriver>,
    /// The engine's skies draw the sun from a light, which must stay on through twilight.
    sky_light: Option<LightDriver>,
    other_lights: OtherLights,
    environment: Option<EnvironmentDriver>,
    cached_light: Option<CachedLight>,
    cameras: Cameras,
    viewers: Viewers,
    indoors: Indoors,
    pub eye: Eye,
    ground: Ground,
    sky_motion: Option<SkyMotion>,

    facts: WorldFacts,
    main_camera: MainCamera,
    /// Which of [`Self::environments`] the main camera shows.
    seen_index: usize,
    /// That of the next apply. `None` if the facts must be gathered first.
    precision: Option<Precision>,
}

impl WorldDriver {
    pub fn new(world: Gd<World3D>, claimant: Claimant) -> Self {
        Self {
            viewers: Viewers::new(world.get_scenario()),
            indoors: Indoors::new(world.get_scenario()),
            world,
            claimant,
            is_compatibility: renderer::is_compatibility(),
            sun: None,
            moon: None,
            sky_light: None,
            other_lights: OtherLights::default(),
            environment: None,
            cached_light: None,
            cameras: Cameras::new(),
            eye: Eye::default(),
            ground: Ground::default(),
            sky_motion: None,
            facts: WorldFacts::default(),
            main_camera: MainCamera::default(),
            seen_index: 0,
            precision: None,
        }
    }

    pub fn is_of(&self, world: &Gd<World3D>) -> bool {
        self.world == *world
    }

    pub fn scenario(&self) -> Rid {
        self.world.get_scenario()
    }

    pub fn camera_position(&self) -> Option<Vector3> {
        cameras::present_position(self.main_camera.seen_through.as_ref()?).map(vector3)
    }

    pub fn shown_environment(&self) -> Option<Gd<Environment>> {
        self.environment.as_ref()?.shown()
    }

    pub fn camera(&self, ticker: &Node) -> Option<Gd<Camera3D>> {
        self.cameras.seen_through(ticker)
    }

    pub fn sky_shaders(&self) -> impl Iterator<Item = SkyShader<'_>> {
        let of_views = self.viewers.environments().filter_map(EnvironmentDriver::sky_shader);
        let of_world = self.environments().filter_map(EnvironmentDriver::sky_shader);
        of_world.chain(of_views.filter(|it| !it.is_own))
    }

    /// Whether it must be driven again on the very next frame.
    pub fn is_busy(&self) -> bool {
        self.cached_light.as_ref().is_some_and(|it| it.probes.is_busy())
    }

    pub fn replaces_fog(&self) -> bool {
        self.environment.as_ref().is_some_and(|it| it.facts.replaces_fog())
    }

    pub fn pixel_radians(&self) -> f64 {
        self.cameras.pixel_radians
    }

    /// Whether the nodes that were found are still the right ones.
    pub fn is_current(&mut self, ticker: &Node) -> bool {
        [&self.sun, &self.moon, &self.sky_light].into_iter().flatten().all(LightDriver::is_present)
            && self.environment.as_mut().is_none_or(|driver| driver.is_current(false))
            && self.other_lights.are_current()
            && self.cameras.have_same_environments()
            && self.cached_light.as_ref().is_none_or(|it| it.lightmaps.is_current())
            && self.viewers.are_current(ticker, &self.cameras)
    }

    /// A cheap check for changes that would show the wrong time of day, or a badly projected sky.
    #[inline]
    pub fn has_same_view(&self) -> bool {
        let is_still_shown = |it: &Gd<Camera3D>| cameras::is_orthographic(it) && it.is_current();
        self.environments().all(EnvironmentDriver::shows_same_sky)
            && self.main_camera.orthographic.as_ref().is_none_or(is_still_shown)
    }

    /// A check for every tick: whether a write has met an edit, or the game has cut to a camera that
    /// may be in another place.
    #[inline]
    pub fn has_stale_facts(&self) -> bool {
        self.precision.is_none() || !self.viewers.have_same_main()
    }

    /// Finds the nodes to drive, or creates them under `ticker`.
    pub fn find_nodes(&mut self, ticker: &Gd<Node>, settings: &SceneSettings) -> SceneStatus {
        let (claimant, world) = (self.claimant, &self.world.clone());
        let is_first_cycle = !claimant.is_used_by_other(world.instance_id());
        let nodes = node_lookup::find_or_make(ticker, world, settings, is_first_cycle, claimant);
        let [sun, moon, environment] = nodes;
        // The other lights come first, since one of them may be the new sun.
        let lights =
            is_first_cycle.then(|| node_lookup::other_lights(ticker, world, [sun, moon], claimant));
        self.other_lights.retarget(ticker, lights.into_iter().flatten());
        LightDriver::retarget(&mut self.sun, nodes::by_id(sun), ticker, "sun");
        LightDriver::retarget(&mut self.moon, nodes::by_id(moon), ticker, "moon");
        self.retarget_environments(ticker, nodes::by_id(environment), settings.replace_sky);
        let wants_light = self.all_environments().any(|it| it.facts.material.draws_lights());
        let sky_light = node_lookup::sky_light(ticker, wants_light);
        LightDriver::retarget(&mut self.sky_light, sky_light, ticker, "sky");
        if self.environment.is_some() {
            let make = || CachedLight::new(world.clone());
            self.cached_light.get_or_insert_with(make).retarget(ticker, settings, claimant);
        } else if let Some(mut cached_light) = self.cached_light.take() {
            cached_light.restore();
        }
        self.precision = None;

        let used = nodes.into_iter().chain([is_first_cycle.then(|| world.instance_id())]).flatten();
        let lightmaps = self.cached_light.iter().flat_map(|it| it.lightmaps.resources());
        let resources =
            self.all_environments().flat_map(EnvironmentDriver::resources).chain(lightmaps);
        claimant.claim(Claim::Used, used.chain(resources).collect());
        let shares_world = !is_first_cycle && nodes == [None; 3];
        SceneStatus { nodes: ActiveNodes::World(nodes), shares_world, ..SceneStatus::default() }
    }

    fn retarget_environments(
        &mut self,
        ticker: &Gd<Node>,
        node: Option<Gd<WorldEnvironment>>,
        replaces_sky: bool,
    ) {
        self.cameras.find(ticker, &self.world, node.as_ref().and_then(|it| it.get_environment()));
        self.viewers.choose(ticker, &self.cameras);
        let (claimant, holder) = (self.claimant, node.clone().map(EnvironmentHolder::World));
        let is_copied = self.viewers.chosen.copies_world_environment();
        EnvironmentDriver::retarget(
            &mut self.environment,
            holder,
            claimant,
            replaces_sky,
            is_copied,
        );
        let has_view = |camera: &Gd<Camera3D>| self.viewers.has_view(camera);
        match &self.environment {
            Some(driver) => self.cameras.retarget_drivers(claimant, driver, replaces_sky, has_view),
            None => self.cameras.restore_drivers(),
        }
        self.viewers.retarget(claimant, node, replaces_sky);
        // A copy of an environment often has the same sky material as its original.
        let mut taken = Vec::new();
        for driver in self.all_environments_mut() {
            driver.take_material(&mut taken);
        }
    }

    /// Polls the nodes and resources, and returns whether a driven property has been edited.
    pub fn gather(&mut self, ticker: &Node) -> bool {
        let mut is_edited = self.other_lights.gather();
        for light in [&mut self.sun, &mut self.moon, &mut self.sky_light].into_iter().flatten() {
            is_edited |= light.gather();
        }
        for environment in self.all_environments_mut() {
            is_edited |= environment.gather();
        }
        self.main_camera = self.cameras.gather(ticker);
        let of_camera = self.main_camera.environment;
        let seen_index =
            self.environments().position(|it| of_camera.is_some() && it.source_id() == of_camera);
        self.seen_index = seen_index.unwrap_or(0);
        let lights = [&self.sun, &self.moon].map(|light| light.as_ref().map(|it| &it.facts));
        self.facts = WorldFacts::new(lights, self.is_compatibility);
        let seen = self.environment.iter().chain(&self.cameras.drivers).nth(self.seen_index);
        if let (Some(cached_light), Some(seen)) = (&mut self.cached_light, seen) {
            is_edited |= cached_light.gather(&self.cameras, seen);
            self.facts.fill = cached_light.fill;
        }
        self.facts.shade_brightness = seen.map_or(0.0, |it| it.facts.shade_brightness());
        if self.cameras.anti_aliasing.has_taa && seen.is_some_and(|it| it.facts.shows_addons_sky())
        {
            self.sky_motion.get_or_insert_with(|| SkyMotion::new(self.world.get_scenario()));
        } else {
            self.sky_motion = None;
        }
        self.precision = Some(Precision::Exact);
        is_edited
    }

    /// Finds the cameras' places, and returns the main camera's viewpoint. It runs no script.
    pub fn observe(
        &mut self,
        ticker: &Node,
        moment: (&Cycle, Timing),
        view: &mut SkyView,
        has_changed: bool,
    ) -> Viewpoint {
        self.indoors.find(view, &self.cameras);
        self.eye = Eye::new(view, || self.cameras.seen_through(ticker));
        self.viewers.observe(moment, view, has_changed)
    }

    /// Writes `scenery` with the facts that it has. Returns whether the next frame needs new ones,
    /// because of an edit, a node that has gone, or a camera whose height is changing its fog.
    pub fn apply(
        &mut self,
        ticker: &Gd<Node>,
        settings: &SceneSettings,
        scenery: &Scenery,
        game_days: f64,
        feed: &mut Feed,
    ) -> bool {
        // A script that the first pass runs may free the ticker.
        let gather = |it: &mut Self| nodes::is_present(ticker) && it.gather(ticker);
        let is_stale = write_plan(
            self,
            |it| &mut it.precision,
            gather,
            |it, writer| {
                it.facts.has_rooms = it.indoors.rooms.exist();
                it.write_environments(ticker, settings, (scenery, game_days), feed, writer);
                it.write_lights(settings, scenery, feed, writer);
            },
        );
        is_stale || self.ground.is_unsure() || self.all_environments().any(|it| it.fog.follows_eye)
    }

    fn write_environments(
        &mut self,
        ticker: &Gd<Node>,
        settings: &SceneSettings,
        (scenery, game_days): (&Scenery, f64),
        feed: &mut Feed,
        writer: &mut Writer,
    ) {
        let Some(seen) = self.environments().nth(self.seen_index) else {
            self.indoors.clear();
            self.ground = Ground::default();
            let view = ShaderView::new(&scenery.lighting, Default::default(), Default::default());
            feed.upload(scenery, view, settings.shader_globals);
            return;
        };
        let light = self.facts.view_light(scenery, &seen.facts);
        let (lighting, light_gain) = (&light.lighting, self.facts.light_gain(scenery));
        if let Some(cached_light) = &mut self.cached_light {
            cached_light.probes.apply(scenery, game_days, writer);
            cached_light.apply(ticker, &light, writer);
        }
        let msaa_far_metres = self.cameras.anti_aliasing.msaa_far_metres;
        let fog_view = FogView { light_gain, msaa_far_metres, ..FogView::default() };
        let camera = self.main_camera.seen_through.as_ref();
        let fog_view = cameras::fog_view(fog_view, camera, &mut self.ground, lighting);
        let mut view = ShaderView::default();
        for (index, driver) in
            self.environment.iter_mut().chain(&mut self.cameras.drivers).enumerate()
        {
            if writer.has_new_facts() {
                driver.show(self.main_camera.orthographic.is_some());
            }
            let plan = driver.apply(lighting, fog_view, feed, writer);
            if index == self.seen_index {
                view = ShaderView::new(lighting, plan.fog.shown, driver.facts.tonemapper);
                view.level = self.facts.level_light(scenery, &driver.facts, lighting);
                self.indoors.apply(lighting, driver, plan.ambient, writer);
            }
        }
        view.has_taa = self.sky_motion.is_some();
        let change = feed.upload(scenery, view, settings.shader_globals);
        for driver in self.environments() {
            driver.bake(change);
        }
        for other in &mut self.viewers.views {
            other.apply(&self.facts, fog_view, feed, writer);
        }
    }

    fn write_lights(
        &mut self,
        settings: &SceneSettings,
        scenery: &Scenery,
        feed: &Feed,
        writer: &mut Writer,
    ) {
        self.other_lights.apply(&scenery.lighting, writer);
        if let (Some(moon), Some(sun), true) = (&mut self.moon, &self.sun, writer.has_new_facts()) {
            moon.match_shadows(sun);
        }
        let sky_has_own_sun = self.sky_light.is_some() || feed.draws_sky();
        for (driver, aim, beam) in self.lights(settings, scenery) {
            driver.apply(aim, beam, sky_has_own_sun, writer);
        }
    }

    /// Sends again what bypasses the level's resources and nodes. A script that sets one of their
    /// properties, even to the value that it has, overwrites that, and nothing reports it.
    pub fn resend(&self) {
        for environment in self.all_environments() {
            environment.resend();
        }
        for light in [&self.sun, &self.moon].into_iter().flatten() {
            light.resend();
        }
    }

    /// Moves the other cameras' skies. Returns false if a place has changed.
    #[inline]
    pub fn interpolate_places(&mut self, key: SceneryKey) -> bool {
        self.indoors.rooms.are_current() && self.viewers.interpolate(key)
    }

    /// Only turns and dims the lights. Returns false if that is not enough.
    #[inline]
    pub fn interpolate(&mut self, settings: &SceneSettings, scenery: &Scenery) -> bool {
        let (mut writer, mut is_enough) = (Writer::new(Precision::Exact), true);
        for (driver, aim, beam) in self.lights(settings, scenery) {
            is_enough &= driver.interpolate(aim, beam, &mut writer);
        }
        self.precision.take_if(|_| writer.has_stale_facts);
        is_enough && !writer.has_stale_facts
    }

    pub fn unfollowed(&self, settings: &SceneSettings, feed: &Feed) -> Unfollowed {
        let Some(environment) = &self.environment else { return Unfollowed::default() };
        let has_lightmap = self.cached_light.as_ref().is_some_and(|it| it.lightmaps.are_present());
        Unfollowed {
            sky: environment.facts.hides_clouds(feed.draws_sky()),
            lightmap: has_lightmap && !settings.dim_baked_light,
            baked_sun: has_lightmap && self.sun.as_ref().is_some_and(LightDriver::is_baked),
            ..Unfollowed::default()
        }
    }

    /// Restores the author's values.
    pub fn restore(&mut self) {
        for light in [&mut self.sun, &mut self.moon].into_iter().flatten() {
            light.restore();
        }
        if let Some(environment) = &mut self.environment {
            environment.restore();
        }
        self.sky_motion = None;
        self.other_lights.restore();
        self.cameras.restore_drivers();
        self.viewers.restore();
        if let Some(cached_light) = &mut self.cached_light {
            cached_light.restore();
        }
    }

    /// Those that show the main camera's place.
    fn environments(&self) -> impl Iterator<Item = &EnvironmentDriver> {
        self.environment.iter().chain(&self.cameras.drivers)
    }

    /// Also those of the cameras that have a view of their own.
    fn all_environments(&self) -> impl Iterator<Item = &EnvironmentDriver> {
        self.environments().chain(self.viewers.environments())
    }

    fn all_environments_mut(&mut self) -> impl Iterator<Item = &mut EnvironmentDriver> {
        self.environment
            .iter_mut()
            .chain(&mut self.cameras.drivers)
            .chain(self.viewers.environments_mut())
    }

    /// Each light that follows the sun or the moon, with where it comes from and what it gives.
    #[inline]
    fn lights(
        &mut self,
        settings: &SceneSettings,
        scenery: &Scenery,
    ) -> impl Iterator<Item = (&mut LightDriver, Aim, Beam)> {
        let aim = |direction, step_degrees| Aim { direction, pole: scenery.pole, step_degrees };
        // A world has one light for the engine's skies, so the main camera's sky comes first.
        let glow = self.sky_light.as_ref().and_then(|_| {
            let mut skies =
                self.environments().nth(self.seen_index).into_iter().chain(self.all_environments());
            skies.find_map(|it| it.facts.material.glow(scenery, self.is_compatibility))
        });
        let ([sun, moon], step) =
            (self.facts.beams(&scenery.lighting), settings.light_step_degrees);
        let lights = [
            self.sky_light
                .as_mut()
                .zip(glow)
                .map(|(it, (toward, beam))| (it, aim(toward, 0.0), beam)),
            self.sun.as_mut().map(|it| (it, aim(scenery.sun_direction, step), sun)),
            self.moon.as_mut().map(|it| (it, aim(scenery.moon_direction, step), moon)),
        ];
        lights.into_iter().flatten()
    }
}
