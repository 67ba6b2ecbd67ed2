//! What a cycle saves and sends, besides its clock.

use std::ops::RangeInclusive;

use clock::{Refusal, require_within};

/// The smallest holds the settings and as much again. The largest is half of a WebSocket's buffer.
const MESSAGE_BYTES: RangeInclusive<i64> = 512..=32_768;

/// The options of saving and syncing.
///
/// ```
/// let mut cycle = cycle::Cycle::default();
/// cycle.change_clouds(|clouds| clouds.cloud_cover = 1.0)?;
/// cycle.change_sharing(|sharing| sharing.clouds = false)?;
/// assert!(cycle.save_state().get("cloud_cover").is_none());
/// # Ok::<(), cycle::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sharing {
    /// Whether the clouds' cover and seed are saved, loaded, sent and received.
    pub clouds: bool,
    /// Whether a server gives its clients a copy of its alarms, for when it is gone.
    pub alarms: bool,
    /// The size of the largest snapshot.
    pub message_bytes: i64,
}

impl Default for Sharing {
    fn default() -> Self {
        Self { clouds: true, alarms: true, message_bytes: 8192 }
    }
}

impl Sharing {
    pub(crate) fn check(self) -> Result<Self, Refusal> {
        require_within("sync_message_bytes", self.message_bytes, MESSAGE_BYTES).map(|_| self)
    }
}
