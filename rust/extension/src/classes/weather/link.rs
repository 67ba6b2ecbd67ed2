//! Gives a cycle the weather of one node. A cycle has one weather, and other nodes wait their turn.
//!
//! The link's lock is never held while a cycle's is taken, or while a script may run.

use std::mem::replace;
use std::sync::{Arc, MutexGuard, Weak};

use cycle::Cycle;
use cycle::weather::{Climate, NodeSettings, Setting, Settings};
use godot::classes::Engine;
use godot::global::Error;
use godot::prelude::*;

use super::climate_source::{ClimateListener, ClimateSource};
use super::climate_use::ClimateUse;
use crate::classes::script_core::owner;
use crate::lock::Lock;
use crate::report;
use crate::runtime::{LatestSetter, Runtime, list_edits};

pub const NODE_CLASS: &str = "DayNightWeather";

#[derive(Default)]
pub struct WeatherLink(Lock<State>);

#[derive(Default)]
struct State {
    node_id: i64,
    /// The cycle that has this node's weather.
    cycle: Option<(InstanceId, Weak<Runtime>)>,
    settings: NodeSettings,
    latest_setter: Option<LatestSetter>,
    assigned: Option<Shown>,
    /// Stands in for the assigned climate while the cycle holds other figures.
    stand_in: Option<Shown>,
    /// A load often brings back the first climate that the node was given.
    first: Option<Gd<Resource>>,
}

/// A climate's resource, and the figures that it had when the link last took them in.
#[derive(Clone)]
struct Shown {
    resource: ClimateUse,
    climate: Arc<Climate>,
}

impl WeatherLink {
    /// The runtime of the cycle that has this node's weather. It makes no call into the engine.
    #[inline]
    pub fn runtime(&self) -> Option<Arc<Runtime>> {
        self.state().cycle.as_ref()?.1.upgrade()
    }

    /// The cycle that has this node's weather.
    pub fn cycle(&self) -> Option<Gd<Node>> {
        let (id, _) = self.state().cycle.clone()?;
        Gd::try_from_instance_id(id).ok()
    }

    pub fn node(&self) -> Option<Gd<Node>> {
        let node_id = self.state().node_id;
        owner(node_id)
    }

    pub(super) fn set_node(&self, node_id: i64) {
        self.state().node_id = node_id;
    }

    /// The cycle must have no weather. Its signal waits for the next tick, so that a script can
    /// connect to a node that it has just added.
    pub(super) fn start(&self, cycle_id: InstanceId, runtime: &Arc<Runtime>) {
        let mut state = self.state();
        state.cycle = Some((cycle_id, Arc::downgrade(runtime)));
        let scene = state.settings.scene().clone();
        let changes = state.settings.changes_for(cycle_id.to_i64());
        drop(state);
        runtime.clock.note_setting_of(|| self.node());
        runtime.change_quietly(|cycle| cycle.start_weather(scene, changes));
        runtime.scene.queue_refresh();
    }

    pub(super) fn stop(&self) {
        let Some((cycle_id, runtime)) = self.state().cycle.take() else { return };
        let Some(runtime) = runtime.upgrade() else { return };
        runtime.clock.attribute_settings();
        if let Some(plan) = runtime.read(|cycle| Some(cycle.forecaster()?.plan().clone())) {
            self.state().settings.leave(cycle_id.to_i64(), &plan);
        }
        runtime.change_quietly(Cycle::stop_weather);
        runtime.scene.queue_refresh();
    }

    /// Call it before anything that depends on which settings are the scene's.
    pub(super) fn attribute_settings(&self) {
        let latest_setter = self.state().latest_setter.take();
        if latest_setter.is_some_and(|it| it.was_scene_file()) {
            self.state().settings.attribute_to_scene();
        }
    }

    /// The cycle's if there is one, since a load or a server may have changed them.
    pub(super) fn settings(&self) -> Settings {
        // `Runtime::read` would build a climate's edits, which a script may not have finished.
        let of_cycle = self.runtime().and_then(|runtime| {
            runtime.clock.with(|state| Some(state.cycle.forecaster()?.plan().latest_settings()))
        });
        of_cycle.unwrap_or_else(|| self.state().settings.latest())
    }

    /// Returns false if the cycle refuses the setting, as a client does.
    pub(super) fn choose(&self, setting: Setting) -> bool {
        self.choose_by(setting, |runtime, setting| runtime.request(|it| it.set_weather(setting)))
    }

    fn choose_by(&self, setting: Setting, send: impl FnOnce(&Runtime, Setting) -> Error) -> bool {
        if let Some(runtime) = self.runtime() {
            runtime.clock.note_setting_of(|| self.node());
            if send(&runtime, setting.clone()) != Error::OK {
                return false;
            }
        }
        self.attribute_settings();
        let latest_setter = self.node().filter(|it| !it.is_inside_tree());
        let latest_setter = latest_setter.as_ref().map(LatestSetter::of);
        let mut state = self.state();
        state.settings.choose(setting);
        state.latest_setter = latest_setter;
        true
    }

    /// No resource is the temperate climate.
    pub(super) fn assign_climate(self: &Arc<Self>, resource: Option<Gd<Resource>>) {
        list_edits::apply_and_announce();
        let (resource, node_id) =
            (resource.as_ref().and_then(ClimateUse::of), self.state().node_id);
        if resource.as_ref().is_some_and(|it| !it.is_accepted_by(NODE_CLASS, node_id)) {
            return;
        }
        let climate =
            match resource.as_ref().map_or(Ok(Climate::temperate()), |it| it.source().build()) {
                Ok(climate) if self.choose(Setting::Climate(climate.clone())) => climate,
                Ok(_) => return,
                // The editor keeps a faulty climate, which the cycle isn't given.
                Err(_) => self.settings().climate,
            };
        let assigned = resource.map(|resource| self.follow(resource, climate));
        let mut state = self.state();
        if state.first.is_none() {
            state.first = assigned.as_ref().map(|it| it.resource.resource().clone());
        }
        let former = (replace(&mut state.assigned, assigned), state.stand_in.take());
        // Freeing a resource may run a script.
        drop(state);
        drop(former);
    }

    /// A resource with the figures that the cycle holds. After a load, or on a client, those may not
    /// be the assigned climate's.
    pub(super) fn climate(self: &Arc<Self>) -> Option<Gd<Resource>> {
        let (assigned, stand_in) = self.shown();
        let resource_of = |shown: Option<Shown>| Some(shown?.resource.resource().clone());
        if Engine::singleton().is_editor_hint() {
            return resource_of(assigned);
        }
        let held = self.settings().climate;
        let is_held = |shown: &Option<Shown>| {
            held == shown.as_ref().map_or_else(Climate::temperate, |it| it.climate.clone())
        };
        if is_held(&assigned) {
            return resource_of(assigned);
        }
        if is_held(&stand_in) {
            return resource_of(stand_in);
        }
        let first = self.state().first.clone();
        let first = first.as_ref().and_then(ClimateUse::of);
        let found = first.filter(|it| it.source().build().is_ok_and(|climate| climate == held));
        let found = match found {
            None if held != Climate::temperate() => ClimateUse::of_copy(&held),
            found => found,
        };
        let found = found.map(|resource| self.follow(resource, held));
        self.state().stand_in.clone_from(&found);
        resource_of(found)
    }

    pub(super) fn climate_warnings(&self) -> Vec<String> {
        self.shown().0.map(|it| it.resource.warnings()).unwrap_or_default()
    }

    /// The assigned climate, and its stand-in.
    fn shown(&self) -> (Option<Shown>, Option<Shown>) {
        let state = self.state();
        (state.assigned.clone(), state.stand_in.clone())
    }

    fn follow(self: &Arc<Self>, resource: ClimateUse, climate: Arc<Climate>) -> Shown {
        resource.source().listeners.add(Arc::<Self>::downgrade(self));
        Shown { resource, climate }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock()
    }
}

impl ClimateListener for WeatherLink {
    fn apply_edit(&self, source: &ClimateSource, climate: &Arc<Climate>) {
        let mut state = self.state();
        let State { assigned, stand_in, .. } = &mut *state;
        let edited = assigned.iter_mut().chain(stand_in).find(|it| it.resource.is_of(source));
        let Some(edited) = edited else { return };
        edited.climate = climate.clone();
        drop(state);
        self.choose_by(Setting::Climate(climate.clone()), |runtime, setting| {
            match runtime.require_signals() {
                Ok(()) => report::code(runtime.change_quietly(|it| it.set_weather(setting))),
                Err(code) => code,
            }
        });
    }

    fn announce_edit(&self, source: &ClimateSource) {
        let mut state = self.state();
        let is_edited = |shown: &Shown| shown.resource.is_of(source);
        // A stand-in that a script edits becomes the node's own climate.
        let stand_in = state.stand_in.take_if(|it| is_edited(it));
        let _former = stand_in.and_then(|it| state.assigned.replace(it));
        let is_assigned = state.assigned.as_ref().is_some_and(is_edited);
        drop(state);
        if let Some(runtime) = self.runtime().filter(|it| is_assigned && it.may_emit()) {
            runtime.command(|_| {});
        }
    }
}
