//! What one `DayNightCycle` shares with its hidden children, its calendar and its timers.
//!
//! It lives outside the node because borrowing a node costs more than a whole tick may, and
//! because a handler must be free to call the node again.

mod calendar;
mod delivery;
mod first_settings;
mod real_time;
mod scene;
mod settings_watch;
mod sky;
mod sync;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cycle::{Cycle, Refusal, Stage, TimerId};
use godot::classes::{Engine, ShaderMaterial};
use godot::global::Error;
use godot::prelude::*;

use crate::calendar::GameCalendar;
use crate::drivers::{Cast, SceneDriver, SceneMode, SceneSettings};
use crate::report;
use crate::style::SkyStyle;
use crate::timer::DayNightTimer;
use delivery::SignalNames;
pub use real_time::EngineTime;
use settings_watch::Announced;

pub struct Runtime {
    node: InstanceId,
    in_editor: bool,
    signal_names: SignalNames,
    /// Never held across a call that can run a script.
    state: Mutex<State>,
    /// Held across such calls, and so only ever tried.
    driver: Mutex<SceneDriver>,
}

#[derive(Default)]
pub struct State {
    pub cycle: Cycle,
    pub time: EngineTime,
    pub run_in_editor: bool,
    calendar: Option<Gd<GameCalendar>>,
    style: Option<Gd<SkyStyle>>,
    /// Shared with scripts, which may append to it.
    sky_materials: Array<Option<Gd<ShaderMaterial>>>,
    /// Those of the addon's own nodes, which are fed too but never stored.
    attached_materials: Vec<InstanceId>,
    announced: Option<Announced>,
    /// Counts the changes of place or calendar that move the sun or the clock's face.
    pub almanac_revision: i64,
    /// The editor has just made the node, which picks its `scene_mode` once it has a parent.
    picks_scene_mode: bool,
    timers: BTreeMap<TimerId, Gd<DayNightTimer>>,
    scene: SceneSettings,
    cast: Cast,
    /// The ticker, while it is in the tree.
    host: Option<InstanceId>,
    is_refresh_queued: bool,
    is_cast_stale: bool,
    /// Something but the flow of time has, since the scene was last written.
    has_changed: bool,
    /// The editor is saving for so many more ticks at most.
    saving_ticks: u32,
}

impl Runtime {
    pub fn new(node: InstanceId) -> Arc<Self> {
        Arc::new(Self {
            node,
            in_editor: Engine::singleton().is_editor_hint(),
            signal_names: SignalNames::new(),
            state: Mutex::default(),
            driver: Mutex::default(),
        })
    }

    pub fn in_editor(&self) -> bool {
        self.in_editor
    }

    #[inline]
    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn read<T>(&self, query: impl FnOnce(&Cycle) -> T) -> T {
        query(&self.state().cycle)
    }

    /// Changes the clock, emits what follows from that, and lets the scene catch up.
    pub fn request(&self, change: impl FnOnce(&mut Cycle) -> Result<(), Refusal>) -> Error {
        self.request_in_time(|cycle, _| change(cycle))
    }

    /// A request that can't be refused.
    pub fn command(&self, change: impl FnOnce(&mut Cycle)) {
        self.request(|cycle| {
            change(cycle);
            Ok(())
        });
    }

    pub fn request_in_time(
        &self,
        change: impl FnOnce(&mut Cycle, &EngineTime) -> Result<(), Refusal>,
    ) -> Error {
        let mut guard = self.state();
        let state = &mut *guard;
        let outcome = change(&mut state.cycle, &state.time);
        if outcome.is_err() {
            drop(guard);
            return report::code(outcome);
        }
        let code = self.deliver(guard);
        self.queue_refresh();
        self.announce_settings();
        code
    }

    /// One physics step.
    #[inline]
    pub fn tick(&self, delta_seconds: f64) {
        let mut guard = self.state();
        let state = &mut *guard;
        if !self.in_editor || state.run_in_editor && state.saving_ticks == 0 {
            state.cycle.tick(delta_seconds, &state.time);
        }
        state.cycle.step_style_blend(delta_seconds);
        state.saving_ticks = state.saving_ticks.saturating_sub(1);
        let drives_scene = state.scene.mode != SceneMode::None;
        self.deliver(guard);
        if drives_scene {
            self.follow_tick();
        }
    }

    pub fn enter_tree(&self, host: InstanceId) {
        let stage = if self.in_editor { Stage::Editing } else { Stage::Running };
        let mut guard = self.state();
        let state = &mut *guard;
        state.host = Some(host);
        state.cycle.start(stage, &state.time);
        state.announced = Some(Announced::of(&state.cycle));
        drop(guard);
        self.note_scene_settings();
    }

    pub fn exit_tree(&self) {
        self.state().host = None;
        self.release_scene();
    }

    /// Game seconds a second of the flow are scaled by this. 0 while nothing ticks the node.
    pub fn time_scale(&self) -> f64 {
        let is_ticking = self.node().is_some_and(|node| {
            node.is_inside_tree() && node.can_process() && node.is_physics_processing()
        });
        if is_ticking { Engine::singleton().get_time_scale() } else { 0.0 }
    }

    /// A timer that never ends stands in for a refused one, so that `await` has something to take.
    pub fn create_timer(self: &Arc<Self>, game_seconds: f64) -> Gd<DayNightTimer> {
        let started = self.state().cycle.start_timer(game_seconds);
        let Some(id) = report::answer_or(None, started.map(Some)) else {
            return DayNightTimer::new_gd();
        };
        let timer = DayNightTimer::waiting(Arc::downgrade(self), id);
        self.state().timers.insert(id, timer.clone());
        timer
    }

    fn node(&self) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(self.node).ok()
    }

    /// Lets the inspector and the scene dock show what a change has done.
    pub fn update_warnings(&self) {
        if let Some(mut node) = self.node().filter(|node| self.in_editor && node.is_inside_tree()) {
            node.call_deferred("update_configuration_warnings", &[]);
        }
    }
}
