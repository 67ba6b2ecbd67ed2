//! A list of listeners that doesn't keep them alive.

use std::sync::{Arc, Weak};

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
        self.remove(&listener);
        self.0.lock().push(listener);
    }

    /// Those that are gone are removed too.
    pub fn remove(&self, listener: &Weak<T>) {
        self.0.lock().retain(|it| it.strong_count() > 0 && !it.ptr_eq(listener));
    }

    pub fn living(&self) -> Vec<Arc<T>> {
        self.0.lock().iter().filter_map(Weak::upgrade).collect()
    }
}
