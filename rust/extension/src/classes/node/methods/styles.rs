//! Blends and layers of styles, and the volumes that apply styles by place.

use glam::Affine3A;
use godot::global::Error;
use godot::prelude::*;
use scenery::{OrientedBox, Shelter, Volume};

use super::{DayNightCycle, runtime};
use crate::classes::node::setters;
use crate::classes::style::SkyStyle;
use crate::convert;
use crate::convert::decimal;
use crate::convert::weather::read_climate;
use crate::drivers::volume_registry;

#[godot_api(secondary)]
impl DayNightCycle {
    /// Sets `sky_style`, and fades to the new style over `real_seconds`. Null means Earth's sky.
    #[func(gd_self)]
    fn blend_to_style(this: Gd<Self>, style: Option<Gd<SkyStyle>>, real_seconds: f64) -> Error {
        setters::blend_to_style(&runtime(&this), style, real_seconds)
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
        setters::set_style_layer(&runtime(&this), id.into(), style, weight)
    }

    /// Removes a layer at once, and returns whether there was one with this `id`.
    #[func(gd_self)]
    fn remove_style_layer(this: Gd<Self>, id: GString) -> bool {
        setters::remove_style_layer(&runtime(&this), &id.to_string())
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

    // For the addon's volumes. `edges` has the style's, and then the room's or -1 outdoors.
    #[func]
    #[expect(clippy::too_many_arguments, reason = "a script passes them one by one")]
    fn _set_volume(
        space: Variant,
        id: i64,
        transform: Transform3D,
        size: Vector3,
        edges: Vector2,
        priority: i64,
        style: Option<Gd<SkyStyle>>,
        climate: VarDictionary,
        is_shelter: bool,
    ) {
        let [x, y, z] = transform.basis.to_cols();
        let columns = [x, y, z, transform.origin].map(|it| it.to_array());
        let (transform, size) = (Affine3A::from_cols_array_2d(&columns), size.to_array().into());
        let bounds = OrientedBox::new(transform, size);
        let (style, indoor_edge) = (style.map(|it| it.bind().shared()), Some(edges.y));
        let indoor_edge = indoor_edge.filter(|edge| *edge >= 0.0);
        let climate = (!climate.is_empty()).then(|| read_climate(&climate).ok()).flatten();
        let volume = bounds.map(|bounds| Volume {
            style,
            climate,
            edge: edges.x,
            priority,
            indoor_edge,
            shelter: Shelter::new(transform, size).filter(|_| is_shelter),
            ..Volume::new(bounds)
        });
        volume_registry::set(convert::rid(&space), id as u64, volume);
    }

    #[func]
    fn _remove_volume(space: Variant, id: i64) {
        volume_registry::set(convert::rid(&space), id as u64, None);
    }
}
