//! Times the flash and the thunder of each strike, in real seconds.

use cycle::weather::Region;
use cycle::{Cycle, Instant};
use glam::{Vec2, Vec3};

use super::bolt::Bolt;
use super::land::Land;

const SOUND_METRES_PER_SECOND: f32 = 343.0;
/// A strike flashes twice, so this keeps to the three flashes a second that WCAG 2.3.1 allows.
const LEAST_GAP_SECONDS: f32 = 1.0;
/// The thunder and the flash are half as strong from this far.
const HALF_STRENGTH_METRES: f32 = 1200.0;

/// The strikes that one observer sees and hears.
///
/// ```
/// use glam::Vec3;
/// use scenery::weather_display::{Land, Lightning};
///
/// let mut lightning = Lightning::default();
/// lightning.strike(Vec3::X * 343.0, Land::World, Vec3::ZERO);
/// lightning.pass_time(0.9);
/// assert_eq!(lightning.take_thunder(), None);
/// lightning.pass_time(0.2);
/// assert!(lightning.take_thunder().is_some());
/// ```
#[derive(Debug, Default)]
pub struct Lightning {
    /// The latest one and its age in seconds, until another may flash.
    bolt: Option<(Bolt, f32)>,
    thunders: Vec<Thunder>,
    /// The storm's strikes up to this instant have been looked for.
    searched_until: Option<Instant>,
}

/// A thunder that is on its way to the observer.
#[derive(Debug)]
struct Thunder {
    seconds_left: f32,
    strength: f32,
    is_natural: bool,
}

impl Lightning {
    /// Whether there is nothing for [`Self::pass_time`] to do.
    #[inline]
    pub fn is_at_rest(&self) -> bool {
        self.bolt.is_none() && self.thunders.is_empty()
    }

    /// A strike that a game has asked for. Too soon after another, it has only its thunder.
    pub fn strike(&mut self, position: Vec3, land: Land, observer: Vec3) {
        self.add(position, land.metres_of(position) - land.metres_of(observer), false);
    }

    /// Ages the flash, and brings each thunder nearer.
    pub fn pass_time(&mut self, real_seconds: f32) {
        if let Some((_, age_seconds)) = &mut self.bolt {
            *age_seconds += real_seconds;
        }
        self.bolt.take_if(|(_, age_seconds)| *age_seconds >= LEAST_GAP_SECONDS);
        for thunder in &mut self.thunders {
            thunder.seconds_left -= real_seconds;
        }
    }

    /// Call it on each frame. Returns where the storm has struck since the last one, if it has.
    #[inline]
    pub fn follow_storm(
        &mut self,
        cycle: &Cycle,
        regions: &[Region],
        is_storm: bool,
        (land, observer): (Land, Vec3),
    ) -> Option<Vec3> {
        let since = self.searched_until.replace(cycle.instant())?;
        if since == cycle.instant() || !is_storm && self.is_at_rest() {
            return None;
        }
        if !self.thunders.is_empty() && cycle.has_skipped_lightning(since) {
            self.thunders.retain(|thunder| !thunder.is_natural);
        }
        if self.bolt.is_some() {
            return None;
        }
        let here = land.metres_of(observer);
        let metres = cycle.strike_since(since, here, regions)?;
        let position = land.position_of(metres, observer);
        self.add(position, metres - here, true);
        Some(position)
    }

    /// The strength of a thunder that has arrived: 1 overhead, and less from afar.
    #[inline]
    pub fn take_thunder(&mut self) -> Option<f32> {
        let index = self.thunders.iter().position(|thunder| thunder.seconds_left <= 0.0)?;
        Some(self.thunders.swap_remove(index).strength)
    }

    /// The bolt and its brightness from 0 to 1, while it shines.
    #[inline]
    pub fn shining_bolt(&self) -> Option<(Bolt, f32)> {
        let (bolt, age_seconds) = self.bolt?;
        let brightness = stroke(age_seconds, 0.05).max(0.85 * stroke(age_seconds - 0.16, 0.11));
        (brightness > 0.0).then_some((bolt, brightness))
    }

    /// Toward where the bolt leaves the clouds, with the flash's brightness as its length.
    #[inline]
    pub fn flash(&self) -> Vec3 {
        self.shining_bolt().map_or(Vec3::ZERO, |(Bolt { offset_metres, .. }, brightness)| {
            let toward = Vec3::new(offset_metres.x, Bolt::HEIGHT_METRES, offset_metres.y);
            toward.normalize_or_zero() * brightness * strength_at(offset_metres.length()).sqrt()
        })
    }

    fn add(&mut self, position: Vec3, offset_metres: Vec2, is_natural: bool) {
        let metres = offset_metres.length();
        // An observer whose position is no number must not wait for a thunder for ever.
        if metres.is_finite() {
            let seconds_left = metres / SOUND_METRES_PER_SECOND;
            self.thunders.push(Thunder { seconds_left, strength: strength_at(metres), is_natural });
            self.bolt.get_or_insert((Bolt { position, offset_metres, is_natural }, 0.0));
        }
    }
}

fn strength_at(metres: f32) -> f32 {
    1.0 / (1.0 + metres / HALF_STRENGTH_METRES)
}

/// The brightness of one stroke, which holds for a moment and then decays.
fn stroke(age_seconds: f32, decay_seconds: f32) -> f32 {
    let glow = (-(age_seconds - 0.03).max(0.0) / decay_seconds).exp();
    if age_seconds >= 0.0 && glow > 0.02 { glow } else { 0.0 }
}
