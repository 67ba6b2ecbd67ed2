//! What the property setters do.

use std::sync::Arc;

use cycle::{Cycle, Flow, Place, Refusal, Weather};
use godot::global::Error;
use godot::prelude::*;
use sky::ViewSettings;

use super::DayNightCycle;
use crate::classes::calendar::GameCalendar;
use crate::classes::internal_nodes::SyncLink;
use crate::classes::style::SkyStyle;
use crate::classes::subscribers::Subscribers;
use crate::convert::materials::Materials;
use crate::drivers::{Role, SceneSettings};
use crate::report;
use crate::runtime::Runtime;

impl DayNightCycle {
    /// Runs a setter's work with this node unborrowed, since signal handlers may call the node.
    pub(super) fn unborrowed(&mut self, work: impl FnOnce(&Arc<Runtime>)) {
        let runtime = self.runtime.clone();
        let _base = self.base_mut();
        work(&runtime);
        runtime.owner.update_warnings();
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

    pub(super) fn change_view(&mut self, change: impl FnOnce(&mut ViewSettings)) {
        self.unborrowed(|runtime| runtime.scene.change_view(|view| view.change_settings(change)));
    }

    pub(super) fn change_sky_materials(&mut self, materials: &Materials) {
        if let Ok(materials) = materials.typed().inspect_err(report::log) {
            self.unborrowed(|runtime| runtime.scene.set_sky_materials(materials));
        }
    }

    pub(super) fn change_scene(
        &mut self,
        change: impl FnOnce(&mut SceneSettings) -> Result<(), Refusal>,
    ) {
        self.unborrowed(|runtime| runtime.scene.change_settings(change));
    }

    pub(super) fn switch_scene(&mut self, change: impl FnOnce(&mut SceneSettings)) {
        self.change_scene(|settings| {
            change(settings);
            Ok(())
        });
    }

    pub(super) fn assigned<T: GodotClass>(&self, role: Role) -> Option<Gd<T>> {
        Gd::try_from_instance_id(self.runtime.scene.settings().assigned[role as usize]?).ok()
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
        let has_run =
            self.runtime.clock.with(|state| std::mem::replace(&mut state.run_in_editor, runs));
        if has_run && !runs && self.runtime.owner.in_editor() {
            self.unborrowed(|runtime| runtime.command(Cycle::return_to_authored_time));
        }
    }

    pub(super) fn switch_sync(&mut self, is_on: bool) {
        self.multiplayer_sync = is_on;
        if !self.runtime.owner.in_editor() {
            SyncLink::switch(&mut self.base_mut(), is_on);
        }
    }
}

pub(super) fn set_calendar(runtime: &Arc<Runtime>, resource: Option<Gd<GameCalendar>>) {
    let built = GameCalendar::for_node(resource.as_ref().map(Gd::bind).as_deref());
    report::code(runtime.swap_calendar(resource.clone().map(Gd::upcast), built).map(|former| {
        Subscribers::transfer(runtime, former, resource);
        runtime.follow_calendar();
    }));
}

pub(super) fn blend_to_style(
    runtime: &Arc<Runtime>,
    resource: Option<Gd<SkyStyle>>,
    real_seconds: f64,
) -> Error {
    let style = resource.as_ref().map(|it| it.bind().style().clone()).unwrap_or_default();
    let swapped = runtime.scene.swap_style(resource.clone().map(Gd::upcast), style, real_seconds);
    report::code(swapped.map(|former| Subscribers::transfer(runtime, former, resource)))
}
