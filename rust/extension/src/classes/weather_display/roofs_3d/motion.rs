//! Notices the nodes that a script or an animation moves about.

use godot::classes::Engine;
use godot::prelude::*;
use scenery::weather_display::Movers;

use super::shapes::hash_of_place;

pub struct Motion {
    /// `None` in the editor, where an author drags the level's own parts.
    movers: Option<Movers>,
    pub frame: u64,
}

impl Motion {
    pub fn new() -> Self {
        Self { movers: (!Engine::singleton().is_editor_hint()).then(Movers::default), frame: 0 }
    }

    pub fn is_moving(&mut self, id: i64, place: &Transform3D) -> bool {
        self.movers.as_mut().is_some_and(|it| it.note(id, hash_of_place(0, place), self.frame))
    }
}
