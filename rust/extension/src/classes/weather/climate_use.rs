//! How a node holds a `DayNightClimate`.

use std::sync::Arc;

use cycle::weather::Climate;
use godot::classes::{ResourceLoader, Script};
use godot::prelude::*;

use super::climate_core::DayNightClimateCore;
use super::climate_source::{ClimateSource, Row};
use crate::addon;
use crate::classes::script_core::core_of;

const SCRIPT: &str = "nodes/day_night_climate.gd";

/// A node's hold on a `DayNightClimate`. While any exists, the climate's edits are followed.
#[derive(Clone)]
pub struct ClimateUse {
    resource: Gd<Resource>,
    source: Arc<ClimateSource>,
}

impl ClimateUse {
    /// `None` if the resource is no `DayNightClimate`.
    pub fn of(resource: &Gd<Resource>) -> Option<Self> {
        let source = core_of::<DayNightClimateCore>(resource)?.bind().source.clone();
        Some(Self { resource: resource.clone(), source })
    }

    /// A new resource with the figures of `climate`.
    pub(super) fn of_copy(climate: &Climate) -> Option<Self> {
        let script = ResourceLoader::singleton().load(&addon::path(SCRIPT))?;
        let made = script.try_cast::<Script>().ok()?.call("new", &[]);
        let (mut resource, spec) = (made.try_to::<Gd<Resource>>().ok()?, climate.spec());
        for row in Row::ALL {
            resource.set(row.property(), &PackedFloat32Array::from(row.of(spec)).to_variant());
        }
        for (property, figure) in [
            ("wet_spell_days", spec.wet_spell_days),
            ("temperature_spread_celsius", spec.temperature_spread_celsius),
            ("temperature_persistence", spec.temperature_persistence),
            ("wind_metres_per_second", spec.wind_metres_per_second),
            ("wind_from_degrees", spec.wind_from_degrees),
            ("fog_day_share", spec.fog_day_share),
            ("storm_share", spec.storm_share),
        ] {
            resource.set(property, &figure.to_variant());
        }
        resource.set("hemisphere", &(spec.hemisphere as i64).to_variant());
        // The author of the original has been warned already.
        resource.set("checks_units", &false.to_variant());
        Self::of(&resource)
    }

    /// Whether a node may be given this climate. If not, the reason has been logged.
    pub fn is_accepted_by(&self, node_class: &str, node_id: i64) -> bool {
        self.source.is_accepted_by(node_class, node_id)
    }

    pub fn resource(&self) -> &Gd<Resource> {
        &self.resource
    }

    /// What a node shows, also while the climate is faulty.
    pub fn last_valid(&self) -> Option<Arc<Climate>> {
        self.source.last_valid()
    }

    /// For the scene dock.
    pub fn warnings(&self) -> Vec<String> {
        self.source.warnings()
    }

    pub(super) fn source(&self) -> &ClimateSource {
        &self.source
    }

    pub(super) fn is_of(&self, source: &ClimateSource) -> bool {
        std::ptr::eq(self.source(), source)
    }
}
