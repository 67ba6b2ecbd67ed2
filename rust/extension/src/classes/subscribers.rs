//! The nodes that use a resource, and must be told when it changes.
//!
//! The `changed` signal can't do this: threads that load scenes would connect to it concurrently.

use std::sync::{Arc, MutexGuard, Weak};

use godot::obj::{Bounds, bounds};
use godot::prelude::*;

use crate::lock::Lock;
use crate::runtime::Runtime;

#[derive(Default)]
pub struct Subscribers(Lock<Vec<Weak<Runtime>>>);

impl Subscribers {
    /// Moves `runtime` from the subscribers of the `former` resource to those of the `new` one.
    pub fn transfer<T>(runtime: &Arc<Runtime>, former: Option<Gd<Resource>>, new: Option<Gd<T>>)
    where
        T: AsRef<Self> + Inherits<Resource> + Bounds<Declarer = bounds::DeclUser>,
    {
        if let Some(former) = former.and_then(|former| former.try_cast::<T>().ok()) {
            (*former.bind()).as_ref().remove(runtime);
        }
        if let Some(new) = new {
            (*new.bind()).as_ref().add(runtime);
        }
    }

    pub fn runtimes(&self) -> Vec<Arc<Runtime>> {
        self.list().iter().filter_map(Weak::upgrade).collect()
    }

    fn add(&self, runtime: &Arc<Runtime>) {
        self.remove(runtime);
        self.list().push(Arc::downgrade(runtime));
    }

    fn remove(&self, runtime: &Arc<Runtime>) {
        self.list().retain(|it| it.strong_count() > 0 && it.as_ptr() != Arc::as_ptr(runtime));
    }

    fn list(&self) -> MutexGuard<'_, Vec<Weak<Runtime>>> {
        self.0.lock()
    }
}
