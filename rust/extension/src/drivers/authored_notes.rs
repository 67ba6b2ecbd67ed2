//! Metadata that stores the author's values, so that a copy of a driven object can restore them.
//!
//! No signal reports `duplicate()` or `PackedScene.pack`, but both copy hidden metadata. A copy
//! gets the author's value back if it still has the value that the driver wrote.
//!
//! A note is two entries. One is an array that starts with the author's value, which may be null.
//! The other is the written value, which changes often and so must need no new array. A saved game
//! may have that as the array's second item instead.

use godot::builtin::math::ApproxEq;
use godot::classes::{Camera3D, Environment, WorldEnvironment};
use godot::prelude::*;
use scenery::plan::{AuthorsValue, NoteUpdate};

/// Saved games contain these names, so they must never change.
const AUTHORED_PREFIX: &str = "_day_night_authored_";
const WRITTEN_PREFIX: &str = "_day_night_written_";
const SWITCH_NAMES: [&str; 2] = ["_day_night_switch_dimmed", "_day_night_switch_written"];

/// The names of the entries for one property.
pub struct Note {
    authored: StringName,
    written: StringName,
}

impl Note {
    pub fn of_property(property: &str) -> Self {
        let name = |prefix| StringName::from(&format!("{prefix}{property}"));
        Self { authored: name(AUTHORED_PREFIX), written: name(WRITTEN_PREFIX) }
    }

    /// A switch fades only one property of an object, so its note names none.
    pub fn of_switch() -> Self {
        let [authored, written] = SWITCH_NAMES.map(StringName::from);
        Self { authored, written }
    }

    #[inline]
    pub fn update<T>(&self, object: &mut Object, update: NoteUpdate, value: &AuthorsValue<T>)
    where
        T: Clone + PartialEq + ToGodot,
    {
        if update == NoteUpdate::Both {
            let authored = VarArray::from(&[value.authored().to_variant()]);
            object.set_meta(&self.authored, &authored.to_variant());
        }
        match update {
            NoteUpdate::Keep => {}
            NoteUpdate::Remove => self.remove(object),
            NoteUpdate::Written | NoteUpdate::Both => {
                object.set_meta(&self.written, &value.shown().to_variant());
            }
        }
    }

    /// Removes the note. Returns the author's value, if the property's `present` one is the driver's.
    pub fn take(&self, object: &mut Object, present: &Variant) -> Option<Variant> {
        let entry = |name: &StringName| object.has_meta(name).then(|| object.get_meta(name));
        let values = entry(&self.authored)?.try_to::<VarArray>().unwrap_or_default();
        let written = values.get(1).or_else(|| entry(&self.written)).unwrap_or_default();
        self.remove(object);
        values.get(0).filter(|_| is_same(present, &written))
    }

    fn remove(&self, object: &mut Object) {
        object.remove_meta(&self.authored);
        object.remove_meta(&self.written);
    }
}

/// Restores the author's values in a node and in its environment.
pub fn recover_node(node: &Gd<Node>) {
    recover(node.clone().upcast());
    let environment = match node.clone().try_cast::<WorldEnvironment>() {
        Ok(node) => node.get_environment(),
        Err(node) => node.try_cast::<Camera3D>().ok().and_then(|camera| camera.get_environment()),
    };
    if let Some(environment) = environment {
        recover_environment(&environment);
    }
}

pub fn recover_environment(environment: &Gd<Environment>) {
    recover(environment.clone().upcast());
    if let Some(material) = environment.get_sky().and_then(|sky| sky.get_material()) {
        recover(material.upcast());
    }
}

fn recover(mut object: Gd<Object>) {
    for name in object.get_meta_list().iter_shared() {
        let name = name.to_string();
        let Some(property) = name.strip_prefix(AUTHORED_PREFIX) else { continue };
        let present = object.get(property);
        if let Some(authored) = Note::of_property(property).take(&mut object, &present) {
            object.set(property, &authored);
        }
    }
}

/// A text file rounds its numbers.
fn is_same(present: &Variant, written: &Variant) -> bool {
    fn near<T: FromGodot + ApproxEq>(one: &Variant, other: &Variant) -> bool {
        matches!((one.try_to::<T>(), other.try_to::<T>()), (Ok(one), Ok(other)) if one.approx_eq(&other))
    }
    present == written
        || near::<f32>(present, written)
        || near::<Color>(present, written)
        || near::<Basis>(present, written)
}
