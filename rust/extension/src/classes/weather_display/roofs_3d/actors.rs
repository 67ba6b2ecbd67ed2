//! Tells which nodes move about, and so are no roofs. One would leave dry patches behind it.

use std::collections::HashMap;

use godot::prelude::*;

use crate::drivers::nodes;

const ACTOR_CLASSES: [&str; 3] = ["Skeleton3D", "CharacterBody3D", "RigidBody3D"];
/// What it takes to look at one ancestor.
const ANCESTOR_STEPS: usize = 1;

/// It keeps its answers, so it must not outlive a frame.
#[derive(Default)]
pub struct Actors {
    known: HashMap<InstanceId, bool>,
}

impl Actors {
    /// Whether a mesh or a grid belongs to an actor, or is in or under the ignored group.
    pub fn include(&mut self, node: &Node) -> bool {
        nodes::is_ignored(node) || self.is_or_is_under_one(node.get_parent())
    }

    pub fn steps(&self) -> usize {
        ANCESTOR_STEPS * self.known.len()
    }

    fn is_or_is_under_one(&mut self, node: Option<Gd<Node>>) -> bool {
        let Some(node) = node else { return false };
        let id = node.instance_id_unchecked();
        self.known.get(&id).copied().unwrap_or_else(|| {
            let is_actor =
                ACTOR_CLASSES.into_iter().any(|it| node.is_class(it)) || self.include(&node);
            self.known.insert(id, is_actor);
            is_actor
        })
    }
}
