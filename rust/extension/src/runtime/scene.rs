//! Decides when the scene's lights and sky are written.

use std::sync::{MutexGuard, TryLockError};

use cycle::{Cycle, RealTime, Refusal};
use godot::classes::Environment;
use godot::prelude::*;
use scenery::Timing;

use super::Runtime;
use crate::drivers::{CanvasRole, Cast, Role, SceneDriver, SceneMode, SceneSettings, claims};
use crate::helpers::Ticker;
use crate::report;

/// A save that fails never reports its end, so `run_in_editor` resumes by itself after this.
const LONGEST_SAVE_TICKS: u32 = 60;

impl Runtime {
    pub fn scene_settings(&self) -> SceneSettings {
        self.state().scene
    }

    pub fn change_scene_settings(
        &self,
        change: impl FnOnce(&mut SceneSettings) -> Result<(), Refusal>,
    ) {
        let mut settings = self.scene_settings();
        let outcome = change(&mut settings);
        if outcome.is_ok() {
            self.state().scene = settings;
            self.note_scene_settings();
        }
        report::code(outcome);
    }

    pub(super) fn note_scene_settings(&self) {
        let (settings, host) = (self.scene_settings(), self.host());
        let Some(host) = host else { return };
        let is_spatial = settings.mode == SceneMode::Spatial;
        let assigned = settings.assigned.into_iter().flatten().filter(|_| is_spatial);
        claims::reserve(host.instance_id(), assigned.collect());
        Ticker::watch_tree(&host, settings.mode != SceneMode::None);
        self.recast();
    }

    /// The scene may now hold a better light or environment than those in use.
    pub fn recast(&self) {
        self.state().is_cast_stale = true;
        self.queue_refresh();
    }

    /// Changes come in bursts, and at moments when the tree can't take a new node.
    pub fn queue_refresh(&self) {
        let mut state = self.state();
        state.has_changed = true;
        let has_work = state.scene.mode != SceneMode::None || state.is_cast_stale;
        if state.host.is_some() && has_work && !state.is_refresh_queued {
            state.is_refresh_queued = true;
            drop(state);
            self.host().iter_mut().for_each(Ticker::refresh_later);
        }
    }

    pub fn run_queued_refresh(&self) {
        self.state().is_refresh_queued = false;
        // No tick is coming to show tables that a worker has yet to finish.
        if self.read(Cycle::is_sky_waiting) && self.time_scale() == 0.0 {
            self.state().cycle.wait_for_sky();
        }
        self.refresh_scene();
    }

    /// The node that plays a role right now, found or made if need be.
    pub fn active<T: Inherits<Node>>(&self, role: Role) -> Option<Gd<T>> {
        self.refresh_scene();
        Gd::try_from_instance_id(self.state().cast.nodes[role as usize]?).ok()
    }

    pub fn active_on_canvas<T: Inherits<Node>>(&self, role: CanvasRole) -> Option<Gd<T>> {
        self.refresh_scene();
        Gd::try_from_instance_id(self.state().cast.canvas_nodes[role as usize]?).ok()
    }

    pub fn active_environment(&self) -> Option<Gd<Environment>> {
        self.refresh_scene();
        self.driver()?.shown_environment()
    }

    pub fn cast(&self) -> Cast {
        self.state().cast
    }

    /// Lets the scene follow a tick, cheaply if nothing but the time has changed.
    #[inline]
    pub(super) fn follow_tick(&self) {
        let state = self.state();
        let is_steady = !self.in_editor && !state.has_changed;
        let (settings, cue) = (state.scene, state.cycle.cue());
        drop(state);
        if !(is_steady && self.driver().is_some_and(|mut driver| driver.glide(&settings, cue))) {
            self.refresh_scene();
        }
    }

    fn refresh_scene(&self) {
        let (Some(mut driver), Some(host)) = (self.driver(), self.host()) else { return };
        self.forget_freed_nodes();
        let mut state = self.state();
        let (settings, is_stale) = (state.scene, std::mem::take(&mut state.is_cast_stale));
        let has_changed = std::mem::take(&mut state.has_changed);
        let (listed, attached) = (state.sky_materials.clone(), state.attached_materials.clone());
        drop(state);
        let attached = attached.into_iter().filter_map(|id| Gd::try_from_instance_id(id).ok());
        let materials = listed.iter_shared().flatten().chain(attached);
        if driver.prepare(&host, &settings, materials, is_stale) {
            let mut state = self.state();
            let now = Timing::of(&state.cycle, state.time.steady_seconds());
            let scenery = driver.observe(&mut state.cycle, has_changed, now);
            drop(state);
            scenery.iter().for_each(|scenery| driver.drive(&host, &settings, scenery, now));
        }
        if driver.is_busy() {
            Ticker::refresh_next_frame(&host);
        }
        if driver.is_following_edits() {
            Ticker::refresh_before_drawing(&host);
        }
        let cast = driver.cast();
        drop(driver);
        let mut state = self.state();
        let (former, has_left) = (std::mem::replace(&mut state.cast, cast), state.host.is_none());
        drop(state);
        if has_left {
            self.release_scene();
        } else if former != cast {
            self.update_warnings();
        }
    }

    fn forget_freed_nodes(&self) {
        let mut state = self.state();
        let assigned = &mut state.scene.assigned;
        let is_freed = |id: &mut InstanceId| !id.lookup_validity();
        let freed = Role::ALL.map(|role| assigned[role as usize].take_if(is_freed).map(|_| role));
        drop(state);
        // The editor frees a deleted node when it pleases, and the deletion had its warning.
        for role in freed.into_iter().flatten().filter(|_| !self.in_editor) {
            report::log(&role.freed());
        }
    }

    /// Gives every light and environment back as its author left it.
    pub fn release_scene(&self) {
        if let Some(mut driver) = self.driver() {
            driver.release();
            self.state().cast = Cast::default();
        }
        if let Some(node) = self.node() {
            Ticker::of(&node).iter().for_each(|host| claims::withdraw(host.instance_id()));
        }
    }

    /// Holds the clock at the time last set, until [`Self::end_save`].
    pub fn begin_save(&self) {
        self.command(Cycle::return_to_authored_time);
        self.state().saving_ticks = LONGEST_SAVE_TICKS;
    }

    pub fn end_save(&self) {
        self.state().saving_ticks = 0;
    }

    fn host(&self) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(self.state().host?).ok()
    }

    fn driver(&self) -> Option<MutexGuard<'_, SceneDriver>> {
        match self.driver.try_lock() {
            Ok(driver) => Some(driver),
            Err(TryLockError::Poisoned(poisoned)) => Some(poisoned.into_inner()),
            Err(TryLockError::WouldBlock) => None,
        }
    }
}
