//! The `DayNightCycle` that a runtime belongs to, as a plain `Node`.

use godot::classes::Engine;
use godot::prelude::*;

#[derive(Clone, Copy)]
pub struct Owner {
    id: InstanceId,
    in_editor: bool,
}

impl Owner {
    pub fn new(id: InstanceId) -> Self {
        Self { id, in_editor: Engine::singleton().is_editor_hint() }
    }

    /// None once it has been freed.
    pub fn node(self) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(self.id).ok()
    }

    #[inline]
    pub fn in_editor(self) -> bool {
        self.in_editor
    }

    /// The engine's time scale, which multiplies the clock's speed. 0 while nothing ticks the node.
    pub fn time_scale(self) -> f64 {
        let is_ticking = self.node().is_some_and(|node| {
            node.is_inside_tree() && node.can_process() && node.is_physics_processing()
        });
        if is_ticking { Engine::singleton().get_time_scale() } else { 0.0 }
    }

    pub fn is_tree_paused(self) -> bool {
        self.node().and_then(|node| node.get_tree_or_null()).is_some_and(|tree| tree.is_paused())
    }

    /// Updates the node's warnings in the scene dock.
    pub fn update_warnings(self) {
        self.call_later_in_editor("update_configuration_warnings");
    }

    /// The ranges of the date's properties follow the calendar.
    pub fn update_inspector(self) {
        self.update_warnings();
        self.call_later_in_editor("notify_property_list_changed");
    }

    fn call_later_in_editor(self, method: &str) {
        if let Some(mut node) = self.node().filter(|node| self.in_editor && node.is_inside_tree()) {
            node.call_deferred(method, &[]);
        }
    }
}
