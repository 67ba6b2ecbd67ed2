//! Gives the sky's data to shaders: textures for the addon's include files, and plain uniforms.
//!
//! It writes through the `RenderingServer`, so that the values are never saved with a material.

pub mod kept;
mod live_texture;
mod moon_atlas;
mod pictures;
mod textures;
mod uniforms;
mod view;

use std::collections::BTreeMap;

use cycle::{Cycle, Instant};
use glam::Vec2;
use godot::classes::{Shader, ShaderMaterial};
use godot::prelude::*;
use scenery::{Needs, Pacing, Scenery, SceneryInterpolator, SceneryKey, SkyView};
use sky::{Change, Frame, Viewpoint};

pub use pictures::paint_sky_during;
use textures::Textures;
use uniforms::{Globals, Uniforms};
pub use view::View;

/// Twinkling and the like count updates, not game time, because game time may run at any speed.
const ANIMATION_STEPS_A_SECOND: f64 = 60.0;
/// The light is worked out again when the eye has moved this far under the clouds.
const EYE_STEP_KM: f32 = 0.002;

#[derive(Default)]
pub struct Feed {
    /// Skies first.
    materials: Vec<BoundMaterial>,
    draws_sky: bool,
    textures: Option<Textures>,
    globals: Option<Globals>,
    /// What the reflections were last baked from.
    baked: Option<Frame>,
    interpolator: SceneryInterpolator,
    view: View,
    instant: Option<Instant>,
    animation_steps: u32,
    /// Where the eye is under the clouds, and where it was when the light was last worked out.
    eye_km: Vec2,
    lit_eye_km: Vec2,
}

pub struct SkyShader<'a> {
    pub material: &'a Gd<ShaderMaterial>,
    /// Whether this is the addon's sky.
    pub is_own: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Use {
    OwnSky,
    AuthorsSky,
    Other,
}

struct BoundMaterial {
    material: Gd<ShaderMaterial>,
    used_as: Use,
    shader: Option<InstanceId>,
    /// The code of an author's shader, since an edit may add uniforms.
    code: Option<GString>,
    takes_textures: bool,
    /// Whether it reads the cycle's data through the textures, its own uniforms or the global ones.
    reads_cycle: bool,
    uniforms: Uniforms,
}

/// Whether a feed would write anything to a material with this shader.
pub fn has_data_for(shader: &Gd<Shader>) -> bool {
    let declared = uniforms::declared(shader);
    declared.iter().any(|name| name == textures::FRAME) || !Uniforms::among(&declared).is_empty()
}

impl BoundMaterial {
    fn is(&self, material: &Gd<ShaderMaterial>, used_as: Use) -> bool {
        let shader = material.get_shader();
        (&self.material, self.used_as) == (material, used_as)
            && self.shader == shader.as_ref().map(Gd::instance_id)
            && self.code.as_ref().zip(shader).is_none_or(|(code, it)| *code == it.get_code())
    }
}

impl Feed {
    /// Whether the environment's sky, including its clouds, is drawn from this feed.
    pub fn draws_sky(&self) -> bool {
        self.draws_sky
    }

    /// Whether the shader of this sky's material reads any of the cycle's data.
    pub fn is_read_by_sky(&self, material: &Gd<ShaderMaterial>) -> bool {
        let mut skies = self.materials.iter().take_while(|it| it.used_as != Use::Other);
        skies.any(|it| it.material == *material && it.reads_cycle)
    }

    /// Binds the materials that are new, and unbinds those that are no longer listed.
    pub fn choose<'a>(
        &mut self,
        skies: impl Iterator<Item = SkyShader<'a>>,
        materials: impl Iterator<Item = Gd<ShaderMaterial>>,
    ) {
        if self.textures.as_mut().is_some_and(Textures::has_lost_a_material) {
            self.release();
        }
        let skies = skies
            .map(|it| (it.material.clone(), if it.is_own { Use::OwnSky } else { Use::AuthorsSky }));
        let mut wanted = skies.chain(materials.map(|it| (it, Use::Other))).peekable();
        let is_next = |bound: &&BoundMaterial| {
            wanted.next_if(|(it, used_as)| bound.is(it, *used_as)).is_some()
        };
        let kept_count = self.materials.iter().take_while(is_next).count();
        if kept_count == self.materials.len() && wanted.peek().is_none() {
            return;
        }

        let by_id = self.materials.drain(kept_count..).map(|it| (it.material.instance_id(), it));
        let mut former: BTreeMap<_, _> = by_id.collect();
        for (material, used_as) in wanted {
            let kept =
                former.remove(&material.instance_id()).filter(|it| it.is(&material, used_as));
            let bound = kept.unwrap_or_else(|| self.bind(material, used_as));
            self.materials.push(bound);
        }
        if !former.is_empty() {
            // A material that was listed twice may still be needed.
            self.materials.iter().for_each(|it| _ = former.remove(&it.material.instance_id()));
            former.values().for_each(|it| self.unbind(it));
        }
        let draws = |it: &BoundMaterial| it.used_as == Use::OwnSky || it.takes_textures;
        self.draws_sky = self.materials.iter().take_while(|it| it.used_as != Use::Other).any(draws);
    }

    fn bind(&mut self, material: Gd<ShaderMaterial>, used_as: Use) -> BoundMaterial {
        let declared = material.get_shader().as_ref().map(uniforms::declared).unwrap_or_default();
        let takes_textures = declared.iter().any(|name| name == textures::FRAME);
        match takes_textures {
            true => self.textures.get_or_insert_with(Textures::new).bind(&material, &declared),
            false => self.textures.iter_mut().for_each(|textures| textures.unbind(&material)),
        }
        self.baked.take_if(|_| used_as != Use::Other);
        let shader = material.get_shader();
        let code = shader.as_ref().filter(|_| used_as != Use::OwnSky).map(|it| it.get_code());
        let uniforms = Uniforms::among(&declared);
        let names_a_global = code.as_ref().is_some_and(|code| code.contains("day_night_"));
        BoundMaterial {
            reads_cycle: takes_textures || !uniforms.is_empty() || names_a_global,
            shader: shader.map(|shader| shader.instance_id()),
            material,
            used_as,
            code,
            takes_textures,
            uniforms,
        }
    }

    /// A material must not be left holding a texture that is about to be freed.
    fn unbind(&mut self, bound: &BoundMaterial) {
        self.textures.iter_mut().for_each(|textures| textures.unbind(&bound.material));
    }

    /// `has_changed` is true if a setting has changed since the last call.
    pub fn observe(
        &mut self,
        cycle: &Cycle,
        view: &mut SkyView,
        viewpoint: Viewpoint,
        has_changed: bool,
    ) -> Scenery {
        if has_changed {
            self.interpolator.reset();
        }
        self.note_time(cycle.instant());
        let frame = self.materials.iter().any(|it| it.takes_textures);
        let scenery = self.interpolator.update(
            cycle,
            view,
            Needs { draws_clouds: self.draws_sky, frame, viewpoint, eye_km: self.lit_eye_km },
        );
        if let (Some(textures), Some((dome, revision))) = (&mut self.textures, view.dome(viewpoint))
        {
            textures.stage_dome(dome, revision);
        }
        scenery
    }

    /// The scenery for a key, if it can be interpolated from the last [`Self::observe`].
    #[inline]
    pub fn interpolate(&mut self, key: SceneryKey) -> Option<Scenery> {
        self.note_time(key.instant);
        self.interpolator.interpolate(key)
    }

    /// Like [`Self::interpolate`], for a tick that shows nothing.
    #[inline]
    pub fn move_to(&mut self, key: SceneryKey) -> bool {
        self.note_time(key.instant);
        self.interpolator.move_to(key)
    }

    pub fn pacing(&self, pixel_radians: f64) -> Pacing {
        let pacing = self.interpolator.pacing(pixel_radians);
        // There is no knowing what a game's own shader makes of a small change.
        let feeds_game = |it: &BoundMaterial| it.reads_cycle && it.used_as != Use::OwnSky;
        match self.globals.is_some() || self.materials.iter().any(feeds_game) {
            true => pacing.with_sky_on_every_tick(),
            false => pacing,
        }
    }

    /// Returns whether the eye has moved. If it has gone far, the next tick can't be interpolated.
    #[inline]
    pub fn move_eye(&mut self, eye_km: Vec2) -> bool {
        if eye_km.distance_squared(self.lit_eye_km) > EYE_STEP_KM * EYE_STEP_KM {
            self.lit_eye_km = eye_km;
            self.interpolator.reset();
        }
        std::mem::replace(&mut self.eye_km, eye_km) != eye_km
    }

    #[inline]
    fn frame_of(&self, scenery: &Scenery) -> Option<Frame> {
        let mut frame = self.view.frame_of(scenery)?;
        if self.eye_km != Vec2::ZERO {
            frame.move_eye(self.eye_km);
        }
        Some(frame)
    }

    fn note_time(&mut self, instant: Instant) {
        if self.instant.replace(instant) != Some(instant) {
            self.animation_steps = self.animation_steps.wrapping_add(1);
        }
    }

    /// Writes what has changed.
    pub fn write(&mut self, scenery: &Scenery, wants_globals: bool) {
        self.materials.iter_mut().for_each(|it| it.uniforms.write(&it.material, scenery));
        if wants_globals {
            self.globals.get_or_insert_with(Globals::new).write(scenery);
        }
        if let (Some(mut frame), Some(textures)) = (self.frame_of(scenery), &mut self.textures) {
            frame.set_animation_seconds(f64::from(self.animation_steps) / ANIMATION_STEPS_A_SECOND);
            frame.set_textures_bound(textures.show_authors(&frame));
            textures.upload(&frame);
        }
    }

    /// Calls [`Self::write`], and returns how far the reflections of this feed's sky are out of
    /// date.
    pub fn upload(&mut self, scenery: &Scenery, view: View, wants_globals: bool) -> Change {
        // Compatibility bakes reflections through the tonemapper.
        self.baked.take_if(|_| view.uses_agx != self.view.uses_agx);
        self.view = view;
        self.write(scenery, wants_globals);
        let Some(frame) = self.frame_of(scenery) else { return Change::Unseen };
        let change = self.baked.map_or(Change::Jump, |baked| frame.change_from(&baked));
        if change == Change::Unseen || !self.draws_sky {
            return Change::Unseen;
        }
        self.baked = Some(frame);
        change
    }

    pub fn release(&mut self) {
        (self.baked, self.draws_sky) = (None, false);
        std::mem::take(&mut self.materials).iter().for_each(|bound| self.unbind(bound));
    }
}
