//! All the settings that are true for the whole game.

use super::{Flow, MoonSettings, Place, Weather};

/// A saved state holds those of them that the game has changed.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct GameSettings {
    pub flow: Flow,
    pub weather: Weather,
    pub place: Place,
    pub moon: MoonSettings,
}
