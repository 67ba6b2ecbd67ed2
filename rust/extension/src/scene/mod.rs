//! Writes the light of a moment to a 3D world, and only what has changed.
//!
//! What an author set stays the source: the driver scales it, notices edits to it, and puts it
//! back when it lets go. In the editor it writes to private copies alone.

mod atmospherics;
mod canvas;
mod casting;
pub mod claims;
mod driven;
mod environment;
mod feed;
mod light;
mod mirror;
mod own_sky;
mod settings;
mod sky_material;
mod stand_in;

use cycle::sky::Beam;
use cycle::{Cycle, Scenery};
use godot::classes::{RenderingServer, ShaderMaterial, World3D, WorldEnvironment};
use godot::prelude::*;

use canvas::CanvasRigs;
pub use canvas::{CanvasRole, FlatLight};
use environment::EnvironmentRig;
use feed::Feed;
use light::{Aim, LightRig};
pub use settings::{Role, SceneMode, SceneSettings};

/// The nodes in use.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Cast {
    /// By [`Role`].
    pub nodes: [Option<InstanceId>; 3],
    /// By [`CanvasRole`].
    pub canvas_nodes: [Option<InstanceId>; 2],
    /// Another cycle lights this world, and this one has nothing of its own to drive.
    pub shares_world: bool,
}

#[derive(Default)]
pub struct SceneDriver {
    cast: Cast,
    world: Option<InstanceId>,
    claims_version: u64,
    sun: Option<LightRig>,
    moon: Option<LightRig>,
    environment: Option<EnvironmentRig>,
    /// The engine's skies draw the sun from a light, which must stay on through twilight.
    sky_light: Option<LightRig>,
    canvas: CanvasRigs,
    feed: Feed,
    /// That renderer adds a light with shadows to the picture after encoding it as sRGB.
    is_compatibility: bool,
}

impl SceneDriver {
    pub fn cast(&self) -> Cast {
        self.cast
    }

    /// Finds or makes what is to be driven, under `host`, and tells whether there is a world.
    pub fn prepare(
        &mut self,
        host: &Gd<Node>,
        settings: &SceneSettings,
        materials: &Array<Option<Gd<ShaderMaterial>>>,
        is_stale: bool,
    ) -> bool {
        let Some(world) = casting::world_of(host) else { return false };
        if is_stale || !self.is_current(&world) {
            self.recast(host, &world, settings);
        }
        let sky_shader = self.environment.as_ref().and_then(EnvironmentRig::sky_shader);
        self.feed.choose(sky_shader, materials);
        true
    }

    /// Takes what it needs from the clock. It calls no script, so the clock may be locked.
    pub fn observe(&mut self, cycle: &mut Cycle) -> Scenery {
        self.feed.observe(cycle)
    }

    pub fn drive(&mut self, settings: &SceneSettings, scenery: &Scenery) {
        let lighting = &scenery.lighting;
        let fog_per_metre = self.environment.as_mut().map(|rig| rig.drive(lighting));
        let change =
            self.feed.serve(scenery, fog_per_metre.unwrap_or(0.0), settings.shader_globals);
        self.environment.iter_mut().for_each(|rig| rig.bake(change));
        let sky_glow = self.environment.as_ref().and_then(|rig| rig.sky_glow(scenery));
        let leaves_sky = sky_glow.is_some() || self.feed.draws_sky();
        let aim = |direction| Aim {
            direction,
            pole: scenery.pole,
            step_degrees: settings.light_step_degrees,
        };
        if let (Some(sky_light), Some((direction, glow))) = (&mut self.sky_light, sky_glow) {
            sky_light.drive(Aim { step_degrees: 0.0, ..aim(direction) }, glow, false);
        }
        let casts_shadows = self.sun.as_ref().and_then(LightRig::casts_shadows);
        let adds_in_srgb = self.is_compatibility && casts_shadows == Some(true);
        let fitted =
            |beam: Beam| if adds_in_srgb { lighting.for_srgb_addition(beam) } else { beam };
        if let Some(sun) = &mut self.sun {
            sun.drive(aim(scenery.sun_direction), fitted(lighting.sun), leaves_sky);
        }
        if let Some(moon) = &mut self.moon {
            moon.match_shadows(casts_shadows);
            moon.drive(aim(scenery.moon_direction), fitted(lighting.moon), leaves_sky);
        }
    }

    fn is_current(&mut self, world: &Gd<World3D>) -> bool {
        self.world == Some(world.instance_id())
            && self.claims_version == claims::version()
            && [&self.sun, &self.moon, &self.sky_light]
                .into_iter()
                .flatten()
                .all(LightRig::is_present)
            && self.environment.as_mut().is_none_or(|rig| rig.is_current(false))
    }

    fn recast(&mut self, host: &Gd<Node>, world: &Gd<World3D>, settings: &SceneSettings) {
        self.leave_canvas(host);
        let host_id = host.instance_id();
        (self.world, self.claims_version) = (Some(world.instance_id()), claims::version());
        self.is_compatibility =
            RenderingServer::singleton().get_current_rendering_method() == "gl_compatibility";
        let leads = !claims::is_used_by_other(host_id, world.instance_id());
        let nodes = casting::cast(host, world, settings, leads);
        self.cast = Cast { nodes, shares_world: !leads && nodes == [None; 3], ..Cast::default() };

        let [sun, moon, environment] = nodes;
        LightRig::recast(&mut self.sun, node(sun), host, "sun");
        LightRig::recast(&mut self.moon, node(moon), host, "moon");
        EnvironmentRig::recast(
            &mut self.environment,
            node::<WorldEnvironment>(environment),
            host_id,
        );
        let wants_light = self.environment.as_ref().is_some_and(EnvironmentRig::draws_lights);
        LightRig::recast(&mut self.sky_light, casting::sky_light(host, wants_light), host, "sky");

        let resources = self.environment.iter().flat_map(EnvironmentRig::resources);
        let world = self.world.filter(|_| leads);
        claims::note_use(
            host_id,
            nodes.into_iter().chain([world]).flatten().chain(resources).collect(),
        );
    }

    /// Puts back what authors set, and lets go of it.
    pub fn release(&mut self) {
        [&mut self.sun, &mut self.moon].into_iter().flatten().for_each(LightRig::restore);
        self.environment.iter_mut().for_each(EnvironmentRig::restore);
        self.canvas.restore();
        self.feed.release();
        *self = Self::default();
    }

    /// Lets go, and removes what was made.
    pub fn dismiss(&mut self, host: &Gd<Node>) {
        self.release();
        claims::withdraw(host.instance_id());
        host.get_children().iter_shared().for_each(casting::discard);
    }
}

fn node<T: GodotClass>(id: Option<InstanceId>) -> Option<Gd<T>> {
    Gd::try_from_instance_id(id?).ok()
}
