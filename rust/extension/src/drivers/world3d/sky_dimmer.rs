//! Darkens a sky shader that knows nothing of the day, through the background's energy.

use cycle::sky::{Change, Lighting};
use godot::classes::Environment;
use godot::prelude::*;

use super::sky_material::picture_energy;
use crate::drivers::driven::Driven;

/// Reflections take the energy twice: when they are baked, and when they are drawn. So a bake made
/// by day serves for the evening, and one made at night only until the sky is this much brighter.
const RISE_PER_BAKE: f32 = 1.5;

pub struct SkyDimmer {
    energy: Driven<Environment, f32>,
    /// The lowest share at which the engine may have baked.
    lowest_share: f32,
    is_compatibility: bool,
}

impl SkyDimmer {
    pub fn new(is_authors: bool, is_compatibility: bool) -> Self {
        let energy = Driven::<Environment, _>::amount(
            |it| it.get_bg_energy_multiplier(),
            |it, to| it.set_bg_energy_multiplier(to),
        );
        let energy = energy.noted("background_energy_multiplier", is_authors);
        Self { energy, lowest_share: 1.0, is_compatibility }
    }

    /// None gives the author's energy back. Returns how far the reflections are out of date.
    pub fn drive(&mut self, target: &mut Gd<Environment>, lighting: Option<&Lighting>) -> Change {
        let share = lighting.map_or(1.0, |it| picture_energy(it, self.is_compatibility));
        match lighting {
            Some(_) => self.energy.drive_amount(target, |authored| authored * share),
            None => self.energy.restore(target),
        }
        let rise = share / self.lowest_share;
        if rise > RISE_PER_BAKE || rise > 1.0 && share == 1.0 {
            self.lowest_share = share;
            return if rise > RISE_PER_BAKE.powi(2) { Change::Jump } else { Change::Visible };
        }
        self.lowest_share = self.lowest_share.min(share);
        Change::Unseen
    }
}
