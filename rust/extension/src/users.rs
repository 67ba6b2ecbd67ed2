//! The nodes that use a resource.
//!
//! Not its `changed` signal: threads that load scenes would connect to that at the same time.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use crate::runtime::Runtime;

/// Locked inside, because two threads can't borrow one resource mutably at once.
#[derive(Default)]
pub struct Users(Mutex<Vec<Weak<Runtime>>>);

impl Users {
    pub fn add(&self, runtime: &Arc<Runtime>) {
        self.remove(runtime);
        self.list().push(Arc::downgrade(runtime));
    }

    pub fn remove(&self, runtime: &Arc<Runtime>) {
        self.list().retain(|user| user.strong_count() > 0 && user.as_ptr() != Arc::as_ptr(runtime));
    }

    pub fn living(&self) -> Vec<Arc<Runtime>> {
        self.list().iter().filter_map(Weak::upgrade).collect()
    }

    fn list(&self) -> MutexGuard<'_, Vec<Weak<Runtime>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
