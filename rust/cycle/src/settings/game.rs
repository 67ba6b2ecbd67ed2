//! All the settings that are true for the whole game.

use super::{CloudSettings, Flow, MoonSettings, Place};

/// A saved state holds those of them that the game has changed.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct GameSettings {
    pub flow: Flow,
    pub clouds: CloudSettings,
    pub place: Place,
    pub moon: MoonSettings,
}
