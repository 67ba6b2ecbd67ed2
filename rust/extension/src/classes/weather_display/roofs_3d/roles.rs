//! Tells what a node is to the weather: a part of the level, an actor, or something to leave alone.

use std::collections::HashMap;

use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::{GeometryInstance3D, MeshInstance3D, RenderingServer, ShaderMaterial};
use godot::prelude::*;
use scenery::weather_display::{Bounds, cover};

use crate::convert::geometry::vector3;
use crate::drivers::nodes;

const ACTOR_CLASSES: [&str; 3] = ["Skeleton3D", "CharacterBody3D", "RigidBody3D"];
/// What it takes to look at one ancestor.
const ANCESTOR_STEPS: usize = 1;
/// Nobody dives in water that is narrower.
const NARROWEST_WATER_METRES: f32 = 2.0;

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

/// What stops light stops rain, and so does water.
pub fn stops_rain(node: &Gd<GeometryInstance3D>) -> bool {
    node.get_cast_shadows_setting() != ShadowCastingSetting::OFF || is_water(node)
}

/// Water seldom casts a shadow, and only its names tell it from a sheet of mist or of light.
fn is_water(node: &Gd<GeometryInstance3D>) -> bool {
    let Ok(mesh) = node.clone().try_cast::<MeshInstance3D>() else { return false };
    let size = (mesh.get_global_transform() * mesh.get_aabb()).size;
    if size.x.min(size.z) < NARROWEST_WATER_METRES
        || mesh.get_surface_override_material_count() == 0
    {
        return false;
    }
    let material = mesh.get_active_material(0);
    let shader = material.clone().and_then(|it| it.try_cast::<ShaderMaterial>().ok()?.get_shader());
    let files = material.map(Gd::upcast::<Resource>).into_iter().chain(shader.map(Gd::upcast));
    let mut names = files.flat_map(|it| [it.get_name(), file_name_of(&it)]);
    let is_named = |name: GString| cover::is_named_water(&name.to_snake_case().to_string());
    is_named(GString::from(&mesh.get_name())) || names.any(is_named)
}

/// Empty for a resource that is stored inside another's file.
fn file_name_of(resource: &Resource) -> GString {
    Some(resource.get_path()).filter(|it| !it.contains("::")).unwrap_or_default().get_file()
}
