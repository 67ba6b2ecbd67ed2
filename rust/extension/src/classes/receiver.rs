//! What a property's setter is called on.
//!
//! No class is ever borrowed mutably once a script has it. `godot` panics if that happens while
//! another thread reads. So setters are `gd_self` methods, and the state is behind a lock.

use godot::obj::WithBaseField;
use godot::prelude::*;

/// The engine calls a setter with a `Gd`. `#[var]` also needs it to compile with a `&mut T`.
pub trait Receiver<T: GodotClass> {
    fn into_gd(self) -> Gd<T>;
}

impl<T: GodotClass> Receiver<T> for Gd<T> {
    fn into_gd(self) -> Self {
        self
    }
}

impl<T: WithBaseField> Receiver<T> for &mut T {
    fn into_gd(self) -> Gd<T> {
        self.to_gd()
    }
}
