//! Saves a cycle as plain data, and loads it all or not at all.

mod fingerprint;
mod format;
mod number;

use std::collections::HashSet;

use clock::{AlarmId, AlarmRule, Cause, Instant, Refusal};
use serde::Deserialize;
use serde_json::Value;

use crate::engine::FastForward;
use crate::flow::MOST_DAYS_PER_SECOND;
use crate::{Cycle, Event, Flow};
pub(crate) use fingerprint::fingerprint;
use format::{Alarm, Header, Lapse, Owed, State, VERSION};
use number::{Real, Small, Wide};

impl Cycle {
    /// The instant, speed, pause, wind, alarms and fast-forward. Settings and holds are the scene's.
    pub fn save_state(&self) -> Value {
        let alarms = self.alarms.list().into_iter();
        let state = State {
            version: Small(VERSION),
            calendar: self.calendar_name(),
            instant_micros: Wide(self.now.instant.0),
            speed: Real(self.flow.speed),
            paused: self.flow.paused,
            wind: self.flow.wind.into(),
            alarms: alarms
                .map(|(id, rule)| Alarm { id: id.to_string(), rule: rule.into() })
                .collect(),
            fast_forward: self.fast_forward.clone().map_or(Lapse::None, |forward| Lapse::Running {
                target_micros: Wide(forward.target.0),
                rate: Real(forward.rate),
                ignores_pause: forward.ignores_pause,
                ignored_holds: forward.ignored_holds,
            }),
            owed: self.undelivered_passage().filter_map(Owed::of).collect(),
        };
        serde_json::json!(state)
    }

    /// Jumps to a saved state. Under the system's clock, the next tick passes the time since.
    pub fn load_state(&mut self, saved: &Value) -> Result<(), Refusal> {
        self.require_authority()?;
        let loaded = self.read_state(saved).map_err(|refusal| {
            Refusal::new(Cause::Data, format!("the state can't be loaded: {refusal}"))
        })?;
        self.spend_move()?;
        self.flow = loaded.flow;
        self.has_loaded_state = true;
        self.drop_undelivered_passage();
        self.owed = loaded.owed;
        self.alarms.clear();
        for (id, rule) in loaded.alarms {
            self.alarms.insert(id, rule, None);
        }
        self.jump_keeping_fast_forward(loaded.instant);
        match loaded.fast_forward.filter(|_| !self.follows_system_clock()) {
            Some(fast_forward) => self.fast_forward = Some(fast_forward),
            None => self.finish_fast_forward(false),
        }
        Ok(())
    }

    fn calendar_name(&self) -> String {
        match fingerprint(self.calendar()) {
            None => "gregorian".to_owned(),
            Some(fingerprint) => format!("custom-{fingerprint:08x}"),
        }
    }

    fn read_state(&self, saved: &Value) -> Result<Loaded, Refusal> {
        if !saved.is_object() {
            let message = "state must be a Dictionary from save_state()";
            return Err(Refusal::new(Cause::Data, message));
        }
        let Header { version: Small(version) } = decode(saved)?;
        if version != VERSION {
            let hint = if version > VERSION { " (a newer release saved it)" } else { "" };
            return Err(Refusal::argument("version", format!("{VERSION}{hint}"), version));
        }
        let state: State = decode(saved)?;
        if state.calendar != self.calendar_name() {
            let allowed = format!("this node's, {:?}", self.calendar_name());
            return Err(Refusal::argument("calendar", allowed, state.calendar));
        }
        let instant = self.clock().check("instant_micros", Instant(state.instant_micros.0))?;
        let (mut ids, mut alarms) = (HashSet::new(), Vec::new());
        for (index, Alarm { id, rule }) in state.alarms.into_iter().enumerate() {
            let rule = if id.is_empty() || !ids.insert(id.clone()) {
                Err(Refusal::argument("id", "a name that no other alarm has", &id))
            } else {
                rule.check()
            };
            alarms.push((id.into(), rule.map_err(|it| it.within(format!("alarms[{index}]")))?));
        }
        Ok(Loaded {
            instant,
            flow: Flow {
                speed: state.speed.0,
                paused: state.paused,
                wind: state.wind.into(),
                ..self.flow
            }
            .check()?,
            alarms,
            fast_forward: (self.read_fast_forward(state.fast_forward, instant))
                .map_err(|refusal| refusal.within("fast_forward"))?,
            owed: state.owed.into_iter().map(Event::from).collect(),
        })
    }

    fn read_fast_forward(
        &self,
        saved: Lapse,
        now: Instant,
    ) -> Result<Option<FastForward>, Refusal> {
        let Lapse::Running { target_micros, rate: Real(rate), ignores_pause, ignored_holds } =
            saved
        else {
            return Ok(None);
        };
        let target = self.clock().check("target_micros", Instant(target_micros.0))?;
        if target <= now {
            return Err(Refusal::argument("target_micros", "later than instant_micros", target.0));
        }
        let fastest = self.almanac.day().seconds() * MOST_DAYS_PER_SECOND;
        if !(rate > 0.0 && rate <= fastest) {
            return Err(Refusal::argument("rate", format!("above 0 and at most {fastest}"), rate));
        }
        Ok(Some(FastForward { target, rate, ignores_pause, ignored_holds }))
    }
}

/// A state that has passed every check.
struct Loaded {
    instant: Instant,
    flow: Flow,
    alarms: Vec<(AlarmId, AlarmRule)>,
    fast_forward: Option<FastForward>,
    owed: Vec<Event>,
}

fn decode<'a, T: Deserialize<'a>>(saved: &'a Value) -> Result<T, Refusal> {
    serde_path_to_error::deserialize(saved)
        .map_err(|error| Refusal::new(Cause::Data, error.to_string()))
}
