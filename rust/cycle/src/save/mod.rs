//! Turns the state of a game into plain data and back. Reading checks everything.

mod baseline;
mod calendar;
mod decode;
mod destination;
mod format;
mod number;
mod settings;
mod version_1;
mod weather;

use std::collections::HashSet;

use ::weather::Plan;
use clock::{AlarmId, AlarmRule, Calendar, Cause, Clock, Instant, Refusal};
use serde_json::{Value, json};

use crate::event::Event;
use crate::limits;
use crate::parts::flow_control::FastForward;
use crate::redating::Redating;
use crate::settings::GameSettings;
pub(crate) use baseline::Baseline;
use calendar::CalendarRules;
use decode::decode;
pub(crate) use destination::Destination;
use format::{Alarm, Header, SavedEvent, SavedFastForward, State, VERSION, Version2};
use number::{ExactFloat, SmallInt, WideInt};
use settings::SettingsTable;
use version_1::Version1;
use weather::SavedWeather;

pub(crate) struct SavedState {
    pub instant: Instant,
    /// Whether no time has passed yet.
    pub is_new_game: bool,
    /// The settings that the game has changed.
    pub settings: SettingsTable,
    /// The weather's plan. The scene's settings in it are not saved.
    pub weather: Option<Plan>,
    pub alarms: Vec<(AlarmId, AlarmRule)>,
    pub fast_forward: Option<FastForward>,
    /// The passage events of that instant that handlers had not had yet.
    pub deferred: Vec<Event>,
}

impl SavedState {
    pub fn write(self, calendar: &Calendar) -> Value {
        let running = |forward: FastForward| SavedFastForward::Running {
            target_micros: WideInt(forward.target.0),
            rate: ExactFloat(forward.rate),
            ignores_pause: forward.ignores_pause,
            ignored_holds: forward.ignored_holds,
        };
        let alarms = self.alarms.into_iter();
        let common = State {
            version: SmallInt(VERSION),
            calendar: calendar::name_of(calendar),
            instant_micros: WideInt(self.instant.0),
            alarms: alarms
                .map(|(id, rule)| Alarm { id: id.to_string(), rule: rule.into() })
                .collect(),
            fast_forward: self.fast_forward.map_or(SavedFastForward::None, running),
            deferred: self.deferred.iter().filter_map(SavedEvent::of).collect(),
        };
        let rest = Version2 {
            new_game: self.is_new_game,
            calendar_rules: CalendarRules::of(calendar),
            weather: self.weather.as_ref().map(SavedWeather::of),
        };
        let mut state = self.settings;
        for part in [json!(common), json!(rest)] {
            if let Value::Object(fields) = part {
                state.extend(fields);
            }
        }
        state.into()
    }

    /// Gives a state of any version, with its dates in the destination's calendar, and all the
    /// settings that hold once it is loaded.
    pub fn read(saved: &Value, destination: &Destination) -> Result<(Self, GameSettings), Refusal> {
        let version = read_version(saved)?;
        let common: State = decode(saved)?;
        let ((settings, saved_settings), weather, is_new_game, rules) = if version == 1 {
            let (settings, weather) = decode::<Version1>(saved)?.read(destination)?;
            ((settings, SettingsTable::new()), weather, false, None)
        } else {
            let Version2 { new_game, calendar_rules, weather } = decode(saved)?;
            let weather = weather.map(|it| it.into_plan(destination.weather_of_scene()));
            let weather = weather.transpose().map_err(|refusal| refusal.within("weather"))?;
            (
                settings::read(saved, &destination.baseline, destination.present)?,
                weather,
                new_game,
                calendar_rules,
            )
        };
        let zone = settings.place.check()?;
        let former =
            Clock::new(destination.calendar_of_state(&common.calendar, rules)?, zone.clone());
        let instant = former.check("instant_micros", Instant(common.instant_micros.0))?;
        let state = Self {
            instant,
            is_new_game,
            settings: saved_settings,
            weather,
            alarms: read_alarms(common.alarms)?,
            fast_forward: read_fast_forward(common.fast_forward, &former, instant)
                .map_err(|refusal| refusal.within("fast_forward"))?,
            deferred: common.deferred.into_iter().map(Event::from).collect(),
        };
        Ok((state.redated(&former, &Clock::new(destination.calendar.clone(), zone)), settings))
    }

    fn redated(mut self, former: &Clock, clock: &Clock) -> Self {
        let redating = Redating::of_state(former, clock, self.instant);
        self.instant = redating.now();
        for (id, rule) in &mut self.alarms {
            if redating.passes_over(rule) {
                self.deferred.push(Event::AlarmFired(id.clone()));
            }
            redating.fit(rule);
        }
        if !redating.moves_dates() {
            return self;
        }
        for event in &mut self.deferred {
            if let Event::DayStarted(day_number) = event {
                *day_number = redating.day_number(*day_number);
            }
        }
        if let Some(FastForward { target, rate, .. }) = &mut self.fast_forward {
            *target = clock.clamp(redating.upcoming(*target));
            *rate = rate.min(limits::fastest_rate(clock.shape().day()));
        }
        self.fast_forward.take_if(|it| it.target <= self.instant);
        self.weather = self.weather.map(|plan| redating.plan(&plan));
        self
    }
}

fn read_version(saved: &Value) -> Result<i64, Refusal> {
    if !saved.is_object() {
        return Err(Refusal::new(Cause::Data, "state must be a Dictionary from save_state()"));
    }
    let Header { version: SmallInt(version) } = decode(saved)?;
    if !(1..=VERSION).contains(&version) {
        let hint = if version > VERSION { " (a newer release saved it)" } else { "" };
        return Err(Refusal::argument("version", format!("from 1 to {VERSION}{hint}"), version));
    }
    Ok(version)
}

fn read_alarms(saved: Vec<Alarm>) -> Result<Vec<(AlarmId, AlarmRule)>, Refusal> {
    let (mut ids, mut alarms) = (HashSet::new(), Vec::new());
    for (index, Alarm { id, rule }) in saved.into_iter().enumerate() {
        let rule = if id.is_empty() || !ids.insert(id.clone()) {
            Err(Refusal::argument("id", "a name that no other alarm has", &id))
        } else {
            rule.check()
        };
        alarms.push((id.into(), rule.map_err(|it| it.within(format!("alarms[{index}]")))?));
    }
    Ok(alarms)
}

fn read_fast_forward(
    saved: SavedFastForward,
    clock: &Clock,
    now: Instant,
) -> Result<Option<FastForward>, Refusal> {
    let SavedFastForward::Running {
        target_micros,
        rate: ExactFloat(rate),
        ignores_pause,
        ignored_holds,
    } = saved
    else {
        return Ok(None);
    };
    let target = clock.check("target_micros", Instant(target_micros.0))?;
    if target <= now {
        return Err(Refusal::argument("target_micros", "later than instant_micros", target.0));
    }
    let fastest = limits::fastest_rate(clock.shape().day());
    if !(rate > 0.0 && rate <= fastest) {
        return Err(Refusal::argument("rate", format!("above 0 and at most {fastest}"), rate));
    }
    Ok(Some(FastForward { target, rate, ignores_pause, ignored_holds }))
}
