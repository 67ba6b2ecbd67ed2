//! What the property setters do.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use cycle::{Cause, CloudSettings, Cycle, Flow, Place, Refusal};
use godot::classes::ShaderMaterial;
use godot::global::Error;
use godot::init::is_main_thread;
use godot::prelude::*;
use sky::ViewSettings;

use super::DayNightCycle;
use crate::classes::calendar::GameCalendar;
use crate::classes::internal_nodes::SyncLink;
use crate::classes::receiver::Receiver;
use crate::classes::style::SkyStyle;
use crate::classes::subscribers::Subscribers;
use crate::convert::any_list::AnyList;
use crate::drivers::{SceneSettings, WorldRole};
use crate::report;
use crate::runtime::{Runtime, threads};

/// One assignment to a property. The node is not borrowed, since signal handlers may call it.
pub(super) struct Setter {
    node: Gd<DayNightCycle>,
    property: &'static str,
    pub runtime: Arc<Runtime>,
}

pub(super) fn set(this: impl Receiver<DayNightCycle>, property: &'static str) -> Setter {
    let node = this.into_gd();
    let runtime = node.bind().runtime.clone();
    Setter { node, property, runtime }
}

impl Drop for Setter {
    fn drop(&mut self) {
        self.runtime.owner.update_warnings();
    }
}

impl Setter {
    /// For a change that may emit the clock's signals.
    pub fn change(&self, change: impl FnOnce(&mut Cycle) -> Result<(), Refusal>) {
        self.report(self.runtime.try_request(|cycle, _| change(cycle)));
    }

    /// For a change that emits only `settings_changed`.
    pub fn adjust(&self, change: impl FnOnce(&mut Cycle) -> Result<(), Refusal>) {
        self.report(self.runtime.try_adjust(change));
    }

    fn report<T>(&self, outcome: Result<T, Refusal>) {
        let Err(refusal) = outcome else { return };
        let is_clients =
            refusal.cause == Cause::NotInCharge && self.runtime.read(Cycle::is_following);
        let refusal = if is_clients && is_main_thread() {
            let node = self.node.bind();
            let mut clashes = node.clashes.lock();
            clashes.explain(&self.node.clone().upcast(), self.property, refusal)
        } else {
            Some(refusal)
        };
        report::code(refusal.map_or(Ok(()), Err));
    }

    pub fn change_flow(&self, change: impl FnOnce(&mut Flow)) {
        self.adjust(|cycle| cycle.change_flow(change));
    }

    pub fn change_place(&self, change: impl FnOnce(&mut Place)) {
        self.change(|cycle| cycle.change_place(change));
    }

    pub fn change_clouds(&self, change: impl FnOnce(&mut CloudSettings)) {
        self.adjust(|cycle| cycle.change_clouds(change));
    }

    pub fn change_sync_options(&self, change: impl FnOnce(&mut sync::Options)) {
        self.report(self.runtime.with_peer(|peer, cycle| peer.change_options(cycle, change)));
    }

    pub fn change_view(&self, change: impl FnOnce(&mut ViewSettings)) {
        self.runtime.scene.change_view(|view| view.change_settings(change));
    }

    pub fn change_sky_quality(&self, quality: i64) {
        let allowed = "QUALITY_LOW (0) or QUALITY_HIGH (1)";
        match quality {
            DayNightCycle::QUALITY_LOW | DayNightCycle::QUALITY_HIGH => {
                self.change_view(|view| view.is_low_quality = quality == DayNightCycle::QUALITY_LOW)
            }
            _ => report::log(&cycle::Refusal::argument("sky_quality", allowed, quality)),
        }
    }

    pub fn change_sky_materials(&self, materials: &AnyList<ShaderMaterial>) {
        match materials.typed("sky_materials") {
            Ok(materials) => self.runtime.scene.set_sky_materials(materials),
            Err(refusal) => report::log(&refusal),
        }
    }

    pub fn change_scene(&self, change: impl FnOnce(&mut SceneSettings) -> Result<(), Refusal>) {
        self.runtime.scene.change_settings(change);
    }

    pub fn edit_scene(&self, change: impl FnOnce(&mut SceneSettings)) {
        self.runtime.scene.edit_settings(change);
    }

    pub fn assign<T: GodotClass>(&self, role: WorldRole, node: Option<Gd<T>>) {
        let id = node.map(|node| node.instance_id());
        self.change_scene(|settings| settings.assign(role, id));
    }

    pub fn change_follow_system_clock(&self, follows: bool) {
        self.report(
            self.runtime.try_request(|it, time| it.set_follows_system_clock(follows, time)),
        );
    }

    pub fn change_run_in_editor(&self, runs: bool) {
        let has_run =
            self.runtime.clock.with(|state| std::mem::replace(&mut state.run_in_editor, runs));
        if has_run && !runs && self.runtime.owner.in_editor() {
            self.runtime.command(Cycle::return_to_authored_time);
        }
    }

    pub fn change_multiplayer_sync(&self, is_on: bool) {
        if self.node.is_inside_tree() && !threads::require_main("multiplayer_sync can't be set") {
            return;
        }
        self.node.bind().is_syncing.store(is_on, Ordering::Relaxed);
        if !self.runtime.owner.in_editor() {
            SyncLink::set_enabled(&mut self.node.clone().upcast(), is_on);
        }
    }

    pub fn swap_calendar(&self, resource: Option<Gd<GameCalendar>>) {
        if self.runtime.require_signals().is_err() {
            return;
        }
        let built = GameCalendar::for_node(resource.as_ref());
        let swapped = self.runtime.swap_calendar(resource.clone().map(Gd::upcast), built);
        report::code(swapped.map(|former| {
            Subscribers::transfer(&self.runtime, former, resource);
            self.runtime.follow_calendar();
        }));
    }
}

pub(super) fn blend_to_style(
    runtime: &Arc<Runtime>,
    resource: Option<Gd<SkyStyle>>,
    real_seconds: f64,
) -> Error {
    let style = resource.as_ref().map(|it| it.bind().style()).unwrap_or_default();
    let swapped = runtime.scene.swap_style(resource.clone().map(Gd::upcast), style, real_seconds);
    report::code(swapped.map(|former| follow_style(runtime, former, resource)))
}

pub(super) fn set_style_layer(
    runtime: &Arc<Runtime>,
    id: String,
    resource: Option<Gd<SkyStyle>>,
    weight: f64,
) -> Error {
    let Some(resource) = resource else {
        let message = "style is null: to take a layer away, call remove_style_layer";
        return report::code(Err(Refusal::new(Cause::Argument, message)));
    };
    if let Some(outcome) = runtime.scene.reweigh_layer(&id, resource.instance_id(), weight) {
        return report::code(outcome);
    }
    let style = resource.bind().shared();
    let swapped = runtime.scene.swap_layer(id, resource.clone().upcast(), style, weight);
    report::code(swapped.map(|former| follow_style(runtime, former, Some(resource))))
}

pub(super) fn remove_style_layer(runtime: &Arc<Runtime>, id: &str) -> bool {
    runtime.scene.remove_layer(id).map(|former| follow_style(runtime, Some(former), None)).is_some()
}

/// One resource may be the style and any number of layers.
fn follow_style(runtime: &Arc<Runtime>, former: Option<Gd<Resource>>, new: Option<Gd<SkyStyle>>) {
    Subscribers::transfer(runtime, former.filter(|it| !runtime.scene.uses_style(it)), new);
}
