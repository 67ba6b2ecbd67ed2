//! Saves what a game has changed as plain data, and loads it all or not at all.

use clock::{Calendar, Cause, Instant, Refusal};
use serde_json::Value;
use weather::{Change, Edit, Plan};

use super::Cycle;
use crate::almanac::Almanac;
use crate::save::{Destination, SavedState};
use crate::settings::GameSettings;

impl Cycle {
    /// Notes that all settings so far came from a scene's file, so that saved states leave them
    /// out.
    pub fn attribute_settings_to_scene(&mut self) {
        if self.lifecycle.has_loaded_state() {
            return;
        }
        self.baseline.set_scene(self.game_settings());
        if let Some(mut plan) = self.weather_state.plan().cloned() {
            plan.scene = plan.latest_settings();
            self.edit_weather(Edit::Replace(plan.with_changes([]).into()));
        }
    }

    /// Saves the instant, the alarms, the fast-forward, the weather's plan, and the settings that
    /// the game has changed. Holds and timers are not saved.
    pub fn save_state(&self) -> Value {
        let state = SavedState {
            instant: self.position.instant(),
            is_new_game: self.lifecycle.is_new_game(),
            settings: self.baseline.changes(&self.game_settings(), self.shares_clouds),
            weather: self.weather_state.plan().cloned(),
            alarms: self.alarms.alarms(),
            fast_forward: self.flow.fast_forward().cloned(),
            deferred: self.undelivered_passage().cloned().collect(),
        };
        state.write(self.calendar())
    }

    /// Jumps to a saved state, on the same date if the calendar has changed since. Under the
    /// system's clock, the next tick passes the time since the save.
    pub fn load_state(&mut self, saved: &Value) -> Result<(), Refusal> {
        self.load(saved, None)
    }

    /// Like [`Self::load_state`]. A state of version 1 doesn't describe its calendar, so it is read
    /// with `former_calendar` if that is the one that it was saved under.
    pub fn load_state_saved_under(
        &mut self,
        saved: &Value,
        former_calendar: &Calendar,
    ) -> Result<(), Refusal> {
        self.load(saved, Some(former_calendar))
    }

    pub(super) fn end_setup(&mut self) {
        self.baseline.end_setup(&self.game_settings());
    }

    fn game_settings(&self) -> GameSettings {
        let (place, moon) = (self.place().clone(), self.almanac().moon_settings());
        GameSettings { flow: self.flow(), clouds: self.clouds, place, moon }
    }

    fn load(&mut self, saved: &Value, former_calendar: Option<&Calendar>) -> Result<(), Refusal> {
        self.source.require_authority()?;
        let present = self.game_settings();
        let destination = Destination {
            calendar: self.calendar(),
            former_calendar,
            present: &present,
            baseline: self.baseline.table(&present),
            plan: self.weather_state.plan(),
            has_weather: self.forecaster().is_some(),
        };
        let (state, settings) = SavedState::read(saved, &destination).map_err(|refusal| {
            Refusal::new(Cause::Data, format!("the state can't be loaded: {refusal}"))
        })?;
        let GameSettings { flow, clouds, place, moon } = settings;
        let has_moved = (&place, moon) != (self.place(), self.almanac().moon_settings());
        let almanac =
            has_moved.then(|| Almanac::new(self.calendar().clone(), place, moon)).transpose()?;
        self.count_move()?;
        self.baseline.note_load(&present, state.settings);
        self.flow.set_flow(flow);
        let pattern = if self.shares_clouds { clouds.pattern() } else { self.clouds.pattern() };
        self.clouds = clouds.with_pattern(pattern);
        self.load_weather(state.weather, state.is_new_game);
        if let Some(almanac) = almanac {
            self.relocate_before_jump(almanac);
        }
        self.lifecycle.note_loaded_state(state.instant, state.is_new_game);
        self.events.drop_passage();
        self.events.defer(state.deferred);
        self.alarms.replace_alarms(state.alarms);
        self.log_all_alarms();
        self.jump_keeping_fast_forward(state.instant);
        match state.fast_forward.filter(|_| !self.source.wants_system_clock) {
            Some(fast_forward) => self.flow.resume_fast_forward(fast_forward),
            None => self.finish_fast_forward(false),
        }
        Ok(())
    }

    /// If the state has no weather, the changes and spells of the game that ran before the load are
    /// dropped. The latest settings stay unless the state is that of a new game, since a patch that
    /// has added weather to the game may have just set them.
    fn load_weather(&mut self, saved: Option<Plan>, is_new_game: bool) {
        self.weather_state.has_waiting_plan = saved.is_some() && self.forecaster().is_none();
        let without_history = |plan: &Plan| {
            let latest = Change { from: Instant::DISTANT_PAST, ..plan.latest_change().clone() };
            Plan::of(plan.scene.clone()).with_changes((!is_new_game).then_some(latest))
        };
        if let Some(plan) = saved.or_else(|| self.weather_state.plan().map(without_history)) {
            self.edit_weather(Edit::Replace(plan.into()));
        }
    }
}
