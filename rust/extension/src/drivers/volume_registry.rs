//! The volumes of every 3D world and 2D canvas. Each volume's script keeps its entry current.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use godot::prelude::*;
use scenery::{Volume, Volumes};

/// By the renderer's id for a world's scenario, or for a canvas.
static SPACES: Mutex<BTreeMap<Rid, Volumes>> = Mutex::new(BTreeMap::new());
/// Spares a game without volumes the lock.
static HAS_ANY: AtomicBool = AtomicBool::new(false);

/// `None` removes the volume with this id.
pub fn set(space: Rid, id: u64, volume: Option<Volume>) {
    let mut spaces = SPACES.lock().unwrap_or_else(PoisonError::into_inner);
    let volumes = spaces.entry(space).or_default();
    match volume {
        Some(volume) => volumes.insert(id, volume),
        None => volumes.remove(id),
    }
    if volumes.is_empty() {
        spaces.remove(&space);
    }
    HAS_ANY.store(!spaces.is_empty(), Ordering::Relaxed);
}

/// `None` if the space has no volumes. `query` must run no script.
#[inline]
pub fn with<T>(space: Rid, query: impl FnOnce(&mut Volumes) -> T) -> Option<T> {
    if !HAS_ANY.load(Ordering::Relaxed) {
        return None;
    }
    SPACES.lock().unwrap_or_else(PoisonError::into_inner).get_mut(&space).map(query)
}
