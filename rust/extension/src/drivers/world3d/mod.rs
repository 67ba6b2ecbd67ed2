//! Writes the light of one moment to a 3D world.

mod ambient;
mod cached_light;
mod camera_view;
mod cameras;
mod engine_fog;
mod environment;
mod exposure;
mod eye;
mod fill_lights;
mod fog;
mod indoors;
mod light;
mod lightmaps;
mod node_lookup;
mod other_lights;
mod own_sky;
mod probes;
mod room_probe;
mod sky_dimmer;
mod sky_kind;
mod sky_material;
mod sky_override;
mod sky_shader;
mod viewers;

use cycle::Cycle;
use glam::DVec3;
use godot::classes::{Camera3D, Environment, World3D, WorldEnvironment};
use godot::prelude::*;
use scenery::plan::Claim;
use scenery::{Scenery, SceneryKey, SkyView, Timing};
use sky::{Beam, Viewpoint};

use super::feed::{Feed, SkyShader, View};
use super::{ActiveNodes, Claimant, SceneSettings, SceneStatus, Unfollowed, nodes, renderer};
use cached_light::CachedLight;
use camera_view::SharedLight;
use cameras::Cameras;
use environment::{Conditions, EnvironmentDriver, Holder};
use eye::Eye;
use fog::FogScene;
use indoors::Indoors;
use light::{Aim, LightDriver};
pub use node_lookup::world_of;
use other_lights::OtherLights;
use viewers::Viewers;

pub struct WorldDriver {
    world: Gd<World3D>,
    claimant: Claimant,
    sun: Option<LightDriver>,
    moon: Option<LightDriver>,
    environment: Option<EnvironmentDriver>,
    /// The engine's skies draw the sun from a light, which must stay on through twilight.
    sky_light: Option<LightDriver>,
    other_lights: OtherLights,
    cameras: Cameras,
    viewers: Viewers,
    indoors: Indoors,
    pub eye: Eye,
    /// The main camera, while it is orthographic.
    orthographic_camera: Option<Gd<Camera3D>>,
    cached_light: Option<CachedLight>,
    /// Compatibility adds a light with shadows to the picture after encoding the picture as sRGB.
    is_compatibility: bool,
    adds_in_srgb: bool,
    /// Which of [`Self::environments`] the main camera shows.
    seen_index: usize,
}

impl WorldDriver {
    pub fn new(world: Gd<World3D>, claimant: Claimant) -> Self {
        Self {
            viewers: Viewers::new(world.get_scenario()),
            indoors: Indoors::new(world.get_scenario()),
            eye: Eye::default(),
            world,
            claimant,
            sun: None,
            moon: None,
            environment: None,
            sky_light: None,
            other_lights: OtherLights::default(),
            cameras: Cameras::default(),
            orthographic_camera: None,
            cached_light: None,
            is_compatibility: renderer::is_compatibility(),
            adds_in_srgb: false,
            seen_index: 0,
        }
    }

    pub fn is_of(&self, world: &Gd<World3D>) -> bool {
        self.world == *world
    }

    pub fn shown_environment(&self) -> Option<Gd<Environment>> {
        self.environment.as_ref()?.shown()
    }

    pub fn camera(&self, host: &Node) -> Option<Gd<Camera3D>> {
        self.cameras.seen_through(host)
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

    pub fn is_current(&mut self, host: &Node) -> bool {
        [&self.sun, &self.moon, &self.sky_light].into_iter().flatten().all(LightDriver::is_present)
            && self.environment.as_mut().is_none_or(|driver| driver.is_current(false))
            && self.other_lights.are_current()
            && self.cameras.have_same_environments()
            && self.cached_light.as_ref().is_none_or(|it| it.lightmaps.is_current())
            && self.viewers.are_current(host, &self.cameras)
    }

    /// A cheap check for changes that would show the wrong time of day, or a badly projected sky.
    #[inline]
    pub fn has_same_view(&self) -> bool {
        self.environments().all(EnvironmentDriver::has_same_layers)
            && self
                .orthographic_camera
                .as_ref()
                .is_none_or(|it| cameras::is_orthographic(it) && it.is_current())
    }

    /// Finds the nodes to drive, or creates them under `host`.
    pub fn find_nodes(&mut self, host: &Gd<Node>, settings: &SceneSettings) -> SceneStatus {
        let (claimant, world) = (self.claimant, &self.world.clone());
        let is_first_cycle = !claimant.is_used_by_other(world.instance_id());
        let nodes = node_lookup::find_or_make(host, world, settings, is_first_cycle, claimant);

        let [sun, moon, environment] = nodes;
        // First, since one of them may be the new sun.
        let lights =
            is_first_cycle.then(|| node_lookup::other_lights(host, world, [sun, moon], claimant));
        self.other_lights.retarget(host, lights.into_iter().flatten());
        LightDriver::retarget(&mut self.sun, nodes::by_id(sun), host, "sun");
        LightDriver::retarget(&mut self.moon, nodes::by_id(moon), host, "moon");
        let of_world = nodes::by_id::<WorldEnvironment>(environment);
        self.cameras.find(host, world, of_world.as_ref().and_then(|it| it.get_environment()));
        self.viewers.choose(host, &self.cameras);
        let holder = of_world.clone().map(Holder::World);
        let is_copied = self.viewers.copy_world_environment();
        EnvironmentDriver::retarget(
            &mut self.environment,
            holder,
            claimant,
            settings.replace_sky,
            is_copied,
        );
        match self.environment.is_some() {
            true => self.cameras.retarget_drivers(
                claimant,
                self.environment.as_ref(),
                settings.replace_sky,
                |it| self.viewers.has_view(it),
            ),
            false => self.cameras.restore_drivers(),
        }
        self.viewers.retarget(claimant, of_world, settings.replace_sky);
        self.share_out_sky_materials();
        let wants_light = self.all_environments().any(EnvironmentDriver::draws_lights);
        let sky_light = node_lookup::sky_light(host, wants_light);
        LightDriver::retarget(&mut self.sky_light, sky_light, host, "sky");
        if self.environment.is_some() {
            let make = || CachedLight::new(world.clone());
            self.cached_light.get_or_insert_with(make).retarget(host, world, settings, claimant);
        } else {
            self.cached_light.take().iter_mut().for_each(CachedLight::restore);
        }

        let used = nodes.into_iter().chain([is_first_cycle.then(|| world.instance_id())]).flatten();
        let lightmaps = self.cached_light.iter().flat_map(|it| it.lightmaps.resources());
        let resources =
            self.all_environments().flat_map(EnvironmentDriver::resources).chain(lightmaps);
        claimant.claim(Claim::Used, used.chain(resources).collect());
        let shares_world = !is_first_cycle && nodes == [None; 3];
        SceneStatus { nodes: ActiveNodes::World(nodes), shares_world, ..SceneStatus::default() }
    }

    /// Finds the cameras' places, and returns the main camera's viewpoint. It runs no script.
    pub fn observe(
        &mut self,
        host: &Node,
        moment: (&Cycle, Timing),
        view: &mut SkyView,
        has_changed: bool,
    ) -> Viewpoint {
        self.indoors.find(view, || self.cameras.viewing());
        self.eye = Eye::new(view, || self.cameras.seen_through(host));
        self.viewers.observe(moment, view, has_changed)
    }

    pub fn replaces_fog(&self) -> bool {
        self.environment.as_ref().is_some_and(EnvironmentDriver::replaces_fog)
    }

    pub fn pixel_radians(&self) -> f64 {
        self.cameras.pixel_radians()
    }

    /// Returns whether something that changes from frame to frame was found: an edit, or a camera
    /// that passes through the top of a mist.
    pub fn drive(
        &mut self,
        host: &Gd<Node>,
        settings: &SceneSettings,
        scenery: &Scenery,
        game_days: f64,
        feed: &mut Feed,
    ) -> bool {
        let lights = [&mut self.sun, &mut self.moon].into_iter().flatten();
        let mut is_edited = lights.fold(false, |seen, it| seen | it.notice_edits());
        is_edited |= self.other_lights.notice_edits();
        is_edited |= self.cached_light.as_mut().is_some_and(|it| it.probes.notice_edits());
        let of_views = self.viewers.views.iter_mut().flat_map(|view| &mut view.environment);
        for driver in self.environment.iter_mut().chain(&mut self.cameras.drivers).chain(of_views) {
            is_edited |= driver.notice_edits();
        }
        let camera = self.cameras.main(host);
        let sun_casts = self.sun.as_ref().and_then(LightDriver::casts_shadows);
        self.adds_in_srgb = self.is_compatibility && sun_casts == Some(true);
        let lights = [&self.sun, &self.moon];
        let fog_scene = FogScene::new(lights, self.adds_in_srgb, &scenery.lighting);
        let conditions = Conditions {
            is_orthographic: camera.as_ref().is_some_and(cameras::is_orthographic),
            fog_scene: fog_scene.seen_by(|| self.cameras.seen_through(host), &scenery.lighting),
        };
        let of_camera = camera.as_ref().and_then(|camera| camera.get_environment());
        self.orthographic_camera = camera.filter(|_| conditions.is_orthographic);
        let of_camera =
            of_camera.and_then(|it| self.environments().position(|driver| driver.drives(&it)));
        let seen_index = of_camera.unwrap_or(0);
        self.seen_index = seen_index;
        let seen = self.environment.iter().chain(&self.cameras.drivers).nth(seen_index);
        let (mut lighting, has_rooms) = (scenery.lighting, self.indoors.exist());
        if has_rooms {
            scenery::indoors::add_scattered_light(scenery, &mut lighting);
        }
        if let Some(seen) = seen {
            seen.lift_night_for_tonemapper(&mut lighting);
        }
        let fill = self.cached_light.as_mut().and_then(|cached| {
            // A capture would keep the flash.
            if !lighting.is_flashing {
                cached.probes.drive(scenery, &self.cameras, game_days);
            }
            cached.drive(host, &mut lighting, seen)
        });

        let mut view = View::new(&lighting);
        for (index, driver) in
            self.environment.iter_mut().chain(&mut self.cameras.drivers).enumerate()
        {
            let fog = driver.drive(&lighting, conditions, feed);
            if index == seen_index {
                (view.fog, view.uses_agx) = (fog, driver.uses_agx());
            }
        }
        let change = feed.upload(scenery, view, settings.shader_globals);
        self.environment
            .iter_mut()
            .chain(&mut self.cameras.drivers)
            .for_each(|driver| driver.bake(change));
        let shared = SharedLight { fog_scene: conditions.fog_scene, has_rooms, fill };
        self.viewers.views.iter_mut().for_each(|view| view.drive(shared, feed));
        let seen = self.environment.iter().chain(&self.cameras.drivers).nth(seen_index);
        self.indoors.drive(&lighting, seen.map(EnvironmentDriver::target));

        self.other_lights.drive(&scenery.lighting);
        self.moon.iter_mut().for_each(|moon| moon.match_shadows(sun_casts));
        let leaves_sky = self.sky_light.is_some() || feed.draws_sky();
        self.each_light(settings, scenery, |driver, aim, beam| {
            driver.drive(aim, beam, leaves_sky);
            true
        });
        is_edited || self.all_environments().any(EnvironmentDriver::is_crossing_mist)
    }

    /// Sends again what bypasses the level's resources and nodes. A script that sets one of their
    /// properties, even to the value that it has, overwrites that, and nothing reports it.
    pub fn resend(&self) {
        self.all_environments().for_each(EnvironmentDriver::resend);
        [&self.sun, &self.moon].into_iter().flatten().for_each(LightDriver::resend);
    }

    /// Moves the other cameras' skies. Returns false if a place has changed.
    #[inline]
    pub fn interpolate_places(&mut self, key: SceneryKey) -> bool {
        self.indoors.are_current() && self.viewers.interpolate(key)
    }

    /// Only turns and dims the lights. Returns false if a full update is needed.
    #[inline]
    pub fn interpolate(&mut self, settings: &SceneSettings, scenery: &Scenery) -> bool {
        self.each_light(settings, scenery, LightDriver::interpolate)
    }

    pub fn unfollowed(&self, settings: &SceneSettings, feed: &Feed) -> Unfollowed {
        let Some(environment) = &self.environment else { return Unfollowed::default() };
        let has_lightmap = self.cached_light.as_ref().is_some_and(|it| it.lightmaps.are_present());
        Unfollowed {
            sky: environment.hides_clouds(feed.draws_sky()),
            lightmap: has_lightmap && !settings.dim_baked_light,
            baked_sun: has_lightmap && self.sun.as_ref().is_some_and(LightDriver::is_baked),
            ..Unfollowed::default()
        }
    }

    /// Restores the author's values.
    pub fn restore(&mut self) {
        [&mut self.sun, &mut self.moon].into_iter().flatten().for_each(LightDriver::restore);
        self.environment.iter_mut().for_each(EnvironmentDriver::restore);
        self.other_lights.restore();
        self.cameras.restore_drivers();
        self.viewers.restore();
        self.cached_light.iter_mut().for_each(CachedLight::restore);
    }

    fn environments(&self) -> impl Iterator<Item = &EnvironmentDriver> {
        self.environment.iter().chain(&self.cameras.drivers)
    }

    /// Also those of the cameras that have a view of their own.
    fn all_environments(&self) -> impl Iterator<Item = &EnvironmentDriver> {
        self.environments().chain(self.viewers.environments())
    }

    /// A copy of an environment often has the same sky material as its original.
    fn share_out_sky_materials(&mut self) {
        let of_views = self.viewers.views.iter_mut().flat_map(|view| &mut view.environment);
        let mut taken = Vec::new();
        for driver in self.environment.iter_mut().chain(&mut self.cameras.drivers).chain(of_views) {
            driver.take_material(&mut taken);
        }
    }

    /// A world has one light for the engine's skies, so the main camera's sky comes first.
    #[inline]
    fn sky_glow(&self, scenery: &Scenery) -> Option<(DVec3, Beam)> {
        self.sky_light.as_ref()?;
        let seen = self.environments().nth(self.seen_index);
        seen.into_iter().chain(self.all_environments()).find_map(|it| it.sky_glow(scenery))
    }

    /// Returns whether `write` succeeded for every light.
    #[inline]
    fn each_light(
        &mut self,
        settings: &SceneSettings,
        scenery: &Scenery,
        write: impl Fn(&mut LightDriver, Aim, Beam) -> bool,
    ) -> bool {
        let (lighting, step_degrees) = (&scenery.lighting, settings.light_step_degrees);
        let aim = |direction, step_degrees| Aim { direction, pole: scenery.pole, step_degrees };
        let mut all_written = true;
        if let Some((direction, glow)) = self.sky_glow(scenery)
            && let Some(driver) = &mut self.sky_light
        {
            all_written &= write(driver, aim(direction, 0.0), glow);
        }
        let sun = (&mut self.sun, scenery.sun_direction, lighting.sun);
        for (driver, direction, beam) in
            [sun, (&mut self.moon, scenery.moon_direction, lighting.moon)]
        {
            let beam =
                if self.indoors.exist() { scenery::indoors::unscattered(beam) } else { beam };
            let beam = if self.adds_in_srgb { lighting.for_srgb_addition(beam) } else { beam };
            all_written &= driver
                .as_mut()
                .is_none_or(|driver| write(driver, aim(direction, step_degrees), beam));
        }
        all_written
    }
}
