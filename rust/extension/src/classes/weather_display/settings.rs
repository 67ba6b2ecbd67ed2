//! The properties of a `DayNightWeather` that are about its picture and its sound.
//!
//! The script has their defaults, their limits and their documentation.

use godot::classes::AudioStream;
use godot::prelude::*;
use sound::Sound;

const OFF_DB: f32 = -80.0;

#[derive(Clone, Copy, Default)]
pub struct PictureSettings {
    pub flashes: bool,
    pub drop_amount: f32,
    pub covers_surfaces: bool,
    /// An id, since a node can be freed at any time.
    pub observer: Option<InstanceId>,
    pub side_view: bool,
    pub pixels_per_metre: f32,
}

#[derive(Clone, Default, PartialEq)]
pub struct SoundSettings {
    pub bus: StringName,
    pub volume_db: f32,
    pub rain_stream: Option<Gd<AudioStream>>,
    pub wind_stream: Option<Gd<AudioStream>>,
    pub thunder_stream: Option<Gd<AudioStream>>,
}

impl SoundSettings {
    #[inline]
    pub fn is_on(&self) -> bool {
        self.volume_db > OFF_DB
    }

    /// The author's stream that replaces a built-in sound.
    #[inline]
    pub fn stream_for(&self, sound: Sound) -> Option<&Gd<AudioStream>> {
        match sound {
            Sound::Rain => self.rain_stream.as_ref(),
            Sound::Wind => self.wind_stream.as_ref(),
            Sound::Thunder { .. } => self.thunder_stream.as_ref(),
        }
    }
}
