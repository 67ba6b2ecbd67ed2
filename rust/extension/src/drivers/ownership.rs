//! Which cycle drives which world, node and resource, so that two cycles never write to the same
//! one.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use godot::prelude::*;

#[derive(Default)]
struct Owned {
    /// Nodes assigned in the inspector. Other cycles skip them when they search.
    reserved: Vec<InstanceId>,
    used: Vec<InstanceId>,
    /// Tinted backdrops. A cycle that lights one of them as its own canvas has priority.
    tinted: Vec<InstanceId>,
    /// The materials that it has been told to feed, in the order of their ids.
    listed: Vec<InstanceId>,
}

/// By the host of each cycle that is in a tree.
static OWNED: Mutex<BTreeMap<InstanceId, Owned>> = Mutex::new(BTreeMap::new());
static VERSION: AtomicU64 = AtomicU64::new(0);

/// Goes up with each change. Every cycle should then look up its nodes again.
pub fn version() -> u64 {
    VERSION.load(Ordering::Relaxed)
}

pub fn reserve(host: InstanceId, ids: Vec<InstanceId>) {
    replace(&mut by_host().entry(host).or_default().reserved, ids);
}

pub fn note_use(host: InstanceId, ids: Vec<InstanceId>) {
    replace(&mut by_host().entry(host).or_default().used, ids);
}

/// Removes from `ids` the backdrops that another cycle tints, and records the rest for `host`.
pub fn take_backdrops(host: InstanceId, ids: &mut Vec<InstanceId>) {
    let mut owned = by_host();
    ids.retain(|id| owned.iter().all(|(other, it)| *other == host || !it.tinted.contains(id)));
    replace(&mut owned.entry(host).or_default().tinted, ids.clone());
}

pub fn note_listed(host: InstanceId, mut materials: Vec<InstanceId>) {
    materials.sort_unstable();
    replace(&mut by_host().entry(host).or_default().listed, materials);
}

/// The host that should feed a material that is drawn in `spaces`, unless a cycle lists it. That is
/// the one that lights the first of those spaces, or otherwise the oldest that lights anything.
pub fn feeder_of(material: InstanceId, spaces: [Option<InstanceId>; 2]) -> Option<InstanceId> {
    let owned = by_host();
    if owned.values().any(|it| it.listed.binary_search(&material).is_ok()) {
        return None;
    }
    let user_of = |space| owned.iter().find(|(_, it)| it.used.contains(&space));
    let of_space = spaces.into_iter().flatten().find_map(user_of);
    of_space.or_else(|| owned.iter().find(|(_, it)| !it.used.is_empty())).map(|(host, _)| *host)
}

pub fn withdraw(host: InstanceId) {
    if let Some(mut former) = by_host().remove(&host) {
        replace(&mut former.reserved, Vec::new());
        replace(&mut former.used, Vec::new());
        replace(&mut former.tinted, Vec::new());
        replace(&mut former.listed, Vec::new());
    }
}

pub fn is_reserved(id: InstanceId) -> bool {
    by_host().values().any(|owned| owned.reserved.contains(&id))
}

pub fn is_used_by_other(host: InstanceId, id: InstanceId) -> bool {
    by_host().iter().any(|(other, owned)| *other != host && owned.used.contains(&id))
}

fn replace(ids: &mut Vec<InstanceId>, new_ids: Vec<InstanceId>) {
    if *ids != new_ids {
        *ids = new_ids;
        VERSION.fetch_add(1, Ordering::Relaxed);
    }
}

fn by_host() -> MutexGuard<'static, BTreeMap<InstanceId, Owned>> {
    OWNED.lock().unwrap_or_else(PoisonError::into_inner)
}
