//! Counts the edits of meshes, so that a roof that is rebuilt in place is drawn again. It also
//! keeps what is slow to find out about each mesh.

use std::cell::Cell;
use std::collections::HashMap;
use std::sync::Arc;

use godot::prelude::*;

use crate::lock::Lock;

type Counts = Arc<Lock<HashMap<InstanceId, MeshFacts>>>;

#[derive(Clone, Copy)]
pub struct MeshFacts {
    /// It grows with each edit.
    pub revision: u64,
    pub is_foliage: bool,
}

pub struct Edits {
    counts: Counts,
    listener: Gd<EditListener>,
    /// How often a game has said that anything may have changed.
    refresh_count: u64,
    met_count: Cell<usize>,
}

impl Default for Edits {
    fn default() -> Self {
        let counts = Counts::default();
        let listener = Gd::from_object(EditListener { counts: counts.clone() });
        Self { counts, listener, refresh_count: 0, met_count: Cell::new(0) }
    }
}

impl Edits {
    /// Edits count from the first call on.
    pub fn facts_of(
        &self,
        resource: &Gd<impl Inherits<Resource>>,
        is_foliage: impl FnOnce() -> bool,
    ) -> MeshFacts {
        let id = resource.instance_id_unchecked();
        let known = self.counts.lock().get(&id).copied();
        let facts = known.unwrap_or_else(|| {
            let facts = MeshFacts { revision: 0, is_foliage: is_foliage() };
            let on_edit = self.listener.callable("note").bind(vslice![id]);
            resource.clone().upcast::<Resource>().connect("changed", &on_edit);
            let mut counts = self.counts.lock();
            if counts.len() == counts.capacity() {
                counts.retain(|id, _| id.lookup_validity());
            }
            counts.insert(id, facts);
            self.met_count.set(self.met_count.get() + 1);
            facts
        });
        MeshFacts { revision: facts.revision + self.refresh_count, ..facts }
    }

    /// How many meshes it has met, each of which took a while.
    pub fn met_count(&self) -> usize {
        self.met_count.get()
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
        self.counts.lock().entry(resource).and_modify(|it| it.revision += 1);
    }
}
