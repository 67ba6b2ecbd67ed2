//! Lets several cycles take turns at setting the same parameters of a material.
//!
//! A new scene may bind a material before the old scene unbinds it. The old one must then leave the
//! parameters alone. If the new one goes first, the old one must set them again.

use std::collections::{BTreeMap, BTreeSet};

use godot::prelude::*;

use crate::lock::Lock;

/// Who last set one group of parameters, for each material that has them.
pub struct Binders(Lock<Record>);

struct Record {
    last_binders: BTreeMap<InstanceId, u64>,
    binder_count: u64,
    /// It spares a binder the search for lost materials while none has been unbound.
    unbinding_count: u64,
}

/// The materials that one binder has bound. It must unbind them before it is dropped.
pub struct Bindings {
    binders: &'static Binders,
    id: u64,
    materials: BTreeSet<InstanceId>,
    unbindings_seen: u64,
}

impl Binders {
    pub const fn new() -> Self {
        Self(Lock::new(Record {
            last_binders: BTreeMap::new(),
            binder_count: 0,
            unbinding_count: 0,
        }))
    }

    pub fn join(&'static self) -> Bindings {
        let mut record = self.0.lock();
        record.binder_count += 1;
        let (id, unbindings_seen) = (record.binder_count, record.unbinding_count);
        Bindings { binders: self, id, materials: BTreeSet::new(), unbindings_seen }
    }
}

impl Bindings {
    pub fn materials(&self) -> &BTreeSet<InstanceId> {
        &self.materials
    }

    /// Those that nobody else has bound since.
    pub fn own_materials(&self) -> Vec<InstanceId> {
        let record = self.binders.0.lock();
        let is_own = |material: &_| record.last_binders.get(material) == Some(&self.id);
        self.materials.iter().copied().filter(is_own).collect()
    }

    pub fn bind(&mut self, material: InstanceId) {
        self.materials.insert(material);
        self.binders.0.lock().last_binders.insert(material, self.id);
    }

    /// Returns whether the caller must clear the parameters, since the values are its own.
    pub fn unbind(&mut self, material: InstanceId) -> bool {
        self.materials.remove(&material);
        let mut record = self.binders.0.lock();
        let is_own = record.last_binders.get(&material) == Some(&self.id);
        if is_own {
            record.last_binders.remove(&material);
            record.unbinding_count += 1;
        }
        is_own
    }

    /// Whether another binder has cleared one of these materials since the last call.
    pub fn has_lost_any(&mut self) -> bool {
        let record = self.binders.0.lock();
        std::mem::replace(&mut self.unbindings_seen, record.unbinding_count)
            != record.unbinding_count
            && self.materials.iter().any(|material| !record.last_binders.contains_key(material))
    }
}
