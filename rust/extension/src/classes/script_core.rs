//! Joins a core to the script that forwards to it.
//!
//! A hot reload makes each core anew, and restores only its stored properties. So a core stores its
//! script's object as `owner_id`, and asks that object for everything else again.

use godot::classes::notify::ObjectNotification;
use godot::prelude::*;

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
