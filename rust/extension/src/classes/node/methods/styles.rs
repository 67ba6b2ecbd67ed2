//! Blends and layers of styles.

use godot::global::Error;
use godot::prelude::*;

use super::{DayNightCycle, runtime_of_cycle};
use crate::classes::node::setters;
use crate::classes::style::SkyStyle;
use crate::convert::decimal;

#[godot_api(secondary)]
impl DayNightCycle {
    /// Sets `sky_style`, and fades to the new style over `real_seconds`. Null means Earth's sky.
    #[func(gd_self)]
    fn blend_to_style(this: Gd<Self>, style: Option<Gd<SkyStyle>>, real_seconds: f64) -> Error {
        setters::blend_to_style(&runtime_of_cycle(&this), style, real_seconds)
    }

    /// Whether a fade started by `blend_to_style` is still running.
    #[func]
    fn is_blending_style(&self) -> bool {
        self.runtime.scene.with_view(|view| view.is_blending())
    }

    /// Lays a style over `sky_style`. Only the properties that have been set in that style apply.
    /// At a `weight` of 1 they replace the values below, and at 0 they change nothing. A new `id`
    /// goes on top of the other layers. Call it again with the same `id` to change the weight, which
    /// is cheap enough to do on every frame. Layers are neither saved nor synced.
    #[func(gd_self)]
    fn set_style_layer(
        this: Gd<Self>,
        id: GString,
        style: Option<Gd<SkyStyle>>,
        weight: f64,
    ) -> Error {
        setters::set_style_layer(&runtime_of_cycle(&this), id.into(), style, weight)
    }

    /// Removes a layer at once, and returns whether there was one with this `id`.
    #[func(gd_self)]
    fn remove_style_layer(this: Gd<Self>, id: GString) -> bool {
        setters::remove_style_layer(&runtime_of_cycle(&this), &id.to_string())
    }

    /// The weight of a layer, or 0 if there is none with this `id`.
    #[func]
    fn get_style_layer_weight(&self, id: GString) -> f64 {
        let id = id.to_string();
        self.runtime.scene.with_view(|view| view.layer(&id).map_or(0.0, |it| decimal(it.weight)))
    }

    /// The ids of the layers, from the lowest up.
    #[func]
    fn get_style_layer_ids(&self) -> PackedStringArray {
        self.runtime.scene.with_view(|view| view.layer_ids().iter().map(GString::from).collect())
    }
}
