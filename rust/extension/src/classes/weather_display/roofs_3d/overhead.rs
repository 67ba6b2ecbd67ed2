//! Tells whether a mesh's own triangles are over a point. Unlike the map, it can do so anywhere, at once.

use std::collections::HashMap;

use glam::{Affine3A, Vec3};
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, GeometryInstance3D, Mesh, MultiMesh};
use godot::prelude::*;
use scenery::weather_display::cover::{self, LEAST_HEADROOM_METRES};
use scenery::weather_display::roof_map::OVERHEAD_METRES;
use scenery::weather_display::{Bounds, Triangles};

use super::edits::Edits;
use super::grids::Grids;
use super::motion::Motion;
use super::roles::{self, Role, Roles};
use super::shapes::{Base, Roof, Shape, Shapes};
use crate::convert::geometry::{affine, bounds, vec3};

/// A vehicle's roof is at most this far above its passenger.
const HIGHEST_CABIN_METRES: f32 = 5.0;

#[derive(Default)]
pub struct Overhead {
    pub edits: Edits,
    solids: Solids,
    /// They are read for a game's questions alone.
    grids: Grids,
}

/// The shapes that have been read back from the renderer, by their resources, with each one's hash.
#[derive(Default)]
struct Solids(HashMap<InstanceId, (u64, Solid)>);

struct Solid {
    triangles: Triangles,
    /// A mesh has one copy. Each has its box, and the transform into the triangles' space.
    copies: Vec<(Bounds, Affine3A)>,
}

impl Overhead {
    /// Whether a roof, a vehicle or water is over a point.
    pub fn covers(&mut self, point: Vec3, tree: &SceneTree, scenario: Rid) -> bool {
        let start = point + Vec3::Y * LEAST_HEADROOM_METRES;
        let column = Bounds { min: start, max: start + Vec3::Y * OVERHEAD_METRES as f32 };
        let (mut shapes, mut roles, mut roofs) =
            (Shapes::new(&self.edits), Roles::default(), Vec::new());
        for node in roles::ids_within(&column, scenario)
            .as_slice()
            .iter()
            .filter_map(|id| roles::geometry_of(*id))
        {
            let (role, place) = (roles.of(&node), node.get_global_transform());
            let own = bounds(&node.get_aabb());
            let counts = match role {
                Role::Level => !cover::is_body_of(&own.transformed(&affine(&place)), point),
                Role::Actor => world_to_cabin(&node, &place).is_some(),
                Role::Ignored => false,
            };
            if counts && roles::stops_rain(&node) {
                roofs.extend(shapes.of_node(node).map(|shape| Roof { shape, place }));
            }
        }
        self.grids.read_whole(tree, scenario);
        self.grids.find_within(&column, &mut shapes, |roof| roofs.push(roof));
        roofs.iter().any(|roof| self.solids.is_over(start, &shapes.list[roof.shape], &roof.place))
    }

    /// The mesh of a vehicle whose roof is over a point.
    pub fn vehicle_over(
        &mut self,
        point: Vec3,
        motion: &mut Motion,
        scenario: Rid,
    ) -> Option<Gd<GeometryInstance3D>> {
        let column = Bounds { min: point, max: point + Vec3::Y * HIGHEST_CABIN_METRES };
        let (mut shapes, mut roles) = (Shapes::new(&self.edits), Roles::default());
        roles::ids_within(&column, scenario).as_slice().iter().find_map(|&id| {
            let node = roles::geometry_of(id)?;
            let (role, place) = (roles.of(&node), node.get_global_transform());
            let moves = role == Role::Actor || role == Role::Level && motion.is_moving(id, &place);
            if !moves || !roles::stops_rain(&node) || world_to_cabin(&node, &place).is_none() {
                return None;
            }
            let shape = shapes.of_node(node.clone())?;
            self.solids.is_over(point, &shapes.list[shape], &place).then_some(node)
        })
    }

    pub fn refresh(&mut self) {
        self.edits.note_all();
        self.grids = Grids::default();
    }
}

/// See [`cover::world_to_cabin`]. A skinned mesh is a creature, whose arms make its box wide.
pub fn world_to_cabin(node: &Gd<GeometryInstance3D>, place: &Transform3D) -> Option<Affine3A> {
    let cabin = cover::world_to_cabin(&bounds(&node.get_aabb()), &affine(place));
    cabin.filter(|_| !node.get_parent().is_some_and(|it| it.is_class("Skeleton3D")))
}

impl Solids {
    fn is_over(&mut self, point: Vec3, shape: &Shape, place: &Transform3D) -> bool {
        let into = |to_own: &Affine3A, (start, up): (Vec3, Vec3)| {
            (to_own.transform_point3(start), to_own.transform_vector3(up))
        };
        let ray = into(&affine(place).inverse(), (point, Vec3::Y));
        if !bounds(&shape.bounds).is_hit(ray.0, ray.1) {
            return false;
        }
        let Solid { triangles, copies } = self.of(shape);
        let near = copies.iter().filter(|(bounds, _)| bounds.is_hit(ray.0, ray.1));
        near.map(|(_, to_own)| into(to_own, ray)).any(|(start, up)| triangles.are_hit(start, up))
    }

    fn of(&mut self, shape: &Shape) -> &Solid {
        let id = match &shape.base {
            Base::Mesh(mesh) => mesh.instance_id_unchecked(),
            Base::MultiMesh(multimesh) => multimesh.instance_id_unchecked(),
        };
        if self.0.get(&id).is_some_and(|(hash, _)| *hash != shape.hash) {
            self.0.remove(&id);
        }
        if self.0.len() == self.0.capacity() {
            self.0.retain(|id, _| id.lookup_validity());
        }
        &self.0.entry(id).or_insert_with(|| (shape.hash, Solid::read(&shape.base))).1
    }
}

impl Solid {
    fn read(base: &Base) -> Self {
        let (mesh, places) = match base {
            Base::Mesh(mesh) => (Some(mesh.clone()), vec![Transform3D::IDENTITY]),
            Base::MultiMesh(multimesh) => (multimesh.get_mesh(), places_of(multimesh)),
        };
        let own = bounds(&mesh.as_ref().map(|it| it.get_aabb()).unwrap_or_default());
        let copies = places.iter().map(affine).map(|it| (own.transformed(&it), it.inverse()));
        Self { triangles: mesh.map(triangles_of).unwrap_or_default(), copies: copies.collect() }
    }
}

fn places_of(multimesh: &MultiMesh) -> Vec<Transform3D> {
    let shown = Some(multimesh.get_visible_instance_count()).filter(|it| *it >= 0);
    let count = shown.unwrap_or_else(|| multimesh.get_instance_count());
    (0..count).map(|index| multimesh.get_instance_transform(index)).collect()
}

/// `Mesh::get_faces` would build a tree of them first, which takes far longer.
fn triangles_of(mesh: Gd<Mesh>) -> Triangles {
    let (mut triangles, array_mesh) =
        (Triangles::default(), mesh.clone().try_cast::<ArrayMesh>().ok());
    let has_triangles = |surface: &i32| {
        array_mesh
            .as_ref()
            .is_none_or(|it| it.surface_get_primitive_type(*surface) == PrimitiveType::TRIANGLES)
    };
    for arrays in
        (0..mesh.get_surface_count()).filter(has_triangles).map(|it| mesh.surface_get_arrays(it))
    {
        let array = |kind: ArrayType| arrays.get(kind.ord() as usize).unwrap_or_default();
        let vertices: PackedVector3Array = array(ArrayType::VERTEX).try_to().unwrap_or_default();
        let indices =
            (array(ArrayType::INDEX).try_to::<PackedInt32Array>().ok().filter(|it| !it.is_empty()))
                .unwrap_or_else(|| (0..vertices.len() as i32).collect());
        let vertices = vertices.as_slice();
        let corner = |index: i32| vertices.get(index as usize).map_or(Vec3::ZERO, |it| vec3(*it));
        triangles
            .extend(indices.as_slice().as_chunks().0.iter().map(|it: &[i32; 3]| it.map(corner)));
    }
    triangles
}
