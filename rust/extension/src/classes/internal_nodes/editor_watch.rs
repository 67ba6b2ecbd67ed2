//! Handles what happens only in the editor: saving, hot reload, and edits while a node doesn't
//! tick.

use godot::classes::node::ProcessMode;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::attachment::{ensure_child, runtime_of};
use crate::runtime::ticker;

/// Separate from the ticker, because a class that receives notifications is borrowed for each tick.
#[derive(GodotClass)]
#[class(base = Node, init, tool, internal, rename = DayNightCycleEditorWatch)]
pub struct EditorWatch {
    base: Base<Node>,
}

#[godot_api]
impl INode for EditorWatch {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::READY => {
                let mut base = self.base_mut();
                base.set_process_mode(ProcessMode::ALWAYS);
                base.set_physics_process(true);
            }
            NodeNotification::PHYSICS_PROCESS => {
                let runtime = runtime_of(&self.base_mut());
                if let Some(runtime) = runtime.filter(|it| it.owner.time_scale() == 0.0) {
                    runtime.scene.queue_refresh();
                }
            }
            NodeNotification::EDITOR_PRE_SAVE | NodeNotification::EDITOR_POST_SAVE => {
                let Some(runtime) = runtime_of(&self.base_mut()) else { return };
                match what {
                    NodeNotification::EDITOR_PRE_SAVE => runtime.begin_save(),
                    _ => runtime.clock.set_saving(false),
                }
            }
            NodeNotification::EXTENSION_RELOADED => {
                self.base_mut().call_deferred("resume", &[]);
            }
            _ => {}
        }
    }
}

#[godot_api]
impl EditorWatch {
    /// A hot reload makes a new runtime for a node that is already in the tree.
    #[func(gd_self)]
    fn resume(this: Gd<Self>) {
        let ticker = this.get_parent().and_then(|parent| ticker::of(&parent));
        if let (Some(ticker), Some(runtime)) = (ticker, runtime_of(&this))
            && ticker.is_inside_tree()
        {
            runtime.enter_tree(ticker);
        }
    }
}

impl EditorWatch {
    pub fn attach(parent: &mut Gd<Node>) {
        ensure_child::<Self>(parent, "_EditorWatch");
    }
}
