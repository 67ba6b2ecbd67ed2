//! The clock and its lock. Events are fetched one at a time, and emitted while it is unlocked.

use std::collections::BTreeMap;
use std::sync::Weak;

use cycle::{Cycle, Event, EventKind, Instant, Refusal, Stage, TimerId};
use godot::global::Error;
use godot::prelude::*;
use sync::Peer;

use super::catch_up::{CatchUp, TickBudget};
use super::owner::Owner;
use super::period_listener::PeriodListener;
use super::real_time::EngineTime;
use super::scene_origin::LatestSetter;
use super::season_watch::SeasonWatch;
use super::settings_watch::SettingsWatch;
use super::signals::{Emitter, SignalNames};
use crate::lock::Lock;
use crate::report;

/// A save that fails never reports its end, so `run_in_editor` resumes after this many ticks.
const LONGEST_SAVE_TICKS: u32 = 60;

pub struct SharedClock {
    owner: Owner,
    signal_names: SignalNames,
    state: Lock<ClockState>,
}

#[derive(Default)]
pub struct ClockState {
    pub cycle: Cycle,
    /// The state of sync. It ticks the cycle and fetches its events, since a client's time comes
    /// from its server.
    pub peer: Peer,
    pub time: EngineTime,
    /// The `GameCalendar`.
    pub calendar: Option<Gd<Resource>>,
    pub watch: SettingsWatch,
    pub period_listener: Option<Weak<dyn PeriodListener>>,
    pub run_in_editor: bool,
    /// While the editor saves, the most ticks that the clock still waits.
    saving_ticks: u32,
    catch_up: CatchUp,
    /// It is kept until it is known whether the latest settings came from a scene's file.
    latest_setter: Option<LatestSetter>,
    seasons: SeasonWatch,
    /// The `DayNightTimer` of each wait, which must stay alive until it has emitted `timeout`.
    timers: BTreeMap<TimerId, Gd<RefCounted>>,
}

/// How a tick has ended.
pub enum Ticked {
    /// Time has reached this instant, and nothing else has changed.
    Quietly(Instant),
    WithEvents,
    /// The clouds look different, since a client has followed its server's or a sudden spell is
    /// fading in.
    WithNewClouds,
}

impl SharedClock {
    pub fn new(owner: Owner) -> Self {
        Self { owner, signal_names: SignalNames::new(), state: Lock::default() }
    }

    /// `work` must run no script.
    #[inline]
    pub fn with<T>(&self, work: impl FnOnce(&mut ClockState) -> T) -> T {
        work(&mut self.state.lock())
    }

    /// Call it before a setting of this node is set, so that a saved state can leave out the
    /// scene's.
    pub fn note_setting_of(&self, node: impl FnOnce() -> Option<Gd<Node>>) {
        if self.with(|state| state.cycle.stage() == Stage::Building) {
            self.attribute_settings();
            let latest_setter = node().as_ref().map(LatestSetter::of);
            self.with(|state| state.latest_setter = latest_setter);
        }
    }

    /// Call it before anything that depends on which settings are the scene's.
    pub fn attribute_settings(&self) {
        if self.with(|state| state.latest_setter.take()).is_some_and(|it| it.was_scene_file()) {
            self.with(|state| state.cycle.attribute_settings_to_scene());
        }
    }

    pub fn enter_tree(&self, stage: Stage) {
        self.attribute_settings();
        self.with(|state| {
            state.cycle.start(stage, &state.time);
            state.watch.start(&state.cycle);
        });
    }

    pub fn set_saving(&self, is_saving: bool) {
        self.with(|state| state.saving_ticks = if is_saving { LONGEST_SAVE_TICKS } else { 0 });
    }

    /// Starts a timer, and keeps its object alive until that has emitted `timeout`. Both happen
    /// under one lock, so that a tick on another thread can't come between them.
    pub fn start_timer(
        &self,
        game_seconds: f64,
        object_of: impl FnOnce(TimerId) -> Gd<RefCounted>,
    ) -> Result<(), Refusal> {
        self.with(|state| {
            let id = state.cycle.start_timer(game_seconds)?;
            state.timers.insert(id, object_of(id));
            Ok(())
        })
    }

    pub fn is_catching_up(&self) -> bool {
        self.with(|state| {
            state.catch_up.is_under_way()
                || state.peer.is_behind()
                || state.cycle.is_catching_up(&state.time)
        })
    }

    #[inline]
    pub fn tick(&self, delta_seconds: f64) -> Ticked {
        let mut warning = None;
        let (first, ticked) = self.with(|state| {
            let ClockState { cycle, peer, catch_up, .. } = state;
            if catch_up.has_had_this_frame() {
                return (None, Ticked::Quietly(cycle.instant()));
            }
            if !self.owner.in_editor() || state.run_in_editor && state.saving_ticks == 0 {
                peer.tick(cycle, delta_seconds, &state.time);
            }
            warning = state.seasons.take_warning(cycle, self.owner);
            state.saving_ticks = state.saving_ticks.saturating_sub(1);
            let first = first_event(peer, cycle);
            let budget = catch_up.begin_tick(first.is_some() && cycle.is_ticking_to_system_clock());
            let ticked = match first {
                _ if cycle.take_cloud_change() => Ticked::WithNewClouds,
                Some(_) => Ticked::WithEvents,
                None => Ticked::Quietly(cycle.instant()),
            };
            (first.map(|first| (first, budget)), ticked)
        });
        if let Some(warning) = warning {
            godot_warn!("DayNightCycle: {warning}");
        }
        if let Some((first, budget)) = first {
            self.deliver_from(first, budget);
        }
        ticked
    }

    /// Passes the requested time and emits its events. It fails only if handlers loop endlessly.
    pub fn deliver(&self) -> Error {
        let first = self.with(|state| first_event(&mut state.peer, &mut state.cycle));
        first.map_or(Error::OK, |first| self.deliver_from(first, None))
    }

    fn deliver_from(&self, first: Event, mut budget: Option<TickBudget>) -> Error {
        let Some(node) = self.owner.node() else { return Error::OK };
        let mut emitter = Emitter::new(node, &self.signal_names);
        let mut next = Some(first);
        while let Some(event) = next {
            let has_run_script = match event {
                Event::TimerExpired(id) => self.time_out(id),
                Event::PeriodChanged { key, index } => self.announce_period(key, index),
                _ => emitter.emit(&event),
            };
            if has_run_script && !emitter.recover_from_script() {
                return Error::OK;
            }
            let hears_minutes = emitter.is_connected(EventKind::MinuteChanged);
            let is_spent = budget.take_if(TickBudget::count_event).is_some();
            next = self.with(|state| {
                if is_spent && state.cycle.is_ticking_to_system_clock() {
                    state.cycle.postpone_tick();
                    state.catch_up.note_postponed();
                }
                state.peer.next_event(&mut state.cycle, hears_minutes)
            });
        }
        let Some(runaway) = self.with(|state| state.cycle.take_runaway()) else { return Error::OK };
        report::log(&runaway);
        report::code(Err(runaway))
    }

    /// Emits a timer's `timeout`, and returns whether there was such a timer.
    fn time_out(&self, id: TimerId) -> bool {
        let Some(mut timer) = self.with(|state| state.timers.remove(&id)) else { return false };
        timer.emit_signal("timeout", &[]);
        true
    }

    /// Returns whether anything listened.
    fn announce_period(&self, key: i64, index: Option<usize>) -> bool {
        let listener = self.with(|state| state.period_listener.as_ref()?.upgrade());
        if let Some(listener) = &listener {
            listener.follow_period(key, index);
        }
        listener.is_some()
    }

    pub fn announce_settings(&self) {
        if self.with(|state| state.watch.take_change(&state.cycle)) {
            if let Some(mut node) = self.owner.node() {
                node.emit_signal("settings_changed", &[]);
            }
            self.with(|state| state.watch.note_announced(&state.cycle));
        }
    }
}

/// The first event of a delivery. Inside a handler there is none, since the outer delivery
/// continues when the handler returns.
#[inline]
fn first_event(peer: &mut Peer, cycle: &mut Cycle) -> Option<Event> {
    if cycle.is_delivering() { None } else { peer.next_event(cycle, true) }
}
