//! What reading a state needs to know about the cycle that loads it.

use clock::{Calendar, Cause, Refusal};
use weather::{Plan, Settings};

use super::calendar::{CalendarRules, name_of};
use super::settings::SettingsTable;
use crate::settings::GameSettings;

pub(crate) struct Destination<'a> {
    pub calendar: &'a Calendar,
    /// The calendar that the game had before a patch, if the caller has given it.
    pub former_calendar: Option<&'a Calendar>,
    pub present: &'a GameSettings,
    pub baseline: SettingsTable,
    pub plan: Option<&'a Plan>,
    /// Whether the weather is on, so that the plan has the settings of the present scene.
    pub has_weather: bool,
}

impl Destination<'_> {
    /// The scene's settings of the weather. If there is no weather yet, an example stands in for
    /// them until the weather starts and replaces it.
    pub(super) fn weather_of_scene(&self) -> Settings {
        self.plan.map_or_else(Settings::example, |plan| plan.scene.clone())
    }

    /// The calendar that a state was saved under.
    pub(super) fn calendar_of_state(
        &self,
        name: &str,
        rules: Option<CalendarRules>,
    ) -> Result<Calendar, Refusal> {
        // Most likely a script has yet to set it, and the state's dates would be cut to fit
        // Earth's.
        let lacks_calendar =
            *self.calendar == Calendar::Gregorian && self.former_calendar.is_none();
        if lacks_calendar && name != name_of(self.calendar) {
            let message = "it was saved with a GameCalendar, and this node has no calendar. Set that \
                first. If the game now uses the Gregorian calendar, call load_state_saved_under";
            return Err(Refusal::new(Cause::Data, message));
        }
        if let Some(rules) = rules {
            return rules.into_calendar().map_err(|refusal| refusal.within("calendar_rules"));
        }
        let mut known =
            self.former_calendar.into_iter().chain([self.calendar, &Calendar::Gregorian]);
        known.find(|calendar| name_of(calendar) == name).cloned().ok_or_else(|| {
            let advice = match self.former_calendar {
                None => "Load it with load_state_saved_under, and the calendar that the game had then",
                Some(_) => "Nor is it the former calendar that was given",
            };
            let message = format!(
                "its calendar, {name:?}, is not this node's, and the state doesn't describe it. {advice}"
            );
            Refusal::new(Cause::Data, message)
        })
    }
}
