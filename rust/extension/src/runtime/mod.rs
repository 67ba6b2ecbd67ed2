//! What one `DayNightCycle` shares with its internal nodes, its resources and its timers.
//!
//! It is stored outside the node because borrowing a node takes longer than a whole tick should,
//! and because a signal handler must be able to call the node again.
//!
//! The clock and the scene each have a lock. Neither is held across a call that can run a script.
//! Where both are needed, the clock's is taken first.

mod catch_up;
pub mod list_edits;
mod owner;
pub mod period_listener;
mod physics_settings;
mod real_time;
mod scene_dimension;
mod scene_origin;
mod season_watch;
mod settings_watch;
mod shared_clock;
mod shared_scene;
mod signals;
mod stored_format;
mod style_sources;
mod syncing;
pub mod threads;
pub mod ticker;

use std::sync::Arc;

use cycle::{Calendar, Cycle, Refusal, Stage};
use godot::global::Error;
use godot::init::is_main_thread;
use godot::prelude::*;
use scenery::{CanvasLight, Needs, SkyView};

use crate::report;
use owner::Owner;
use physics_settings::PhysicsSettings;
use real_time::EngineTime;
pub use scene_origin::LatestSetter;
use shared_clock::{ClockState, SharedClock, Ticked};
use shared_scene::SharedScene;
pub use stored_format::MigratedFlag;
use stored_format::StoredFormat;

/// Lets an internal node ask its parent for the runtime, without naming the parent's class.
pub trait HasRuntime {
    fn runtime(&self) -> Arc<Runtime>;
}

pub struct Runtime {
    pub owner: Owner,
    pub clock: SharedClock,
    pub scene: SharedScene,
    pub physics: PhysicsSettings,
    format: StoredFormat,
}

impl Runtime {
    pub fn new(node: &Gd<Node>) -> Self {
        let (owner, physics) = (Owner::new(node.instance_id()), PhysicsSettings::of(node.clone()));
        let (clock, scene) = (SharedClock::new(owner), SharedScene::new(owner));
        Self { owner, clock, scene, physics, format: StoredFormat::default() }
    }

    pub fn read<T>(&self, query: impl FnOnce(&Cycle) -> T) -> T {
        list_edits::apply();
        self.clock.with(|state| query(&state.cycle))
    }

    /// For a change that emits nothing and doesn't show in the scene, such as a new alarm.
    pub fn change_quietly<T>(&self, change: impl FnOnce(&mut Cycle) -> T) -> T {
        list_edits::apply();
        self.clock.with(|state| change(&mut state.cycle))
    }

    pub fn read_light<T>(&self, query: impl FnOnce(&mut SkyView, &Cycle) -> T) -> T {
        self.read(|cycle| self.scene.with_view(|view| query(view, cycle)))
    }

    pub fn canvas_light(&self) -> CanvasLight {
        CanvasLight::of(&self.read_light(|view, cycle| view.scenery(cycle, Needs::default())))
    }

    /// Changes the clock, emits the signals for that change, and queues a refresh of the scene.
    pub fn request(&self, change: impl FnOnce(&mut Cycle) -> Result<(), Refusal>) -> Error {
        self.try_request(|cycle, _| change(cycle))
            .unwrap_or_else(|refusal| report::code(Err(refusal)))
    }

    /// A request that can't be refused.
    pub fn command(&self, change: impl FnOnce(&mut Cycle)) {
        self.request(|cycle| {
            change(cycle);
            Ok(())
        });
    }

    /// Like [`Self::request`], but the change may read the real time, and the caller logs the
    /// clock's refusal.
    pub fn try_request(
        &self,
        change: impl FnOnce(&mut Cycle, &EngineTime) -> Result<(), Refusal>,
    ) -> Result<Error, Refusal> {
        self.change_and_emit(|state| change(&mut state.cycle, &state.time))
    }

    /// Returns the clock's refusal without logging it. Any other failure is logged, and gives a
    /// code.
    fn change_and_emit(
        &self,
        change: impl FnOnce(&mut ClockState) -> Result<(), Refusal>,
    ) -> Result<Error, Refusal> {
        if let Err(code) = self.require_signals() {
            return Ok(code);
        }
        list_edits::apply_and_announce();
        self.clock.with(change)?;
        Ok(self.follow_change())
    }

    /// For a change that emits only `settings_changed`, which any thread may make.
    pub fn try_adjust(
        &self,
        change: impl FnOnce(&mut Cycle) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        self.clock.note_setting_of(|| self.owner.node());
        self.change_quietly(change)?;
        self.scene.queue_refresh();
        if is_main_thread() {
            self.clock.announce_settings();
        } else if let Some(ticker) = self.scene.ticker()
            && self.clock.with(|state| state.watch.queue_announcement())
        {
            ticker::announce_settings_later(ticker);
        }
        Ok(())
    }

    /// Whether this thread may emit the node's signals.
    pub fn may_emit(&self) -> bool {
        is_main_thread() || self.scene.ticker().is_none_or(threads::may_emit_beside)
    }

    /// Logs a refusal if signals would be lost on this thread.
    pub fn require_signals(&self) -> Result<(), Error> {
        let what = "the time, the place and the calendar can't be changed";
        if self.may_emit() { Ok(()) } else { Err(threads::refuse(what)) }
    }

    fn follow_change(&self) -> Error {
        if let Some(fault) = self.clock.with(|state| state.peer.take_fault(&mut state.cycle)) {
            report::log(&fault);
        }
        let code = self.clock.deliver();
        self.scene.queue_refresh();
        self.clock.announce_settings();
        code
    }

    /// One physics step.
    #[inline]
    pub fn tick(&self, delta_seconds: f64) {
        let has_scene = self.scene.begin_tick(delta_seconds);
        match self.clock.tick(delta_seconds) {
            _ if !has_scene => {}
            Ticked::Quietly(instant) => self.scene.follow_tick(instant, &self.clock),
            Ticked::WithNewClouds => self.scene.queue_refresh(),
            // Handlers may have moved the clock again.
            Ticked::WithEvents => self.scene.follow_tick(self.read(Cycle::instant), &self.clock),
        }
    }

    /// Call this before a [`MigratedFlag`] has any effect. See [`stored_format`].
    pub fn migrate(&self) {
        self.write_migrated_flags(self.format.settle(|| self.owner.node()));
    }

    pub fn format_version(&self) -> i64 {
        self.owner.node().map_or(0, |node| stored_format::version_to_store(&node))
    }

    pub fn set_format_version(&self, version: i64) {
        self.write_migrated_flags(self.format.note_mark(version));
    }

    pub fn migrated_flag(&self, flag: MigratedFlag) -> bool {
        self.migrate();
        match flag {
            MigratedFlag::ReplaceSky => self.scene.settings().replace_sky,
            MigratedFlag::DimBakedLight => self.scene.settings().dim_baked_light,
            MigratedFlag::TintBackdrops => self.scene.settings().tint_backdrops,
            MigratedFlag::SaveAndSyncClouds => self.read(Cycle::shares_clouds),
        }
    }

    pub fn set_migrated_flag(&self, flag: MigratedFlag, is_on: bool) {
        self.format.note_set(flag);
        self.write_migrated_flags([(flag, is_on)]);
    }

    fn write_migrated_flags(&self, values: impl IntoIterator<Item = (MigratedFlag, bool)>) {
        for (flag, is_on) in values {
            match flag {
                MigratedFlag::ReplaceSky => self.scene.edit_settings(|it| it.replace_sky = is_on),
                MigratedFlag::DimBakedLight => {
                    self.scene.edit_settings(|it| it.dim_baked_light = is_on)
                }
                MigratedFlag::TintBackdrops => {
                    self.scene.edit_settings(|it| it.tint_backdrops = is_on)
                }
                MigratedFlag::SaveAndSyncClouds => {
                    report::code(self.try_adjust(|cycle| {
                        cycle.set_shares_clouds(is_on);
                        Ok(())
                    }));
                }
            }
        }
    }

    pub fn enter_tree(&self, ticker: Gd<Node>) {
        self.migrate();
        self.clock.enter_tree(if self.owner.in_editor() { Stage::Editing } else { Stage::Running });
        self.scene.enter_tree(ticker);
    }

    pub fn exit_tree(&self) {
        self.clock.with(|state| state.watch.stop());
        self.scene.exit_tree();
    }

    /// Keeps the clock at the time that was last set, while the editor saves the scene.
    pub fn begin_save(&self) {
        self.command(Cycle::return_to_authored_time);
        self.clock.set_saving(true);
    }

    /// Stores a calendar and the resource that it came from, and returns the previous resource.
    ///
    /// A game refuses an invalid calendar. The editor keeps the resource and shows a warning, so
    /// that the author can fix it. No signal is emitted until [`Self::follow_calendar`].
    pub fn swap_calendar(
        &self,
        resource: Option<Gd<Resource>>,
        built: Result<Calendar, Refusal>,
    ) -> Result<Option<Gd<Resource>>, Refusal> {
        self.clock.with(|state| {
            if built.is_ok() || !self.owner.in_editor() {
                state.cycle.set_calendar(built?)?;
            }
            Ok(std::mem::replace(&mut state.calendar, resource))
        })
    }

    pub fn follow_calendar(&self) {
        self.follow_change();
        self.owner.update_inspector();
    }
}
