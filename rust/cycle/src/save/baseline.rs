//! Decides which settings a saved state holds.
//!
//! It leaves out those that the next run of the game will have too. The speed, the pause, the wind
//! and the clouds are a game's state, so only the values of the scene's file are left out. The
//! other settings are also set by scripts that only set a level up. Those values count as the
//! scene's, so that a patch can change them, and so that they stay in their level.

use serde_json::Value;

use super::settings::{SettingsTable, table_of};
use crate::settings::GameSettings;

const GAME_STATE_KEYS: [&str; 5] = ["speed", "paused", "wind", "cloud_cover", "cloud_seed"];
const CLOUD_KEYS: [&str; 2] = ["cloud_cover", "cloud_seed"];

#[derive(Debug, Default)]
pub(crate) struct Baseline {
    scene: GameSettings,
    /// The settings as they were when the setup ended, or before a load during the setup.
    setup: SettingsTable,
    has_setup_ended: bool,
    /// What the last loaded state held. It is saved again, even in a scene that has the same
    /// values.
    loaded: SettingsTable,
}

impl Baseline {
    pub fn set_scene(&mut self, scene: GameSettings) {
        self.scene = scene;
    }

    /// From now on, any setting that a script changes is saved.
    pub fn end_setup(&mut self, present: &GameSettings) {
        (self.setup, self.has_setup_ended) = (self.table(present), true);
    }

    /// Call it before the settings of a state replace those that are `present`.
    pub fn note_load(&mut self, present: &GameSettings, loaded: SettingsTable) {
        (self.setup, self.loaded) = (self.table(present), loaded);
    }

    /// The settings for a state to hold.
    pub fn changes(&self, present: &GameSettings, has_clouds: bool) -> SettingsTable {
        let (baseline, mut changes) = (self.table(present), table_of(present));
        changes.retain(|key, value| {
            (baseline[key] != *value || self.is_loaded(key, value))
                && (has_clouds || !CLOUD_KEYS.contains(&key.as_str()))
        });
        changes
    }

    /// What each setting is if a state doesn't hold it.
    pub fn table(&self, present: &GameSettings) -> SettingsTable {
        let (scene, mut table) = (table_of(&self.scene), table_of(present));
        for (key, value) in &mut table {
            if GAME_STATE_KEYS.contains(&key.as_str()) {
                value.clone_from(&scene[key]);
            } else if self.has_setup_ended || self.is_loaded(key, value) {
                value.clone_from(&self.setup[key]);
            }
        }
        table
    }

    fn is_loaded(&self, key: &str, value: &Value) -> bool {
        self.loaded.get(key) == Some(value)
    }
}
