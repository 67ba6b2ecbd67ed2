//! One property of an object, while a driver writes it.
//!
//! This is the one way to remember an author's value. [`AuthorsValue`] has the rule, and this
//! module makes the engine calls for it. The object that is passed in must still exist.

use godot::obj::{Bounds, bounds};
use godot::prelude::*;
use scenery::plan::AuthorsValue;

use super::authored_notes::Note;

pub struct Driven<O, T> {
    get: fn(&O) -> T,
    set: fn(&mut O, T),
    value: AuthorsValue<T>,
    note: Option<Note>,
}

/// What a write has found and done.
#[derive(Clone, Copy, Default)]
pub struct Outcome {
    /// Something else had written the property, and that is now the author's value.
    pub was_edited: bool,
    pub has_changed: bool,
}

impl<O: Inherits<Object> + Bounds<Declarer = bounds::DeclEngine>> Driven<O, f32> {
    /// Like [`Self::new`], for a number that may be driven to zero.
    pub fn amount(object: &Gd<O>, get: fn(&O) -> f32, set: fn(&mut O, f32)) -> Self {
        Self { get, set, value: AuthorsValue::amount(get(object)), note: None }
    }
}

impl<O, T> Driven<O, T>
where
    O: Inherits<Object> + Bounds<Declarer = bounds::DeclEngine>,
    T: Clone + PartialEq + ToGodot,
{
    /// Takes the property's present value as the author's.
    pub fn new(object: &Gd<O>, get: fn(&O) -> T, set: fn(&mut O, T)) -> Self {
        Self { get, set, value: AuthorsValue::new(get(object)), note: None }
    }

    /// If the object `is_authors`, a game may copy it, so its metadata stores the author's value.
    pub fn noted(self, property: &str, is_authors: bool) -> Self {
        Self { note: is_authors.then(|| Note::of_property(property)), ..self }
    }

    /// For a property that a switch fades. If the object is a copy that was made during a fade, it
    /// gets the author's value back at once.
    pub fn noted_for_switch(mut self, object: &mut Gd<O>) -> Self
    where
        T: FromGodot,
    {
        let note = Note::of_switch();
        self.recover(&note, object);
        Self { note: Some(note), ..self }
    }

    /// For a property that a cycle takes over. If a switch is fading it, it gets the author's value
    /// back at once.
    pub fn taken_from_switch(mut self, object: &mut Gd<O>) -> Self
    where
        T: FromGodot,
    {
        self.recover(&Note::of_switch(), object);
        self
    }

    fn recover(&mut self, note: &Note, object: &mut Gd<O>)
    where
        T: FromGodot,
    {
        let recovered = note.take(object.upcast_mut(), &self.value.shown().to_variant());
        if let Some(authored) = recovered.and_then(|it| it.try_to().ok()) {
            (self.set)(object, authored);
            self.notice_edit(object);
        }
    }

    /// The author's value, as of the last time that the property was read.
    #[inline]
    pub fn authored(&self) -> T {
        self.value.authored()
    }

    /// The property's value, as of the last time that it was read or written.
    #[inline]
    pub fn shown(&self) -> T {
        self.value.shown()
    }

    /// Reads the property, and returns whether something else has written it.
    #[inline]
    pub fn notice_edit(&mut self, object: &O) -> bool {
        self.notice((self.get)(object))
    }

    /// Like [`Self::notice_edit`], for a caller that has just read the property itself.
    #[inline]
    pub fn notice(&mut self, present: T) -> bool {
        self.value.notice(present)
    }

    /// Reads the property, and gives it the result of `from_authored` for the author's value.
    #[inline]
    pub fn drive(&mut self, object: &mut Gd<O>, from_authored: impl FnOnce(T) -> T) -> Outcome {
        let was_edited = self.notice_edit(object);
        Outcome { was_edited, has_changed: self.write(object, from_authored(self.authored())) }
    }

    /// For a `value` that was planned from [`Self::authored`]. It makes no engine call if the
    /// property was last given that value, and writes nothing if the property has been edited.
    #[inline]
    pub fn set_unless_edited(&mut self, object: &mut Gd<O>, value: T) -> Outcome {
        if self.value.shows(&value) {
            return Outcome::default();
        }
        let was_edited = self.notice_edit(object);
        Outcome { was_edited, has_changed: !was_edited && self.write(object, value) }
    }

    /// Like [`Self::drive`], but it makes no engine call if the result is what it last wrote. So
    /// an edit may then wait for [`Self::notice_edit`], but it is never overwritten.
    #[inline]
    pub fn update(&mut self, object: &mut Gd<O>, from_authored: impl Fn(T) -> T) -> Outcome {
        if self.value.shows(&from_authored(self.authored())) {
            return Outcome::default();
        }
        self.drive(object, from_authored)
    }

    /// Gives the property the author's value, and removes the note.
    #[inline]
    pub fn restore(&mut self, object: &mut Gd<O>) {
        if !self.value.is_restored() {
            self.drive(object, |authored| authored);
        }
    }

    /// Returns whether the property has changed.
    fn write(&mut self, object: &mut Gd<O>, value: T) -> bool {
        let write = self.value.write(value);
        if let Some(note) = &self.note {
            note.update(object.upcast_mut(), write.note, &self.value);
        }
        let Some(value) = write.value else { return false };
        // This comes last, because it can run a script.
        (self.set)(object, value);
        true
    }
}
