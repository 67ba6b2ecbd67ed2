//! Lays one style over another.

use std::sync::{Arc, LazyLock};

use glam::{FloatExt, Vec2, Vec3};

use crate::{Air, Ramp, Style, TextureId};

static NEW_STYLE: LazyLock<Style> = LazyLock::new(Style::default);

/// A style that lies over others. Only its values that differ from a new style's apply, and those
/// among its [`Style::resets`].
///
/// ```
/// use sky::{Bodies, Drift, Sky, Style, StyleLayer};
///
/// let (mut sky, night) = (Sky::default(), Bodies::under_sun(-40.0));
/// let full = sky.lighting(&night, Drift::default(), false).moon.energy;
/// let moonless = Style { moon_energy: 0.0, ..Style::default() };
/// sky.layers_mut().push(StyleLayer { style: moonless.into(), weight: 0.5 });
/// assert_eq!(sky.lighting(&night, Drift::default(), false).moon.energy, full / 2.0);
/// ```
#[derive(Clone, Debug)]
pub struct StyleLayer {
    /// It must be within [`Style::limits`].
    pub style: Arc<Style>,
    /// From 0, where the layer changes nothing, to 1, where its values replace those below.
    pub weight: f32,
}

/// The name of a property, and where a style has its value.
pub(crate) type Property<T> = (&'static str, fn(&Style) -> &T);

/// A value of a style, which a layer moves toward its own.
pub(crate) trait Layered: PartialEq {
    fn move_toward(&mut self, target: &Self, weight: f32);

    fn differs_from(&self, other: &Self) -> bool {
        self != other
    }
}

impl Layered for f32 {
    fn move_toward(&mut self, target: &Self, weight: f32) {
        *self = if weight == 1.0 { *target } else { self.lerp(*target, weight) };
    }
}

impl Layered for Vec3 {
    fn move_toward(&mut self, target: &Self, weight: f32) {
        *self = self.lerp(*target, weight);
    }

    fn differs_from(&self, other: &Self) -> bool {
        self.cmpne(*other).any()
    }
}

impl Layered for Vec2 {
    fn move_toward(&mut self, target: &Self, weight: f32) {
        *self = self.lerp(*target, weight);
    }
}

/// Textures can't be mixed, so they change halfway.
impl Layered for Option<TextureId> {
    fn move_toward(&mut self, target: &Self, weight: f32) {
        if weight >= 0.5 {
            *self = *target;
        }
    }
}

impl<T: Layered, const COUNT: usize> Layered for [T; COUNT] {
    fn move_toward(&mut self, target: &Self, weight: f32) {
        for (own, to) in self.iter_mut().zip(target) {
            own.move_toward(to, weight);
        }
    }

    /// Most ramps are equal, and a loop without an early exit compares several values at once.
    fn differs_from(&self, other: &Self) -> bool {
        self.iter()
            .zip(other)
            .fold(false, |differs, (own, other)| differs | own.differs_from(other))
    }
}

/// Covers each listed field, whose property has the same name unless one is given. A field that is
/// in neither list is a compile error.
macro_rules! cover_fields {
    ($layer:expr, $kind:ident, $below:expr, $own:expr, $new:expr, $weight:expr, [$($field:ident $(as $name:expr)?),*], except [$($other:ident),*]) => {
        let $kind { $($field,)* $($other: _,)* } = $below;
        $(if $layer.sets([$($name,)? stringify!($field)][0], &$own.$field, &$new.$field) {
            $field.move_toward(&$own.$field, $weight);
        })*
    };
}

/// Styles are compared by identity, since ticks compare layers.
impl PartialEq for StyleLayer {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.style, &other.style) && self.weight == other.weight
    }
}

impl StyleLayer {
    pub(crate) fn cover(&self, below: &mut Style) {
        let (own, weight) = (&*self.style, self.weight);
        below.air = self.air_over(below.air, weight);
        if self.sets("fog_distance", &own.fog_distance, &NEW_STYLE.fog_distance) {
            // A distance of 0 means no fog, so only the density changes evenly.
            let mut density = inverse_or_zero(below.fog_distance);
            let unlayered = density * (1.0 - below.layered_fog_share);
            density.move_toward(&inverse_or_zero(own.fog_distance), weight);
            below.fog_distance = inverse_or_zero(density);
            below.layered_fog_share = (density - unlayered).max(0.0) * below.fog_distance;
        }
        // A mist that is new thickens where it is, and doesn't sink there from the default height.
        let is_new_mist = below.mist_density_per_metre == 0.0 && own.mist_density_per_metre > 0.0;
        let top_weight = if is_new_mist { 1.0 } else { weight };
        if self.sets("mist_top_metres", &own.mist_top_metres, &NEW_STYLE.mist_top_metres) {
            below.mist_top_metres.move_toward(&own.mist_top_metres, top_weight);
        }
        for (below, own, tint, energy) in [
            (&mut below.sky_ramp, &own.sky_ramp, "sky_tint", "sky_energy"),
            (&mut below.sun_ramp, &own.sun_ramp, "sun_tint", "sun_energy"),
            (&mut below.ambient_ramp, &own.ambient_ramp, "ambient_tint", "ambient_energy"),
        ] {
            cover_fields!(self, Ramp, below, own, Ramp::WHITE, weight, [
                tints as tint, energies as energy
            ], except []);
        }
        cover_fields!(self, Style, below, own, NEW_STYLE, weight, [
            ground_color, below_horizon, fog_color, mist_density_per_metre,
            saturation, night_color, indoor_color, dawn_color, dusk_color,
            sun_size, sun_glare, light_shafts, moon_size, moon_color, moon_energy, moon_texture,
            star_brightness, star_twinkle, milky_way_brightness, night_sky_texture,
            aurora_brightness, aurora_color, shooting_stars_per_minute,
            cloud_color, cloud_size, cloud_softness, cirrus_amount
        ], except [
            air, fog_distance, layered_fog_share, mist_top_metres,
            sky_ramp, sun_ramp, ambient_ramp, resets
        ]);
    }

    /// Covers the value of one property, without the work of covering the rest.
    pub(crate) fn cover_value<T: Layered>(&self, below: &mut T, (property, value): Property<T>) {
        if self.sets(property, value(&self.style), value(&NEW_STYLE)) {
            below.move_toward(value(&self.style), self.weight);
        }
    }

    /// What the air `below` would become at a `weight`.
    pub(crate) fn air_over(&self, mut below: Air, weight: f32) -> Air {
        let (own, new) = (self.style.air, NEW_STYLE.air);
        cover_fields!(self, Air, &mut below, own, new, weight, [
            density as "air_density", color as "air_color", haze, haze_color, ozone
        ], except []);
        below
    }

    /// Whether the layer applies its `own` value of a property, for which a new style has `new`.
    fn sets<T: Layered>(&self, property: &str, own: &T, new: &T) -> bool {
        own.differs_from(new) || self.style.resets.contains(property)
    }
}

impl Style {
    /// For a level that has a fog or a sky of its own. Earth's haze gives way to that, but a fog
    /// that the author has chosen is added to it, as a layer's is.
    pub(crate) fn yield_to_levels_fog(&mut self) {
        match self.fog_distance == NEW_STYLE.fog_distance {
            true => self.fog_distance = 0.0,
            false => self.layered_fog_share = 1.0,
        }
    }
}

fn inverse_or_zero(value: f32) -> f32 {
    if value < 1e-20 { 0.0 } else { value.recip() }
}
