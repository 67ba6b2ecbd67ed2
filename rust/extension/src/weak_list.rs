//! A list of listeners that doesn't keep them alive.

use std::sync::{Arc, MutexGuard, Weak};

use crate::lock::Lock;

/// It has a lock of its own, which is never held while a listener runs.
pub struct WeakList<T: ?Sized>(Lock<Vec<Weak<T>>>);

impl<T: ?Sized> Default for WeakList<T> {
    fn default() -> Self {
        Self(Lock::default())
    }
}

impl<T: ?Sized> WeakList<T> {
    /// A listener is listed once, however often it is added.
    pub fn add(&self, listener: Weak<T>) {
        self.without(&listener).push(listener);
    }

    pub fn remove(&self, listener: &Weak<T>) {
        drop(self.without(listener));
    }

    pub fn living(&self) -> Vec<Arc<T>> {
        self.0.lock().iter().filter_map(Weak::upgrade).collect()
    }

    /// Locks the list, and takes out this listener and those that are gone.
    fn without(&self, listener: &Weak<T>) -> MutexGuard<'_, Vec<Weak<T>>> {
        let mut list = self.0.lock();
        list.retain(|it| it.strong_count() > 0 && !it.ptr_eq(listener));
        list
    }
}
