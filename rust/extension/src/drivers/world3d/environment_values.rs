//! An environment's background and ambient light.

use godot::classes::Environment;
use godot::classes::environment::{AmbientSource, BgMode, ToneMapper};
use godot::prelude::*;
use scenery::plan::{
    Ambient, Background, EnvironmentFacts, EnvironmentPlan, ToneCurve, Tonemapper,
};

use crate::convert::plain::srgba;
use crate::drivers::driven::Driven;
use crate::drivers::renderer;
use crate::drivers::writer::Writer;

pub struct EnvironmentValues {
    background: Driven<Environment, BgMode>,
    background_color: Driven<Environment, Color>,
    background_energy: Driven<Environment, f32>,
    ambient_color: Driven<Environment, Color>,
    sky_share: Driven<Environment, f32>,
}

impl EnvironmentValues {
    pub fn new(target: &Gd<Environment>, is_authors: bool) -> Self {
        Self {
            background: Driven::new(
                target,
                |it| it.get_background(),
                |it, to| it.set_background(to),
            )
            .noted("background_mode", is_authors),
            background_color: Driven::new(
                target,
                |it| it.get_bg_color(),
                |it, to| it.set_bg_color(to),
            )
            .noted("background_color", is_authors),
            background_energy: Driven::amount(
                target,
                |it| it.get_bg_energy_multiplier(),
                |it, to| it.set_bg_energy_multiplier(to),
            )
            .noted("background_energy_multiplier", is_authors),
            ambient_color: Driven::new(
                target,
                |it| it.get_ambient_light_color(),
                |it, to| it.set_ambient_light_color(to),
            )
            .noted("ambient_light_color", is_authors),
            sky_share: Driven::amount(
                target,
                |it| it.get_ambient_light_sky_contribution(),
                |it, to| it.set_ambient_light_sky_contribution(to),
            )
            .noted("ambient_light_sky_contribution", is_authors),
        }
    }

    /// Returns whether one of them has been edited. It skips those that no plan would change.
    pub fn gather(&mut self, target: &Environment, facts: &mut EnvironmentFacts) -> bool {
        let mut is_edited = self.background.notice_edit(target)
            | self.ambient_color.notice_edit(target)
            | self.sky_share.notice_edit(target);
        facts.background = match self.background.authored() {
            BgMode::CLEAR_COLOR => Background::ClearColor,
            BgMode::COLOR => Background::Color,
            BgMode::SKY => Background::Sky,
            _ => Background::Other,
        };
        is_edited |=
            facts.background == Background::Color && self.background_color.notice_edit(target);
        is_edited |= !facts.sky.is_addons() && self.background_energy.notice_edit(target);
        facts.background_color = srgba(self.background_color.authored());
        facts.background_energy = self.background_energy.authored();
        facts.ambient = Ambient {
            color: srgba(self.ambient_color.authored()),
            sky_share: self.sky_share.authored(),
        };
        facts.has_flat_ambient = target.get_ambient_source() == AmbientSource::COLOR;
        facts.ambient_energy = target.get_ambient_light_energy();
        let shoulder;
        (facts.tonemapper, shoulder) = match target.get_tonemapper() {
            ToneMapper::AGX => (Tonemapper::Agx, None),
            ToneMapper::ACES => (Tonemapper::Aces, Some(ToneCurve::ACES_SHOULDER)),
            ToneMapper::FILMIC => (Tonemapper::Other, Some(ToneCurve::FILMIC_SHOULDER)),
            ToneMapper::REINHARDT => (Tonemapper::Other, Some(ToneCurve::REINHARD_SHOULDER)),
            _ => (Tonemapper::Other, ToneCurve::LINEAR.shoulder),
        };
        let (white, exposure) = (target.get_tonemap_white(), target.get_tonemap_exposure());
        let is_applied_last = renderer::is_compatibility()
            && (target.is_glow_enabled() || target.is_adjustment_enabled());
        facts.tone_curve = ToneCurve { shoulder, white, exposure, is_applied_last };
        is_edited
    }

    pub fn apply(
        &mut self,
        target: &mut Gd<Environment>,
        plan: &EnvironmentPlan,
        writer: &mut Writer,
    ) {
        let background = if plan.turns_on_sky { BgMode::SKY } else { self.background.authored() };
        writer.set(&mut self.background, target, background);
        writer.color(&mut self.background_color, target, plan.background_color);
        writer.amount(&mut self.background_energy, target, plan.background_energy);
        writer.color(&mut self.ambient_color, target, plan.ambient.color);
        writer.amount(&mut self.sky_share, target, plan.ambient.sky_share);
    }

    pub fn restore(&mut self, target: &mut Gd<Environment>) {
        self.background.restore(target);
        self.background_color.restore(target);
        self.background_energy.restore(target);
        self.ambient_color.restore(target);
        self.sky_share.restore(target);
    }
}
