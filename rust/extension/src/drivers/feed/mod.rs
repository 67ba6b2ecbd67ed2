//! Gives the sky's data to shaders: textures for the addon's include files, and plain uniforms.
//!
//! It writes through the `RenderingServer`, so that the values are never saved with a material.

mod live_texture;
mod materials;
mod moon_atlas;
mod pictures;
mod shader_view;
mod textures;
mod uniforms;

use cycle::{Cycle, Instant};
use glam::Vec2;
use godot::classes::ShaderMaterial;
use godot::prelude::*;
use scenery::{Needs, Outdoors, Pacing, Scenery, SceneryInterpolator, SceneryKey, SkyView};
use sky::{Change, Frame, Viewpoint};

use materials::Materials;
pub use materials::{SkyShader, has_data_for};
pub use pictures::paint_sky_during;
pub use shader_view::ShaderView;
use uniforms::Globals;

/// Twinkling and the like count updates, not game time, because game time may run at any speed.
const ANIMATION_STEPS_A_SECOND: f64 = 60.0;
/// The light is worked out again when the eye has moved this far under the clouds.
const EYE_STEP_KM: f32 = 0.002;

#[derive(Default)]
pub struct Feed {
    materials: Materials,
    globals: Option<Globals>,
    /// What the reflections were last baked from.
    baked: Option<Frame>,
    interpolator: SceneryInterpolator,
    view: ShaderView,
    /// Whether the shaders have the present moment and eye.
    is_written: bool,
    instant: Option<Instant>,
    animation_steps: u32,
    /// Where the eye is under the clouds, and where it was when the light was last worked out.
    eye_km: Vec2,
    lit_eye_km: Vec2,
    /// Only a game's materials read this and the exposure, so it is `None` without any.
    outdoors: Option<Outdoors>,
    pub camera_exposure: f32,
}

impl Feed {
    /// Whether the environment's sky, including its clouds, is drawn from this feed.
    pub fn draws_sky(&self) -> bool {
        self.materials.draws_sky
    }

    /// Whether the shader of this sky's material reads any of the cycle's data.
    pub fn is_read_by_sky(&self, material: &Gd<ShaderMaterial>) -> bool {
        self.materials.is_read_by_sky(material)
    }

    /// Whether any of a game's materials reads the cycle's data.
    pub fn is_read_by_game(&self) -> bool {
        self.outdoors.is_some()
    }

    /// Sets the materials to write to. The `attached` ones belong to the addon's own nodes.
    pub fn choose<'a>(
        &mut self,
        skies: impl Iterator<Item = SkyShader<'a>>,
        attached: &'a [Gd<ShaderMaterial>],
        others: impl Iterator<Item = Gd<ShaderMaterial>>,
    ) {
        if self.materials.choose(skies, attached, others) {
            self.baked = None;
        }
        let is_read_by_game = self.materials.include_a_games_own();
        self.outdoors = is_read_by_game.then(|| self.outdoors.unwrap_or_default());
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
        if let Some(outdoors) = &mut self.outdoors {
            outdoors.follow(cycle, view.regions_at(viewpoint), has_changed);
        }
        let frame = self.materials.any_takes_textures();
        let scenery = self.interpolator.update(
            cycle,
            view,
            Needs { draws_clouds: self.draws_sky(), frame, viewpoint, eye_km: self.lit_eye_km },
        );
        if let (Some(textures), Some((dome, revision))) =
            (&mut self.materials.textures, view.dome(viewpoint))
        {
            textures.stage_dome(dome, revision);
        }
        scenery
    }

    /// Goes on to a key, and returns true, if that can be interpolated from the last
    /// [`Self::observe`].
    #[inline]
    pub fn move_to(&mut self, key: SceneryKey) -> bool {
        self.note_time(key.instant);
        self.interpolator.move_to(key)
    }

    /// Brings the observed scenery's lights to the moment of [`Self::move_to`].
    #[inline]
    pub fn place_lights(&self, scenery: &mut Scenery) {
        self.interpolator.place_lights(scenery);
    }

    pub fn pacing(&self, pixel_radians: f64) -> Pacing {
        let pacing = self.interpolator.pacing(pixel_radians);
        // There is no knowing what a game's own shader makes of a small change.
        match self.globals.is_some() || self.is_read_by_game() {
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
        let has_moved = std::mem::replace(&mut self.eye_km, eye_km) != eye_km;
        self.is_written &= !has_moved;
        has_moved
    }

    /// Eases the wind for one tick, and returns whether it has changed.
    #[inline]
    pub fn step_wind(&mut self) -> bool {
        let has_changed = self.outdoors.as_mut().is_some_and(Outdoors::step);
        self.is_written &= !has_changed;
        has_changed
    }

    #[inline]
    fn note_time(&mut self, instant: Instant) {
        if self.instant.replace(instant) != Some(instant) {
            (self.animation_steps, self.is_written) = (self.animation_steps.wrapping_add(1), false);
        }
    }

    /// Writes what has moved since the last [`Self::upload`]. [`Self::place_lights`] comes first.
    pub fn write_motion(&mut self, scenery: &Scenery, wants_globals: bool) {
        if std::mem::replace(&mut self.is_written, true) {
            return;
        }
        self.write_uniforms(scenery, wants_globals);
        let motion = self.motion();
        if let Some(textures) = &mut self.materials.textures {
            textures.edit_frame(|frame| {
                self.interpolator.place_frame(frame);
                self.view.follow_light(scenery, frame);
                motion(frame);
            });
        }
    }

    /// Writes what has changed, and returns how far the reflections of this feed's sky are out of
    /// date.
    pub fn upload(&mut self, scenery: &Scenery, view: ShaderView, wants_globals: bool) -> Change {
        // Compatibility bakes reflections through the tonemapper.
        self.baked.take_if(|_| view.uses_agx != self.view.uses_agx);
        (self.view, self.is_written) = (view, true);
        self.write_uniforms(scenery, wants_globals);
        let motion = self.motion();
        let (Some(mut frame), Some(textures)) = (scenery.frame, &mut self.materials.textures)
        else {
            return Change::Unseen;
        };
        view.set_up(scenery, &mut frame);
        motion(&mut frame);
        textures.upload(&mut frame);
        let change = self.baked.as_ref().map_or(Change::Jump, |baked| frame.change_from(baked));
        if change == Change::Unseen || !self.draws_sky() {
            return Change::Unseen;
        }
        self.baked = Some(frame);
        change
    }

    /// Adds what moves apart from the game's time to a frame.
    #[inline]
    fn motion(&self) -> impl Fn(&mut Frame) + use<> {
        let (eye_km, steps) = (self.eye_km, self.animation_steps);
        let (outdoors, camera_exposure) = (self.outdoors, self.camera_exposure);
        move |frame| {
            if let Some(outdoors) = &outdoors {
                outdoors.write(frame);
                frame.set_camera_exposure(camera_exposure);
            }
            if eye_km != Vec2::ZERO {
                frame.move_eye(eye_km);
            }
            frame.set_animation_seconds(f64::from(steps) / ANIMATION_STEPS_A_SECOND);
        }
    }

    #[inline]
    fn write_uniforms(&mut self, scenery: &Scenery, wants_globals: bool) {
        self.materials.write_uniforms(scenery);
        if wants_globals {
            self.globals.get_or_insert_with(Globals::new).write(scenery);
        } else {
            // Another cycle may write them meanwhile, so the last values must be forgotten.
            self.globals = None;
        }
    }

    pub fn release(&mut self) {
        (self.baked, self.globals, self.outdoors) = (None, None, None);
        self.materials.release();
    }
}
