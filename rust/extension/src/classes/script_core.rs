//! Joins a core to the script that forwards to it.
//!
//! A hot reload makes each core anew, and restores only its stored properties. So a core stores its
//! script's object as `owner_id`, and asks that object for everything else again.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use godot::classes::notify::ObjectNotification;
use godot::prelude::*;

use super::node::DayNightCycle;
use crate::runtime::{HasRuntime, Runtime};

/// The script's variable that holds its core.
const CORE_VARIABLE: &str = "_core";
/// The script's method that gives a core all that it must know.
const REFILL_METHOD: &str = "_refill_core";

/// `None` if the object's script has no such core.
pub fn core_of<Core: GodotClass>(owner: &Object) -> Option<Gd<Core>> {
    owner.get(CORE_VARIABLE).try_to().ok()
}

/// `None` once the object has been freed.
pub fn owner<T: GodotClass>(owner_id: i64) -> Option<Gd<T>> {
    Gd::try_from_instance_id(InstanceId::try_from_i64(owner_id)?).ok()
}

/// Call it with each of a core's notifications.
pub fn refill_after_reload(what: ObjectNotification, owner_id: i64) {
    if what == ObjectNotification::EXTENSION_RELOADED
        && let Some(mut owner) = owner::<Object>(owner_id)
    {
        owner.call_deferred(REFILL_METHOD, &[]);
    }
}

/// Finds what a core shares without borrowing the core, which is too slow for each frame.
///
/// Keep one in a `thread_local` for each class.
pub struct SharedByCore<T>(RefCell<BTreeMap<InstanceId, Weak<T>>>);

impl<T> SharedByCore<T> {
    pub const fn new() -> Self {
        Self(RefCell::new(BTreeMap::new()))
    }

    /// `borrow` is called only at the first use of a core on this thread.
    #[inline]
    pub fn get(&self, core_id: InstanceId, borrow: impl FnOnce() -> Arc<T>) -> Arc<T> {
        let mut known = self.0.borrow_mut();
        known.get(&core_id).and_then(Weak::upgrade).unwrap_or_else(|| {
            let shared = borrow();
            known.retain(|_, it| it.strong_count() > 0);
            known.insert(core_id, Arc::downgrade(&shared));
            shared
        })
    }
}

pub fn runtime_of_cycle(cycle: &Gd<DayNightCycle>) -> Arc<Runtime> {
    cycle.bind().runtime()
}
