//! What one `DayNightClimate` shares with the nodes that use it.
//!
//! Edits are built once for all of those nodes, before the next query or at the end of the frame.
//! No node connects to the resource's `changed` signal, since threads that load scenes may share a
//! climate, and since a thousand volumes may.

use std::collections::BTreeSet;
use std::mem::{replace, take};
use std::sync::{Arc, MutexGuard};

use cycle::Refusal;
use cycle::weather::{Climate, ClimateSpec, EditableClimate};
use godot::classes::Engine;
use godot::prelude::*;

use crate::classes::script_core::{core_of, owner};
use crate::drivers::volume_registry;
use crate::lock::Lock;
use crate::runtime::list_edits::ListWatch;
use crate::weak_list::WeakList;

/// A list of twelve months.
#[derive(Clone, Copy)]
pub enum Row {
    High,
    Low,
    Precipitation,
    WetDays,
}

impl Row {
    pub const ALL: [Self; 4] = [Self::High, Self::Low, Self::Precipitation, Self::WetDays];

    pub fn property(self) -> &'static str {
        match self {
            Self::High => "high_celsius",
            Self::Low => "low_celsius",
            Self::Precipitation => "precipitation_mm",
            Self::WetDays => "wet_day_shares",
        }
    }

    pub fn of(self, spec: &ClimateSpec) -> &[f32] {
        match self {
            Self::High => &spec.high_celsius,
            Self::Low => &spec.low_celsius,
            Self::Precipitation => &spec.precipitation_mm,
            Self::WetDays => &spec.wet_day_shares,
        }
    }

    fn write(self, spec: &mut ClimateSpec, months: &[f32]) {
        *match self {
            Self::High => &mut spec.high_celsius,
            Self::Low => &mut spec.low_celsius,
            Self::Precipitation => &mut spec.precipitation_mm,
            Self::WetDays => &mut spec.wet_day_shares,
        } = months.to_vec();
    }
}

/// Hears of each valid edit. Volumes need none, since the registry gives them the new climate.
pub trait ClimateListener {
    /// Makes queries see the edit. It must run no script.
    fn apply_edit(&self, source: &ClimateSource, climate: &Arc<Climate>);

    /// Emits the signals that the edit has caused.
    fn announce_edit(&self, source: &ClimateSource);
}

#[derive(Default)]
pub struct ClimateSource {
    pub(super) rows: ListWatch,
    pub(super) listeners: WeakList<dyn ClimateListener>,
    state: Lock<State>,
}

#[derive(Default)]
struct State {
    resource_id: i64,
    climate: EditableClimate,
    checks_units: bool,
    /// The nodes in the editor that show this climate's warnings.
    warned_node_ids: BTreeSet<i64>,
    has_unapplied_edit: bool,
    has_unannounced_edit: bool,
    /// A setter emits `changed` itself, but nothing does for an edit in place.
    has_edit_in_place: bool,
    is_log_queued: bool,
}

impl ClimateSource {
    /// Whether a node holds it, besides its own core.
    pub(super) fn is_used(this: &Arc<Self>) -> bool {
        Arc::strong_count(this) > 1
    }

    pub(super) fn set_resource(&self, resource_id: i64) {
        self.state().resource_id = resource_id;
    }

    pub(super) fn set_row(&self, row: Row, months: &Variant) {
        self.rows.set(row.property(), months);
        let months = months.try_to::<PackedFloat32Array>().unwrap_or_default();
        row.write(self.state().climate.edit(), months.as_slice());
    }

    pub(super) fn set_figures(
        &self,
        hemisphere: i64,
        checks_units: bool,
        with_figures: impl FnOnce(ClimateSpec) -> ClimateSpec,
    ) {
        let mut state = self.state();
        state.checks_units = checks_units;
        state.climate.set_hemisphere(hemisphere);
        let spec = state.climate.edit();
        *spec = with_figures(spec.clone());
    }

    /// The climate with all edits so far, which volumes get at once. It runs no script.
    pub(super) fn build(&self) -> Result<Arc<Climate>, Refusal> {
        self.read_rows();
        let mut state = self.state();
        let is_edited = state.climate.build();
        state.has_unapplied_edit |= is_edited;
        let climate = state.climate.outcome()?;
        if is_edited {
            volume_registry::replace_climate(state.resource_id as u64, &climate);
        }
        Ok(climate)
    }

    /// Gives the edits to all nodes that use the climate. It runs no script.
    pub(super) fn apply_to_users(&self) {
        let built = self.build();
        if !take(&mut self.state().has_unapplied_edit) {
            return;
        }
        self.state().has_unannounced_edit = true;
        if let Ok(climate) = built {
            for listener in self.listeners.living() {
                listener.apply_edit(self, &climate);
            }
        }
    }

    /// Has the users emit their signals, or logs what is wrong with the edits.
    pub(super) fn announce_to_users(&self) {
        self.apply_to_users();
        if !take(&mut self.state().has_unannounced_edit) {
            return;
        }
        self.queue_warnings();
        match self.build() {
            Ok(_) => {
                for listener in self.listeners.living() {
                    listener.announce_edit(self);
                }
            }
            Err(_) if is_editor() => {}
            Err(refusal) => godot_error!("{}: {}", self.title(), describe_problem(&refusal)),
        }
    }

    pub(super) fn announce_edits_in_place(&self) {
        self.read_rows();
        let is_edited = take(&mut self.state().has_edit_in_place);
        if is_edited && let Some(mut resource) = self.resource() {
            resource.emit_changed();
        }
    }

    pub(super) fn log_unit_warnings(&self) {
        _ = self.build();
        let mut state = self.state();
        state.is_log_queued = false;
        let warnings =
            if state.checks_units { state.climate.take_new_unit_warnings() } else { None };
        drop(state);
        if let Some(warnings) = warnings {
            let (title, warnings) = (self.title(), warnings.join(" "));
            godot_warn!("{title}: {warnings} If they are meant, turn off checks_units.");
        }
    }

    /// Whether a node may be given this climate. A game refuses a faulty one, and logs why. The
    /// editor keeps it, so that the author can mend it.
    pub(super) fn is_accepted_by(&self, node_class: &str, node_id: i64) -> bool {
        let built = self.build();
        if is_editor() {
            self.state().warned_node_ids.insert(node_id);
            return true;
        }
        match &built {
            Ok(_) => self.queue_warnings(),
            Err(refusal) => godot_error!("{node_class}: {}", describe_problem(refusal)),
        }
        built.is_ok()
    }

    pub(super) fn last_valid(&self) -> Option<Arc<Climate>> {
        self.state().climate.last_valid().cloned()
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        if let Err(refusal) = self.build() {
            return vec![describe_problem(&refusal)];
        }
        let state = self.state();
        if state.checks_units { state.climate.unit_warnings() } else { Vec::new() }
    }

    /// They wait for the end of the frame, since a script may be filling in one row after another.
    fn queue_warnings(&self) {
        if is_editor() {
            let mut state = self.state();
            state.warned_node_ids.retain(|id| owner::<Node>(*id).is_some());
            for mut node in state.warned_node_ids.iter().filter_map(|id| owner::<Node>(*id)) {
                node.call_deferred("update_configuration_warnings", &[]);
            }
            return;
        }
        let was_queued = replace(&mut self.state().is_log_queued, true);
        if !was_queued
            && let Some(resource) = self.resource()
            && let Some(mut core) = core_of::<RefCounted>(&resource)
        {
            core.call_deferred("log_unit_warnings", &[]);
        }
    }

    /// Takes in any edits in place.
    fn read_rows(&self) {
        for row in Row::ALL {
            let months = self.rows.get(row.property());
            let Some(Ok(months)) = months.map(|it| it.try_to::<PackedFloat32Array>()) else {
                continue;
            };
            let mut state = self.state();
            // Their bits are compared, since a faulty row may hold a NaN.
            let known = row.of(state.climate.spec()).iter().map(|it| it.to_bits());
            if !known.eq(months.as_slice().iter().map(|it| it.to_bits())) {
                row.write(state.climate.edit(), months.as_slice());
                state.has_edit_in_place = true;
            }
        }
    }

    fn resource(&self) -> Option<Gd<Resource>> {
        let resource_id = self.state().resource_id;
        owner(resource_id)
    }

    fn title(&self) -> String {
        let path = self.resource().map(|it| it.get_path()).unwrap_or_default();
        format!("DayNightClimate {path}").trim_end().into()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock()
    }
}

fn describe_problem(refusal: &Refusal) -> String {
    format!("The climate can't be used: {}.", refusal.message)
}

fn is_editor() -> bool {
    Engine::singleton().is_editor_hint()
}
