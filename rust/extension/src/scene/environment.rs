//! Makes an environment's background, ambient light and fog colour follow the day.

use cycle::{Beam, Lighting};
use glam::DVec3;
use godot::classes::environment::{AmbientSource, BgMode};
use godot::classes::{Engine, Environment, Sky, WorldEnvironment};
use godot::prelude::*;

use super::driven::Driven;
use super::mirror::Mirror;
use super::sky_material::{self, SkyMaterialRig, by_day};
use super::{casting, claims};

pub struct EnvironmentRig {
    node: Gd<WorldEnvironment>,
    /// The node's environment, its sky and its material, as they are while driven.
    layers: Vec<Gd<Resource>>,
    mirror: Option<Mirror>,
    target: Gd<Environment>,
    /// For an environment that has none.
    own_sky: Option<Gd<Sky>>,
    material: Option<SkyMaterialRig>,

    background: Driven<Environment, BgMode>,
    sky: Driven<Environment, Option<Gd<Sky>>>,
    background_color: Driven<Environment, Color>,
    ambient_color: Driven<Environment, Color>,
    sky_contribution: Driven<Environment, f32>,
    fog_color: Driven<Environment, Color>,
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
        let mirror =
            needs_mirror(&node, host).then(|| Mirror::new(world, source.clone(), &layers(&node)));
        let target = mirror.as_ref().map(|mirror| mirror.copy.clone()).or(source)?;
        let authored_material = target.get_sky().and_then(|sky| sky.get_material());
        let own_sky = authored_material.is_none().then(sky_material::own_sky);
        let material = authored_material.or_else(|| own_sky.as_ref()?.get_material());
        let mut rig = Self {
            material: material.and_then(|it| SkyMaterialRig::new(it, own_sky.is_some())),
            layers: Vec::new(),
            node,
            mirror,
            target,
            own_sky,
            background: Driven::new(|it| it.get_background(), |it, mode| it.set_background(mode)),
            sky: Driven::new(|it| it.get_sky(), |it, sky| it.set_sky(sky.as_ref())),
            background_color: Driven::new(
                |it| it.get_bg_color(),
                |it, color| it.set_bg_color(color),
            ),
            ambient_color: Driven::new(
                |it| it.get_ambient_light_color(),
                |it, color| it.set_ambient_light_color(color),
            ),
            sky_contribution: Driven::new(
                |it| it.get_ambient_light_sky_contribution(),
                |it, share| it.set_ambient_light_sky_contribution(share),
            ),
            fog_color: Driven::new(
                |it| it.get_fog_light_color(),
                |it, color| it.set_fog_light_color(color),
            ),
        };
        rig.show_sky();
        rig.layers = layers(&rig.node);
        Some(rig)
    }

    pub fn is_current(&mut self, audits_now: bool) -> bool {
        self.node.is_instance_valid()
            && self.node.is_inside_tree()
            && each_layer(&self.node).eq(self.layers.iter().cloned())
            && self.mirror.as_mut().is_none_or(|mirror| mirror.is_current(audits_now))
    }

    pub fn resources(&self) -> impl Iterator<Item = InstanceId> {
        self.layers.iter().map(Gd::instance_id)
    }

    /// Whether its sky draws the sun from a light.
    pub fn draws_lights(&self) -> bool {
        self.material.as_ref().is_some_and(SkyMaterialRig::draws_lights)
    }

    /// That light, and the direction toward it.
    pub fn sky_glow(&self, lighting: &Lighting) -> Option<(DVec3, Beam)> {
        self.material.as_ref()?.glow(lighting)
    }

    pub fn drive(&mut self, lighting: &Lighting) {
        self.show_sky();
        let (palette, target) = (&lighting.palette, &mut *self.target);
        self.material.iter_mut().for_each(|material| material.drive(palette));
        // Under a high sun the author's colours apply, where the author can have chosen them.
        let blend = |color: DVec3, is_chosen: bool| {
            move |authored| by_day(color, authored, if is_chosen { palette.day_share } else { 0.0 })
        };
        let mut is_ambient_chosen = target.get_ambient_source() == AmbientSource::COLOR;
        // At night the sky is too dark to play by, and a colour needs no wait for a bake.
        self.sky_contribution.drive(target, |authored| {
            is_ambient_chosen |= authored < 1.0;
            authored.min(1.0) * palette.day_share as f32
        });
        self.ambient_color.drive(target, blend(palette.ambient, is_ambient_chosen));
        self.fog_color.drive(target, blend(palette.horizon, true));
        if target.get_background() == BgMode::COLOR {
            self.background_color.drive(target, blend(palette.horizon, true));
        }
    }

    fn show_sky(&mut self) {
        self.background.drive(&mut self.target, |authored| match authored {
            BgMode::CLEAR_COLOR => BgMode::SKY,
            _ => authored,
        });
        if self.own_sky.is_some() {
            self.sky.drive(&mut self.target, |_| self.own_sky.clone());
        }
        self.mirror.iter_mut().for_each(Mirror::show);
    }

    pub fn restore(&mut self) {
        self.mirror.iter_mut().for_each(Mirror::hide);
        self.material.iter_mut().for_each(SkyMaterialRig::restore);
        let target = &mut *self.target;
        self.background.restore(target);
        self.sky.restore(target);
        self.background_color.restore(target);
        self.ambient_color.restore(target);
        self.sky_contribution.restore(target);
        self.fog_color.restore(target);
    }
}

fn needs_mirror(node: &WorldEnvironment, host: InstanceId) -> bool {
    Engine::singleton().is_editor_hint()
        || node.get_environment().is_none()
        || each_layer(node).any(|layer| claims::is_used_by_other(host, layer.instance_id()))
}

fn layers(node: &WorldEnvironment) -> Vec<Gd<Resource>> {
    each_layer(node).collect()
}

fn each_layer(node: &WorldEnvironment) -> impl Iterator<Item = Gd<Resource>> + use<> {
    let environment = node.get_environment();
    let sky = environment.as_ref().and_then(|environment| environment.get_sky());
    let material = sky.as_ref().and_then(|sky| sky.get_material());
    [environment.map(Gd::upcast), sky.map(Gd::upcast), material.map(Gd::upcast)]
        .into_iter()
        .flatten()
}
