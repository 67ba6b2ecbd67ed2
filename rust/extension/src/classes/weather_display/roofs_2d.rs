//! Finds the static bodies and tiles that stop a side view's drops.

use glam::Vec2;
use godot::classes::{ClassDb, PhysicsDirectSpaceState2D, PhysicsRayQueryParameters2D};
use godot::prelude::*;

use crate::convert::geometry::vector2;
use crate::drivers::nodes;

/// A ray gives up after passing through this many bodies that are no roofs.
const MOST_PASSED_BODIES: usize = 6;

pub struct RoofRay {
    query: Gd<PhysicsRayQueryParameters2D>,
    passed: Array<Rid>,
}

impl RoofRay {
    /// `None` in an export template without 2D physics.
    pub fn new() -> Option<Self> {
        if !ClassDb::singleton().class_exists("PhysicsRayQueryParameters2D") {
            return None;
        }
        let mut query = PhysicsRayQueryParameters2D::new_gd();
        query.set_hit_from_inside(true);
        Some(Self { query, passed: Array::new() })
    }

    /// The Y of the first roof on the way. Call it only in a physics step.
    pub fn find_roof(
        &mut self,
        physics: &mut Gd<PhysicsDirectSpaceState2D>,
        from: Vec2,
        to: Vec2,
    ) -> Option<f32> {
        self.query.set_from(vector2(from));
        self.query.set_to(vector2(to));
        if !self.passed.is_empty() {
            self.passed.clear();
            self.query.set_exclude(&self.passed);
        }
        for _ in 0..MOST_PASSED_BODIES {
            let hit = physics.intersect_ray(&self.query);
            if !hit.get("collider")?.try_to::<Gd<Node>>().is_ok_and(|it| lets_drops_through(&it)) {
                return Some(hit.get("position")?.try_to::<Vector2>().ok()?.y);
            }
            self.passed.push(hit.get("rid")?.try_to::<Rid>().ok()?);
            self.query.set_exclude(&self.passed);
        }
        None
    }
}

fn lets_drops_through(body: &Node) -> bool {
    body.is_class("CharacterBody2D") || body.is_class("RigidBody2D") || nodes::is_ignored(body)
}
