//! A calendar's lists of festivals, eras and moons, whose entries are resources of their own.

use std::marker::PhantomData;
use std::sync::MutexGuard;

use cycle::{Cause, Refusal};
use godot::classes::Engine;
use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::obj::{Bounds, bounds};
use godot::prelude::*;
use godot::register::property::SimpleVar;

use crate::classes::receiver::Receiver;
use crate::lock::Lock;
use crate::runtime::list_edits::{EditReporter, ListWatch};

/// A resource that holds one entry's plain values.
pub trait Entry: Inherits<Resource> + Bounds<Declarer = bounds::DeclUser> {
    type Spec: Clone;
    /// The calendar's property that lists such entries.
    const PROPERTY: &'static str;

    fn values(&self) -> &Values<Self::Spec>;

    fn spec(&self) -> MutexGuard<'_, Self::Spec> {
        self.values().spec.lock()
    }

    fn edit(this: impl Receiver<Self>, change: impl FnOnce(&mut Self::Spec)) {
        let this = this.into_gd();
        let calendars = {
            let entry = this.bind();
            change(&mut entry.spec());
            entry.values().calendars().clone()
        };
        for calendar in calendars {
            calendar.report();
        }
        this.upcast().emit_changed();
    }

    /// The inspector's list shows each entry by its resource's name, so that follows in the editor.
    fn rename(this: impl Receiver<Self>, name: GString, field: fn(&mut Self::Spec) -> &mut String) {
        let this = this.into_gd();
        let resource =
            Engine::singleton().is_editor_hint().then(|| this.clone().upcast::<Resource>());
        let mut former = String::new();
        Self::edit(this, |spec| former = std::mem::replace(field(spec), name.to_string()));
        if let Some(mut resource) = resource
            && [String::new(), former].contains(&resource.get_name().to_string())
        {
            resource.set_name(&name);
        }
    }
}

#[derive(Default)]
pub struct Values<T> {
    spec: Lock<T>,
    /// Those that have read it. The `changed` signal won't do, for the reason that `subscribers` gives.
    calendars: Lock<Vec<EditReporter>>,
}

impl<T> Values<T> {
    fn calendars(&self) -> MutexGuard<'_, Vec<EditReporter>> {
        self.calendars.lock()
    }
}

/// Declared as an array of `T`, but it accepts any array, as a script's typed property does.
pub struct List<T>(AnyArray, PhantomData<T>);

impl<T: Entry> List<T> {
    /// If the array already has the type, it stays shared with the caller.
    pub fn typed(self) -> Result<Self, Refusal> {
        let convert = |item: Variant| {
            let message = || format!("{} can hold only {}s", T::PROPERTY, T::class_id());
            item.try_to().map_err(|_| Refusal::new(Cause::Argument, message()))
        };
        let typed: Array<Option<Gd<T>>> = self
            .0
            .to_variant()
            .try_to()
            .or_else(|_| self.0.iter_shared().map(convert).collect())?;
        Ok(Self(typed.upcast_any_array(), PhantomData))
    }

    pub fn stored_in(lists: &ListWatch) -> Self {
        let array = lists.get(T::PROPERTY).and_then(|it| it.try_to().ok());
        array.map_or_else(Self::default, |array| Self(array, PhantomData))
    }

    pub fn store_in(&self, lists: &ListWatch) {
        lists.set(T::PROPERTY, &self.0.to_variant());
    }

    /// From now on, the entries report their edits to `calendar`.
    pub fn read(&self, calendar: &EditReporter) -> Result<Vec<T::Spec>, Refusal> {
        let read = |(index, item): (usize, Variant)| {
            let empty = |_| format!("{}[{index}] is empty", T::PROPERTY);
            let entry: Gd<T> =
                item.try_to().map_err(|it| Refusal::new(Cause::Argument, empty(it)))?;
            let entry = entry.bind();
            calendar.join(&mut entry.values().calendars());
            Ok(entry.spec().clone())
        };
        self.0.iter_shared().enumerate().map(read).collect()
    }

    pub fn get(&self, index: i64) -> Option<Gd<T>> {
        self.0.get(index.try_into().ok()?)?.try_to().ok()
    }
}

impl<T: Entry> Default for List<T> {
    fn default() -> Self {
        Self(Array::<Option<Gd<T>>>::new().upcast_any_array(), PhantomData)
    }
}

impl<T> Clone for List<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<T> std::fmt::Debug for List<T> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(out)
    }
}

impl<T: Entry> GodotConvert for List<T> {
    type Via = AnyArray;

    fn godot_shape() -> GodotShape {
        Array::<Option<Gd<T>>>::godot_shape()
    }
}

impl<T: Entry> ToGodot for List<T> {
    type Pass = ByValue;

    fn to_godot(&self) -> AnyArray {
        self.0.clone()
    }
}

impl<T: Entry> FromGodot for List<T> {
    fn try_from_godot(array: AnyArray) -> Result<Self, ConvertError> {
        Ok(Self(array, PhantomData))
    }
}

impl<T: Entry> SimpleVar for List<T> {}

impl<T: Entry> Export for List<T> {}
