//! The style's property accessors, which `godot` requires in one block.

use godot::classes::{Curve, Gradient};
use godot::prelude::*;

use super::{__godot_SkyStyle_Funcs, SkyStyle};
use crate::convert::decimal;

#[godot_api(no_typed_signals)]
#[rustfmt::skip]
impl SkyStyle {
    #[func] fn _on_ramp_changed(&mut self) { self.resample_ramps(); }

    #[func] pub(super) fn get_air_density(&self) -> f64 { decimal(self.style.air.density) }
    #[func] pub(super) fn set_air_density(&mut self, value: f64) { self.change(|it| it.air.density = value as f32) }
    #[func] pub(super) fn get_air_color(&self) -> Color { self.color("air_color", self.style.air.color) }
    #[func] pub(super) fn set_air_color(&mut self, color: Color) { self.recolor("air_color", |it| &mut it.air.color, color) }
    #[func] pub(super) fn get_haze(&self) -> f64 { decimal(self.style.air.haze) }
    #[func] pub(super) fn set_haze(&mut self, value: f64) { self.change(|it| it.air.haze = value as f32) }
    #[func] pub(super) fn get_haze_color(&self) -> Color { self.color("haze_color", self.style.air.haze_color) }
    #[func] pub(super) fn set_haze_color(&mut self, color: Color) { self.recolor("haze_color", |it| &mut it.air.haze_color, color) }
    #[func] pub(super) fn get_ozone(&self) -> f64 { decimal(self.style.air.ozone) }
    #[func] pub(super) fn set_ozone(&mut self, value: f64) { self.change(|it| it.air.ozone = value as f32) }
    #[func] pub(super) fn get_ground_color(&self) -> Color { self.color("ground_color", self.style.ground_color) }
    #[func] pub(super) fn set_ground_color(&mut self, color: Color) { self.recolor("ground_color", |it| &mut it.ground_color, color) }
    #[func] pub(super) fn get_fog_distance(&self) -> f64 { decimal(self.style.fog_distance) }
    #[func] pub(super) fn set_fog_distance(&mut self, value: f64) { self.change(|it| it.fog_distance = value as f32) }
    #[func] pub(super) fn get_saturation(&self) -> f64 { decimal(self.style.saturation) }
    #[func] pub(super) fn set_saturation(&mut self, value: f64) { self.change(|it| it.saturation = value as f32) }
    #[func] pub(super) fn get_night_color(&self) -> Color { self.color("night_color", self.style.night_color) }
    #[func] pub(super) fn set_night_color(&mut self, color: Color) { self.recolor("night_color", |it| &mut it.night_color, color) }
    #[func] pub(super) fn get_indoor_color(&self) -> Color { self.color("indoor_color", self.style.indoor_color) }
    #[func] pub(super) fn set_indoor_color(&mut self, color: Color) { self.recolor("indoor_color", |it| &mut it.indoor_color, color) }
    #[func] pub(super) fn set_sky_tint(&mut self, gradient: Option<Gd<Gradient>>) { self.swap_ramp_part(|it| &mut it.sky_tint, gradient) }
    #[func] pub(super) fn set_sky_energy(&mut self, curve: Option<Gd<Curve>>) { self.swap_ramp_part(|it| &mut it.sky_energy, curve) }
    #[func] pub(super) fn set_sun_tint(&mut self, gradient: Option<Gd<Gradient>>) { self.swap_ramp_part(|it| &mut it.sun_tint, gradient) }
    #[func] pub(super) fn set_sun_energy(&mut self, curve: Option<Gd<Curve>>) { self.swap_ramp_part(|it| &mut it.sun_energy, curve) }
    #[func] pub(super) fn set_ambient_tint(&mut self, gradient: Option<Gd<Gradient>>) { self.swap_ramp_part(|it| &mut it.ambient_tint, gradient) }
    #[func] pub(super) fn set_ambient_energy(&mut self, curve: Option<Gd<Curve>>) { self.swap_ramp_part(|it| &mut it.ambient_energy, curve) }
    #[func] pub(super) fn get_sun_size(&self) -> f64 { decimal(self.style.sun_size) }
    #[func] pub(super) fn set_sun_size(&mut self, value: f64) { self.change(|it| it.sun_size = value as f32) }
    #[func] pub(super) fn get_moon_size(&self) -> f64 { decimal(self.style.moon_size) }
    #[func] pub(super) fn set_moon_size(&mut self, value: f64) { self.change(|it| it.moon_size = value as f32) }
    #[func] pub(super) fn get_moon_color(&self) -> Color { self.color("moon_color", self.style.moon_color) }
    #[func] pub(super) fn set_moon_color(&mut self, color: Color) { self.recolor("moon_color", |it| &mut it.moon_color, color) }
    #[func] pub(super) fn get_moon_energy(&self) -> f64 { decimal(self.style.moon_energy) }
    #[func] pub(super) fn set_moon_energy(&mut self, value: f64) { self.change(|it| it.moon_energy = value as f32) }
    #[func] pub(super) fn get_star_brightness(&self) -> f64 { decimal(self.style.star_brightness) }
    #[func] pub(super) fn set_star_brightness(&mut self, value: f64) { self.change(|it| it.star_brightness = value as f32) }
    #[func] pub(super) fn get_star_twinkle(&self) -> f64 { decimal(self.style.star_twinkle) }
    #[func] pub(super) fn set_star_twinkle(&mut self, value: f64) { self.change(|it| it.star_twinkle = value as f32) }
    #[func] pub(super) fn get_milky_way_brightness(&self) -> f64 { decimal(self.style.milky_way_brightness) }
    #[func] pub(super) fn set_milky_way_brightness(&mut self, value: f64) { self.change(|it| it.milky_way_brightness = value as f32) }
    #[func] pub(super) fn get_cloud_color(&self) -> Color { self.color("cloud_color", self.style.cloud_color) }
    #[func] pub(super) fn set_cloud_color(&mut self, color: Color) { self.recolor("cloud_color", |it| &mut it.cloud_color, color) }
    #[func] pub(super) fn get_cloud_size(&self) -> f64 { decimal(self.style.cloud_size) }
    #[func] pub(super) fn set_cloud_size(&mut self, value: f64) { self.change(|it| it.cloud_size = value as f32) }
    #[func] pub(super) fn get_cloud_softness(&self) -> f64 { decimal(self.style.cloud_softness) }
    #[func] pub(super) fn set_cloud_softness(&mut self, value: f64) { self.change(|it| it.cloud_softness = value as f32) }
    #[func] pub(super) fn get_cirrus_amount(&self) -> f64 { decimal(self.style.cirrus_amount) }
    #[func] pub(super) fn set_cirrus_amount(&mut self, value: f64) { self.change(|it| it.cirrus_amount = value as f32) }
}
