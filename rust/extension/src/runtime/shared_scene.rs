//! The scene's settings and sky, with their lock. It decides when the driver updates the scene.

use std::mem::{replace, take};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};

use cycle::{Instant, RealTime, Refusal};
use godot::classes::{Engine, Environment, ShaderMaterial};
use godot::init::is_main_thread;
use godot::prelude::*;
use scenery::plan::Claim;
use scenery::{SceneryKey, SkyView, Timing};
use sky::Style;

use super::owner::Owner;
use super::shared_clock::SharedClock;
use super::style_sources::StyleSources;
use super::{host, scene_dimension, threads};
use crate::drivers::{
    ActiveNodes, Ownership, SceneDriver, SceneMode, SceneSettings, SceneStatus, WorldRole,
};
use crate::report;

/// All cycles share it, since any two may meet in one world.
static OWNERSHIP: Ownership = Ownership::new();

type MaterialList = Array<Option<Gd<ShaderMaterial>>>;

pub struct SharedScene {
    owner: Owner,
    state: Mutex<SceneState>,
    /// False in `SCENE_NONE` unless a style is blending, so that a tick can skip the scene's lock.
    wants_ticks: AtomicBool,
    /// Held during calls that can run a script, so it is only taken with `try_lock`.
    driver: Mutex<SceneDriver>,
}

#[derive(Default)]
struct SceneState {
    settings: SceneSettings,
    /// The editor has just made the node, which picks its `scene_mode` once it has a parent.
    picks_scene_mode: bool,
    view: SkyView,
    styles: StyleSources,
    /// Shared with scripts, which may append to it.
    sky_materials: MaterialList,
    /// The materials of the addon's own nodes. They get the sky's data too, but are never saved.
    attached_materials: Vec<InstanceId>,
    /// The ticker, while the node is in the tree.
    host: Option<InstanceId>,
    pending: Pending,
    status: SceneStatus,
}

/// What the next refresh has to do.
#[derive(Default)]
struct Pending {
    is_queued: bool,
    needs_node_lookup: bool,
    /// Another thread has changed the settings, and can't watch the tree for them.
    has_new_settings: bool,
    /// Something other than the time has changed since the scene was last written.
    has_changed: bool,
}

/// All that a tick needs of the scene's state.
pub struct TickPlan {
    settings: SceneSettings,
    sky_revision: Option<u64>,
    has_changed: bool,
}

impl SceneState {
    #[inline]
    fn plan(&self) -> TickPlan {
        let has_changed = self.pending.has_changed;
        TickPlan { settings: self.settings, sky_revision: self.view.revision(), has_changed }
    }
}

impl SharedScene {
    pub fn new(owner: Owner) -> Self {
        let driver = Mutex::new(SceneDriver::new(&OWNERSHIP));
        Self { owner, state: Mutex::default(), wants_ticks: true.into(), driver }
    }

    /// `work` must run no script.
    #[inline]
    fn with<T>(&self, work: impl FnOnce(&mut SceneState) -> T) -> T {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let result = work(&mut state);
        let wants_ticks = state.settings.mode != SceneMode::None || state.view.is_blending();
        self.wants_ticks.store(wants_ticks, Ordering::Relaxed);
        result
    }

    pub fn settings(&self) -> SceneSettings {
        self.with(|state| state.settings)
    }

    pub fn change_settings(&self, change: impl FnOnce(&mut SceneSettings) -> Result<(), Refusal>) {
        let outcome = self.with(|state| {
            let mut settings = state.settings;
            change(&mut settings).map(|()| state.settings = settings)
        });
        report::code(outcome.inspect(|()| self.follow_settings()));
    }

    /// A change of the settings that can't be refused.
    pub fn switch(&self, change: impl FnOnce(&mut SceneSettings)) {
        self.with(|state| change(&mut state.settings));
        self.follow_settings();
    }

    fn follow_settings(&self) {
        if !is_main_thread() {
            self.with(|state| state.pending.has_new_settings = true);
            return self.queue_node_lookup();
        }
        let (settings, Some(host)) = (self.settings(), self.host()) else { return };
        let is_spatial = settings.mode == SceneMode::Spatial;
        let assigned = settings.assigned.into_iter().flatten().filter(|_| is_spatial);
        OWNERSHIP.claimant(&host).claim(Claim::Reserved, assigned.collect());
        host::watch_tree(&host, settings.mode != SceneMode::None);
        self.queue_node_lookup();
    }

    /// The author has just made the node in the editor.
    pub fn pick_scene_mode_on_entry(&self) {
        self.with(|state| state.picks_scene_mode = self.owner.in_editor());
    }

    pub fn with_view<T>(&self, work: impl FnOnce(&mut SkyView) -> T) -> T {
        self.with(|state| work(&mut state.view))
    }

    pub fn change_view(&self, change: impl FnOnce(&mut SkyView) -> Result<(), Refusal>) {
        report::code(self.with_view(change).inspect(|()| self.queue_refresh()));
    }

    pub fn style(&self) -> Option<Gd<Resource>> {
        self.with(|state| state.styles.base.clone())
    }

    /// Stores a style and the resource that it came from, and returns the previous resource.
    pub fn swap_style(
        &self,
        resource: Option<Gd<Resource>>,
        style: Style,
        real_seconds: f64,
    ) -> Result<Option<Gd<Resource>>, Refusal> {
        self.with_view(|view| view.blend_to_style(style, real_seconds))?;
        self.queue_refresh();
        Ok(self.with(|state| replace(&mut state.styles.base, resource)))
    }

    /// Like [`Self::swap_style`], for a layer.
    pub fn swap_layer(
        &self,
        id: String,
        resource: Gd<Resource>,
        style: Arc<Style>,
        weight: f64,
    ) -> Result<Option<Gd<Resource>>, Refusal> {
        self.with_view(|view| view.set_layer(&id, style, weight))?;
        self.queue_refresh();
        Ok(self.with(|state| state.styles.layers.insert(id, resource)))
    }

    /// Returns the layer's resource.
    pub fn remove_layer(&self, id: &str) -> Option<Gd<Resource>> {
        self.with_view(|view| view.remove_layer(id)).then(|| self.queue_refresh());
        self.with(|state| state.styles.layers.remove(id))
    }

    pub fn uses_style(&self, resource: &Gd<Resource>) -> bool {
        self.with(|state| state.styles.contains(resource))
    }

    pub fn follow_style_edit(&self, resource: &Gd<Resource>, style: &Arc<Style>) {
        let outcome = self.with(|it| it.styles.pass_on_edit(resource, style, &mut it.view));
        report::code(outcome.inspect(|()| self.queue_refresh()));
    }

    pub fn sky_materials(&self) -> MaterialList {
        self.with(|state| state.sky_materials.clone())
    }

    /// Those of `sky_materials`, and those that were found in the tree.
    pub fn fed_materials(&self) -> Array<Gd<ShaderMaterial>> {
        let found = self.driver().map(|it| it.found_materials().to_vec()).unwrap_or_default();
        let found = found.into_iter().filter_map(|id| Gd::try_from_instance_id(id).ok());
        self.sky_materials().iter_shared().flatten().chain(found).collect()
    }

    pub fn set_sky_materials(&self, materials: MaterialList) {
        // Freeing a material can run its script, so that waits until the lock is free.
        let _former = self.with(|state| replace(&mut state.sky_materials, materials));
        self.queue_refresh();
    }

    pub fn attach_material(&self, material: InstanceId, is_attached: bool) {
        self.with(|state| {
            state.attached_materials.retain(|id| *id != material && id.lookup_validity());
            state.attached_materials.extend(is_attached.then_some(material));
        });
        self.queue_refresh();
    }

    pub fn enter_tree(&self, host: InstanceId) {
        let picks = self.with(|state| take(&mut state.picks_scene_mode));
        if picks && self.owner.node().is_some_and(|node| scene_dimension::is_in_2d_scene(&node)) {
            self.with(|state| state.settings.mode = SceneMode::Canvas);
        }
        self.with(|state| state.host = Some(host));
        self.follow_settings();
    }

    pub fn exit_tree(&self) {
        self.with(|state| state.host = None);
        self.release();
    }

    /// The scene may now hold a better light or environment than those in use.
    pub fn queue_node_lookup(&self) {
        self.with(|state| state.pending.needs_node_lookup = true);
        self.queue_refresh();
    }

    /// Deferred, since changes come in groups, and at moments when no node can be added to the
    /// tree.
    pub fn queue_refresh(&self) {
        let is_newly_queued = self.with(|SceneState { pending, settings, host, .. }| {
            pending.has_changed = true;
            let has_work = settings.mode != SceneMode::None || pending.needs_node_lookup;
            host.is_some() && has_work && !replace(&mut pending.is_queued, true)
        });
        if is_newly_queued {
            self.host().into_iter().for_each(host::refresh_later);
        }
    }

    pub fn run_queued_refresh(&self, clock: &SharedClock) {
        self.with(|state| state.pending.is_queued = false);
        if self.with(|state| take(&mut state.pending.has_new_settings)) {
            self.follow_settings();
        }
        self.refresh(clock);
        // No tick will come to show the worker thread's tables when they are ready, so wait for
        // them.
        let awaits_thread = self.with_view(|view| view.revision().is_none() && view.has_threads());
        if awaits_thread && self.owner.time_scale() == 0.0 {
            self.with_view(SkyView::wait_for_tables);
            self.refresh(clock);
        }
    }

    pub fn resend(&self) {
        if let Some(driver) = self.driver() {
            driver.resend();
        }
    }

    /// As of the last refresh.
    pub fn status(&self) -> SceneStatus {
        self.with(|state| state.status)
    }

    /// The nodes in use right now. On the main thread, it finds or creates them if necessary.
    pub fn active_nodes(&self, clock: &SharedClock) -> ActiveNodes {
        if is_main_thread() {
            self.refresh(clock);
        }
        self.status().nodes
    }

    pub fn active_environment(&self, clock: &SharedClock) -> Option<Gd<Environment>> {
        if self.host().is_none() || !threads::require_main("get_active_environment can't be called")
        {
            return None;
        }
        self.refresh(clock);
        self.driver()?.shown_environment()
    }

    pub fn camera(&self) -> Option<Gd<Node>> {
        let host = self.host()?;
        Gd::try_from_instance_id(self.driver()?.camera(&host)?).ok()
    }

    /// Advances a style blend. It returns None if there is no scene to drive.
    #[inline]
    pub fn begin_tick(&self, delta_seconds: f64) -> Option<TickPlan> {
        if !self.wants_ticks.load(Ordering::Relaxed) {
            return None;
        }
        self.with(|state| {
            state.view.step_blend(delta_seconds);
            (state.settings.mode != SceneMode::None).then(|| state.plan())
        })
    }

    pub fn plan(&self) -> TickPlan {
        self.with(|state| state.plan())
    }

    /// Updates the scene after a tick, cheaply if only the time has changed.
    #[inline]
    pub fn follow_tick(&self, plan: &TickPlan, instant: Instant, clock: &SharedClock) {
        let is_steady = !self.owner.in_editor() && !plan.has_changed;
        let key = SceneryKey { instant, sky_revision: plan.sky_revision };
        if !(is_steady && self.driver().is_some_and(|mut it| it.interpolate(&plan.settings, key))) {
            self.refresh(clock);
        }
    }

    fn refresh(&self, clock: &SharedClock) {
        let Some(status) = self.drive(clock) else { return };
        let (former, has_left) =
            self.with(|state| (replace(&mut state.status, status), state.host.is_none()));
        if has_left {
            self.release();
        } else if former != status {
            self.owner.update_warnings();
        }
    }

    /// None outside the tree, or if this call comes from a script that the driver triggered.
    fn drive(&self, clock: &SharedClock) -> Option<SceneStatus> {
        let (mut driver, host) = (self.driver()?, self.host()?);
        self.forget_freed_nodes();
        let (settings, needs_node_lookup, has_changed) =
            self.with(|SceneState { settings, pending, .. }| {
                (*settings, take(&mut pending.needs_node_lookup), take(&mut pending.has_changed))
            });
        let (listed, attached) =
            self.with(|state| (state.sky_materials.clone(), state.attached_materials.clone()));
        let attached = attached.into_iter().filter_map(|id| Gd::try_from_instance_id(id).ok());
        let materials = listed.iter_shared().flatten().chain(attached).collect();
        let was_resending = driver.needs_resending();
        let has_target = driver.prepare(&host, &settings, materials, needs_node_lookup);
        if driver.needs_resending() != was_resending {
            host::resend_before_drawing(&host, !was_resending);
        }
        if has_target {
            let (scenery, now) = clock.with(|clock| {
                let now = Timing::of(&clock.cycle, clock.time.steady_seconds());
                (
                    self.with_view(|view| {
                        driver.observe(&host, &clock.cycle, view, has_changed, now)
                    }),
                    now,
                )
            });
            scenery.iter().for_each(|scenery| driver.drive(&host, &settings, scenery, now));
        } else {
            self.with_view(|view| view.set_fog_replaced(false));
        }
        let tables_need_frames = self.with_view(|view| view.needs_frames());
        if tables_need_frames {
            let frame_number = Engine::singleton().get_process_frames();
            self.with_view(|view| view.work_on_tables(frame_number));
        }
        if driver.is_busy() || tables_need_frames {
            host::refresh_next_frame(&host);
        }
        if driver.is_following_edits() {
            host::refresh_before_drawing(&host);
        }
        Some(driver.status())
    }

    fn forget_freed_nodes(&self) {
        let is_freed = |id: &mut InstanceId| !id.lookup_validity();
        let freed = self.with(|state| {
            let assigned = &mut state.settings.assigned;
            WorldRole::ALL.map(|role| assigned[role as usize].take_if(is_freed).map(|_| role))
        });
        // The editor may free a deleted node at any later time, and has already shown a warning.
        for role in freed.into_iter().flatten().filter(|_| !self.owner.in_editor()) {
            report::log(&role.freed());
        }
    }

    /// Restores the author's values in every light and environment.
    fn release(&self) {
        let host = self.owner.node().and_then(|node| host::of(&node));
        if let Some(mut driver) = self.driver() {
            if let Some(host) = host.as_ref().filter(|_| driver.needs_resending()) {
                host::resend_before_drawing(host, false);
            }
            driver.release();
            self.with(|state| state.status = SceneStatus::default());
        }
        if let Some(host) = host {
            OWNERSHIP.claimant(&host).withdraw();
        }
    }

    /// `None` outside the tree.
    pub fn host(&self) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(self.with(|state| state.host)?).ok()
    }

    #[inline]
    fn driver(&self) -> Option<MutexGuard<'_, SceneDriver>> {
        match self.driver.try_lock() {
            Ok(driver) => Some(driver),
            Err(TryLockError::Poisoned(poisoned)) => Some(poisoned.into_inner()),
            Err(TryLockError::WouldBlock) => None,
        }
    }
}
