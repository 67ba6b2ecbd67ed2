//! An environment's ambient light and plain background.

use godot::classes::Environment;
use godot::classes::environment::{AmbientSource, BgMode};
use godot::prelude::*;
use scenery::ambient::{self, Mix};
use sky::Lighting;

use super::sky_material::by_day;
use crate::convert::{linear, srgb};
use crate::drivers::driven::Driven;

pub struct AmbientDriver {
    background_color: Driven<Environment, Color>,
    color: Driven<Environment, Color>,
    sky_contribution: Driven<Environment, f32>,
}

impl AmbientDriver {
    pub fn new(target: &Gd<Environment>, is_authors: bool) -> Self {
        Self {
            background_color: Driven::new(
                target,
                |it| it.get_bg_color(),
                |it, to| it.set_bg_color(to),
            )
            .noted("background_color", is_authors),
            color: Driven::new(
                target,
                |it| it.get_ambient_light_color(),
                |it, to| it.set_ambient_light_color(to),
            )
            .noted("ambient_light_color", is_authors),
            sky_contribution: Driven::amount(
                target,
                |it| it.get_ambient_light_sky_contribution(),
                |it, to| it.set_ambient_light_sky_contribution(to),
            )
            .noted("ambient_light_sky_contribution", is_authors),
        }
    }

    pub fn notice_edits(&mut self, target: &Environment) -> bool {
        self.background_color.notice_edit(target)
            | self.color.notice_edit(target)
            | self.sky_contribution.notice_edit(target)
    }

    /// Colours that the author has chosen apply while the sun is high.
    pub fn drive(&mut self, target: &mut Gd<Environment>, lighting: &Lighting, is_own_sky: bool) {
        let (authored, sky_share) = self.authored(target);
        let mix = Mix::new(linear(authored).into(), sky_share, is_own_sky, lighting);
        self.sky_contribution.drive(target, |_| mix.sky_share as f32);
        // Converting the author's colour to linear and back would round it.
        let is_authored = mix.color == linear(authored).into();
        self.color.drive(target, |_| if is_authored { authored } else { srgb(mix.color) });
        if target.get_background() == BgMode::COLOR {
            let horizon = lighting.palette.horizon;
            self.background_color
                .drive(target, |authored| by_day(horizon, authored, lighting.day_share));
        } else {
            self.background_color.restore(target);
        }
    }

    pub fn lift_night_for_tonemapper(&self, target: &Environment, lighting: &mut Lighting) {
        let (color, sky_share) = self.authored(target);
        ambient::lift_night_for_tonemapper(linear(color).into(), sky_share, lighting);
    }

    /// The author's ambient colour, and the share of the ambient light that the sky should give.
    fn authored(&self, target: &Environment) -> (Color, f64) {
        let takes_sky = target.get_ambient_source() != AmbientSource::COLOR;
        let sky_share = if takes_sky { self.sky_contribution.authored() } else { 0.0 };
        (self.color.authored(), sky_share.clamp(0.0, 1.0).into())
    }

    pub fn restore(&mut self, target: &mut Gd<Environment>) {
        self.background_color.restore(target);
        self.color.restore(target);
        self.sky_contribution.restore(target);
    }
}
