//! The style's property accessors, which `godot` requires in one block.

use cycle::require_within;
use godot::classes::{Curve, Gradient, Texture2D};
use godot::global::Error;
use godot::prelude::*;

use super::values::{BELOW_HORIZON_SHARES, Values, id_of};
use super::{__godot_SkyStyle_Funcs, SkyStyle};
use crate::classes::receiver::Receiver;
use crate::convert::decimal;
use crate::report;

#[godot_api(no_typed_signals)]
#[rustfmt::skip]
impl SkyStyle {
    /// A `below_horizon`: distant land under a haze.
    #[constant] const BELOW_HAZE: i64 = 0;
    /// A `below_horizon`: the tops of a sea of clouds.
    #[constant] const BELOW_CLOUDS: i64 = 1;
    /// A `below_horizon`: more sky, with its stars, for a world that has no ground.
    #[constant] const BELOW_SKY: i64 = 2;

    /// Gives a property a new style's value, and takes it out of `reset_properties`. A layer or a
    /// volume then leaves that property to the styles below it.
    #[func(gd_self)] fn unset(this: Gd<Self>, property: StringName) -> Error { report::code(Self::unset_property(this, &property)) }

    // The inspector restores these too when it undoes an edit.
    #[func(gd_self)] fn _get_linked_undo_properties(_this: Gd<Self>, _property: Variant, _value: Variant) -> PackedStringArray { ["reset_properties".into()].into() }
    #[func(gd_self)] fn _on_ramp_changed(this: Gd<Self>) { Self::edit(this, Values::resample_ramps); }

    #[func] pub(super) fn get_air_density(&self) -> f64 { decimal(self.values().style.air.density) }
    #[func(gd_self)] pub(super) fn set_air_density(this: impl Receiver<Self>, value: f64) { Self::change(this, "air_density", |it| &mut it.air.density, value as f32) }
    #[func] pub(super) fn get_air_color(&self) -> Color { self.color("air_color", |it| it.air.color) }
    #[func(gd_self)] pub(super) fn set_air_color(this: impl Receiver<Self>, color: Color) { Self::recolor(this, "air_color", |it| &mut it.air.color, color) }
    #[func] pub(super) fn get_haze(&self) -> f64 { decimal(self.values().style.air.haze) }
    #[func(gd_self)] pub(super) fn set_haze(this: impl Receiver<Self>, value: f64) { Self::change(this, "haze", |it| &mut it.air.haze, value as f32) }
    #[func] pub(super) fn get_haze_color(&self) -> Color { self.color("haze_color", |it| it.air.haze_color) }
    #[func(gd_self)] pub(super) fn set_haze_color(this: impl Receiver<Self>, color: Color) { Self::recolor(this, "haze_color", |it| &mut it.air.haze_color, color) }
    #[func] pub(super) fn get_ozone(&self) -> f64 { decimal(self.values().style.air.ozone) }
    #[func(gd_self)] pub(super) fn set_ozone(this: impl Receiver<Self>, value: f64) { Self::change(this, "ozone", |it| &mut it.air.ozone, value as f32) }
    #[func] pub(super) fn get_ground_color(&self) -> Color { self.color("ground_color", |it| it.ground_color) }
    #[func(gd_self)] pub(super) fn set_ground_color(this: impl Receiver<Self>, color: Color) { Self::recolor(this, "ground_color", |it| &mut it.ground_color, color) }
    #[func] pub(super) fn get_below_horizon(&self) -> i64 { self.values().below_horizon() }
    #[func(gd_self)] pub(super) fn set_below_horizon(this: impl Receiver<Self>, kind: i64) { report::code(require_within("below_horizon", kind, 0..=2).map(|kind| Self::change(this, "below_horizon", |it| &mut it.below_horizon, BELOW_HORIZON_SHARES[kind as usize]))); }
    #[func] pub(super) fn get_fog_distance(&self) -> f64 { decimal(self.values().style.fog_distance) }
    #[func(gd_self)] pub(super) fn set_fog_distance(this: impl Receiver<Self>, value: f64) { Self::change(this, "fog_distance", |it| &mut it.fog_distance, value as f32) }
    #[func] pub(super) fn get_fog_color(&self) -> Color { self.color("fog_color", |it| it.fog_color) }
    #[func(gd_self)] pub(super) fn set_fog_color(this: impl Receiver<Self>, color: Color) { Self::recolor(this, "fog_color", |it| &mut it.fog_color, color) }
    #[func] pub(super) fn get_mist_density_per_metre(&self) -> f64 { decimal(self.values().style.mist_density_per_metre) }
    #[func(gd_self)] pub(super) fn set_mist_density_per_metre(this: impl Receiver<Self>, value: f64) { Self::change(this, "mist_density_per_metre", |it| &mut it.mist_density_per_metre, value as f32) }
    #[func] pub(super) fn get_mist_top_metres(&self) -> f64 { decimal(self.values().style.mist_top_metres) }
    #[func(gd_self)] pub(super) fn set_mist_top_metres(this: impl Receiver<Self>, value: f64) { Self::change(this, "mist_top_metres", |it| &mut it.mist_top_metres, value as f32) }
    #[func] pub(super) fn get_saturation(&self) -> f64 { decimal(self.values().style.saturation) }
    #[func(gd_self)] pub(super) fn set_saturation(this: impl Receiver<Self>, value: f64) { Self::change(this, "saturation", |it| &mut it.saturation, value as f32) }
    #[func] pub(super) fn get_night_color(&self) -> Color { self.color("night_color", |it| it.night_color) }
    #[func(gd_self)] pub(super) fn set_night_color(this: impl Receiver<Self>, color: Color) { Self::recolor(this, "night_color", |it| &mut it.night_color, color) }
    #[func] pub(super) fn get_indoor_color(&self) -> Color { self.color("indoor_color", |it| it.indoor_color) }
    #[func(gd_self)] pub(super) fn set_indoor_color(this: impl Receiver<Self>, color: Color) { Self::recolor(this, "indoor_color", |it| &mut it.indoor_color, color) }
    #[func] pub(super) fn get_dawn_color(&self) -> Color { self.color("dawn_color", |it| it.dawn_color) }
    #[func(gd_self)] pub(super) fn set_dawn_color(this: impl Receiver<Self>, color: Color) { Self::recolor(this, "dawn_color", |it| &mut it.dawn_color, color) }
    #[func] pub(super) fn get_dusk_color(&self) -> Color { self.color("dusk_color", |it| it.dusk_color) }
    #[func(gd_self)] pub(super) fn set_dusk_color(this: impl Receiver<Self>, color: Color) { Self::recolor(this, "dusk_color", |it| &mut it.dusk_color, color) }
    #[func] pub(super) fn get_sky_tint(&self) -> Option<Gd<Gradient>> { self.values().sky.tint.clone() }
    #[func(gd_self)] pub(super) fn set_sky_tint(this: impl Receiver<Self>, gradient: Option<Gd<Gradient>>) { Self::swap_ramp_part(this, |it| &mut it.sky.tint, gradient) }
    #[func] pub(super) fn get_sky_energy(&self) -> Option<Gd<Curve>> { self.values().sky.energy.clone() }
    #[func(gd_self)] pub(super) fn set_sky_energy(this: impl Receiver<Self>, curve: Option<Gd<Curve>>) { Self::swap_ramp_part(this, |it| &mut it.sky.energy, curve) }
    #[func] pub(super) fn get_sun_tint(&self) -> Option<Gd<Gradient>> { self.values().sun.tint.clone() }
    #[func(gd_self)] pub(super) fn set_sun_tint(this: impl Receiver<Self>, gradient: Option<Gd<Gradient>>) { Self::swap_ramp_part(this, |it| &mut it.sun.tint, gradient) }
    #[func] pub(super) fn get_sun_energy(&self) -> Option<Gd<Curve>> { self.values().sun.energy.clone() }
    #[func(gd_self)] pub(super) fn set_sun_energy(this: impl Receiver<Self>, curve: Option<Gd<Curve>>) { Self::swap_ramp_part(this, |it| &mut it.sun.energy, curve) }
    #[func] pub(super) fn get_ambient_tint(&self) -> Option<Gd<Gradient>> { self.values().ambient.tint.clone() }
    #[func(gd_self)] pub(super) fn set_ambient_tint(this: impl Receiver<Self>, gradient: Option<Gd<Gradient>>) { Self::swap_ramp_part(this, |it| &mut it.ambient.tint, gradient) }
    #[func] pub(super) fn get_ambient_energy(&self) -> Option<Gd<Curve>> { self.values().ambient.energy.clone() }
    #[func(gd_self)] pub(super) fn set_ambient_energy(this: impl Receiver<Self>, curve: Option<Gd<Curve>>) { Self::swap_ramp_part(this, |it| &mut it.ambient.energy, curve) }
    #[func] pub(super) fn get_sun_size(&self) -> f64 { decimal(self.values().style.sun_size) }
    #[func(gd_self)] pub(super) fn set_sun_size(this: impl Receiver<Self>, value: f64) { Self::change(this, "sun_size", |it| &mut it.sun_size, value as f32) }
    #[func] pub(super) fn get_sun_glare(&self) -> f64 { decimal(self.values().style.sun_glare) }
    #[func(gd_self)] pub(super) fn set_sun_glare(this: impl Receiver<Self>, value: f64) { Self::change(this, "sun_glare", |it| &mut it.sun_glare, value as f32) }
    #[func] pub(super) fn get_light_shafts(&self) -> f64 { decimal(self.values().style.light_shafts) }
    #[func(gd_self)] pub(super) fn set_light_shafts(this: impl Receiver<Self>, value: f64) { Self::change(this, "light_shafts", |it| &mut it.light_shafts, value as f32) }
    #[func] pub(super) fn get_moon_size(&self) -> f64 { decimal(self.values().style.moon_size) }
    #[func(gd_self)] pub(super) fn set_moon_size(this: impl Receiver<Self>, value: f64) { Self::change(this, "moon_size", |it| &mut it.moon_size, value as f32) }
    #[func] pub(super) fn get_moon_color(&self) -> Color { self.color("moon_color", |it| it.moon_color) }
    #[func(gd_self)] pub(super) fn set_moon_color(this: impl Receiver<Self>, color: Color) { Self::recolor(this, "moon_color", |it| &mut it.moon_color, color) }
    #[func] pub(super) fn get_moon_energy(&self) -> f64 { decimal(self.values().style.moon_energy) }
    #[func(gd_self)] pub(super) fn set_moon_energy(this: impl Receiver<Self>, value: f64) { Self::change(this, "moon_energy", |it| &mut it.moon_energy, value as f32) }
    #[func] pub(super) fn get_moon_texture(&self) -> Option<Gd<Texture2D>> { self.values().moon_texture.clone() }
    #[func(gd_self)] pub(super) fn set_moon_texture(this: impl Receiver<Self>, texture: Option<Gd<Texture2D>>) { Self::edit(this, |it| { it.style.moon_texture = id_of(&texture); it.moon_texture = texture; }); }
    #[func] pub(super) fn get_star_brightness(&self) -> f64 { decimal(self.values().style.star_brightness) }
    #[func(gd_self)] pub(super) fn set_star_brightness(this: impl Receiver<Self>, value: f64) { Self::change(this, "star_brightness", |it| &mut it.star_brightness, value as f32) }
    #[func] pub(super) fn get_star_twinkle(&self) -> f64 { decimal(self.values().style.star_twinkle) }
    #[func(gd_self)] pub(super) fn set_star_twinkle(this: impl Receiver<Self>, value: f64) { Self::change(this, "star_twinkle", |it| &mut it.star_twinkle, value as f32) }
    #[func] pub(super) fn get_milky_way_brightness(&self) -> f64 { decimal(self.values().style.milky_way_brightness) }
    #[func(gd_self)] pub(super) fn set_milky_way_brightness(this: impl Receiver<Self>, value: f64) { Self::change(this, "milky_way_brightness", |it| &mut it.milky_way_brightness, value as f32) }
    #[func] pub(super) fn get_night_sky_texture(&self) -> Option<Gd<Texture2D>> { self.values().night_sky_texture.clone() }
    #[func(gd_self)] pub(super) fn set_night_sky_texture(this: impl Receiver<Self>, texture: Option<Gd<Texture2D>>) { Self::edit(this, |it| { it.style.night_sky_texture = id_of(&texture); it.night_sky_texture = texture; }); }
    #[func] pub(super) fn get_aurora_brightness(&self) -> f64 { decimal(self.values().style.aurora_brightness) }
    #[func(gd_self)] pub(super) fn set_aurora_brightness(this: impl Receiver<Self>, value: f64) { Self::change(this, "aurora_brightness", |it| &mut it.aurora_brightness, value as f32) }
    #[func] pub(super) fn get_aurora_color(&self) -> Color { self.color("aurora_color", |it| it.aurora_color) }
    #[func(gd_self)] pub(super) fn set_aurora_color(this: impl Receiver<Self>, color: Color) { Self::recolor(this, "aurora_color", |it| &mut it.aurora_color, color) }
    #[func] pub(super) fn get_shooting_stars_per_minute(&self) -> f64 { decimal(self.values().style.shooting_stars_per_minute) }
    #[func(gd_self)] pub(super) fn set_shooting_stars_per_minute(this: impl Receiver<Self>, value: f64) { Self::change(this, "shooting_stars_per_minute", |it| &mut it.shooting_stars_per_minute, value as f32) }
    #[func] pub(super) fn get_cloud_color(&self) -> Color { self.color("cloud_color", |it| it.cloud_color) }
    #[func(gd_self)] pub(super) fn set_cloud_color(this: impl Receiver<Self>, color: Color) { Self::recolor(this, "cloud_color", |it| &mut it.cloud_color, color) }
    #[func] pub(super) fn get_cloud_size(&self) -> f64 { decimal(self.values().style.cloud_size) }
    #[func(gd_self)] pub(super) fn set_cloud_size(this: impl Receiver<Self>, value: f64) { Self::change(this, "cloud_size", |it| &mut it.cloud_size, value as f32) }
    #[func] pub(super) fn get_cloud_softness(&self) -> f64 { decimal(self.values().style.cloud_softness) }
    #[func(gd_self)] pub(super) fn set_cloud_softness(this: impl Receiver<Self>, value: f64) { Self::change(this, "cloud_softness", |it| &mut it.cloud_softness, value as f32) }
    #[func] pub(super) fn get_cirrus_amount(&self) -> f64 { decimal(self.values().style.cirrus_amount) }
    #[func(gd_self)] pub(super) fn set_cirrus_amount(this: impl Receiver<Self>, value: f64) { Self::change(this, "cirrus_amount", |it| &mut it.cirrus_amount, value as f32) }
    #[func] pub(super) fn get_reset_properties(&self) -> PackedStringArray { self.values().reset_properties.iter().map(GString::from).collect() }
    #[func(gd_self)] pub(super) fn set_reset_properties(this: impl Receiver<Self>, properties: PackedStringArray) { report::code(Self::list_resets(this, &properties)); }
}
