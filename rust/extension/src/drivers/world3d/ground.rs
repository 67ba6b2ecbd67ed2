//! Finds the ground under a camera, on which the weather's fog lies.
//!
//! A collider gives its exact height. A level may have none, so the bounds of meshes count too.

use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::{
    Camera3D, ClassDb, Engine, GeometryInstance3D, PhysicsRayQueryParameters3D, ProjectSettings,
    RenderingServer, World3D,
};
use godot::prelude::*;
use scenery::plan::Ground;
use sky::Lighting;

use super::node_lookup;
use crate::convert::geometry::vec3;
use crate::drivers::node_index::NodeKind;
use crate::drivers::nodes;

const THREADED_PHYSICS: &str = "physics/3d/run_on_separate_thread";
/// One look reads at most this many nodes under the camera, and as many ahead of it.
const MOST_NODES: usize = 48;

/// How far `ground` is below the camera. The level is searched only while the weather has a fog.
pub fn metres_below(
    ground: &mut Ground,
    camera: Option<&Gd<Camera3D>>,
    lighting: &Lighting,
) -> f32 {
    let camera = camera.filter(|it| Ground::matters_in(lighting) && nodes::is_present(it));
    let placed = camera.map(|it| (it, it.get_global_transform()));
    let Some((camera, place)) = placed.filter(|(_, place)| place.is_finite()) else {
        *ground = Ground::default();
        return 0.0;
    };
    let (eye, tick) = (vec3(place.origin), Engine::singleton().get_physics_frames());
    if ground.is_look_due(eye, tick) {
        ground.note_look(eye, tick, highest_ground(camera, place));
    }
    ground.metres_below(eye, tick)
}

fn highest_ground(camera: &Gd<Camera3D>, place: Transform3D) -> Option<f32> {
    let (world, eye, far) = (camera.get_world_3d()?, place.origin, camera.get_far());
    let of_collider = collider_under(&world, eye, far);
    if of_collider.is_some_and(|metres| Ground::is_underfoot(metres, eye.y)) {
        return of_collider;
    }
    let (server, scenario) = (RenderingServer::singleton(), world.get_scenario());
    let reach = Ground::REACH_METRES;
    let column = Aabb::new(
        eye - Vector3::new(reach, far, reach),
        Vector3::new(2.0 * reach, far, 2.0 * reach),
    );
    let under = server.instances_cull_aabb_ex(column).scenario(scenario).done();
    let of_meshes = highest_mesh(&under, camera, eye.y).or_else(|| {
        // A strategy camera often stands beyond the edge of its map.
        let ahead = server.instances_cull_ray_ex(eye, eye - place.basis.col_c() * far);
        highest_mesh(&ahead.scenario(scenario).done(), camera, eye.y)
    });
    // The renderer doesn't list the cells of a grid.
    let in_tree = camera.clone().upcast();
    let grids = node_lookup::in_world::<Node3D>(&in_tree, &world, NodeKind::GridMap);
    let of_grids = grids.take(MOST_NODES).map(|it| it.get_global_position().y);
    of_grids.filter(|metres| *metres <= eye.y).chain(of_collider).chain(of_meshes).reduce(f32::max)
}

fn collider_under(world: &Gd<World3D>, eye: Vector3, reach_metres: f32) -> Option<f32> {
    // An export template may have no physics, and threaded physics answers only during its step.
    let is_threaded = || ProjectSettings::singleton().get_setting(THREADED_PHYSICS).booleanize();
    let answers = ClassDb::singleton().class_exists("PhysicsRayQueryParameters3D")
        && (Engine::singleton().is_in_physics_frame() || !is_threaded());
    let mut space = answers.then(|| world.get_direct_space_state())??;
    let ray = PhysicsRayQueryParameters3D::create(eye, eye + Vector3::DOWN * reach_metres)?;
    Some(space.intersect_ray(&ray).get("position")?.try_to::<Vector3>().ok()?.y)
}

fn highest_mesh(ids: &PackedInt64Array, camera: &Camera3D, eye_metres: f32) -> Option<f32> {
    let grounds = ids.as_slice().iter().take(MOST_NODES).filter_map(|id| {
        let node = nodes::by_id::<GeometryInstance3D>(InstanceId::try_from_i64(*id))?;
        let is_particles = node.is_class("GPUParticles3D") || node.is_class("CPUParticles3D");
        if is_particles || !nodes::is_present(&node) || camera.is_ancestor_of(&node) {
            return None;
        }
        let bounds = node.get_global_transform() * node.get_aabb();
        let corners = [bounds.position, bounds.end()].map(vec3);
        let is_solid = node.get_cast_shadows_setting() != ShadowCastingSetting::OFF;
        Ground::of_mesh(corners, is_solid, eye_metres)
    });
    grounds.reduce(f32::max)
}
