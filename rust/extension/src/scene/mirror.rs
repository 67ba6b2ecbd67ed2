//! A private copy of an environment, shown in its place.
//!
//! The editor can save a resource at any moment, and two worlds can share one. In both cases the
//! original must stay as its author left it.

use godot::classes::{Environment, World3D};
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;

/// A resource doesn't announce its edits, so the editor looks for them once in so many refreshes.
const REFRESHES_PER_AUDIT: u32 = 10;

pub struct Mirror {
    world: Gd<World3D>,
    source: Option<Gd<Environment>>,
    pub copy: Gd<Environment>,
    /// Every stored property of the source, its sky and its material, as it was copied.
    copied: Vec<(Gd<Resource>, StringName, Variant)>,
    refreshes: u32,
}

impl Mirror {
    /// `layers` are the source and what it holds, outermost first.
    pub fn new(
        world: Gd<World3D>,
        source: Option<Gd<Environment>>,
        layers: &[Gd<Resource>],
    ) -> Self {
        let mut copy = source.as_ref().map_or_else(Environment::new_gd, Gd::duplicate_resource);
        if let Some(mut sky) = copy.get_sky().as_ref().map(Gd::duplicate_resource) {
            if let Some(material) = sky.get_material().filter(super::sky_material::is_driven) {
                sky.set_material(&material.duplicate_resource());
            }
            copy.set_sky(&sky);
        }
        let copied = layers.iter().flat_map(stored_properties).collect();
        Self { world, source, copy, copied, refreshes: 0 }
    }

    pub fn is_current(&mut self, audits_now: bool) -> bool {
        self.refreshes = (self.refreshes + 1) % REFRESHES_PER_AUDIT;
        let is_same = |(layer, name, value): &(Gd<Resource>, StringName, Variant)| {
            // By hash, so that a NaN doesn't count as an edit for ever.
            layer.get(name).hash_u32() == value.hash_u32()
        };
        self.refreshes != 0 && !audits_now || self.copied.iter().all(is_same)
    }

    /// Only where the source would be shown: a world takes its first `WorldEnvironment` alone.
    pub fn show(&mut self) {
        if self.world.get_environment() == self.source {
            self.world.set_environment(&self.copy);
        }
    }

    pub fn hide(&mut self) {
        if self.world.get_environment().as_ref() == Some(&self.copy) {
            self.world.set_environment(self.source.as_ref());
        }
    }
}

fn stored_properties(layer: &Gd<Resource>) -> Vec<(Gd<Resource>, StringName, Variant)> {
    let with_value = |name: StringName| (layer.clone(), name.clone(), layer.get(&name));
    layer.get_property_list().iter_shared().filter_map(stored_name).map(with_value).collect()
}

/// The name in an entry of a property list, if files store that property.
pub fn stored_name(property: VarDictionary) -> Option<StringName> {
    let usage = property.get("usage")?.try_to::<PropertyUsageFlags>().ok()?;
    let name = StringName::from(&property.get("name")?.stringify());
    usage.is_set(PropertyUsageFlags::STORAGE).then_some(name)
}
