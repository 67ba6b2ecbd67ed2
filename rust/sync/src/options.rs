//! What a game chooses about the messages that its server sends.

use std::ops::RangeInclusive;

use clock::{Refusal, require_within};

/// The smallest holds the settings and as much again. The largest is half of a WebSocket's buffer.
const MESSAGE_BYTES: RangeInclusive<i64> = 512..=32_768;

/// The options of a server.
///
/// ```
/// let (mut cycle, mut peer) = (cycle::Cycle::default(), sync::Peer::default());
/// peer.change_options(&mut cycle, |options| options.message_bytes = 1200)?;
/// assert!(peer.snapshot(&mut cycle, 0.0, 1.0).len() <= 1200);
/// # Ok::<(), cycle::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// Whether a server gives its clients a copy of its alarms, for when it is gone.
    pub shares_alarms: bool,
    /// The size of the largest snapshot.
    pub message_bytes: i64,
}

impl Default for Options {
    fn default() -> Self {
        Self { shares_alarms: true, message_bytes: 8192 }
    }
}

impl Options {
    pub(crate) fn check(self) -> Result<Self, Refusal> {
        require_within("sync_message_bytes", self.message_bytes, MESSAGE_BYTES).map(|_| self)
    }
}
