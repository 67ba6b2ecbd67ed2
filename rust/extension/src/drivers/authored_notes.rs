//! Metadata that stores the author's values, so that a copy of a driven object can restore them.
//!
//! No signal reports `duplicate()` or `PackedScene.pack`, but both copy hidden metadata. Each note
//! is `[authored, written]`. A copy gets the authored value back, unless it has been edited since.

use godot::builtin::math::ApproxEq;
use godot::classes::{Camera3D, Environment, WorldEnvironment};
use godot::prelude::*;

/// Saved games contain these names, so they must never change.
const PREFIX: &str = "_day_night_authored_";

/// The note for one property.
pub struct Note {
    name: StringName,
    is_written: bool,
}

impl Note {
    pub fn new(property: &str) -> Self {
        Self { name: StringName::from(&format!("{PREFIX}{property}")), is_written: false }
    }

    /// Always a new array, since a packed scene shares the old one.
    pub fn write(&mut self, object: &mut Object, values: Option<[Variant; 2]>) {
        let was_written = std::mem::replace(&mut self.is_written, values.is_some());
        match values {
            Some(values) => object.set_meta(&self.name, &VarArray::from(&values).to_variant()),
            None if was_written => object.remove_meta(&self.name),
            None => {}
        }
    }
}

/// Restores the author's values in a node and in its environment.
pub fn recover_node(node: &Gd<Node>) {
    recover(node.clone().upcast());
    let environment = match node.clone().try_cast::<WorldEnvironment>() {
        Ok(node) => node.get_environment(),
        Err(node) => node.try_cast::<Camera3D>().ok().and_then(|camera| camera.get_environment()),
    };
    environment.iter().for_each(recover_environment);
}

pub fn recover_environment(environment: &Gd<Environment>) {
    recover(environment.clone().upcast());
    let material = environment.get_sky().and_then(|sky| sky.get_material());
    material.into_iter().for_each(|material| recover(material.upcast()));
}

fn recover(mut object: Gd<Object>) {
    for name in object.get_meta_list().iter_shared() {
        let Some(property) = name.to_string().strip_prefix(PREFIX).map(StringName::from) else {
            continue;
        };
        let values = object.get_meta(&name).try_to::<VarArray>().unwrap_or_default();
        object.remove_meta(&name);
        if let (Some(authored), Some(written)) = (values.get(0), values.get(1))
            && is_same(&object.get(&property), &written)
        {
            object.set(&property, &authored);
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
