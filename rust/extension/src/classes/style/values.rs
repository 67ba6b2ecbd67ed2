//! What a style resource holds, and how its gradients and curves become ramps.

use std::collections::BTreeMap;

use glam::Vec2;
use godot::classes::{Curve, Gradient, Texture2D};
use godot::prelude::*;
use sky::{Ramp, Resets, Style, TextureId};

use crate::convert::linear;

/// [`Style::below_horizon`] for each value of the property.
pub(super) const BELOW_HORIZON_SHARES: [Vec2; 3] = [Vec2::ZERO, Vec2::X, Vec2::Y];

#[derive(Clone, Default)]
pub(super) struct Values {
    /// Always within its limits.
    pub style: Style,
    /// Each colour as it was set, by property name. Converting back from linear would round it.
    pub colors: BTreeMap<&'static str, Color>,
    /// As listed. The inspector adds an entry as an empty name.
    pub reset_properties: Vec<String>,
    pub sky: RampParts,
    pub sun: RampParts,
    pub ambient: RampParts,
    pub moon_texture: Option<Gd<Texture2D>>,
    pub night_sky_texture: Option<Gd<Texture2D>>,
}

#[derive(Clone, Default)]
pub(super) struct RampParts {
    pub tint: Option<Gd<Gradient>>,
    pub energy: Option<Gd<Curve>>,
}

pub(super) fn id_of(texture: &Option<Gd<Texture2D>>) -> Option<TextureId> {
    TextureId::new(texture.as_ref()?.instance_id().to_i64())
}

impl Values {
    pub fn below_horizon(&self) -> i64 {
        BELOW_HORIZON_SHARES.iter().position(|it| *it == self.style.below_horizon).unwrap_or(0)
            as i64
    }

    /// Files leave out a value that a new style has, so the list is what remembers it.
    ///
    /// This is not for a gradient, a curve or a texture. A binary file assigns null to each of those
    /// that is empty, so null can't count as set.
    pub fn note_assignment(&mut self, property: &str, has_new_styles_value: bool) {
        let mut listed = std::mem::take(&mut self.reset_properties);
        if !has_new_styles_value {
            listed.retain(|it| it != property);
        } else if !listed.iter().any(|it| it == property) {
            listed.push(property.into());
        }
        self.list_resets(listed);
    }

    pub fn list_resets(&mut self, properties: Vec<String>) {
        self.style.resets = Resets::of(properties.iter().map(String::as_str));
        self.reset_properties = properties;
    }

    pub fn resample_ramps(&mut self) {
        let style = &mut self.style;
        (style.sky_ramp, style.sun_ramp) = (self.sky.ramp(), self.sun.ramp());
        style.ambient_ramp = self.ambient.ramp();
    }
}

impl RampParts {
    fn ramp(&self) -> Ramp {
        // A curve has no points until its author adds some, or while it loads.
        let energy = self.energy.as_ref().filter(|it| it.get_point_count() > 0);
        let mut tint = self.tint.clone();
        Ramp::new(|offset| {
            let Color { r, g, b, .. } =
                tint.as_mut().map_or(Color::WHITE, |tint| tint.sample(offset));
            linear(Color::from_rgb(at_least_zero(r), at_least_zero(g), at_least_zero(b)))
        })
        .with_energy(|offset| {
            energy.map_or(1.0, |curve| {
                let (from, to) = (curve.get_min_domain(), curve.get_max_domain());
                at_least_zero(curve.sample(from + (to - from) * offset))
            })
        })
    }
}

/// A smooth curve or gradient that touches 0 can go slightly below 0.
fn at_least_zero(value: f32) -> f32 {
    if (-0.15..0.0).contains(&value) { 0.0 } else { value }
}
