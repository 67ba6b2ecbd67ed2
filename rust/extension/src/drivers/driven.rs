//! One property of an object, while the driver writes it.

use std::cell::Cell;

use godot::obj::{Bounds, bounds};
use godot::prelude::*;

use super::authored_notes::Note;

thread_local! {
    static HAS_SEEN_EDIT: Cell<bool> = const { Cell::new(false) };
}

/// Something else has written a property that is driven.
pub fn note_edit() {
    HAS_SEEN_EDIT.set(true);
}

/// Whether any driver on this thread has noticed an edit since the last call.
pub fn take_edit() -> bool {
    HAS_SEEN_EDIT.take()
}

pub struct Driven<O, T> {
    get: fn(&O) -> T,
    set: fn(&mut O, T),
    is_same: fn(&T, &T) -> bool,
    held: Option<Override<T>>,
    note: Option<Note>,
}

struct Override<T> {
    authored: T,
    written: T,
}

impl<O, T> Driven<O, T>
where
    O: Inherits<Object> + Bounds<Declarer = bounds::DeclEngine>,
    T: Clone + PartialEq + ToGodot,
{
    pub fn new(get: fn(&O) -> T, set: fn(&mut O, T)) -> Self {
        Self { get, set, is_same: T::eq, held: None, note: None }
    }

    /// If the object `is_authors`, a game may copy it, so its metadata stores the author's value.
    pub fn noted(self, property: &str, is_authors: bool) -> Self {
        Self { note: is_authors.then(|| Note::new(property)), ..self }
    }

    /// Writes the result of `from_authored` for the author's value. Returns whether that changed
    /// the property.
    pub fn drive(&mut self, object: &mut Gd<O>, from_authored: impl FnOnce(T) -> T) -> bool {
        let present = (self.get)(object);
        // A value that the driver didn't write is an edit, and becomes the author's value.
        self.held.take_if(|held| !(self.is_same)(&held.written, &present)).inspect(|_| note_edit());
        let held = self.held.take();
        let is_edited = held.is_none();
        let authored = held.map_or_else(|| present.clone(), |held| held.authored);
        let written = from_authored(authored.clone());
        let is_new_value = !(self.is_same)(&written, &present);
        if let Some(note) = self.note.as_mut().filter(|_| is_new_value || is_edited) {
            let values = (written != authored).then(|| [&authored, &written].map(T::to_variant));
            note.write(object.upcast_mut(), values);
        }
        self.held = Some(Override { authored, written: written.clone() });
        // Last, because it can run a script.
        if is_new_value {
            (self.set)(object, written);
        }
        is_new_value
    }

    pub fn authored(&self, object: &O) -> T {
        let present = (self.get)(object);
        let held = self.held.as_ref().filter(|held| (self.is_same)(&held.written, &present));
        held.map_or(present, |held| held.authored.clone())
    }

    /// Whether something else has written the property since the driver last did.
    pub fn is_edited(&self, object: &O) -> bool {
        self.held.as_ref().is_some_and(|held| !(self.is_same)(&held.written, &(self.get)(object)))
    }

    pub fn restore(&mut self, object: &mut Gd<O>) {
        if self.held.is_some() {
            self.drive(object, |authored| authored);
            self.held = None;
        }
    }
}

impl<O: Inherits<Object> + Bounds<Declarer = bounds::DeclEngine>> Driven<O, f32> {
    /// For a property that [`Self::drive_amount`] may set to zero.
    pub fn amount(get: fn(&O) -> f32, set: fn(&mut O, f32)) -> Self {
        Self { is_same: |one, other| one.to_bits() == other.to_bits(), ..Self::new(get, set) }
    }

    /// Writes zero as -0. That equals 0, but lets the driver notice when a script writes its own 0.
    pub fn drive_amount(&mut self, object: &mut Gd<O>, from_authored: impl FnOnce(f32) -> f32) {
        self.drive(object, |authored| match from_authored(authored) {
            0.0 if authored != 0.0 => -0.0,
            amount => amount,
        });
    }
}
