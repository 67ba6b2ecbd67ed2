//! The clock and its lock. Events are fetched one at a time, and emitted while it is unlocked.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use cycle::{Cycle, Event, EventKind, Instant, Stage, TimerId};
use godot::global::Error;
use godot::prelude::*;

use super::owner::Owner;
use super::real_time::EngineTime;
use super::settings_watch::SettingsWatch;
use super::signals::{Emitter, SignalNames};
use crate::report;

/// A save that fails never reports its end, so `run_in_editor` resumes after this many ticks.
const LONGEST_SAVE_TICKS: u32 = 60;

pub struct SharedClock {
    owner: Owner,
    signal_names: SignalNames,
    state: Mutex<ClockState>,
}

#[derive(Default)]
pub struct ClockState {
    pub cycle: Cycle,
    pub time: EngineTime,
    /// The `GameCalendar`.
    pub calendar: Option<Gd<Resource>>,
    pub watch: SettingsWatch,
    pub run_in_editor: bool,
    /// While the editor saves, the most ticks that the clock still waits.
    saving_ticks: u32,
    /// Each has a `timeout` signal.
    timers: BTreeMap<TimerId, Gd<RefCounted>>,
}

impl SharedClock {
    pub fn new(owner: Owner) -> Self {
        Self { owner, signal_names: SignalNames::new(), state: Mutex::default() }
    }

    /// `work` must run no script.
    #[inline]
    pub fn with<T>(&self, work: impl FnOnce(&mut ClockState) -> T) -> T {
        work(&mut self.state.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn enter_tree(&self, stage: Stage) {
        self.with(|state| {
            state.cycle.start(stage, &state.time);
            state.watch.start(&state.cycle);
        });
    }

    pub fn set_saving(&self, is_saving: bool) {
        self.with(|state| state.saving_ticks = if is_saving { LONGEST_SAVE_TICKS } else { 0 });
    }

    /// Keeps `timer` alive until it has emitted `timeout`.
    pub fn keep_timer(&self, id: TimerId, timer: Gd<RefCounted>) {
        self.with(|state| state.timers.insert(id, timer));
    }

    /// Returns the instant that the clock reached, or None if there were events during the tick.
    #[inline]
    pub fn tick(&self, delta_seconds: f64) -> Option<Instant> {
        let (first, instant) = self.with(|state| {
            if !self.owner.in_editor() || state.run_in_editor && state.saving_ticks == 0 {
                state.cycle.tick(delta_seconds, &state.time);
            }
            state.saving_ticks = state.saving_ticks.saturating_sub(1);
            (first_event(&mut state.cycle), state.cycle.instant())
        });
        first.map(|first| self.deliver_from(first)).is_none().then_some(instant)
    }

    /// Passes the requested time and emits its events. It fails only if handlers loop endlessly.
    pub fn deliver(&self) -> Error {
        let first = self.with(|state| first_event(&mut state.cycle));
        first.map_or(Error::OK, |first| self.deliver_from(first))
    }

    fn deliver_from(&self, first: Event) -> Error {
        let Some(node) = self.owner.node() else { return Error::OK };
        let mut emitter = Emitter::new(node, &self.signal_names);
        let mut next = Some(first);
        while let Some(event) = next {
            let has_run_script = match event {
                Event::TimerExpired(id) => self.time_out(id),
                _ => emitter.emit(&event),
            };
            if has_run_script && !emitter.recover_from_script() {
                return Error::OK;
            }
            let hears_minutes = emitter.is_connected(EventKind::MinuteChanged);
            next = self.with(|state| state.cycle.next_event(hears_minutes));
        }
        let runaway = self.with(|state| state.cycle.take_runaway());
        runaway.iter().for_each(report::log);
        report::code(runaway.map_or(Ok(()), Err))
    }

    /// Returns whether there was such a timer.
    fn time_out(&self, id: TimerId) -> bool {
        let timer = self.with(|state| state.timers.remove(&id));
        timer.map(|mut timer| timer.emit_signal("timeout", &[])).is_some()
    }

    pub fn announce_settings(&self) {
        if self.with(|state| state.watch.take_change(&state.cycle)) {
            self.owner.node().iter_mut().for_each(|it| _ = it.emit_signal("settings_changed", &[]));
            self.with(|state| state.watch.note_announced(&state.cycle));
        }
    }
}

/// None inside a handler, since the outer delivery continues when the handler returns.
#[inline]
fn first_event(cycle: &mut Cycle) -> Option<Event> {
    if cycle.is_delivering() { None } else { cycle.next_event(true) }
}
