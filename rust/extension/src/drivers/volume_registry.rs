//! The volumes of every 3D world and 2D canvas. Each volume's core keeps its entry current.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, MutexGuard};

use cycle::weather::Climate;
use godot::prelude::*;
use scenery::{Volume, Volumes};
use sky::Style;

use crate::lock::Lock;

/// By the renderer's id for a world's scenario, or for a canvas.
static SPACES: Lock<BTreeMap<Rid, Volumes>> = Lock::new(BTreeMap::new());
/// Spares a game without volumes the lock.
static HAS_ANY: AtomicBool = AtomicBool::new(false);

/// `None` removes the volume with this id.
pub fn set(space: Rid, id: u64, volume: Option<Volume>) {
    let mut spaces = spaces();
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

/// `None` if the space has no volumes. `query` must run no script, and must not read a
/// cycle, since that may apply a climate's edits to the volumes.
#[inline]
pub fn with<T>(space: Rid, query: impl FnOnce(&mut Volumes) -> T) -> Option<T> {
    if !HAS_ANY.load(Ordering::Relaxed) {
        return None;
    }
    spaces().get_mut(&space).map(query)
}

/// Gives an edited style to all volumes that have its resource. `style` is called only if there are
/// volumes.
pub fn replace_style(resource_id: u64, style: impl FnOnce() -> Arc<Style>) {
    if HAS_ANY.load(Ordering::Relaxed) {
        let style = style();
        for volumes in spaces().values_mut() {
            volumes.replace_style(resource_id, &style);
        }
    }
}

/// Gives an edited climate to all volumes that have its resource.
pub fn replace_climate(resource_id: u64, climate: &Arc<Climate>) {
    for volumes in spaces().values_mut() {
        volumes.replace_climate(resource_id, climate);
    }
}

fn spaces() -> MutexGuard<'static, BTreeMap<Rid, Volumes>> {
    SPACES.lock()
}
