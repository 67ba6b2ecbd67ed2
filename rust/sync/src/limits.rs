//! Limits that keep sync from filling a buffer or the memory.

/// The most bytes of events that a server keeps for a client that is behind.
pub(crate) const MOST_BACKLOG_BYTES: u64 = 16 << 20;

/// The most bytes of events that are on their way to a subscriber. This is half of a WebSocket's
/// buffer, which leaves the other half to the game.
pub(crate) const WINDOW_BYTES: u64 = 32 << 10;
