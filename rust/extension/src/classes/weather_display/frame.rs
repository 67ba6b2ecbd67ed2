//! What a picture and the sounds are told on each frame.

use scenery::weather_display::{Bolt, ShownWeather};

/// What seldom changes and sends no signal is looked at on one frame in this many.
const POLL_FRAMES: u32 = 16;

#[derive(Clone, Copy, Default)]
pub struct FrameCount(u32);

impl FrameCount {
    #[inline]
    pub fn next(&mut self) -> Self {
        std::mem::replace(self, Self(self.0.wrapping_add(1)))
    }

    /// True on the first frame too.
    #[inline]
    pub fn is_every(self, frames: u32) -> bool {
        self.0.is_multiple_of(frames)
    }

    #[inline]
    pub fn is_poll(self) -> bool {
        self.is_every(POLL_FRAMES)
    }
}

pub struct DisplayFrame {
    pub count: FrameCount,
    /// It includes the engine's time scale.
    pub delta_seconds: f32,
    pub weather: ShownWeather,
    /// Whether rain or snow is about to show.
    pub expects_drops: bool,
    /// With its brightness.
    pub bolt: Option<(Bolt, f32)>,
    pub flashes: bool,
    pub drop_amount: f32,
    pub covers_surfaces: bool,
    /// The cycle's `indoor_blend`.
    pub indoor_share: f32,
    pub is_low_quality: bool,
    /// Whether the sounds will ask if the observer is under cover.
    pub is_heard: bool,
    /// Whether to draw everything, unseen if need be, so that the driver compiles its shaders now.
    pub is_warming_up: bool,
}
