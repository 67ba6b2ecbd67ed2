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
mod nodes;
mod own_sky;
mod renderer;
mod settings;
mod sky_material;
mod stand_in;
mod stored;

use cycle::sky::Beam;
use cycle::{Cue, Cycle, Scenery};
use godot::classes::{Environment, ShaderMaterial, World3D};
use godot::prelude::*;

use canvas::CanvasRigs;
pub use canvas::{CanvasRole, FlatLight};
use environment::EnvironmentRig;
use feed::Feed;
use light::{Aim, LightRig};
pub use settings::{Role, SceneMode, SceneSettings};

/// Edits that no call announces, such as to a light's colour, are noticed after so many ticks.
const MOST_GLIDES: u32 = 16;
/// A swapped environment would show the wrong hour, so that is looked for more often.
const GLIDES_PER_SWAP_CHECK: u32 = 4;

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
    adds_in_srgb: bool,
    glides_left: u32,
}

impl SceneDriver {
    pub fn cast(&self) -> Cast {
        self.cast
    }

    pub fn shown_environment(&self) -> Option<Gd<Environment>> {
        self.environment.as_ref()?.shown()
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
    pub fn observe(&mut self, cycle: &mut Cycle, has_changed: bool) -> Scenery {
        self.feed.observe(cycle, has_changed)
    }

    pub fn drive(&mut self, settings: &SceneSettings, scenery: &Scenery) {
        let lighting = &scenery.lighting;
        let fog_per_metre = self.environment.as_mut().map(|rig| rig.drive(lighting));
        let change =
            self.feed.serve(scenery, fog_per_metre.unwrap_or(0.0), settings.shader_globals);
        self.environment.iter_mut().for_each(|rig| rig.bake(change));
        self.glides_left = MOST_GLIDES;
        let sun_casts = self.sun.as_ref().and_then(LightRig::casts_shadows);
        self.moon.iter_mut().for_each(|moon| moon.match_shadows(sun_casts));
        self.adds_in_srgb = self.is_compatibility && sun_casts == Some(true);
        let leaves_sky = self.sky_light.is_some() || self.feed.draws_sky();
        self.each_light(settings, scenery, |rig, aim, beam| {
            rig.drive(aim, beam, leaves_sky);
            true
        });
    }

    /// The cheap step between two full ones: it moves only what moves, and tells whether it could.
    #[inline]
    pub fn glide(&mut self, settings: &SceneSettings, cue: Cue) -> bool {
        if self.glides_left == 0
            || self.claims_version != claims::version()
            || self.glides_left % GLIDES_PER_SWAP_CHECK == 1
                && !self.environment.as_ref().is_none_or(EnvironmentRig::has_same_layers)
        {
            return false;
        }
        self.glides_left -= 1;
        let Some(scenery) = self.feed.glide(cue) else { return false };
        self.feed.write(&scenery, settings.shader_globals);
        self.each_light(settings, &scenery, LightRig::glide)
    }

    /// Tells whether `write` succeeded for all.
    #[inline]
    fn each_light(
        &mut self,
        settings: &SceneSettings,
        scenery: &Scenery,
        write: impl Fn(&mut LightRig, Aim, Beam) -> bool,
    ) -> bool {
        let (lighting, step_degrees) = (&scenery.lighting, settings.light_step_degrees);
        let aim = |direction, step_degrees| Aim { direction, pole: scenery.pole, step_degrees };
        let mut all_written = true;
        if let Some(rig) = &mut self.sky_light
            && let Some((direction, glow)) =
                self.environment.as_ref().and_then(|it| it.sky_glow(scenery))
        {
            all_written &= write(rig, aim(direction, 0.0), glow);
        }
        let sun = (&mut self.sun, scenery.sun_direction, lighting.sun);
        for (rig, direction, beam) in [sun, (&mut self.moon, scenery.moon_direction, lighting.moon)]
        {
            let beam = if self.adds_in_srgb { lighting.for_srgb_addition(beam) } else { beam };
            all_written &=
                rig.as_mut().is_none_or(|rig| write(rig, aim(direction, step_degrees), beam));
        }
        all_written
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
        self.is_compatibility = renderer::is_compatibility();
        let leads = !claims::is_used_by_other(host_id, world.instance_id());
        let nodes = casting::cast(host, world, settings, leads);
        self.cast = Cast { nodes, shares_world: !leads && nodes == [None; 3], ..Cast::default() };

        let [sun, moon, environment] = nodes;
        LightRig::recast(&mut self.sun, nodes::by_id(sun), host, "sun");
        LightRig::recast(&mut self.moon, nodes::by_id(moon), host, "moon");
        EnvironmentRig::recast(&mut self.environment, nodes::by_id(environment), host_id);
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
        nodes::discard_all(host);
    }
}
