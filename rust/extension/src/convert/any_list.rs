//! The type of a property that lists objects of one class.

use std::marker::PhantomData;

use cycle::{Cause, Refusal};
use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::SimpleVar;

type Typed<T> = Array<Option<Gd<T>>>;

/// Declared as an array of `T`, but it accepts any array, as a script's typed property does.
/// For example, `$Cycle.sky_materials = [water]` passes an untyped array.
pub struct AnyList<T>(AnyArray, PhantomData<T>);

impl<T: GodotClass> AnyList<T> {
    /// If the array already has the type, it stays shared with the caller.
    pub fn typed(&self, property: &str) -> Result<Typed<T>, Refusal> {
        let convert = |item: Variant| {
            let message = || format!("{property} can hold only {}s, not {item}", T::class_id());
            item.try_to().map_err(|_| Refusal::new(Cause::Argument, message()))
        };
        self.0.to_variant().try_to().or_else(|_| self.0.iter_shared().map(convert).collect())
    }

    pub fn items(&self) -> &AnyArray {
        &self.0
    }
}

impl<T: GodotClass> From<Typed<T>> for AnyList<T> {
    fn from(typed: Typed<T>) -> Self {
        Self(typed.upcast_any_array(), PhantomData)
    }
}

impl<T: GodotClass> Default for AnyList<T> {
    fn default() -> Self {
        Typed::new().into()
    }
}

impl<T> Clone for AnyList<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<T> std::fmt::Debug for AnyList<T> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(out)
    }
}

impl<T: GodotClass> GodotConvert for AnyList<T> {
    type Via = AnyArray;

    fn godot_shape() -> GodotShape {
        Typed::<T>::godot_shape()
    }
}

impl<T: GodotClass> ToGodot for AnyList<T> {
    type Pass = ByValue;

    fn to_godot(&self) -> AnyArray {
        self.0.clone()
    }
}

impl<T: GodotClass> FromGodot for AnyList<T> {
    fn try_from_godot(array: AnyArray) -> Result<Self, ConvertError> {
        Ok(Self(array, PhantomData))
    }
}

impl<T: GodotClass> SimpleVar for AnyList<T> {}

impl<T: GodotClass> Export for AnyList<T> {}
