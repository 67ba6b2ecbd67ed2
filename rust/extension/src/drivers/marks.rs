//! What switches and cycles must know of each other's nodes, so that no light has two writers.
//!
//! Each takes the other's write for the author's value, so together they would dim it for good.

use std::collections::BTreeMap;
use std::sync::MutexGuard;

use godot::prelude::*;

use crate::lock::Lock;

/// The lights whose energy a cycle drives.
pub static DRIVEN_LIGHTS: MarkedNodes = MarkedNodes::new();
/// The parents of the switches that are in a tree.
pub static SWITCH_PARENTS: MarkedNodes = MarkedNodes::new();

/// How many marks each node has.
pub struct MarkedNodes(Lock<BTreeMap<InstanceId, usize>>);

/// Keeps a node marked until it is dropped.
pub struct Mark {
    nodes: &'static MarkedNodes,
    id: InstanceId,
}

impl MarkedNodes {
    const fn new() -> Self {
        Self(Lock::new(BTreeMap::new()))
    }

    pub fn mark(&'static self, id: InstanceId) -> Mark {
        *self.counts().entry(id).or_default() += 1;
        Mark { nodes: self, id }
    }

    pub fn contains(&self, id: InstanceId) -> bool {
        self.counts().contains_key(&id)
    }

    pub fn count(&self, id: InstanceId) -> usize {
        self.counts().get(&id).copied().unwrap_or(0)
    }

    fn counts(&self) -> MutexGuard<'_, BTreeMap<InstanceId, usize>> {
        self.0.lock()
    }
}

impl Drop for Mark {
    fn drop(&mut self) {
        let mut counts = self.nodes.counts();
        if let Some(count @ 2..) = counts.remove(&self.id) {
            counts.insert(self.id, count - 1);
        }
    }
}
