//! When and where lightning strikes, if there is a storm.

use clock::{Instant, Span};
use glam::Vec2;

use crate::random::{RandomBits, RandomStream};

const STRIKE_CHANCE: f32 = 0.35;
/// Each strike repeats over the land at this distance, so that a storm is near every player.
const TILE_METRES: f32 = 6000.0;

/// One stroke of lightning.
///
/// ```
/// let strike = weather::Strike { instant: clock::Instant::EPOCH, metres: glam::Vec2::ZERO };
/// assert_eq!(strike.nearest_to(glam::Vec2::new(5000.0, 0.0)).x, 6000.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strike {
    /// When it strikes.
    pub instant: Instant,
    /// One of the places where it strikes, as the world's X and Z.
    pub metres: Vec2,
}

impl Strike {
    /// Where it strikes, for someone at this X and Z.
    pub fn nearest_to(&self, metres: Vec2) -> Vec2 {
        self.metres + ((metres - self.metres) / TILE_METRES).round() * TILE_METRES
    }
}

/// The strike that the `index`th stretch of time may have, where each is `slot` long.
pub(crate) fn in_slot(seed: i64, slot: Span, index: i64) -> Option<Strike> {
    let [chance, delay, x, z] = RandomBits::new(seed, RandomStream::Lightning, index).shares();
    // A strike comes in the first half of its slot, so that no two come close together.
    let instant = Instant::EPOCH + slot * index + slot.scaled(0.5 * f64::from(delay));
    (chance < STRIKE_CHANCE).then(|| Strike { instant, metres: Vec2::new(x, z) * TILE_METRES })
}
