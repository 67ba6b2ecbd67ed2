//! Joins an internal node to its cycle. No internal node stores the runtime, since a hot reload
//! makes a new one.

use std::sync::Arc;

use godot::classes::node::InternalMode;
use godot::obj::NewAlloc;
use godot::prelude::*;

use crate::lock::Lock;
use crate::runtime::{HasRuntime, Runtime};

/// Gives `parent` a hidden child of this name, unless it still has one from before a hot reload.
pub fn ensure_child<T: NewAlloc + Inherits<Node>>(parent: &mut Gd<Node>, name: &str) -> Gd<Node> {
    parent.get_node_or_null(name).unwrap_or_else(|| {
        let mut child = T::new_alloc().upcast::<Node>();
        child.set_name(name);
        parent.add_child_ex(&child).internal(InternalMode::FRONT).done();
        child
    })
}

pub fn runtime_of(child: &Node) -> Option<Arc<Runtime>> {
    /// `godot` panics if two threads are in `try_dynify` at once.
    static ONE_AT_A_TIME: Lock<()> = Lock::new(());
    let parent = child.get_parent()?;
    let turn = ONE_AT_A_TIME.lock();
    let parent = parent.try_dynify::<dyn HasRuntime>().ok()?;
    drop(turn);
    Some(parent.dyn_bind().runtime())
}
