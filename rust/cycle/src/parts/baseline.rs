//! The settings that a saved state leaves out, since the next run of the game will have them too.

use std::cell::OnceCell;

use crate::settings::{Flow, GameSettings, Weather};

/// The speed, the pause, the wind and the clouds are a game's state, so whatever a script sets is
/// saved. The other settings are also set by scripts that only set a level up. Those count as the
/// scene's, so that a patch can change them.
#[derive(Debug, Default)]
pub(crate) struct Baseline {
    scene_flow: Flow,
    scene_weather: Weather,
    after_setup: OnceCell<GameSettings>,
}

impl Baseline {
    pub fn set_scene(&mut self, flow: Flow, weather: Weather) {
        (self.scene_flow, self.scene_weather) = (flow, weather);
    }

    /// The first call ends the setup, and keeps the `present` settings.
    pub fn settings(&self, present: impl FnOnce() -> GameSettings) -> GameSettings {
        let setup = self.after_setup.get_or_init(present).clone();
        let Flow { speed, paused, .. } = self.scene_flow;
        GameSettings {
            flow: Flow { speed, paused, ..setup.flow },
            weather: self.scene_weather,
            ..setup
        }
    }
}
