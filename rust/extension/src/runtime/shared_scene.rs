//! The scene's settings and sky, with their lock.

mod updates;

use std::mem::{replace, take};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, MutexGuard};

use cycle::Refusal;
use godot::classes::{Environment, ShaderMaterial};
use godot::init::is_main_thread;
use godot::prelude::*;
use scenery::plan::Claim;
use scenery::{SkyView, TweenWatch, Update};
use sky::{Style, ViewSettings};

use super::owner::Owner;
use super::shared_clock::SharedClock;
use super::style_sources::StyleSources;
use super::ticker::TickerInTree;
use super::{scene_dimension, threads, ticker};
use crate::drivers::{ActiveNodes, Ownership, SceneDriver, SceneMode, SceneSettings, SceneStatus};
use crate::lock::Lock;
use crate::report;

/// All cycles share it, since any two may meet in one world.
static OWNERSHIP: Ownership = Ownership::new();

type MaterialList = Array<Option<Gd<ShaderMaterial>>>;

pub struct SharedScene {
    owner: Owner,
    state: Lock<SceneState>,
    /// These two follow the state, so that most ticks can skip its lock.
    is_steady: AtomicBool,
    has_scene: AtomicBool,
    /// Whether [`Self::follow_frame`] is being called.
    follows_frames: AtomicBool,
    /// Whether a tick has refreshed the scene since that last call.
    has_tick_refreshed: AtomicBool,
    /// Held during calls that can run a script, so it is only taken with `try_lock`.
    driver: Lock<SceneDriver>,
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
    ticker: Option<TickerInTree>,
    pending: Pending,
    tween: TweenWatch,
    /// That of the view, when the scene was last written.
    shown_revision: Option<u64>,
    status: SceneStatus,
}

/// What the next refresh has to do.
#[derive(Default)]
struct Pending {
    /// What a deferred refresh will do. It still does so if a query has refreshed the scene
    /// meanwhile, since the script may then have edited a light.
    queued: Option<Update>,
    needs_node_lookup: bool,
    /// Another thread has changed the settings, and can't watch the tree for them.
    has_new_settings: bool,
    /// `None` if only the time has changed since the scene was last written.
    update: Option<Update>,
}

impl SceneState {
    /// Whether a tick has only the time to follow.
    #[inline]
    fn is_steady(&self) -> bool {
        let is_shown = || {
            self.pending.update.is_none()
                && self.tween.is_at_rest()
                && self.shown_revision.is_some()
                && self.shown_revision == self.view.revision()
        };
        !self.view.is_blending() && (self.settings.mode == SceneMode::None || is_shown())
    }
}

impl SharedScene {
    pub fn new(owner: Owner) -> Self {
        Self {
            owner,
            state: Lock::default(),
            is_steady: false.into(),
            has_scene: true.into(),
            follows_frames: false.into(),
            has_tick_refreshed: false.into(),
            driver: Lock::new(SceneDriver::new(&OWNERSHIP)),
        }
    }

    /// `work` must run no script.
    #[inline]
    fn with<T>(&self, work: impl FnOnce(&mut SceneState) -> T) -> T {
        let mut state = self.state.lock();
        let result = work(&mut state);
        // The editor looks at the whole scene on every tick.
        let has_scene = state.settings.mode != SceneMode::None;
        let is_steady = state.is_steady() && !(has_scene && self.owner.in_editor());
        self.is_steady.store(is_steady, Ordering::Relaxed);
        self.has_scene.store(has_scene, Ordering::Relaxed);
        result
    }

    pub fn settings(&self) -> SceneSettings {
        self.state.lock().settings
    }

    pub fn change_settings(&self, change: impl FnOnce(&mut SceneSettings) -> Result<(), Refusal>) {
        let outcome = self.with(|state| {
            let mut settings = state.settings;
            change(&mut settings).map(|()| state.settings = settings)
        });
        report::code(outcome.map(|()| self.follow_settings()));
    }

    /// A change of the settings that can't be refused.
    pub fn edit_settings(&self, change: impl FnOnce(&mut SceneSettings)) {
        self.with(|state| change(&mut state.settings));
        self.follow_settings();
    }

    fn follow_settings(&self) {
        if !is_main_thread() {
            self.with(|state| state.pending.has_new_settings = true);
            return self.queue_node_lookup();
        }
        let (settings, Some(ticker)) = (self.settings(), self.ticker()) else { return };
        let is_spatial = settings.mode == SceneMode::Spatial;
        let assigned = settings.assigned.into_iter().flatten().filter(|_| is_spatial);
        OWNERSHIP.claimant(&ticker).claim(Claim::Reserved, assigned.collect());
        ticker::watch_tree(&ticker, settings.mode != SceneMode::None);
        self.queue_node_lookup();
    }

    /// The author has just made the node in the editor.
    pub fn pick_scene_mode_on_entry(&self) {
        self.with(|state| state.picks_scene_mode = self.owner.in_editor());
    }

    pub fn view_settings(&self) -> ViewSettings {
        self.state.lock().view.settings()
    }

    pub fn with_view<T>(&self, work: impl FnOnce(&mut SkyView) -> T) -> T {
        self.with(|state| work(&mut state.view))
    }

    pub fn change_view(&self, change: impl FnOnce(&mut SkyView) -> Result<(), Refusal>) {
        report::code(self.with_view(change).map(|()| self.queue(Update::Light)));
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
        self.queue(Update::Light);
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
        self.queue(Update::Light);
        Ok(self.with(|state| state.styles.layers.insert(id, resource)))
    }

    /// Gives a layer a new weight. Returns `None` unless the layer already has this style.
    pub fn reweigh_layer(
        &self,
        id: &str,
        style: InstanceId,
        weight: f64,
    ) -> Option<Result<(), Refusal>> {
        let outcome = self.with(|SceneState { styles, view, .. }| {
            styles.layers.get(id).filter(|it| it.instance_id_unchecked() == style)?;
            Some(view.set_layer(id, view.layer(id)?.style.clone(), weight))
        });
        Some(outcome?.map(|()| self.queue(Update::Light)))
    }

    /// Returns the layer's resource.
    pub fn remove_layer(&self, id: &str) -> Option<Gd<Resource>> {
        if self.with_view(|view| view.remove_layer(id)) {
            self.queue(Update::Light);
        }
        self.with(|state| state.styles.layers.remove(id))
    }

    pub fn uses_style(&self, resource: &Gd<Resource>) -> bool {
        self.with(|state| state.styles.contains(resource))
    }

    pub fn follow_style_edit(&self, resource: &Gd<Resource>, style: &Arc<Style>) {
        let outcome = self.with(|it| it.styles.pass_on_edit(resource, style, &mut it.view));
        report::code(outcome.map(|()| self.queue(Update::Light)));
    }

    pub fn sky_materials(&self) -> MaterialList {
        self.with(|state| state.sky_materials.clone())
    }

    /// Those of `sky_materials`, and those that were found in the tree.
    pub fn fed_materials(&self) -> Vec<InstanceId> {
        let mut ids = self.driver().map(|it| it.found_materials().to_vec()).unwrap_or_default();
        ids.extend(self.sky_materials().iter_shared().flatten().map(|it| it.instance_id()));
        ids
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

    pub fn enter_tree(&self, ticker: Gd<Node>) {
        let picks = self.with(|state| take(&mut state.picks_scene_mode));
        if picks && self.owner.node().is_some_and(|node| scene_dimension::is_in_2d_scene(&node)) {
            self.with(|state| state.settings.mode = SceneMode::Canvas);
        }
        let ticker = TickerInTree::new(ticker);
        self.with(|state| state.ticker = Some(ticker));
        self.follow_settings();
    }

    pub fn exit_tree(&self) {
        self.with(|state| state.ticker = None);
        self.release();
    }

    /// As of the last refresh.
    pub fn status(&self) -> SceneStatus {
        self.state.lock().status
    }

    /// The nodes in use right now. On the main thread, it finds or creates them if necessary.
    pub fn active_nodes(&self, clock: &SharedClock) -> ActiveNodes {
        if is_main_thread() {
            self.refresh(Update::Full, clock);
        }
        self.status().nodes
    }

    pub fn active_environment(&self, clock: &SharedClock) -> Option<Gd<Environment>> {
        if self.ticker().is_none()
            || !threads::require_main("get_active_environment can't be called")
        {
            return None;
        }
        self.refresh(Update::Full, clock);
        self.driver()?.shown_environment()
    }

    pub fn camera(&self) -> Option<Gd<Node>> {
        let ticker = self.ticker()?;
        Gd::try_from_instance_id(self.driver()?.camera(&ticker)?).ok()
    }

    /// `None` outside the tree.
    pub fn ticker(&self) -> Option<Gd<Node>> {
        self.state.lock().ticker.as_ref().map(|it| it.node.clone())
    }

    #[inline]
    fn driver(&self) -> Option<MutexGuard<'_, SceneDriver>> {
        self.driver.try_lock()
    }
}
