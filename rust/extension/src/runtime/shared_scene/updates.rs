//! Decides when the driver updates the scene, and how thoroughly.

use std::mem::{replace, take};
use std::sync::atomic::Ordering;

use cycle::{Instant, RealTime};
use glam::Vec3;
use godot::classes::Engine;
use godot::prelude::*;
use scenery::{SkyView, Timing, Update};

use super::{OWNERSHIP, SceneState, SharedScene};
use crate::drivers::{SceneDriver, SceneMode, SceneStatus, WorldRole};
use crate::report;
use crate::runtime::shared_clock::SharedClock;
use crate::runtime::ticker;

impl SceneState {
    /// Deferred, since changes come in groups, and at moments when no node can be added to the
    /// tree.
    fn refresh_later(&mut self, update: Update) {
        if let Some(ticker) = &self.ticker
            && (self.settings.mode != SceneMode::None || self.pending.needs_node_lookup)
        {
            if self.pending.queued.is_none() {
                ticker.refresh_later();
            }
            self.pending.queued = self.pending.queued.max(Some(update));
        }
    }
}

impl SharedScene {
    /// The scene may now hold a better light or environment than those in use.
    pub fn queue_node_lookup(&self) {
        self.with(|state| state.pending.needs_node_lookup = true);
        self.queue_refresh();
    }

    /// For any change but the passing of time.
    pub fn queue_refresh(&self) {
        self.queue(Update::Full);
    }

    pub(super) fn queue(&self, update: Update) {
        self.with(|state| {
            // A script that changes one setting has often just edited the level too.
            let update = if state.tween.is_at_rest() { Update::Full } else { update };
            state.pending.update = state.pending.update.max(Some(update));
            state.tween.note_change();
            state.refresh_later(update);
        });
    }

    /// `flash` points toward the lightning, and its length is the brightness.
    pub fn show_flash(&self, flash: Vec3) {
        report::code(self.with(|state| {
            state.view.set_flash(flash).map(|()| state.refresh_later(Update::Light))
        }));
    }

    pub fn run_queued_refresh(&self, clock: &SharedClock) {
        let (queued, has_new_settings) = self.with(|SceneState { pending, .. }| {
            (pending.queued.take(), take(&mut pending.has_new_settings))
        });
        if has_new_settings {
            self.follow_settings();
        }
        self.refresh(queued.unwrap_or(Update::Light), clock);
        // No tick will come to show the worker thread's tables when they are ready, so wait for
        // them.
        let awaits_thread = self.with_view(|view| view.revision().is_none() && view.has_threads());
        if awaits_thread && self.owner.time_scale() == 0.0 {
            self.with_view(SkyView::wait_for_tables);
            self.refresh(Update::Light, clock);
        }
    }

    /// Called in each frame while work is under way, since a paused game has no ticks.
    pub fn follow_frame(&self, clock: &SharedClock) {
        if !self.has_tick_refreshed.swap(false, Ordering::Relaxed) {
            self.run_queued_refresh(clock);
        }
    }

    pub fn resend(&self) {
        if let Some(driver) = self.driver() {
            driver.resend();
        }
    }

    /// Advances a style's blend. Returns whether there is a scene to drive.
    #[inline]
    pub fn begin_tick(&self, delta_seconds: f64) -> bool {
        if self.is_steady.load(Ordering::Relaxed) {
            return self.has_scene.load(Ordering::Relaxed);
        }
        self.with(|state| {
            state.view.step_blend(delta_seconds);
            state.tween.note_tick();
            state.settings.mode != SceneMode::None
        })
    }

    /// Updates the scene after a tick, cheaply if only the time has changed.
    #[inline]
    pub fn follow_tick(&self, instant: Instant, clock: &SharedClock) {
        let update = match self.is_steady.load(Ordering::Relaxed) {
            true => self.driver().and_then(|mut driver| driver.interpolate(instant).err()),
            // The refresh that a change brings shows the new time too.
            false => self
                .with(|state| state.pending.queued.is_none() && !state.tween.is_running())
                .then_some(Update::Light),
        };
        if let Some(update) = update {
            self.refresh(update, clock);
            self.has_tick_refreshed.store(true, Ordering::Relaxed);
        }
    }

    pub(super) fn refresh(&self, least: Update, clock: &SharedClock) {
        let Some(status) = self.drive(least, clock) else { return };
        let (former, has_left) =
            self.with(|state| (replace(&mut state.status, status), state.ticker.is_none()));
        if has_left {
            self.release();
        } else if former != status {
            self.owner.update_warnings();
        }
    }

    /// None outside the tree, or if this call comes from a script that the driver triggered.
    fn drive(&self, least: Update, clock: &SharedClock) -> Option<SceneStatus> {
        let (mut driver, ticker) = (self.driver()?, self.ticker()?);
        let asked = self.with(|state| state.pending.update.take());
        let least = if self.owner.in_editor() { Update::Full } else { least };
        let update = driver.begin_update(asked.map_or(least, |asked| asked.max(least)));
        if update == Update::Full {
            self.look_at_scene(&mut driver, &ticker);
        }
        let (shown, tables_need_frames) = clock.with(|clock| {
            let now = Timing::of(&clock.cycle, clock.time.steady_seconds());
            self.with(|state| {
                let view = &mut state.view;
                let is_shown = driver.observe(&ticker, &clock.cycle, view, asked.is_some(), now);
                state.shown_revision = view.revision();
                (is_shown.then_some(now), view.needs_frames())
            })
        });
        if let Some(now) = shown {
            driver.apply(&ticker, now);
        }
        if tables_need_frames {
            let frame_number = Engine::singleton().get_process_frames();
            self.with_view(|view| view.work_on_tables(frame_number));
        }
        self.follow_frames(&ticker, driver.is_busy() || tables_need_frames);
        if driver.is_following_edits() {
            ticker::refresh_before_drawing(&ticker);
        }
        Some(driver.status())
    }

    fn look_at_scene(&self, driver: &mut SceneDriver, ticker: &Gd<Node>) {
        let (freed, settings, needs_node_lookup, listed, attached) = self.with(|state| {
            let is_freed = |id: &mut InstanceId| !id.lookup_validity();
            let assigned = &mut state.settings.assigned;
            let freed =
                WorldRole::ALL.map(|role| assigned[role as usize].take_if(is_freed).map(|_| role));
            let needs_node_lookup = take(&mut state.pending.needs_node_lookup);
            let (listed, attached) = (&state.sky_materials, &state.attached_materials);
            let listed: Vec<_> = listed.iter_shared().flatten().collect();
            (freed, state.settings, needs_node_lookup, listed, attached.clone())
        });
        // The editor may free a deleted node at any later time, and has already shown a warning.
        for role in freed.into_iter().flatten().filter(|_| !self.owner.in_editor()) {
            report::log(&role.freed());
        }
        let attached = attached.into_iter().filter_map(|id| Gd::try_from_instance_id(id).ok());
        let attached: Vec<_> = attached.collect();
        let was_resending = driver.needs_resending();
        driver.look_at_scene(ticker, settings, listed, attached, needs_node_lookup);
        if driver.needs_resending() != was_resending {
            ticker::resend_before_drawing(ticker, !was_resending);
        }
    }

    fn follow_frames(&self, ticker: &Gd<Node>, follows: bool) {
        if self.follows_frames.swap(follows, Ordering::Relaxed) != follows {
            ticker::follow_frames(ticker, follows);
        }
    }

    /// Restores the author's values in every light and environment.
    pub(super) fn release(&self) {
        let ticker = self.owner.node().and_then(|node| ticker::of(&node));
        if let Some(mut driver) = self.driver() {
            if let Some(ticker) = ticker.as_ref().filter(|_| driver.needs_resending()) {
                ticker::resend_before_drawing(ticker, false);
            }
            driver.release();
            self.with(|state| state.status = SceneStatus::default());
        }
        if let Some(ticker) = ticker {
            self.follow_frames(&ticker, false);
            OWNERSHIP.claimant(&ticker).withdraw();
        }
    }
}
