//! Writes a level's volumetric fog to its environment.

use godot::classes::Environment;
use godot::prelude::*;
use scenery::plan::VolumetricFog;

use crate::convert::plain::srgba;
use crate::drivers::driven::Driven;
use crate::drivers::writer::Writer;

pub struct VolumetricFogDriver {
    density: Driven<Environment, f32>,
    emission: Driven<Environment, Color>,
    emission_energy: Driven<Environment, f32>,
}

impl VolumetricFogDriver {
    pub fn new(target: &Gd<Environment>, is_authors: bool) -> Self {
        Self {
            density: Driven::new(
                target,
                |it| it.get_volumetric_fog_density(),
                |it, to| it.set_volumetric_fog_density(to),
            )
            .noted("volumetric_fog_density", is_authors),
            emission: Driven::new(
                target,
                |it| it.get_volumetric_fog_emission(),
                |it, to| it.set_volumetric_fog_emission(to),
            )
            .noted("volumetric_fog_emission", is_authors),
            emission_energy: Driven::new(
                target,
                |it| it.get_volumetric_fog_emission_energy(),
                |it, to| it.set_volumetric_fog_emission_energy(to),
            )
            .noted("volumetric_fog_emission_energy", is_authors),
        }
    }

    /// Returns whether a driven value has been edited.
    pub fn gather(&mut self, target: &Environment, facts: &mut Option<VolumetricFog>) -> bool {
        if !target.is_volumetric_fog_enabled() {
            *facts = None;
            return false;
        }
        let is_edited = self.density.notice_edit(target)
            | self.emission.notice_edit(target)
            | self.emission_energy.notice_edit(target);
        *facts = Some(VolumetricFog {
            density: self.density.authored(),
            emission: srgba(self.emission.authored()),
            emission_energy: self.emission_energy.authored(),
            length_metres: target.get_volumetric_fog_length(),
        });
        is_edited
    }

    pub fn apply(
        &mut self,
        target: &mut Gd<Environment>,
        plan: Option<VolumetricFog>,
        writer: &mut Writer,
    ) {
        let Some(plan) = plan else { return self.restore(target) };
        writer.amount(&mut self.density, target, plan.density);
        writer.color(&mut self.emission, target, plan.emission);
        writer.amount(&mut self.emission_energy, target, plan.emission_energy);
    }

    pub fn restore(&mut self, target: &mut Gd<Environment>) {
        self.density.restore(target);
        self.emission.restore(target);
        self.emission_energy.restore(target);
    }
}
