//! Gives an environment a sky, or takes up the one that it has.

use cycle::Scenery;
use cycle::sky::{Beam, Change, Lighting};
use glam::DVec3;
use godot::classes::environment::BgMode;
use godot::classes::{
    CameraAttributes, CameraAttributesPractical, Engine, Environment, ProjectSettings,
    ShaderMaterial, Sky, World3D, WorldEnvironment,
};
use godot::prelude::*;

use super::atmospherics::Atmospherics;
use super::driven::Driven;
use super::mirror::Mirror;
use super::sky_material::SkyMaterialRig;
use super::{casting, claims, nodes, own_sky};

const PHYSICAL_UNITS: &str = "rendering/lights_and_shadows/use_physical_light_units";

pub struct EnvironmentRig {
    node: Gd<WorldEnvironment>,
    /// The node's environment, its sky and its material, as they are while driven.
    layers: [Option<InstanceId>; 3],
    mirror: Option<Mirror>,
    target: Gd<Environment>,
    /// For an environment that has none.
    own_sky: Option<Gd<Sky>>,
    material: Option<SkyMaterialRig>,
    shader: Option<Gd<ShaderMaterial>>,
    world: Gd<World3D>,
    /// Under physical light units, a world without an exposure would be white.
    daylight_exposure: Option<Gd<CameraAttributes>>,

    background: Driven<Environment, BgMode>,
    sky: Driven<Environment, Option<Gd<Sky>>>,
    exposure: Driven<World3D, Option<Gd<CameraAttributes>>>,
    atmospherics: Atmospherics,
}

impl EnvironmentRig {
    /// Moves `rig` to `node`, or starts afresh there if what it drives was swapped or is shared.
    pub fn recast(rig: &mut Option<Self>, node: Option<Gd<WorldEnvironment>>, host: InstanceId) {
        if let (Some(rig), Some(node)) = (rig.as_mut(), &node)
            && rig.is_current(true)
            && rig.node == *node
            && rig.mirror.is_some() == needs_mirror(node, host)
        {
            return;
        }
        rig.iter_mut().for_each(Self::restore);
        *rig = node.and_then(|node| Self::new(node, host));
    }

    fn new(node: Gd<WorldEnvironment>, host: InstanceId) -> Option<Self> {
        let (source, world) = (node.get_environment(), casting::world_of(&node)?);
        let mirror = needs_mirror(&node, host)
            .then(|| Mirror::new(world.clone(), source.clone(), &layers(&node)));
        let target = mirror.as_ref().map(|mirror| mirror.copy.clone()).or(source)?;
        let authored_material = target.get_sky().and_then(|sky| sky.get_material());
        let own_sky = authored_material.is_none().then(own_sky::make);
        let material = authored_material.or_else(|| own_sky.as_ref()?.get_material());
        let is_physical = ProjectSettings::singleton().get_setting(PHYSICAL_UNITS).booleanize();
        let mut rig = Self {
            shader: material.clone().and_then(|material| material.try_cast().ok()),
            material: material.and_then(SkyMaterialRig::new),
            layers: [None; 3],
            daylight_exposure: is_physical.then(|| CameraAttributesPractical::new_gd().upcast()),
            node,
            mirror,
            target,
            own_sky,
            world,
            background: Driven::new(|it| it.get_background(), |it, mode| it.set_background(mode)),
            sky: Driven::new(|it| it.get_sky(), |it, sky| it.set_sky(sky.as_ref())),
            exposure: Driven::new(
                |it| it.get_camera_attributes(),
                |it, attributes| it.set_camera_attributes(attributes.as_ref()),
            ),
            atmospherics: Atmospherics::new(),
        };
        rig.show_sky();
        rig.layers = layer_ids(&rig.node);
        Some(rig)
    }

    pub fn is_current(&mut self, audits_now: bool) -> bool {
        self.has_same_layers()
            && self.mirror.as_mut().is_none_or(|mirror| {
                mirror.is_current(audits_now || !Engine::singleton().is_editor_hint())
            })
    }

    /// Whether the node is still there, with the same environment, sky and material.
    pub fn has_same_layers(&self) -> bool {
        nodes::is_present(&self.node) && layer_ids(&self.node) == self.layers
    }

    /// What the renderer draws this world with.
    pub fn shown(&self) -> Option<Gd<Environment>> {
        let mirror = self.mirror.as_ref().filter(|mirror| mirror.is_shown());
        mirror.map(|mirror| mirror.copy.clone()).or_else(|| self.world.get_environment())
    }

    pub fn resources(&self) -> impl Iterator<Item = InstanceId> {
        self.layers.into_iter().flatten()
    }

    /// Whether its sky draws the sun from a light.
    pub fn draws_lights(&self) -> bool {
        self.material.as_ref().is_some_and(SkyMaterialRig::draws_lights)
    }

    /// That light, and the direction toward it.
    pub fn sky_glow(&self, scenery: &Scenery) -> Option<(DVec3, Beam)> {
        self.material.as_ref()?.glow(scenery)
    }

    /// Its sky's material, if that is a shader, and whether it is the addon's.
    pub fn sky_shader(&self) -> Option<(&Gd<ShaderMaterial>, bool)> {
        Some((self.shader.as_ref()?, self.own_sky.is_some()))
    }

    /// Returns the fog's extinction a metre.
    pub fn drive(&mut self, lighting: &Lighting) -> f32 {
        self.show_sky();
        if self.daylight_exposure.is_some() {
            self.exposure
                .drive(&mut self.world, |authored| authored.or(self.daylight_exposure.clone()));
        }
        self.material.iter_mut().for_each(|material| material.drive(lighting));
        self.atmospherics.drive(&mut self.target, lighting, self.own_sky.is_some())
    }

    /// Brings reflections and ambient light up to date with a sky that has changed so much.
    pub fn bake(&mut self, change: Change) {
        if let (Some(shader), Some(sky)) =
            (&self.shader, self.target.get_sky().filter(|_| change != Change::Unseen))
        {
            own_sky::bake(&sky, shader, change);
        }
    }

    fn show_sky(&mut self) {
        self.background.drive(&mut self.target, |authored| match authored {
            BgMode::CLEAR_COLOR => BgMode::SKY,
            _ => authored,
        });
        if let Some(own_sky) = &self.own_sky {
            self.sky.drive(&mut self.target, |_| Some(own_sky.clone()));
        }
        self.mirror.iter_mut().for_each(Mirror::show);
    }

    pub fn restore(&mut self) {
        self.target.get_sky().iter().for_each(own_sky::outlive_frame);
        self.mirror.iter_mut().for_each(Mirror::hide);
        self.material.iter_mut().for_each(SkyMaterialRig::restore);
        let target = &mut *self.target;
        self.background.restore(target);
        self.sky.restore(target);
        self.atmospherics.restore(target);
        self.exposure.restore(&mut self.world);
    }
}

fn needs_mirror(node: &WorldEnvironment, host: InstanceId) -> bool {
    Engine::singleton().is_editor_hint()
        || node.get_environment().is_none()
        || layer_ids(node).into_iter().flatten().any(|id| claims::is_used_by_other(host, id))
}

fn layers(node: &WorldEnvironment) -> Vec<Gd<Resource>> {
    layer_ids(node).into_iter().filter_map(nodes::by_id).collect()
}

fn layer_ids(node: &WorldEnvironment) -> [Option<InstanceId>; 3] {
    fn id<T: GodotClass>(layer: Option<Gd<T>>) -> Option<InstanceId> {
        layer.map(|layer| layer.instance_id_unchecked())
    }
    let environment = node.get_environment();
    let sky = environment.as_ref().and_then(|environment| environment.get_sky());
    let material = sky.as_ref().and_then(|sky| sky.get_material());
    [id(environment), id(sky), id(material)]
}
