//! Keeps an answer for each engine class, since asking a node what it extends takes many calls.

use std::cell::RefCell;
use std::collections::BTreeMap;

use godot::prelude::*;

pub struct ClassCache<T>(RefCell<BTreeMap<Box<[char]>, T>>);

impl<T: Copy> ClassCache<T> {
    pub const fn new() -> Self {
        Self(RefCell::new(BTreeMap::new()))
    }

    /// It allocates and calls `find` only for a `class` that is new.
    pub fn get(&self, class: &GString, find: impl FnOnce() -> T) -> T {
        let mut known = self.0.borrow_mut();
        match known.get(class.chars()) {
            Some(answer) => *answer,
            None => *known.entry(class.chars().into()).or_insert(find()),
        }
    }
}
