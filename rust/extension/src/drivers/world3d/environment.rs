//! Gives an environment a sky, or drives the sky that it already has.

use godot::classes::{Engine, Environment, ShaderMaterial, Sky, World3D};
use godot::prelude::*;
use scenery::kept_sky::BakeSchedule;
use scenery::plan::{EnvironmentFacts, EnvironmentPlan, FogView, Origin, SkyMaterial, SkySource};
use sky::{Change, Lighting};

use super::environment_values::EnvironmentValues;
use super::fog::FogDriver;
use super::holder::EnvironmentHolder;
use super::sky_material::{self, SkyMaterialDriver};
use super::sky_override::SkyOverride;
use super::{node_lookup, own_sky};
use crate::drivers::driven::Driven;
use crate::drivers::feed::{Feed, SkyShader};
use crate::drivers::proxy::environment::EnvironmentProxy;
use crate::drivers::writer::Writer;
use crate::drivers::{Claimant, authored_notes, nodes, renderer};

pub struct EnvironmentDriver {
    pub holder: EnvironmentHolder,
    /// The holder's environment, its sky and its material, as they are while driven.
    resources: [Option<InstanceId>; 3],
    proxy: Option<EnvironmentProxy>,
    /// The environment that it writes to.
    pub target: Gd<Environment>,
    world: Gd<World3D>,
    pub facts: EnvironmentFacts,

    sky: Driven<Environment, Option<Gd<Sky>>>,
    own_sky: Option<SkyOverride>,
    /// The material of the sky that is shown, if that is a shader.
    shader: Option<Gd<ShaderMaterial>>,
    material: Option<SkyMaterialDriver>,
    /// False if the driver of another environment writes to the same material.
    writes_material: bool,
    bakes: BakeSchedule,
    values: EnvironmentValues,
    pub fog: FogDriver,
}

impl EnvironmentDriver {
    /// Makes `driver` drive `holder`. It starts again if the environment was swapped or is now
    /// shared. One that `is_copied` for other cameras keeps the author's values.
    pub fn retarget(
        driver: &mut Option<Self>,
        holder: Option<EnvironmentHolder>,
        claimant: Claimant,
        replaces_sky: bool,
        is_copied: bool,
    ) {
        let needs_proxy = |holder: &EnvironmentHolder| is_copied || holder.needs_proxy(claimant);
        if let (Some(driver), Some(holder)) = (driver.as_mut(), &holder)
            && driver.is_current(true)
            && (&driver.holder, driver.facts.sky.replaces()) == (holder, replaces_sky)
            && driver.proxy.is_some() == needs_proxy(holder)
        {
            return;
        }
        if let Some(former) = driver {
            former.restore();
        }
        *driver = holder.and_then(|holder| {
            Self::new(nodes::origin(holder.node(), needs_proxy(&holder)), holder, replaces_sky)
        });
    }

    fn new(origin: Origin, holder: EnvironmentHolder, replaces_sky: bool) -> Option<Self> {
        let (source, world) = (holder.environment(), node_lookup::world_of(holder.node())?);
        let proxy = (origin == Origin::Proxy).then(|| {
            let copied: Vec<_> =
                holder.resource_ids().into_iter().filter_map(nodes::by_id).collect();
            let (world, camera) = (world.clone(), holder.camera_of_copy());
            EnvironmentProxy::new(world, camera, source.clone(), &copied, sky_material::is_driven)
        });
        let mut target = proxy.as_ref().map(|proxy| proxy.copy.clone()).or(source)?;
        authored_notes::recover_environment(&target);

        let (is_authors, authored_material) =
            (origin == Origin::Authors, target.get_sky().and_then(|sky| sky.get_material()));
        let source = SkySource::new(origin, authored_material.is_some(), replaces_sky);
        let own_sky = source.is_addons().then(own_sky::make);
        let mut sky = Driven::new(&target, |it| it.get_sky(), |it, to| it.set_sky(to.as_ref()))
            .noted("sky", is_authors);
        if source.is_set_on_resource() {
            sky.drive(&mut target, |_| own_sky.clone());
        }
        let material = own_sky.as_ref().map_or(authored_material, |own| own.get_material());
        let is_compatibility = renderer::is_compatibility();
        let mut driver = Self {
            facts: EnvironmentFacts { sky: source, is_compatibility, ..Default::default() },
            shader: material.clone().and_then(|material| material.try_cast().ok()),
            material: material.and_then(|material| SkyMaterialDriver::new(material, is_authors)),
            own_sky: own_sky.map(|sky| SkyOverride::new(&target, sky, source)),
            values: EnvironmentValues::new(&target, is_authors),
            fog: FogDriver::new(&target, origin),
            resources: holder.resource_ids(),
            writes_material: true,
            bakes: BakeSchedule::default(),
            holder,
            proxy,
            target,
            world,
            sky,
        };
        driver.gather();
        if let Some(proxy) = &mut driver.proxy {
            proxy.show();
        }
        Some(driver)
    }

    pub fn is_current(&mut self, compares_now: bool) -> bool {
        self.has_same_resources()
            && self.proxy.as_mut().is_none_or(|proxy| {
                proxy.is_current(compares_now || !Engine::singleton().is_editor_hint())
            })
    }

    /// Whether the holder is still there, with the same environment, sky and material.
    pub fn has_same_resources(&self) -> bool {
        self.holder.is_present() && self.holder.resource_ids() == self.resources
    }

    /// Like [`Self::has_same_resources`], but cheaper where the author's sky is not the one drawn.
    pub fn shows_same_sky(&self) -> bool {
        if !self.facts.sky.replaces() {
            return self.has_same_resources();
        }
        self.holder.is_present() && nodes::id_of(self.holder.environment()) == self.source_id()
    }

    /// What the renderer draws this world with.
    pub fn shown(&self) -> Option<Gd<Environment>> {
        let proxy = self.proxy.as_ref().filter(|proxy| proxy.is_shown());
        proxy.map(|proxy| proxy.copy.clone()).or_else(|| self.world.get_environment())
    }

    /// The holder's environment.
    pub fn source_id(&self) -> Option<InstanceId> {
        self.resources[0]
    }

    pub fn resources(&self) -> impl Iterator<Item = InstanceId> {
        self.resources.into_iter().flatten()
    }

    pub fn sky_shader(&self) -> Option<SkyShader<'_>> {
        Some(SkyShader { material: self.shader.as_ref()?, is_own: self.own_sky.is_some() })
    }

    /// Of the drivers that are given the same `taken` list, only the first writes to a material.
    pub fn take_material(&mut self, taken: &mut Vec<InstanceId>) {
        let Some(driver) = self.material.as_mut().filter(|_| self.proxy.is_none()) else { return };
        self.writes_material = self.resources[2].is_none_or(|id| !taken.contains(&id));
        match self.writes_material {
            true => taken.extend(self.resources[2]),
            false => driver.restore(),
        }
    }

    /// Returns whether the environment has been edited.
    pub fn gather(&mut self) -> bool {
        let (facts, target) = (&mut self.facts, &self.target);
        let mut is_edited =
            self.values.gather(target, facts) | self.fog.gather(target, &mut facts.fog);
        if let Some(material) = &mut self.material {
            is_edited |= material.gather(&mut facts.material) && self.writes_material;
        }
        facts.is_ignored = !facts.sky.is_addons() && self.holder.is_ignored();
        is_edited
    }

    /// `feed` is the one that an author's sky shader is bound to.
    pub fn apply(
        &mut self,
        lighting: &Lighting,
        view: FogView,
        feed: &Feed,
        writer: &mut Writer,
    ) -> EnvironmentPlan {
        if let Some(shader) = self.shader.as_ref().filter(|_| self.own_sky.is_none()) {
            let is_timeless = !feed.is_read_by_sky(shader);
            self.facts.material =
                if is_timeless { SkyMaterial::TimelessShader } else { SkyMaterial::Other };
        }
        let plan = EnvironmentPlan::new(&self.facts, lighting, view);
        self.values.apply(&mut self.target, &plan, writer);
        self.fog.apply(&mut self.target, &plan.fog, writer);
        if let Some(material) = self.material.as_mut().filter(|_| self.writes_material) {
            material.apply(plan.material, writer);
        }
        let change = self.bakes.note_energy(plan.background_share);
        self.bake(change);
        plan
    }

    /// Makes the renderer draw the right sky and the right copy. That depends only on the facts.
    pub fn show(&mut self, is_orthographic: bool) {
        if let Some(proxy) = &mut self.proxy {
            proxy.show();
        }
        if let Some(own_sky) = &mut self.own_sky {
            own_sky.show(&self.target, is_orthographic);
        }
    }

    /// See [`super::WorldDriver::resend`].
    pub fn resend(&self) {
        if let Some(own_sky) = &self.own_sky {
            own_sky.resend(&self.target);
        }
        self.fog.resend(&self.target);
    }

    /// Updates reflections and ambient light after the sky has changed by `change`.
    pub fn bake(&self, change: Change) {
        if change != Change::Unseen
            && self.shader.is_some()
            && let Some(sky) = self.shown_sky()
        {
            own_sky::bake(&sky, change);
        }
    }

    fn shown_sky(&self) -> Option<Gd<Sky>> {
        self.own_sky.as_ref().map(|own| own.sky.clone()).or_else(|| self.target.get_sky())
    }

    pub fn restore(&mut self) {
        if let Some(sky) = self.shown_sky() {
            own_sky::outlive_frame(&sky);
        }
        if let Some(proxy) = &mut self.proxy {
            proxy.hide();
        }
        if let Some(material) = &mut self.material {
            material.restore();
        }
        self.values.restore(&mut self.target);
        let change = self.bakes.note_energy(1.0);
        self.bake(change);
        self.sky.restore(&mut self.target);
        if let Some(sky) = self.target.get_sky().filter(|_| self.facts.sky.is_set_on_resource()) {
            own_sky::outlive_frame(&sky);
        }
        if let Some(own_sky) = &mut self.own_sky {
            own_sky.hide(&self.target);
        }
        self.fog.restore(&mut self.target);
    }
}
