//! Saves a cycle as plain data, and loads it all or not at all.

use clock::{Cause, Refusal};
use serde_json::Value;

use super::Cycle;
use crate::save::SavedState;

impl Cycle {
    /// Saves the instant, speed, pause, wind, alarms, fast-forward and weather plan, and the clouds
    /// if they are shared. The other settings and the holds belong to the scene, and are not saved.
    pub fn save_state(&self) -> Value {
        let state = SavedState {
            instant: self.position.instant(),
            flow: self.flow(),
            wind: self.weather.wind,
            clouds: self.shared_clouds(),
            weather: self.weather_state.plan().cloned(),
            alarms: self.schedule.alarms(),
            fast_forward: self.flow.fast_forward().cloned(),
            owed: self.undelivered_passage().cloned().collect(),
        };
        state.write(self.calendar())
    }

    /// Jumps to a saved state. Under the system's clock, the next tick passes the time since the
    /// save.
    pub fn load_state(&mut self, saved: &Value) -> Result<(), Refusal> {
        self.source.require_authority()?;
        let state = SavedState::read(saved, self.clock(), self.flow()).map_err(|refusal| {
            Refusal::new(Cause::Data, format!("the state can't be loaded: {refusal}"))
        })?;
        self.spend_move()?;
        self.flow.set_flow(state.flow);
        self.weather.wind = state.wind;
        if let Some(clouds) = state.clouds.filter(|_| self.sharing.clouds) {
            (self.weather.cloud_cover, self.weather.cloud_seed) = (clouds.cover, clouds.seed);
        }
        self.weather_state.load(state.weather);
        self.lifecycle.note_loaded_state();
        self.events.drop_passage();
        self.events.owe(state.owed);
        self.schedule.replace_alarms(state.alarms);
        self.record_all_alarms();
        self.jump_keeping_fast_forward(state.instant);
        match state.fast_forward.filter(|_| !self.source.wants_system_clock()) {
            Some(fast_forward) => self.flow.resume_fast_forward(fast_forward),
            None => self.finish_fast_forward(false),
        }
        Ok(())
    }
}
