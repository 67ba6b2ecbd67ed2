//! Checks each change to a style, and passes it on to the nodes that use it.

use glam::Vec3;
use godot::classes::object::ConnectFlags;
use godot::classes::{Curve, Gradient};
use godot::prelude::*;
use scenery::check_style;
use sky::{Ramp, Style};

use super::SkyStyle;
use crate::convert::{linear, srgb};
use crate::report;

impl SkyStyle {
    pub(super) fn change(&mut self, change: impl FnOnce(&mut Style)) {
        if self.accept(change) {
            self.announce();
        }
    }

    pub(super) fn color(&self, property: &str, linear: Vec3) -> Color {
        self.colors.get(property).copied().unwrap_or_else(|| srgb(linear.into()))
    }

    pub(super) fn recolor(
        &mut self,
        property: &'static str,
        part: fn(&mut Style) -> &mut Vec3,
        color: Color,
    ) {
        if self.accept(|style| *part(style) = linear(color)) {
            self.colors.insert(property, color);
            self.announce();
        }
    }

    pub(super) fn swap_ramp_part<T: Inherits<Resource>>(
        &mut self,
        part: fn(&mut Self) -> &mut Option<Gd<T>>,
        new: Option<Gd<T>>,
    ) {
        let old = std::mem::replace(part(self), new.clone());
        if !self.resample_ramps() {
            *part(self) = old;
            return;
        }
        // Reference counted, since one curve may be used for two properties.
        let listener = self.base().callable("_on_ramp_changed");
        if let Some(new) = new {
            new.upcast().connect_flags("changed", &listener, ConnectFlags::REFERENCE_COUNTED);
        }
        if let Some(old) = old {
            old.upcast().disconnect("changed", &listener);
        }
    }

    /// Returns whether the gradients and curves can be used.
    pub(super) fn resample_ramps(&mut self) -> bool {
        let ramps = (
            ramp(&self.sky_tint, &self.sky_energy),
            ramp(&self.sun_tint, &self.sun_energy),
            ramp(&self.ambient_tint, &self.ambient_energy),
        );
        let is_accepted = self.accept(|it| (it.sky_ramp, it.sun_ramp, it.ambient_ramp) = ramps);
        if is_accepted {
            self.announce();
        }
        is_accepted
    }

    fn accept(&mut self, change: impl FnOnce(&mut Style)) -> bool {
        let mut style = self.style.clone();
        change(&mut style);
        let outcome = check_style(&style).inspect_err(report::log);
        outcome.map(|()| self.style = style).is_ok()
    }

    fn announce(&mut self) {
        for runtime in self.subscribers.runtimes() {
            runtime.scene.change_view(|view| view.alter_style(self.style.clone()));
        }
        self.base_mut().emit_changed();
    }
}

fn ramp(tint: &Option<Gd<Gradient>>, energy: &Option<Gd<Curve>>) -> Ramp {
    // A curve has no points until its author adds some, or while it loads.
    let (mut tint, energy) = (tint.clone(), energy.as_ref().filter(|it| it.get_point_count() > 0));
    Ramp::new(|offset| {
        let factor = energy.map_or(1.0, |curve| {
            let (from, to) = (curve.get_min_domain(), curve.get_max_domain());
            curve.sample(from + (to - from) * offset)
        });
        let Color { r, g, b, .. } = tint.as_mut().map_or(Color::WHITE, |tint| tint.sample(offset));
        linear(Color::from_rgb(at_least_zero(r), at_least_zero(g), at_least_zero(b)))
            * at_least_zero(factor)
    })
}

/// A smooth curve or gradient that touches 0 can go slightly below 0.
fn at_least_zero(value: f32) -> f32 {
    if (-0.15..0.0).contains(&value) { 0.0 } else { value }
}
