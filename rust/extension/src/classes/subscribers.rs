//! The nodes that use a resource, and must be told when it changes.
//!
//! The `changed` signal can't do this: threads that load scenes would connect to it concurrently.

use std::sync::Arc;

use godot::obj::{Bounds, bounds};
use godot::prelude::*;

use crate::runtime::Runtime;
use crate::weak_list::WeakList;

#[derive(Default)]
pub struct Subscribers(WeakList<Runtime>);

impl Subscribers {
    /// Moves `runtime` from the subscribers of the `former` resource to those of the `new` one.
    pub fn transfer<T>(runtime: &Arc<Runtime>, former: Option<Gd<Resource>>, new: Option<Gd<T>>)
    where
        T: AsRef<Self> + Inherits<Resource> + Bounds<Declarer = bounds::DeclUser>,
    {
        if let Some(former) = former.and_then(|former| former.try_cast::<T>().ok()) {
            (*former.bind()).as_ref().0.remove(&Arc::downgrade(runtime));
        }
        if let Some(new) = new {
            (*new.bind()).as_ref().0.add(Arc::downgrade(runtime));
        }
    }

    pub fn runtimes(&self) -> Vec<Arc<Runtime>> {
        self.0.living()
    }
}
