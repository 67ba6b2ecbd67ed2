//! Decides when a sky has changed enough that its reflections must be baked again.

use glam::Vec4;

use super::Frame;
use super::layout::*;
use crate::clouds::BASE_KM;

/// How much one frame's sky differs from another's, to the eye.
///
/// ```
/// # use glam::{DMat3, DVec3};
/// let star_field = sky::StarField { stars: DMat3::IDENTITY, moon_pole: DVec3::Z, planets: None };
/// let [noon, night] = [60.0, -40.0].map(sky::Bodies::under_sun);
/// let frame = |bodies| sky::Sky::default().frame(bodies, &star_field, sky::Drift::default());
/// assert_eq!(frame(&noon).change_from(&frame(&noon)), sky::Change::Unseen);
/// assert_eq!(frame(&night).change_from(&frame(&noon)), sky::Change::Jump);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Change {
    /// Reflections and ambient light would look the same.
    Unseen,
    /// The difference can be seen, so reflections and ambient light should be updated soon.
    Visible,
    /// Reflections and ambient light look clearly wrong until they are updated.
    Jump,
}

impl Frame {
    /// The largest angle by which the clouds or a calendar's moons have moved since `earlier`.
    /// Infinite while shooting stars can appear, since they outrun everything else.
    pub fn drift_radians_from(&self, earlier: &Self) -> f32 {
        if self.1.shooting_stars_per_minute > 0.0 {
            return f32::INFINITY;
        }
        let apart = |index: usize| self.0[index] - earlier.0[index];
        let drift = apart(CLOUD_DRIFT) - apart(CLOUD_DRIFT).round();
        // As one map fades into the next, or the cover changes, an outline moves by up to a kilometre.
        let reshaping = apart(CLOUD_MIX).length() + apart(CLOUD_SHAPE).x.abs();
        let km = drift.x.hypot(drift.y) / self.0[CLOUD_SHAPE].z + reshaping;
        (f32::from(self.0[CLOUD_SHAPE].y > 0.0) * km / BASE_KM).max(self.moon_radians_from(earlier))
    }

    /// Whether stars or an aurora show, which move even while nothing else does.
    pub fn shows_night(&self) -> bool {
        self.0[EFFECTS].z > 0.0
    }

    /// How much this frame differs from `earlier`, as seen in a reflection.
    pub fn change_from(&self, earlier: &Self) -> Change {
        const COLORS: [usize; 8] =
            [GROUND, CLOUD_LIGHT, CLOUD_SHADE, CIRRUS, AMBIENT, INDOORS, FOG_LIGHT, NIGHT_GLOW];
        const TWILIGHT_END_SINE: f32 = -0.35;
        let apart = |index: usize| self.0[index] - earlier.0[index];
        let most = |index: usize| self.0[index].max(earlier.0[index]);
        let turn =
            [(SUN, most(SUN).y > TWILIGHT_END_SINE), (MOON, most(MOONLIGHT).max_element() > 0.0)]
                .map(|(index, shines)| f32::from(shines) * apart(index).truncate().length())
                .map(|radians| radians / 0.4_f32.to_radians());
        let recolor = COLORS.map(|index| {
            apart(index).truncate().length() / (0.02 * earlier.0[index].truncate().length() + 5e-4)
        });
        let drift = apart(CLOUD_DRIFT) - apart(CLOUD_DRIFT).round();
        let [_, density, repeats_per_km, _] = most(CLOUD_SHAPE).to_array();
        let shape_steps = Vec4::new(0.03, 0.1 * density + 0.1, 0.01 * repeats_per_km, 1.0);
        let (shape, has_clouds) = (apart(CLOUD_SHAPE).abs(), f32::from(density > 0.0));
        let weather = [
            has_clouds * drift.x.hypot(drift.y) / 0.001,
            has_clouds * apart(CLOUD_MIX).length() / 0.03,
            (shape / shape_steps).max_element(),
            apart(CIRRUS).w.abs() / 0.03,
            apart(STORM).x.abs() / 0.05,
            apart(INDOORS).w.abs() / 0.02,
            apart(FOG_LIGHT).w.abs() / (0.02 + 0.05 * most(FOG_LIGHT).w),
            apart(BELOW).x.hypot(apart(BELOW).y) / 0.03,
        ];
        match turn.into_iter().chain(recolor).chain(weather).fold(0.0, f32::max) {
            ..1.0 => Change::Unseen,
            ..20.0 => Change::Visible,
            _ => Change::Jump,
        }
    }
}
