//! What the property setters do.

use std::sync::Arc;

use cycle::sky::Weather;
use cycle::{Cycle, Flow, Place, Refusal};
use godot::prelude::*;

use super::DayNightCycle;
use crate::drivers::{Role, SceneSettings};
use crate::helpers::SyncLink;
use crate::runtime::Runtime;

impl DayNightCycle {
    /// Runs a setter's work with this node unborrowed, since handlers will call it.
    pub(super) fn unborrowed(&mut self, work: impl FnOnce(&Arc<Runtime>)) {
        let runtime = self.runtime();
        let _base = self.base_mut();
        work(&runtime);
        runtime.update_warnings();
    }

    pub(super) fn change(&mut self, change: impl FnOnce(&mut Cycle) -> Result<(), Refusal>) {
        self.unborrowed(|runtime| _ = runtime.request(change));
    }

    pub(super) fn change_flow(&mut self, change: impl FnOnce(&mut Flow)) {
        self.change(|cycle| cycle.change_flow(change));
    }

    pub(super) fn change_place(&mut self, change: impl FnOnce(&mut Place)) {
        self.change(|cycle| cycle.change_place(change));
    }

    pub(super) fn change_weather(&mut self, change: impl FnOnce(&mut Weather)) {
        self.change(|cycle| cycle.change_weather(change));
    }

    pub(super) fn change_scene(
        &mut self,
        change: impl FnOnce(&mut SceneSettings) -> Result<(), Refusal>,
    ) {
        self.unborrowed(|runtime| runtime.change_scene_settings(change));
    }

    pub(super) fn switch_scene(&mut self, change: impl FnOnce(&mut SceneSettings)) {
        self.change_scene(|settings| {
            change(settings);
            Ok(())
        });
    }

    pub(super) fn assigned<T: GodotClass>(&self, role: Role) -> Option<Gd<T>> {
        Gd::try_from_instance_id(self.runtime.scene_settings().assigned[role as usize]?).ok()
    }

    pub(super) fn assign<T: GodotClass>(&mut self, role: Role, node: Option<Gd<T>>) {
        self.change_scene(|settings| settings.assign(role, node.map(|node| node.instance_id())));
    }

    pub(super) fn switch_system_clock(&mut self, follows: bool) {
        self.unborrowed(|runtime| {
            runtime.request_in_time(|cycle, time| cycle.set_follows_system_clock(follows, time));
        });
    }

    pub(super) fn switch_editor_run(&mut self, runs: bool) {
        let has_run = std::mem::replace(&mut self.runtime.state().run_in_editor, runs);
        if has_run && !runs && self.runtime.in_editor() {
            self.unborrowed(|runtime| runtime.command(Cycle::return_to_authored_time));
        }
    }

    pub(super) fn switch_sync(&mut self, is_on: bool) {
        self.multiplayer_sync = is_on;
        if !self.runtime.in_editor() {
            SyncLink::switch(&mut self.base_mut(), is_on);
        }
    }
}
