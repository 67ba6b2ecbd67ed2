//! The node's hidden children.
//!
//! A script on the node replaces its Rust callbacks, so children do what those would. None holds
//! the runtime: each asks its parent, which also holds after a hot reload.

mod editor_watch;
mod sync_link;
mod ticker;

use std::sync::Arc;

use godot::classes::node::InternalMode;
use godot::obj::NewAlloc;
use godot::prelude::*;

pub use editor_watch::EditorWatch;
pub use sync_link::SyncLink;
pub use ticker::Ticker;

use crate::node::DayNightCycle;
use crate::runtime::Runtime;

/// Gives `parent` a hidden child of this name, unless it has kept one through a hot reload.
pub fn ensure_child<T: NewAlloc + Inherits<Node>>(parent: &mut Gd<Node>, name: &str) -> Gd<Node> {
    parent.get_node_or_null(name).unwrap_or_else(|| {
        let mut child = T::new_alloc().upcast::<Node>();
        child.set_name(name);
        parent.add_child_ex(&child).internal(InternalMode::FRONT).done();
        child
    })
}

fn runtime_of(child: &Node) -> Option<Arc<Runtime>> {
    Some(child.get_parent()?.try_cast::<DayNightCycle>().ok()?.bind().runtime())
}
