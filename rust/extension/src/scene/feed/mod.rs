//! Hands the sky's data to shaders: textures for the addon's includes, and plain uniforms.
//!
//! It writes through the `RenderingServer`, so that no material saves what it was fed.

mod live_texture;
mod pictures;
mod textures;
mod uniforms;

use cycle::sky::{Change, Frame};
use cycle::{Cue, Cycle, Instant, Needs, Scenery, Track};
use godot::classes::ShaderMaterial;
use godot::prelude::*;

use textures::Textures;
use uniforms::{Globals, Uniforms};

/// Stars twinkle by the step and not by game time, which may run at any speed.
const TWINKLE_STEPS_A_MINUTE: u32 = 3600;

#[derive(Default)]
pub struct Feed {
    diners: Vec<Diner>,
    draws_sky: bool,
    textures: Option<Textures>,
    globals: Option<Globals>,
    /// What the reflections were last baked from.
    baked: Option<Frame>,
    track: Track,
    fog_per_metre: f32,
    instant: Option<Instant>,
    twinkle_steps: u32,
}

struct Diner {
    material: Gd<ShaderMaterial>,
    shader: Option<InstanceId>,
    /// Of an author's shader, to which an edit may add uniforms.
    code: Option<GString>,
    takes_textures: bool,
    is_sky: bool,
    uniforms: Uniforms,
}

impl Diner {
    fn is(&self, material: &Gd<ShaderMaterial>) -> bool {
        let shader = material.get_shader();
        self.material == *material
            && self.shader == shader.as_ref().map(Gd::instance_id)
            && self.code.as_ref().zip(shader).is_none_or(|(code, it)| *code == it.get_code())
    }
}

impl Feed {
    /// Whether the environment's sky is drawn from this feed, clouds and all.
    pub fn draws_sky(&self) -> bool {
        self.draws_sky
    }

    /// `sky` is the environment's shader, and whether that is the addon's.
    pub fn choose(
        &mut self,
        sky: Option<(&Gd<ShaderMaterial>, bool)>,
        materials: &Array<Option<Gd<ShaderMaterial>>>,
    ) {
        let wanted =
            || sky.map(|(sky, _)| sky.clone()).into_iter().chain(materials.iter_shared().flatten());
        let mut diners = self.diners.iter();
        if wanted().all(|material| diners.next().is_some_and(|it| it.is(&material)))
            && diners.next().is_none()
            && !self.textures.as_mut().is_some_and(Textures::has_lost_a_material)
        {
            return;
        }
        self.release();
        for material in wanted() {
            let declared = uniforms::declared(&material);
            let takes_textures = declared.iter().any(|name| name == textures::FRAME);
            if takes_textures {
                self.textures.get_or_insert_with(Textures::new).bind(&material, &declared);
            }
            let is_own_sky = sky == Some((&material, true));
            self.diners.push(Diner {
                code: material.get_shader().filter(|_| !is_own_sky).map(|it| it.get_code()),
                shader: material.get_shader().map(|shader| shader.instance_id()),
                takes_textures,
                is_sky: sky.is_some_and(|(sky, _)| *sky == material),
                uniforms: Uniforms::among(&declared),
                material,
            });
        }
        self.draws_sky = sky.is_some_and(|(_, is_own)| is_own)
            || self.diners.iter().any(|diner| diner.is_sky && diner.takes_textures);
    }

    /// `has_changed` tells that a setting has, since the last call.
    pub fn observe(&mut self, cycle: &mut Cycle, has_changed: bool) -> Scenery {
        if has_changed {
            self.track.forget();
        }
        self.note_time(cycle.instant());
        let frame = self.diners.iter().any(|diner| diner.takes_textures);
        let scenery = self.track.observe(cycle, Needs { draws_clouds: self.draws_sky, frame });
        if let (Some(textures), Some((dome, revision))) = (&mut self.textures, cycle.dome()) {
            textures.stage_dome(dome, revision);
        }
        scenery
    }

    /// The scenery at the cue, if it follows cheaply from the last one observed.
    #[inline]
    pub fn glide(&mut self, cue: Cue) -> Option<Scenery> {
        self.note_time(cue.instant);
        self.track.glide(cue)
    }

    fn note_time(&mut self, instant: Instant) {
        if self.instant.replace(instant) != Some(instant) {
            self.twinkle_steps = (self.twinkle_steps + 1) % TWINKLE_STEPS_A_MINUTE;
        }
    }

    /// Writes what has changed.
    pub fn write(&mut self, scenery: &Scenery, wants_globals: bool) {
        self.diners.iter_mut().for_each(|diner| diner.uniforms.write(&diner.material, scenery));
        if wants_globals {
            self.globals.get_or_insert_with(Globals::new).write(scenery);
        }
        if let (Some(textures), Some(mut frame)) = (&mut self.textures, scenery.frame) {
            frame.set_fog(self.fog_per_metre);
            frame.set_twinkle_seconds(
                60.0 * self.twinkle_steps as f32 / TWINKLE_STEPS_A_MINUTE as f32,
            );
            textures.upload(&frame);
        }
    }

    /// Writes too, and returns how far the reflections of a sky that it draws are out of date.
    pub fn serve(&mut self, scenery: &Scenery, fog_per_metre: f32, wants_globals: bool) -> Change {
        self.fog_per_metre = fog_per_metre;
        self.write(scenery, wants_globals);
        let Some(frame) = scenery.frame else { return Change::Unseen };
        let change = self.baked.map_or(Change::Jump, |baked| frame.change_from(&baked));
        if change == Change::Unseen || !self.draws_sky {
            return Change::Unseen;
        }
        self.baked = Some(frame);
        change
    }

    /// A material must not be left holding a texture that is about to be freed.
    pub fn release(&mut self) {
        (self.baked, self.draws_sky) = (None, false);
        for diner in self.diners.drain(..).filter(|diner| diner.takes_textures) {
            self.textures.iter_mut().for_each(|textures| textures.unbind(&diner.material));
        }
    }
}
