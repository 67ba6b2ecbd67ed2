//! How high a camera is above the ground, which may lie at any Y.
//!
//! The weather's fog lies on the ground, so this tells a walker from a strategy camera.

use glam::{FloatExt, Vec3};
use sky::Lighting;

use crate::fog::WEATHER_LAYER_METRES;

/// A thinner fog than this is a layer 10 km deep, which no camera leaves.
const LEAST_FOG_PER_METRE: f64 = 1e-5;
/// The ground is looked for once in this many ticks.
const TICKS_PER_LOOK: u64 = 16;
/// A camera that is this far from where it last looked has been cut to another place.
const CUT_METRES: f32 = 40.0;
/// The fog takes about this long to follow a change in the ground, as at the edge of a cliff.
const EASING_TICKS: f32 = 30.0;
/// The top of a wider mesh may be a distant peak.
const WIDEST_PROP_METRES: f32 = 32.0;

/// The height of the ground under one camera. It is 0 until some ground has been found.
///
/// ```
/// let (mut ground, eye) = (scenery::plan::Ground::default(), glam::Vec3::Y * 502.0);
/// assert!(ground.is_look_due(eye, 0));
/// ground.note_look(eye, 0, Some(500.0));
/// assert_eq!(ground.metres_below(eye, 0), 2.0);
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Ground {
    found_metres: f32,
    eased_metres: f32,
    eased_tick: u64,
    /// The eye's place and the tick.
    last_look: Option<(Vec3, u64)>,
    is_unsure: bool,
}

impl Ground {
    /// Things up to this far to the side count as under the eye. So a camera that follows a walker
    /// may hang over a cliff.
    pub const REACH_METRES: f32 = 8.0;

    /// Whether the weather has enough fog for the camera's height to change it.
    pub fn matters_in(lighting: &Lighting) -> bool {
        lighting.palette.weather_fog_per_metre > LEAST_FOG_PER_METRE
    }

    /// The height of the ground that a mesh with these lowest and highest corners stands for.
    /// A doubt goes to the lower answer, which never blinds.
    ///
    /// A small mesh that isn't solid may be an effect that follows the camera, so it doesn't count.
    pub fn of_mesh([low, high]: [Vec3; 2], is_solid: bool, eye_metres: f32) -> Option<f32> {
        let is_prop = (high.x - low.x).max(high.z - low.z) <= WIDEST_PROP_METRES;
        let metres = if is_prop && high.y <= eye_metres { high.y } else { low.y };
        (metres <= eye_metres && (is_solid || !is_prop)).then_some(metres)
    }

    /// Whether ground at this height is so near that no higher ground would change the fog.
    pub fn is_underfoot(ground_metres: f32, eye_metres: f32) -> bool {
        eye_metres - ground_metres <= WEATHER_LAYER_METRES
    }

    /// Whether the level must be searched now.
    pub fn is_look_due(&self, eye: Vec3, tick: u64) -> bool {
        let wait = if self.is_unsure { 1 } else { TICKS_PER_LOOK };
        self.is_cut(eye) || self.last_look.is_some_and(|(_, last)| tick >= last + wait)
    }

    /// Whether the next tick must look again. The level that a camera has been cut to may have
    /// only just entered the tree, and is then not yet in its place.
    pub fn is_unsure(&self) -> bool {
        self.is_unsure
    }

    /// If nothing was found, the ground stays where it was.
    pub fn note_look(&mut self, eye: Vec3, tick: u64, found_metres: Option<f32>) {
        self.found_metres = found_metres.filter(|it| it.is_finite()).unwrap_or(self.found_metres);
        let is_cut = self.is_cut(eye);
        if is_cut || self.is_unsure {
            self.eased_metres = self.found_metres;
        }
        (self.last_look, self.is_unsure) = (Some((eye, tick)), is_cut);
    }

    /// How far the ground is below the eye at this tick.
    pub fn metres_below(&mut self, eye: Vec3, tick: u64) -> f32 {
        let ticks = tick.saturating_sub(std::mem::replace(&mut self.eased_tick, tick));
        let left = (-(ticks as f32) / EASING_TICKS).exp();
        self.eased_metres = self.found_metres.lerp(self.eased_metres, left);
        (eye.y - self.eased_metres).max(0.0)
    }

    fn is_cut(&self, eye: Vec3) -> bool {
        self.last_look.is_none_or(|(former, _)| former.distance(eye) > CUT_METRES)
    }
}
