//! An environment's ambient light and plain background.

use godot::classes::Environment;
use godot::classes::environment::{AmbientSource, BgMode};
use godot::prelude::*;
use scenery::ambient;
use sky::{Lighting, Palette};

use super::sky_material::by_day;
use crate::convert::{linear, srgb};
use crate::drivers::driven::Driven;

pub struct AmbientDriver {
    background_color: Driven<Environment, Color>,
    color: Driven<Environment, Color>,
    sky_contribution: Driven<Environment, f32>,
    /// The environment's settings were made for a sky, so the author's mix of sky and colour is
    /// kept.
    replaces_sky: bool,
}

impl AmbientDriver {
    pub fn new(is_authors: bool, replaces_sky: bool) -> Self {
        type Property<T> = Driven<Environment, T>;
        Self {
            replaces_sky,
            background_color: Property::new(|it| it.get_bg_color(), |it, to| it.set_bg_color(to))
                .noted("background_color", is_authors),
            color: Property::new(
                |it| it.get_ambient_light_color(),
                |it, to| it.set_ambient_light_color(to),
            )
            .noted("ambient_light_color", is_authors),
            sky_contribution: Property::amount(
                |it| it.get_ambient_light_sky_contribution(),
                |it, to| it.set_ambient_light_sky_contribution(to),
            )
            .noted("ambient_light_sky_contribution", is_authors),
        }
    }

    /// Colours that the author has chosen apply while the sun is high.
    pub fn drive(&mut self, target: &mut Gd<Environment>, lighting: &Lighting, is_own_sky: bool) {
        let Palette { ambient, ambient_fill, indoor_ambient, sky_share, horizon, .. } =
            lighting.palette;
        let takes_sky = target.get_ambient_source() != AmbientSource::COLOR;
        let (is_model, outdoors) = (is_own_sky && takes_sky, 1.0 - lighting.indoor_blend);
        // Other skies are too dark to play in at night, so the ambient colour replaces their light.
        let sky_share = if is_model { sky_share } else { lighting.day_share };
        let (mut is_chosen, mut authored_share) = (!takes_sky, 0.0);
        self.sky_contribution.drive_amount(target, |authored| {
            is_chosen |= authored < 1.0 && !is_own_sky;
            authored_share = if takes_sky { authored.clamp(0.0, 1.0).into() } else { 0.0 };
            authored.clamp(0.0, 1.0) * (sky_share * outdoors) as f32
        });
        let day_share = if is_chosen { lighting.day_share * outdoors } else { 0.0 };
        let color = indoor_ambient.lerp(if is_model { ambient_fill } else { ambient }, outdoors);
        self.color.drive(target, |authored| match self.replaces_sky {
            true => {
                srgb(ambient::color_beside_sky(linear(authored).into(), authored_share, lighting))
            }
            false => by_day(color, authored, day_share),
        });
        if target.get_background() == BgMode::COLOR {
            self.background_color
                .drive(target, |authored| by_day(horizon, authored, lighting.day_share));
        } else {
            self.background_color.restore(target);
        }
    }

    pub fn lift_night_for_tonemapper(&self, target: &Environment, lighting: &mut Lighting) {
        let takes_sky = target.get_ambient_source() != AmbientSource::COLOR;
        let sky_share = if takes_sky { self.sky_contribution.authored(target) } else { 0.0 };
        let color = linear(self.color.authored(target));
        ambient::lift_night_for_tonemapper(color.into(), sky_share.into(), lighting);
    }

    pub fn restore(&mut self, target: &mut Gd<Environment>) {
        self.background_color.restore(target);
        self.color.restore(target);
        self.sky_contribution.restore(target);
    }
}
