//! Writes a [`FogPlan`] to an environment and to the renderer.

use godot::classes::Environment;
use godot::prelude::*;
use scenery::plan::{EngineFog, FogFacts, FogPlan, Origin};

use super::engine_fog;
use super::volumetric_fog::VolumetricFogDriver;
use crate::convert::plain::{color, srgba};
use crate::drivers::driven::Driven;
use crate::drivers::renderer;
use crate::drivers::writer::Writer;

pub struct FogDriver {
    environment: Rid,
    can_set_depth: bool,
    color: Driven<Environment, Color>,
    share_of_sky: Driven<Environment, f32>,
    /// If the cycle created the environment, the haze is also set on the resource, where scripts
    /// can read it. That ends when a script sets a density.
    stored_haze: Option<StoredHaze>,
    /// Only Forward+ has one.
    volumetric: Option<VolumetricFogDriver>,
    written: Option<FogPlan>,
    /// Whether the renderer has been sent distances that are not the resource's.
    has_sent_depth: bool,
    /// See [`FogPlan::follows_eye`].
    pub follows_eye: bool,
}

struct StoredHaze {
    is_on: Driven<Environment, bool>,
    density: Driven<Environment, f32>,
}

impl FogDriver {
    pub fn new(target: &Gd<Environment>, origin: Origin) -> Self {
        let is_authors = origin == Origin::Authors;
        Self {
            environment: target.get_rid(),
            can_set_depth: engine_fog::can_set_depth(),
            color: Driven::new(
                target,
                |it| it.get_fog_light_color(),
                |it, to| it.set_fog_light_color(to),
            )
            .noted("fog_light_color", is_authors),
            share_of_sky: Driven::amount(
                target,
                |it| it.get_fog_sky_affect(),
                |it, to| it.set_fog_sky_affect(to),
            )
            .noted("fog_sky_affect", is_authors),
            stored_haze: (origin == Origin::Created).then(|| StoredHaze {
                is_on: Driven::new(
                    target,
                    |it| it.is_fog_enabled(),
                    |it, to| it.set_fog_enabled(to),
                ),
                density: Driven::new(
                    target,
                    |it| it.get_fog_density(),
                    |it, to| it.set_fog_density(to),
                ),
            }),
            volumetric: renderer::is_forward_plus()
                .then(|| VolumetricFogDriver::new(target, is_authors)),
            written: None,
            has_sent_depth: false,
            follows_eye: false,
        }
    }

    /// Returns whether a driven value has been edited.
    pub fn gather(&mut self, target: &Environment, facts: &mut FogFacts) -> bool {
        let mut fog = engine_fog::read(target);
        let mut is_edited =
            self.color.notice(color(fog.color)) | self.share_of_sky.notice(fog.share_of_sky);
        (fog.color, fog.share_of_sky) =
            (srgba(self.color.authored()), self.share_of_sky.authored());
        self.stored_haze.take_if(|haze| haze.density.notice(fog.density));
        if let Some(StoredHaze { is_on, density }) = &mut self.stored_haze {
            is_edited |= is_on.notice(fog.is_on);
            (fog.is_on, fog.density) = (is_on.authored(), density.authored());
        }
        let (stores_haze, can_set_depth) = (self.stored_haze.is_some(), self.can_set_depth);
        *facts = FogFacts { authored: fog, stores_haze, can_set_depth, volumetric: None };
        if let Some(volumetric) = &mut self.volumetric {
            is_edited |= volumetric.gather(target, &mut facts.volumetric);
        }
        is_edited
    }

    pub fn apply(&mut self, target: &mut Gd<Environment>, plan: &FogPlan, writer: &mut Writer) {
        self.follows_eye = self.written.as_ref().is_some_and(|written| plan.follows_eye(written));
        if let Some(volumetric) = &mut self.volumetric {
            volumetric.apply(target, plan.volumetric, writer);
        }
        if self.written.as_ref().is_some_and(|written| writer.precision.keeps(written, plan)) {
            return;
        }
        let mut has_stored = writer.set(&mut self.color, target, color(plan.stored.color))
            | writer.set(&mut self.share_of_sky, target, plan.stored.share_of_sky);
        if let Some(StoredHaze { is_on, density }) = &mut self.stored_haze {
            let outcome = density.set_unless_edited(target, plan.stored.density);
            has_stored |= outcome.has_changed;
            match outcome.was_edited {
                true => (self.stored_haze, writer.has_stale_facts) = (None, true),
                false => has_stored |= writer.set(is_on, target, plan.stored.is_on),
            }
        }
        self.has_sent_depth |= plan.sent.is_some_and(|it| it.is_by_depth);
        // Each of the resource's setters sends the resource's own fog to the renderer.
        let former = self.written.replace(*plan).map(|it| (it.stored, it.sent));
        match plan.sent {
            Some(fog) if has_stored || former != Some((plan.stored, plan.sent)) => self.send(&fog),
            None if former.is_some_and(|(_, sent)| sent.is_some()) => {
                self.send(&engine_fog::read(target))
            }
            _ => {}
        }
    }

    /// A script that sets a value to what it was makes the resource send its own fog. A new value
    /// is left to show.
    pub fn resend(&self, target: &Environment) {
        if let Some(FogPlan { stored, sent: Some(fog), .. }) = &self.written
            && *stored == engine_fog::read(target)
        {
            self.send(fog);
        }
    }

    fn send(&self, fog: &EngineFog) {
        engine_fog::send(fog, self.environment, self.can_set_depth);
    }

    pub fn restore(&mut self, target: &mut Gd<Environment>) {
        self.color.restore(target);
        self.share_of_sky.restore(target);
        if let Some(StoredHaze { is_on, density }) = &mut self.stored_haze {
            is_on.restore(target);
            density.restore(target);
        }
        if let Some(volumetric) = &mut self.volumetric {
            volumetric.restore(target);
        }
        if std::mem::take(&mut self.has_sent_depth) {
            // This setter sends all three distances, which a later change of mode would not.
            let curve = target.get_fog_depth_curve();
            target.set_fog_depth_curve(curve);
        }
        if self.written.take().is_some_and(|plan| plan.sent.is_some()) {
            self.send(&engine_fog::read(target));
        }
    }
}
