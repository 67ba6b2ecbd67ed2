//! Gives an environment a sky, or drives the sky that it already has.

use glam::DVec3;
use godot::classes::environment::{AmbientSource, BgMode, ToneMapper};
use godot::classes::{
    Camera3D, Engine, Environment, ShaderMaterial, Sky, World3D, WorldEnvironment,
};
use godot::prelude::*;
use scenery::Scenery;
use sky::{Beam, Change, Lighting};

use super::ambient::AmbientDriver;
use super::fog::{FogDriver, FogScene};
use super::sky_dimmer::SkyDimmer;
use super::sky_kind::SkyKind;
use super::sky_material::{self, SkyMaterialDriver};
use super::sky_override::SkyOverride;
use super::{node_lookup, own_sky};
use crate::drivers::Claimant;
use crate::drivers::driven::Driven;
use crate::drivers::feed::{Feed, ShownFog, SkyShader};
use crate::drivers::proxy::environment::EnvironmentProxy;
use crate::drivers::{authored_notes, nodes, renderer};

/// The node that has the environment.
#[derive(Clone, PartialEq)]
pub enum Holder {
    World(Gd<WorldEnvironment>),
    Camera(Gd<Camera3D>),
    /// The world's environment, as a copy that only this camera is shown.
    WorldForCamera(Gd<WorldEnvironment>, Gd<Camera3D>),
}

/// Facts that a drive needs in addition to the lighting.
#[derive(Clone, Copy)]
pub struct Conditions {
    pub is_orthographic: bool,
    pub fog_scene: FogScene,
}

pub struct EnvironmentDriver {
    holder: Holder,
    replaces_sky: bool,
    /// The holder's environment, its sky and its material, as they are while driven.
    layers: [Option<InstanceId>; 3],
    proxy: Option<EnvironmentProxy>,
    target: Gd<Environment>,
    world: Gd<World3D>,

    own_sky: Option<SkyOverride>,
    /// The addon's sky is set on the resource itself, since that replaces no sky of the author's.
    puts_sky_on_resource: bool,
    material: Option<SkyMaterialDriver>,
    /// False if the driver of another environment writes to the same material.
    writes_material: bool,
    shader: Option<Gd<ShaderMaterial>>,
    dimmer: SkyDimmer,
    background: Driven<Environment, BgMode>,
    sky: Driven<Environment, Option<Gd<Sky>>>,
    ambient: AmbientDriver,
    fog: FogDriver,
}

impl EnvironmentDriver {
    /// Makes `driver` drive `holder`. It starts again if the environment was swapped or is now
    /// shared. One that `is_copied` for other cameras keeps the author's values.
    pub fn retarget(
        driver: &mut Option<Self>,
        holder: Option<Holder>,
        host: Claimant,
        replaces_sky: bool,
        is_copied: bool,
    ) {
        let needs_proxy = |holder: &Holder| is_copied || holder.needs_proxy(host);
        if let (Some(driver), Some(holder)) = (driver.as_mut(), &holder)
            && driver.is_current(true)
            && (&driver.holder, driver.replaces_sky) == (holder, replaces_sky)
            && driver.proxy.is_some() == needs_proxy(holder)
        {
            return;
        }
        driver.iter_mut().for_each(Self::restore);
        *driver = holder.and_then(|holder| Self::new(needs_proxy(&holder), holder, replaces_sky));
    }

    fn new(needs_proxy: bool, holder: Holder, replaces_sky: bool) -> Option<Self> {
        let (source, world) = (holder.environment(), node_lookup::world_of(holder.node())?);
        let layers: Vec<_> = holder.layer_ids().into_iter().filter_map(nodes::by_id).collect();
        let proxy = needs_proxy.then(|| {
            let camera =
                if let Holder::WorldForCamera(_, it) = &holder { Some(it.clone()) } else { None };
            EnvironmentProxy::new(
                world.clone(),
                camera,
                source.clone(),
                &layers,
                sky_material::is_driven,
            )
        });
        let target = proxy.as_ref().map(|proxy| proxy.copy.clone()).or(source)?;
        authored_notes::recover_environment(&target);
        let is_made = proxy.is_none() && nodes::is_made(holder.node());
        let is_authors = proxy.is_none() && !is_made;

        let authored_material = target.get_sky().and_then(|sky| sky.get_material());
        let puts_sky_on_resource = authored_material.is_none() || replaces_sky && proxy.is_some();
        let own_sky = (puts_sky_on_resource || replaces_sky).then(own_sky::make);
        let material = own_sky.as_ref().map_or(authored_material, |own| own.sky.get_material());
        let mut driver = Self {
            shader: material.clone().and_then(|material| material.try_cast().ok()),
            material: material.and_then(|material| SkyMaterialDriver::new(material, is_authors)),
            own_sky: own_sky.map(|sky| SkyOverride::new(sky, replaces_sky)),
            dimmer: SkyDimmer::new(&target, is_authors, renderer::is_compatibility()),
            background: Driven::new(
                &target,
                |it| it.get_background(),
                |it, to| it.set_background(to),
            )
            .noted("background_mode", is_authors),
            sky: Driven::new(&target, |it| it.get_sky(), |it, sky| it.set_sky(sky.as_ref()))
                .noted("sky", is_authors),
            ambient: AmbientDriver::new(&target, is_authors),
            fog: FogDriver::new(&target, is_authors, is_made),
            layers: [None; 3],
            writes_material: true,
            holder,
            replaces_sky,
            proxy,
            target,
            world,
            puts_sky_on_resource,
        };
        driver.show_sky();
        driver.layers = driver.holder.layer_ids();
        Some(driver)
    }

    pub fn notice_edits(&mut self) -> bool {
        let target = &self.target;
        self.background.notice_edit(target)
            | self.dimmer.notice_edit(target)
            | self.ambient.notice_edits(target)
            | self.fog.notice_edits(target)
            | self.material.as_mut().is_some_and(|it| self.writes_material && it.notice_edits())
    }

    pub fn is_crossing_mist(&self) -> bool {
        self.fog.is_crossing_mist
    }

    pub fn holder(&self) -> &Holder {
        &self.holder
    }

    pub fn is_current(&mut self, compares_now: bool) -> bool {
        self.has_same_layers()
            && self.proxy.as_mut().is_none_or(|proxy| {
                proxy.is_current(compares_now || !Engine::singleton().is_editor_hint())
            })
    }

    /// Whether the holder is still there, with the same environment, sky and material.
    pub fn has_same_layers(&self) -> bool {
        self.holder.is_present() && self.holder.layer_ids() == self.layers
    }

    /// What the renderer draws this world with.
    pub fn shown(&self) -> Option<Gd<Environment>> {
        let proxy = self.proxy.as_ref().filter(|proxy| proxy.is_shown());
        proxy.map(|proxy| proxy.copy.clone()).or_else(|| self.world.get_environment())
    }

    /// The environment that it writes to.
    pub fn target(&self) -> &Environment {
        &self.target
    }

    pub fn drives(&self, environment: &Gd<Environment>) -> bool {
        self.layers[0] == Some(environment.instance_id())
    }

    pub fn resources(&self) -> impl Iterator<Item = InstanceId> {
        self.layers.into_iter().flatten()
    }

    /// Whether the level's own sky or fog is shown in place of the style's fog.
    pub fn replaces_fog(&self) -> bool {
        self.own_sky.is_none() || self.fog.is_replaced(&self.target)
    }

    pub fn uses_agx(&self) -> bool {
        self.target.get_tonemapper() == ToneMapper::AGX
    }

    /// Brightens the night if the tonemapper darkens shadows.
    pub fn lift_night_for_tonemapper(&self, lighting: &mut Lighting) {
        if matches!(self.target.get_tonemapper(), ToneMapper::AGX | ToneMapper::ACES) {
            self.ambient.lift_night_for_tonemapper(&self.target, lighting);
        }
    }

    pub fn lets_sky_into_sdfgi(&self) -> bool {
        self.target.is_sdfgi_enabled() && self.target.is_sdfgi_reading_sky_light()
    }

    /// Fill lights replace part of the ambient light, so ambient light must be enabled.
    pub fn allows_fill(&self) -> bool {
        self.target.get_ambient_source() != AmbientSource::DISABLED
            && !nodes::is_ignored(self.holder.node())
    }

    /// Whether the background is an author's sky or colour, in which no clouds are drawn.
    pub fn hides_clouds(&self, feed_draws_sky: bool) -> bool {
        match self.target.get_background() {
            BgMode::SKY => !feed_draws_sky,
            mode => mode == BgMode::COLOR && !self.replaces_sky,
        }
    }

    /// Whether its sky draws the sun from a light.
    pub fn draws_lights(&self) -> bool {
        self.material.as_ref().is_some_and(SkyMaterialDriver::draws_lights)
    }

    /// The light from which the sky draws the sun, and the direction toward it.
    pub fn sky_glow(&self, scenery: &Scenery) -> Option<(DVec3, Beam)> {
        self.material.as_ref()?.glow(scenery)
    }

    pub fn sky_shader(&self) -> Option<SkyShader<'_>> {
        Some(SkyShader { material: self.shader.as_ref()?, is_own: self.own_sky.is_some() })
    }

    /// Of the drivers that are given the same `taken` list, only the first writes to a material.
    pub fn take_material(&mut self, taken: &mut Vec<InstanceId>) {
        let Some(driver) = self.material.as_mut().filter(|_| self.proxy.is_none()) else { return };
        self.writes_material = self.layers[2].is_none_or(|id| !taken.contains(&id));
        match self.writes_material {
            true => taken.extend(self.layers[2]),
            false => driver.restore(),
        }
    }

    /// `feed` is the one that an author's sky shader is bound to.
    pub fn drive(&mut self, lighting: &Lighting, conditions: Conditions, feed: &Feed) -> ShownFog {
        self.show_sky();
        if let Some(own_sky) = &mut self.own_sky {
            own_sky.show(&self.target, conditions.is_orthographic);
        }
        if let Some(material) = self.material.as_mut().filter(|_| self.writes_material) {
            material.drive(lighting);
        }
        let kind = self.sky_kind(feed);
        let dims = kind == SkyKind::Picture && self.shader.is_some();
        let change = self.dimmer.drive(&mut self.target, dims.then_some(lighting));
        self.bake(change);
        self.ambient.drive(&mut self.target, lighting, kind == SkyKind::Own);
        self.fog.drive(&mut self.target, lighting, kind, conditions.fog_scene)
    }

    /// See [`super::WorldDriver::resend`].
    pub fn resend(&self) {
        if let Some(own_sky) = &self.own_sky {
            own_sky.resend(&self.target);
        }
        self.fog.resend(&self.target);
    }

    fn sky_kind(&self, feed: &Feed) -> SkyKind {
        if self.own_sky.is_some() {
            return SkyKind::Own;
        }
        let is_picture = match &self.material {
            Some(material) => !material.draws_lights(),
            None => self.shader.as_ref().is_some_and(|shader| !feed.is_read_by_sky(shader)),
        };
        let is_shown = is_picture && self.target.get_background() == BgMode::SKY;
        if is_shown && !nodes::is_ignored(self.holder.node()) {
            SkyKind::Picture
        } else {
            SkyKind::Other
        }
    }

    /// Updates reflections and ambient light after the sky has changed by `change`.
    pub fn bake(&mut self, change: Change) {
        if change == Change::Unseen {
            return;
        }
        if let Some(sky) = self.shown_sky().filter(|_| self.shader.is_some()) {
            own_sky::bake(&sky, change);
        }
    }

    fn shown_sky(&self) -> Option<Gd<Sky>> {
        self.own_sky.as_ref().map(|own| own.sky().clone()).or_else(|| self.target.get_sky())
    }

    fn show_sky(&mut self) {
        self.background.drive(&mut self.target, |authored| match authored {
            BgMode::CLEAR_COLOR => BgMode::SKY,
            _ => authored,
        });
        if let Some(own_sky) = self.own_sky.as_ref().filter(|_| self.puts_sky_on_resource) {
            self.sky.drive(&mut self.target, |_| Some(own_sky.sky().clone()));
        }
        self.proxy.iter_mut().for_each(EnvironmentProxy::show);
    }

    pub fn restore(&mut self) {
        self.shown_sky().iter().for_each(own_sky::outlive_frame);
        self.proxy.iter_mut().for_each(EnvironmentProxy::hide);
        self.material.iter_mut().for_each(SkyMaterialDriver::restore);
        let change = self.dimmer.drive(&mut self.target, None);
        self.bake(change);
        let target = &mut self.target;
        self.background.restore(target);
        self.sky.restore(target);
        target
            .get_sky()
            .iter()
            .filter(|_| self.puts_sky_on_resource)
            .for_each(own_sky::outlive_frame);
        self.own_sky.iter_mut().for_each(|own_sky| own_sky.hide(target));
        self.ambient.restore(target);
        self.fog.restore(target);
    }
}

impl Holder {
    fn node(&self) -> &Node {
        match self {
            Self::World(node) | Self::WorldForCamera(node, _) => node,
            Self::Camera(node) => node,
        }
    }

    fn is_present(&self) -> bool {
        match self {
            Self::World(node) => nodes::is_present(node),
            Self::Camera(node) => nodes::is_present(node),
            Self::WorldForCamera(node, camera) => {
                nodes::is_present(node) && nodes::is_present(camera)
            }
        }
    }

    fn environment(&self) -> Option<Gd<Environment>> {
        match self {
            Self::World(node) | Self::WorldForCamera(node, _) => node.get_environment(),
            Self::Camera(node) => node.get_environment(),
        }
    }

    /// Whether the environment can't be written: see [`EnvironmentProxy`].
    pub fn needs_proxy(&self, host: Claimant) -> bool {
        let layers = self.layer_ids();
        Engine::singleton().is_editor_hint()
            || matches!(self, Self::WorldForCamera(..))
            || layers[0].is_none()
            || layers.into_iter().flatten().any(|id| host.is_used_by_other(id))
    }

    fn layer_ids(&self) -> [Option<InstanceId>; 3] {
        let environment = self.environment();
        let sky = environment.as_ref().and_then(|environment| environment.get_sky());
        let material = sky.as_ref().and_then(|sky| sky.get_material());
        [nodes::id_of(environment), nodes::id_of(sky), nodes::id_of(material)]
    }
}
