//! How loud the rain, the wind and the thunder are, and how far a roof muffles them.

use glam::{FloatExt, Vec2};

use super::shown::ShownWeather;

/// A level takes this long to go from 0 to 1, and so does the muffling.
const FADE_SECONDS: f32 = 0.5;
const OPEN_HERTZ: f32 = 16_000.0;
const MUFFLED_HERTZ: f32 = 900.0;
const MUFFLED_DB: f32 = -5.0;
const BURIED_DB: f32 = -45.0;
const LOUDEST_RAIN: f32 = 0.5;
const LOUDEST_WIND: f32 = 0.6;
const FAINT_WIND_METRES_PER_SECOND: f32 = 4.0;
const LOUD_WIND_METRES_PER_SECOND: f32 = 24.0;
/// The ear misses a smaller change of a level or a pitch, as a share of it.
const LEVEL_TOLERANCE: f32 = 0.02;
const PITCH_TOLERANCE: f32 = 0.002;

/// How one sound is played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Voice {
    /// It multiplies the samples. At 0 the sound is silent.
    pub level: f32,
    /// It multiplies the speed.
    pub pitch: f32,
}

impl Voice {
    /// A thunder of a `strength` from 0 to 1. A distant one has lost its high notes.
    pub fn of_thunder(strength: f32) -> Self {
        Self { level: 0.85 * strength, pitch: 0.6 + 0.45 * strength }
    }

    /// Whether nobody could hear the step from one to the other.
    #[inline]
    pub fn sounds_like(&self, other: &Self) -> bool {
        (self.level - other.level).abs() <= LEVEL_TOLERANCE * self.level
            && (self.pitch - other.pitch).abs() <= PITCH_TOLERANCE * self.pitch
    }
}

/// The levels of the rain and the wind, which fade toward those of the weather.
#[derive(Debug, Default)]
pub struct SoundLevels {
    /// The rain's and the wind's.
    levels: Vec2,
    wanted: Vec2,
    muffling: f32,
    /// The share of the sound that is lost on its way underground.
    lost_share: f32,
}

impl SoundLevels {
    /// Sets the weather to fade toward. `None` is silence.
    #[inline]
    pub fn aim_at(&mut self, weather: Option<&ShownWeather>) {
        self.wanted = weather.map_or(Vec2::ZERO, |it| {
            let speed = it.wind_metres_per_second.length();
            let wind =
                f32::inverse_lerp(FAINT_WIND_METRES_PER_SECOND, LOUD_WIND_METRES_PER_SECOND, speed);
            let rain = it.density * (1.0 - it.snow_share);
            Vec2::new(LOUDEST_RAIN * rain, LOUDEST_WIND * wind.clamp(0.0, 1.0))
        });
    }

    /// Whether neither is heard, nor about to be.
    #[inline]
    pub fn is_silent(&self) -> bool {
        self.levels == Vec2::ZERO && self.wanted == Vec2::ZERO
    }

    /// Fades by one frame. A sound that starts has the `muffling` and the
    /// [`exposure`](super::cover::exposure) of its place at once.
    #[inline]
    pub fn fade(&mut self, muffling: f32, exposure: f32, real_seconds: f32) {
        let step = real_seconds / FADE_SECONDS;
        for (value, wanted) in
            [(&mut self.muffling, muffling), (&mut self.lost_share, 1.0 - exposure)]
        {
            let arrives = self.levels == Vec2::ZERO || (wanted - *value).abs() <= step;
            *value = if arrives { wanted } else { *value + step.copysign(wanted - *value) };
        }
        self.levels = self.levels.move_towards(self.wanted, step);
    }

    /// The rain's loop.
    pub fn rain(&self) -> Voice {
        Voice { level: self.levels.x, pitch: 1.0 }
    }

    /// The wind's loop, which rises with the wind's speed.
    pub fn wind(&self) -> Voice {
        Voice { level: self.levels.y, pitch: 0.8 + self.wanted.y }
    }

    /// From 0 in the open to 1 under cover.
    #[inline]
    pub fn muffling(&self) -> f32 {
        self.muffling
    }

    /// What the muffling and the depth underground add to the volume.
    pub fn muffling_db(&self) -> f32 {
        MUFFLED_DB * self.muffling + BURIED_DB * self.lost_share
    }

    /// The pitch above which the muffling takes the sound away.
    pub fn cutoff_hertz(&self) -> f32 {
        OPEN_HERTZ * (MUFFLED_HERTZ / OPEN_HERTZ).powf(self.muffling)
    }
}
