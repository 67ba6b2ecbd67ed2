//! A calendar's lists of festivals, eras and moons, whose entries are resources of their own.

use std::sync::{Arc, MutexGuard};

use cycle::{Cause, Refusal};
use godot::classes::Engine;
use godot::obj::{Bounds, bounds};
use godot::prelude::*;

use crate::classes::receiver::Receiver;
use crate::convert::any_list::AnyList;
use crate::lock::Lock;
use crate::runtime::list_edits::{EditReporter, HoldingLists, ListWatch};

/// A resource that holds one entry's plain values.
pub trait Entry: Inherits<Resource> + Bounds<Declarer = bounds::DeclUser> {
    type Spec: Clone;
    /// The calendar's property that lists such entries.
    const PROPERTY: &'static str;

    fn values(&self) -> &EntryValues<Self::Spec>;

    fn spec(&self) -> MutexGuard<'_, Self::Spec> {
        self.values().spec.lock()
    }

    fn edit(this: impl Receiver<Self>, change: impl FnOnce(&mut Self::Spec)) {
        let this = this.into_gd();
        let calendars = {
            let entry = this.bind();
            change(&mut entry.spec());
            entry.values().calendars.clone()
        };
        calendars.report_edit();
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
pub struct EntryValues<T> {
    spec: Lock<T>,
    /// Those that have read it. The `changed` signal won't do, for the reason that `subscribers` gives.
    calendars: Arc<HoldingLists>,
}

impl<T: Entry> AnyList<T> {
    pub fn stored_in(lists: &ListWatch) -> Self {
        lists.get(T::PROPERTY).and_then(|it| it.try_to().ok()).unwrap_or_default()
    }

    pub fn store_in(&self, lists: &ListWatch) {
        lists.set(T::PROPERTY, &self.items().to_variant());
    }

    /// From now on, the entries report their edits to `calendar`.
    pub fn read(&self, calendar: &EditReporter) -> Result<Vec<T::Spec>, Refusal> {
        let read = |(index, item): (usize, Variant)| {
            let empty = |_| format!("{}[{index}] is empty", T::PROPERTY);
            let entry: Gd<T> =
                item.try_to().map_err(|it| Refusal::new(Cause::Argument, empty(it)))?;
            let entry = entry.bind();
            entry.values().calendars.add(calendar);
            Ok(entry.spec().clone())
        };
        self.items().iter_shared().enumerate().map(read).collect()
    }

    pub fn get(&self, index: i64) -> Option<Gd<T>> {
        self.items().get(index.try_into().ok()?)?.try_to().ok()
    }
}
