//! Turns the state of a game into plain data and back. Reading checks everything.

mod format;
mod number;
mod weather;

use std::collections::HashSet;

use ::weather::Plan;
use clock::{AlarmId, AlarmRule, Calendar, Cause, Clock, Instant, Refusal};
use serde::Deserialize;
use serde_json::Value;

use crate::event::Event;
use crate::fingerprint::fingerprint;
use crate::limits;
use crate::parts::flow_control::FastForward;
use crate::settings::{Clouds, Flow, Wind};
use format::{Alarm, Header, Owed, SavedFastForward, State, VERSION};
use number::{Real, Small, Wide};

pub(crate) struct SavedState {
    pub instant: Instant,
    /// Only its speed and its pause are saved.
    pub flow: Flow,
    pub wind: Wind,
    pub clouds: Option<Clouds>,
    pub weather: Option<Plan>,
    pub alarms: Vec<(AlarmId, AlarmRule)>,
    pub fast_forward: Option<FastForward>,
    /// The passage events of that instant that handlers had not had yet.
    pub owed: Vec<Event>,
}

impl SavedState {
    pub fn write(self, calendar: &Calendar) -> Value {
        let running = |forward: FastForward| SavedFastForward::Running {
            target_micros: Wide(forward.target.0),
            rate: Real(forward.rate),
            ignores_pause: forward.ignores_pause,
            ignored_holds: forward.ignored_holds,
        };
        let alarms = self.alarms.into_iter();
        serde_json::json!(State {
            version: Small(VERSION),
            calendar: calendar_name(calendar),
            instant_micros: Wide(self.instant.0),
            speed: Real(self.flow.speed),
            paused: self.flow.paused,
            wind: self.wind.into(),
            alarms: alarms
                .map(|(id, rule)| Alarm { id: id.to_string(), rule: rule.into() })
                .collect(),
            fast_forward: self.fast_forward.map_or(SavedFastForward::None, running),
            owed: self.owed.iter().filter_map(Owed::of).collect(),
            clouds: self.clouds.map(Into::into),
            weather: self.weather.map(Into::into),
        })
    }

    /// The flow settings that a save doesn't hold are taken from `flow`.
    pub fn read(saved: &Value, clock: &Clock, flow: Flow) -> Result<Self, Refusal> {
        if !saved.is_object() {
            let message = "state must be a Dictionary from save_state()";
            return Err(Refusal::new(Cause::Data, message));
        }
        let Header { version: Small(version) } = decode(saved)?;
        if version != VERSION {
            let hint = if version > VERSION { " (a newer release saved it)" } else { "" };
            return Err(Refusal::argument("version", format!("{VERSION}{hint}"), version));
        }
        let (state, calendar): (State, _) = (decode(saved)?, calendar_name(clock.calendar()));
        if state.calendar != calendar {
            let allowed = format!("this node's, {calendar:?}");
            return Err(Refusal::argument("calendar", allowed, state.calendar));
        }
        let instant = clock.check("instant_micros", Instant(state.instant_micros.0))?;
        Ok(Self {
            instant,
            alarms: read_alarms(state.alarms)?,
            flow: Flow { speed: state.speed.0, paused: state.paused, ..flow }.check()?,
            wind: Wind::from(state.wind).check()?,
            clouds: state.clouds.map(|it| Clouds::from(it).check()).transpose()?,
            weather: (state.weather.map(|it| it.check()).transpose())
                .map_err(|refusal| refusal.within("weather"))?,
            fast_forward: read_fast_forward(state.fast_forward, clock, instant)
                .map_err(|refusal| refusal.within("fast_forward"))?,
            owed: state.owed.into_iter().map(Event::from).collect(),
        })
    }
}

fn calendar_name(calendar: &Calendar) -> String {
    match fingerprint(calendar) {
        None => "gregorian".to_owned(),
        Some(fingerprint) => format!("custom-{fingerprint:08x}"),
    }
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
    let SavedFastForward::Running { target_micros, rate: Real(rate), ignores_pause, ignored_holds } =
        saved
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

fn decode<'a, T: Deserialize<'a>>(saved: &'a Value) -> Result<T, Refusal> {
    serde_path_to_error::deserialize(saved)
        .map_err(|error| Refusal::new(Cause::Data, error.to_string()))
}
