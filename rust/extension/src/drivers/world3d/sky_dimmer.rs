//! Darkens a sky shader that ignores the time of day, by lowering the background's energy.

use godot::classes::Environment;
use godot::prelude::*;
use scenery::kept_sky::{self, BakeSchedule};
use sky::{Change, Lighting};

use crate::drivers::driven::Driven;

pub struct SkyDimmer {
    energy: Driven<Environment, f32>,
    bakes: BakeSchedule,
    is_compatibility: bool,
}

impl SkyDimmer {
    pub fn new(target: &Gd<Environment>, is_authors: bool, is_compatibility: bool) -> Self {
        let energy = Driven::amount(
            target,
            |it| it.get_bg_energy_multiplier(),
            |it, to| it.set_bg_energy_multiplier(to),
        );
        let energy = energy.noted("background_energy_multiplier", is_authors);
        Self { energy, bakes: BakeSchedule::default(), is_compatibility }
    }

    pub fn notice_edit(&mut self, target: &Environment) -> bool {
        self.energy.notice_edit(target)
    }

    /// None restores the author's energy. Returns how far the reflections are out of date.
    pub fn drive(&mut self, target: &mut Gd<Environment>, lighting: Option<&Lighting>) -> Change {
        let share = lighting.map_or(1.0, |it| kept_sky::stepped_energy(it, self.is_compatibility));
        match lighting {
            Some(_) => _ = self.energy.drive(target, |authored| authored * share),
            None => self.energy.restore(target),
        }
        self.bakes.note_energy(share)
    }
}
