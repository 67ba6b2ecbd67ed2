//! Picks the node for each role: the assigned one, otherwise the scene's own, otherwise a new one.

use godot::classes::directional_light_3d::SkyMode;
use godot::classes::environment::BgMode;
use godot::classes::light_3d::Param;
use godot::classes::{DirectionalLight3D, Environment, World3D, WorldEnvironment};
use godot::prelude::*;
use scenery::plan;

use crate::drivers::node_index::{NodeKind, authored};
use crate::drivers::nodes::{self, child_if_wanted};
use crate::drivers::{Claimant, SceneSettings, WorldRole};

/// `ProceduralSkyMaterial` uses this as the radius of the sun's disc.
const DRAWN_SUN_DEGREES: f32 = 0.8;

pub fn world_of(node: &Node) -> Option<Gd<World3D>> {
    node.get_viewport()?.find_world_3d()
}

/// Only the first cycle in a world, which `is_first_cycle`, finds and creates nodes in it.
pub fn find_or_make(
    ticker: &Gd<Node>,
    world: &Gd<World3D>,
    settings: &SceneSettings,
    is_first_cycle: bool,
    claimant: Claimant,
) -> [Option<InstanceId>; 3] {
    let is_free =
        |node: &Gd<Node>| node.is_inside_tree() && !claimant.is_used_by_other(node.instance_id());
    WorldRole::ALL.map(|role| {
        let assigned = nodes::by_id(settings.assigned[role as usize]).filter(is_free);
        let own =
            assigned.or_else(|| is_first_cycle.then(|| find(ticker, world, role, claimant))?);
        let made =
            child_if_wanted(ticker, role.property(), is_first_cycle && own.is_none(), || {
                make(role)
            });
        own.or(made).map(|node| node.instance_id())
    })
}

/// The author's nodes of a kind that are in this world.
pub fn in_world<T: Inherits<Node>>(
    ticker: &Gd<Node>,
    world: &Gd<World3D>,
    kind: NodeKind,
) -> impl Iterator<Item = Gd<T>> {
    authored::<T>(ticker, kind).filter(|node| world_of(node.upcast_ref()).as_ref() == Some(world))
}

/// The lights of the world that are neither this cycle's `sun_and_moon` nor another cycle's.
pub fn other_lights(
    ticker: &Gd<Node>,
    world: &Gd<World3D>,
    sun_and_moon: [Option<InstanceId>; 2],
    claimant: Claimant,
) -> impl Iterator<Item = Gd<DirectionalLight3D>> {
    in_world::<DirectionalLight3D>(ticker, world, NodeKind::Light3D).filter(move |light| {
        let id = light.instance_id();
        !sun_and_moon.contains(&Some(id))
            && !claimant.is_reserved(id)
            && rank(&light.clone().upcast(), WorldRole::Sun).is_some()
    })
}

fn find(
    ticker: &Gd<Node>,
    world: &Gd<World3D>,
    role: WorldRole,
    claimant: Claimant,
) -> Option<Gd<Node>> {
    let kind =
        if role == WorldRole::Environment { NodeKind::WorldEnvironment } else { NodeKind::Light3D };
    let free =
        in_world::<Node>(ticker, world, kind).filter(|it| !claimant.is_reserved(it.instance_id()));
    nodes::best(free.filter_map(|node| Some((rank(&node, role)?, node))))
}

/// How well a node suits a role, or None if it doesn't. A lower rank is better.
fn rank(node: &Gd<Node>, role: WorldRole) -> Option<u8> {
    let light = match node.clone().try_cast::<DirectionalLight3D>() {
        Ok(light) => light,
        Err(node) => {
            let node = node.try_cast::<WorldEnvironment>().ok()?;
            return Some(node.get_environment().is_none().into());
        }
    };
    let lights_scene = light.get_sky_mode() != SkyMode::SKY_ONLY;
    plan::light_rank(&node.get_name().to_string(), role == WorldRole::Moon).filter(|_| lights_scene)
}

fn make(role: WorldRole) -> Gd<Node> {
    if role == WorldRole::Environment {
        let (mut node, mut environment) = (WorldEnvironment::new_alloc(), Environment::new_gd());
        environment.set_background(BgMode::SKY);
        node.set_environment(&environment);
        return node.upcast();
    }
    let mut light = DirectionalLight3D::new_alloc();
    light.set_shadow(true);
    if role == WorldRole::Moon {
        light.set_sky_mode(SkyMode::LIGHT_ONLY);
    }
    light.upcast()
}

pub fn sky_light(ticker: &Gd<Node>, is_wanted: bool) -> Option<Gd<DirectionalLight3D>> {
    let make = || {
        let mut light = DirectionalLight3D::new_alloc();
        light.set_sky_mode(SkyMode::SKY_ONLY);
        light.set_param(Param::SIZE, DRAWN_SUN_DEGREES);
        light.upcast()
    };
    child_if_wanted(ticker, "sky_light", is_wanted, make)?.try_cast().ok()
}

/// The light that shines in place of an author's `light`, in the editor.
pub fn proxy(
    ticker: &Gd<Node>,
    name: &str,
    light: Option<&Gd<DirectionalLight3D>>,
) -> Option<Gd<DirectionalLight3D>> {
    let is_wanted = light.is_some_and(|it| nodes::needs_proxy(it));
    let make = || DirectionalLight3D::new_alloc().upcast();
    child_if_wanted(ticker, &format!("{name}_proxy"), is_wanted, make)?.try_cast().ok()
}
