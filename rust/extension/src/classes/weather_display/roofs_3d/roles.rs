//! Tells what a node is to the weather: a part of the level, an actor, or something to leave alone.

use std::collections::HashMap;

use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::{GeometryInstance3D, RenderingServer};
use godot::prelude::*;
use scenery::weather_display::Bounds;

use super::names;
use crate::convert::geometry::vector3;
use crate::drivers::nodes;

const ACTOR_CLASSES: [&str; 3] = ["Skeleton3D", "CharacterBody3D", "RigidBody3D"];
/// What it takes to look at one ancestor.
const ANCESTOR_STEPS: usize = 1;

/// A node has the highest role of its own and its ancestors'.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Level,
    /// It belongs to a body or a skeleton, which may move at any moment.
    Actor,
    Ignored,
}

/// It keeps its answers, so it must not outlive a frame.
#[derive(Default)]
pub struct Roles {
    known: HashMap<InstanceId, Role>,
}

impl Roles {
    /// That of a mesh or a grid.
    pub fn of(&mut self, node: &Node) -> Role {
        if nodes::is_ignored(node) { Role::Ignored } else { self.of_ancestor(node.get_parent()) }
    }

    pub fn steps(&self) -> usize {
        ANCESTOR_STEPS * self.known.len()
    }

    fn of_ancestor(&mut self, node: Option<Gd<Node>>) -> Role {
        let Some(node) = node else { return Role::Level };
        let id = node.instance_id_unchecked();
        self.known.get(&id).copied().unwrap_or_else(|| {
            let is_actor = ACTOR_CLASSES.into_iter().any(|it| node.is_class(it));
            let role = self.of(&node).max(if is_actor { Role::Actor } else { Role::Level });
            self.known.insert(id, role);
            role
        })
    }
}

/// The ids of the nodes whose boxes reach into `bounds`.
pub fn ids_within(bounds: &Bounds, scenario: Rid) -> PackedInt64Array {
    let aabb = Aabb::new(vector3(bounds.min), vector3(bounds.max - bounds.min));
    RenderingServer::singleton().instances_cull_aabb_ex(aabb).scenario(scenario).done()
}

pub fn geometry_of(id: i64) -> Option<Gd<GeometryInstance3D>> {
    // A game may give the renderer an instance of its own under the id of any node.
    nodes::by_id(InstanceId::try_from_i64(id)).filter(nodes::is_present)
}

/// What stops light stops rain. So does water, which seldom casts a shadow.
pub fn stops_rain(node: &Gd<GeometryInstance3D>) -> bool {
    node.get_cast_shadows_setting() != ShadowCastingSetting::OFF
        || node.clone().try_cast().is_ok_and(|it| names::is_water(&it))
}
