//! Starts, stops and directs the weather that follows the clock.

use clock::{Cause, Instant, Refusal, Span, require_within};
use weather::{Change, Edit, Forecaster, Kind, Plan, Setting, Settings, Spell};

use super::Cycle;
use crate::event::Event;
use crate::limits;
use crate::log::Action;
use crate::parts::weather_fade::WeatherFade;

/// A `total_seconds` is a float, so in far years it misses the present instant by a little.
const ROUNDING: Span = Span(1000);

impl Cycle {
    /// The weather, if there is any.
    #[inline]
    pub fn forecaster(&self) -> Option<&Forecaster> {
        self.weather_state.forecaster()
    }

    /// Like [`Self::forecaster`], for a request that needs one.
    pub fn require_forecaster(&self) -> Result<&Forecaster, Refusal> {
        let message = "a DayNightWeather must be the child of a DayNightCycle";
        self.forecaster().ok_or_else(|| Refusal::new(Cause::Argument, message))
    }

    /// Gives the cycle weather, with the settings of a `scene` and those that a script has `chosen`
    /// since. Any changes and spells from earlier weather are kept.
    ///
    /// If an external source has given a plan, that plan is used instead. If a state was loaded
    /// while there was no weather, its settings win over the `chosen` ones.
    pub fn start_weather(&mut self, scene: Settings, chosen: Vec<Setting>) {
        let has_waiting_plan = std::mem::take(&mut self.weather_state.has_waiting_plan);
        self.weather_state.switch(true);
        if self.source.external().is_some_and(|it| it.sets_weather) {
            return;
        }
        let from = self.date_of_a_change();
        let mut plan = match self.weather_state.plan().cloned() {
            Some(plan) if has_waiting_plan => plan.with_scene(scene, Instant::DISTANT_PAST),
            Some(plan) => plan.with_scene(scene, from),
            None => Plan::of(scene),
        };
        for setting in chosen {
            if has_waiting_plan && plan.latest_change().sets(&setting) {
                continue;
            }
            // If a loaded state names no climate, assume that the game had the script's climate all
            // along.
            let is_unnamed = plan.changes().iter().all(|change| !change.sets(&setting));
            let edit = Edit::Change(plan.change_to(setting.clone(), from));
            if has_waiting_plan && is_unnamed && matches!(setting, Setting::Climate(_)) {
                plan = plan.with_setting_throughout(&setting);
            } else if !plan.latest_settings().each().contains(&setting)
                && plan.require_room_for(&edit).is_ok()
            {
                plan.edit(edit);
            }
        }
        self.edit_weather(Edit::Replace(plan.into()));
    }

    /// Turns the weather off. Its plan stays, and is still saved.
    pub fn stop_weather(&mut self) {
        self.weather_state.switch(false);
    }

    /// Changes a setting from now on, or for all time if no time has passed yet.
    pub fn set_weather(&mut self, setting: Setting) -> Result<(), Refusal> {
        let plan = self.require_forecaster()?.plan();
        let is_in_force = plan.latest_change().from <= self.position.instant();
        if is_in_force && plan.latest_settings().each().contains(&setting) {
            return Ok(());
        }
        self.request_weather_edit(Edit::Change(plan.change_to(setting, self.date_of_a_change())))
    }

    /// Forces a spell of one kind.
    pub fn force_weather(
        &mut self,
        kind: Kind,
        from_total_seconds: f64,
        game_seconds: f64,
    ) -> Result<(), Refusal> {
        let (from, now) =
            (self.almanac().instant_at("from_total_seconds", from_total_seconds)?, self.instant());
        let from = if (from - now).abs() < ROUNDING { now } else { from };
        let longest = limits::longest_passage_seconds(self.almanac().day());
        let length =
            Span::from_seconds(require_within("game_seconds", game_seconds, 1.0..=longest)?);
        let spell = Spell::new(kind, from, length, now, self.require_forecaster()?.year());
        self.request_weather_edit(Edit::Force(spell))
    }

    /// Drops the spells to come, and ends any under way.
    pub fn clear_forced_weather(&mut self) -> Result<(), Refusal> {
        self.request_weather_edit(Edit::ClearForced(self.instant()))
    }

    /// If the clock jumps back to before the latest change of the weather's settings, that change
    /// is moved back too. Otherwise the jump would undo what a script has set.
    pub(super) fn bring_weather_settings_back_to(&mut self, instant: Instant) {
        let latest = self.weather_state.plan().map(Plan::latest_change);
        if let Some(latest) = latest.filter(|it| instant < it.from && !self.is_following()) {
            self.edit_weather(Edit::Change(Change { from: instant, ..latest.clone() }));
        }
    }

    /// Fits the weather to a new place, which has moved the present instant by `shift`. This is not
    /// logged, since replaying the change of place does the same.
    pub(super) fn relocate_weather(&mut self, shift: Span) {
        self.weather_state.set_year(|| self.position.almanac().weather_year());
        if let Some(plan) = self.weather_state.plan().filter(|_| shift != Span::ZERO) {
            self.apply_weather_edit(Edit::Replace(plan.redated(|it| it + shift, 1.0).into()));
        }
    }

    /// Edits the plan, and logs the edit.
    pub(super) fn edit_weather(&mut self, edit: Edit) {
        if self.log.is_some() && self.weather_state.is_on() {
            self.log_action(|| Action::EditWeather(edit.clone()));
            self.weather_state.has_unannounced_edit = true;
        }
        self.apply_weather_edit(edit);
    }

    pub(super) fn apply_weather_edit(&mut self, edit: Edit) {
        let is_sudden =
            matches!(edit, Edit::Force(Spell { is_sudden: true, .. }) | Edit::ClearForced(_));
        let is_watched = self.rate() != 0.0 && self.pending.advance_target().is_none();
        if is_sudden && is_watched && self.weather_fade.is_none() {
            let fade = |it| WeatherFade::away_from(it, self.instant(), self.almanac().day()).into();
            self.weather_fade = self.forecaster().map(fade);
        }
        self.weather_state.edit(edit, || self.position.almanac().weather_year());
    }

    /// Listeners hear only the result of all the edits that one handler makes. So a cycle that
    /// replays those edits emits nothing for them until it has replayed
    /// [`Action::AnnounceWeather`].
    pub(super) fn is_amid_weather_edits(&self) -> bool {
        self.weather_state.has_unannounced_edit && self.is_following()
    }

    pub(super) fn take_weather_event(&mut self) -> Option<Event> {
        if self.is_amid_weather_edits() {
            return None;
        }
        if std::mem::take(&mut self.weather_state.has_unannounced_edit) {
            self.log_action(|| Action::AnnounceWeather);
        }
        self.weather_state.take_event(self.position.instant())
    }

    fn date_of_a_change(&self) -> Instant {
        if self.lifecycle.is_new_game() { Instant::DISTANT_PAST } else { self.position.instant() }
    }

    fn request_weather_edit(&mut self, edit: Edit) -> Result<(), Refusal> {
        self.require_forecaster()?.plan().require_room_for(&edit)?;
        self.source.require_authority()?;
        // Only what shows at once can lead to another signal, and so to an endless loop.
        if !matches!(edit, Edit::Force(spell) if spell.from > self.position.instant()) {
            self.count_move()?;
        }
        self.edit_weather(edit);
        Ok(())
    }
}
