//! Lays one style over another.

use std::sync::{Arc, LazyLock};

use glam::{FloatExt, Vec2, Vec3};

use crate::{Air, Ramp, Style, TextureId};

static NEW_STYLE: LazyLock<Style> = LazyLock::new(Style::default);

/// A style that lies over others. Only its values that differ from a new style's apply.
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

/// A value of a style, which a layer moves toward its own.
pub(crate) trait Layered: PartialEq {
    fn move_toward(&mut self, target: &Self, weight: f32);

    /// Does nothing if `own` is what a `new` style has.
    fn cover(&mut self, own: &Self, new: &Self, weight: f32) {
        if own != new {
            self.move_toward(own, weight);
        }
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
        self.iter_mut().zip(target).for_each(|(own, to)| own.move_toward(to, weight));
    }
}

/// Covers each listed field. A field that is in neither list is a compile error.
macro_rules! cover_fields {
    ($kind:ident, $below:expr, $own:expr, $new:expr, $weight:expr, [$($field:ident)*], except [$($other:ident)*]) => {
        let $kind { $($field,)* $($other: _,)* } = $below;
        $($field.cover(&$own.$field, &$new.$field, $weight);)*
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
        if own.fog_distance != NEW_STYLE.fog_distance {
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
        below.mist_top_metres.cover(&own.mist_top_metres, &NEW_STYLE.mist_top_metres, top_weight);
        for (below, own) in [
            (&mut below.sky_ramp, &own.sky_ramp),
            (&mut below.sun_ramp, &own.sun_ramp),
            (&mut below.ambient_ramp, &own.ambient_ramp),
        ] {
            cover_fields!(Ramp, below, own, Ramp::WHITE, weight, [tints energies], except []);
        }
        cover_fields!(Style, below, own, NEW_STYLE, weight, [
            ground_color below_horizon fog_color mist_density_per_metre
            saturation night_color indoor_color dawn_color dusk_color
            sun_size sun_glare light_shafts moon_size moon_color moon_energy moon_texture
            star_brightness star_twinkle milky_way_brightness night_sky_texture
            aurora_brightness aurora_color shooting_stars_per_minute
            cloud_color cloud_size cloud_softness cirrus_amount
        ], except [air fog_distance layered_fog_share mist_top_metres sky_ramp sun_ramp ambient_ramp]);
    }

    /// Covers one value, without the work of covering the rest.
    pub(crate) fn cover_value<T: Layered>(&self, below: &mut T, value: fn(&Style) -> &T) {
        below.cover(value(&self.style), value(&NEW_STYLE), self.weight);
    }

    /// What the air `below` would become at a `weight`.
    pub(crate) fn air_over(&self, mut below: Air, weight: f32) -> Air {
        let (own, new) = (self.style.air, NEW_STYLE.air);
        cover_fields!(Air, &mut below, own, new, weight, [density color haze haze_color ozone], except []);
        below
    }
}

fn inverse_or_zero(value: f32) -> f32 {
    if value < 1e-20 { 0.0 } else { value.recip() }
}
