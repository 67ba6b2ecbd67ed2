//! Counts the edits of meshes, so that a roof that is rebuilt in place is drawn again.

use std::collections::HashMap;
use std::sync::Arc;

use godot::prelude::*;

use crate::lock::Lock;

type Counts = Arc<Lock<HashMap<InstanceId, u64>>>;

pub struct Edits {
    counts: Counts,
    listener: Gd<EditListener>,
    /// How often a game has said that anything may have changed.
    refresh_count: u64,
}

impl Default for Edits {
    fn default() -> Self {
        let counts = Counts::default();
        let listener = Gd::from_object(EditListener { counts: counts.clone() });
        Self { counts, listener, refresh_count: 0 }
    }
}

impl Edits {
    /// A number that grows with each edit from the first call on.
    pub fn revision_of(&self, resource: &Gd<impl Inherits<Resource>>) -> u64 {
        let (id, mut counts) = (resource.instance_id_unchecked(), self.counts.lock());
        if let Some(count) = counts.get(&id) {
            return count + self.refresh_count;
        }
        if counts.len() == counts.capacity() {
            counts.retain(|id, _| id.lookup_validity());
        }
        counts.insert(id, 0);
        drop(counts);
        let on_edit = self.listener.callable("note").bind(vslice![id]);
        resource.clone().upcast::<Resource>().connect("changed", &on_edit);
        self.refresh_count
    }

    pub fn note_all(&mut self) {
        self.refresh_count += 1;
    }
}

/// Any thread may edit a mesh.
#[derive(GodotClass)]
#[class(base = RefCounted, init, tool, internal, rename = DayNightWeatherEditListener)]
struct EditListener {
    counts: Counts,
}

#[godot_api]
impl EditListener {
    #[func]
    fn note(&self, resource: InstanceId) {
        *self.counts.lock().entry(resource).or_default() += 1;
    }
}
