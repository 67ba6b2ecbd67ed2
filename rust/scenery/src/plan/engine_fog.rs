//! An environment's fog, as the renderer takes it.

use glam::{FloatExt, Vec3};
use sky::smoothstep;

use super::color::Srgba;
use super::precision::Near;

/// The values of an environment's `fog_*` properties.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct EngineFog {
    /// `fog_enabled`.
    pub is_on: bool,
    /// Whether `fog_mode` is by depth, and not exponential.
    pub is_by_depth: bool,
    /// `fog_light_color`.
    pub color: Srgba,
    /// `fog_light_energy`.
    pub energy: f32,
    /// `fog_sun_scatter`.
    pub sun_scatter: f32,
    /// `fog_density`.
    pub density: f32,
    /// `fog_height`.
    pub height: f32,
    /// `fog_height_density`.
    pub height_density: f32,
    /// `fog_aerial_perspective`.
    pub aerial_perspective: f32,
    /// `fog_sky_affect`.
    pub share_of_sky: f32,
    /// For fog by depth: its curve, and the metres at which it begins and ends.
    pub depth: [f32; 3],
}

impl EngineFog {
    /// Fog by depth counts as exponential fog that hides two thirds of the view at its end.
    pub(super) fn extinction_per_metre(&self) -> f32 {
        match (self.is_on, self.is_by_depth, self.depth[2]) {
            (true, false, _) => self.density,
            (true, true, end_metres) if end_metres > 0.0 => self.density / end_metres,
            _ => 0.0,
        }
    }

    /// A fog by depth that looks like this exponential one, as far as a camera sees.
    ///
    /// With MSAA, a triangle of no area can get a pixel whose position is not a number. Exponential
    /// fog passes that on to the colour, and glow spreads it into a white blob. Fog by depth doesn't.
    pub(super) fn by_depth_up_to(self, far_metres: f32) -> Self {
        let optical_depth = self.density * far_metres;
        let end_metres = (1.25 * far_metres).min(3.0 / self.density);
        // The engine raises a smoothstep to this power. Its square root starts as a straight line.
        let curve = 0.5.lerp(0.38, (optical_depth / 2.0).powi(2).min(1.0));
        let at_far = smoothstep(0.0, end_metres, far_metres).powf(curve);
        let density = -(-optical_depth).exp_m1() / at_far;
        Self { is_by_depth: true, density, depth: [curve, 0.0, end_metres], ..self }
    }

    /// Mixes in a fog of another colour. `own_per_metre` is this one's extinction.
    pub(super) fn thickened(
        mut self,
        own_per_metre: f32,
        (added_per_metre, color): (f32, Vec3),
        can_set_depth: bool,
    ) -> Self {
        let share = added_per_metre / (own_per_metre + added_per_metre).max(1e-9);
        let mixed = (self.color.to_linear() * self.energy).lerp(color, share);
        (self.color, self.energy) = (Srgba::from_linear(mixed.into()), 1.0);
        self.aerial_perspective *= 1.0 - share;
        if self.is_by_depth && own_per_metre > 0.0 && can_set_depth {
            // It is complete at its end, where exponential fog hides only two thirds.
            let [curve, begin_metres, end_metres] = self.depth;
            let end_metres = end_metres / (1.0 + 0.4 * added_per_metre * end_metres);
            self.depth = [curve, begin_metres * (1.0 - share).powi(2), end_metres];
            self.density = self.density.lerp(1.0, share);
        } else {
            (self.is_by_depth, self.density) = (false, own_per_metre + added_per_metre);
        }
        Self { is_on: true, ..self }
    }
}

impl Near for EngineFog {
    fn is_near(&self, other: &Self) -> bool {
        let exact = |it: &Self| (it.is_on, it.is_by_depth, it.height);
        let amounts = |it: &Self| {
            let Self { energy, sun_scatter, density, height_density, .. } = *it;
            [energy, sun_scatter, density, height_density, it.aerial_perspective, it.share_of_sky]
        };
        exact(self) == exact(other)
            && self.color.is_near(&other.color)
            && amounts(self).is_near(&amounts(other))
            && self.depth.is_near(&other.depth)
    }
}
