//! Finds what an object shares with the rest of the library, without borrowing the object.
//!
//! Borrowing one makes system calls, which are too slow for each tick or frame.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use godot::prelude::*;

/// Keep one in a `thread_local` for each class.
pub struct SharedCache<T>(RefCell<BTreeMap<InstanceId, Weak<T>>>);

impl<T> SharedCache<T> {
    pub const fn new() -> Self {
        Self(RefCell::new(BTreeMap::new()))
    }

    #[inline]
    pub fn get(&self, object: InstanceId) -> Option<Arc<T>> {
        self.0.borrow().get(&object)?.upgrade()
    }

    #[cold]
    pub fn insert(&self, object: InstanceId, shared: Arc<T>) -> Arc<T> {
        let mut known = self.0.borrow_mut();
        known.retain(|_, it| it.strong_count() > 0);
        known.insert(object, Arc::downgrade(&shared));
        shared
    }

    /// `borrow` is called only at the first use of an object on this thread.
    #[inline]
    pub fn get_or_insert(&self, object: InstanceId, borrow: impl FnOnce() -> Arc<T>) -> Arc<T> {
        self.get(object).unwrap_or_else(|| self.insert(object, borrow()))
    }
}
