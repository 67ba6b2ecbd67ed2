//! Turns, tints and dims one directional light.

use godot::classes::directional_light_3d::SkyMode;
use godot::classes::light_3d::{BakeMode, Param};
use godot::classes::{DirectionalLight3D, RenderingServer};
use godot::prelude::*;
use scenery::plan::{Aim, LightFacts, LightPlan, Origin};
use sky::Beam;

use super::node_lookup;
use crate::convert::geometry::{basis, matrix};
use crate::convert::plain::srgba;
use crate::drivers::driven::Driven;
use crate::drivers::marks::{DRIVEN_LIGHTS, Mark};
use crate::drivers::nodes;
use crate::drivers::proxy::light3d::Light3DProxy;
use crate::drivers::writer::Writer;

pub struct LightDriver {
    /// The light that is written to: the proxy's copy, if there is a proxy.
    light: Gd<DirectionalLight3D>,
    proxy: Option<Light3DProxy>,
    origin: Origin,
    _mark: Mark,
    pub facts: LightFacts,
    is_lit: bool,
    /// See [`LightPlan::is_withheld`].
    is_withheld: bool,
    /// The aim that the light has now. It is behind the true aim when the light turns in steps.
    shown_aim: Option<Aim>,
    /// The parent's global basis when the light was last turned.
    parent_basis: Option<Basis>,
    basis: Driven<DirectionalLight3D, Basis>,
    energy: Driven<DirectionalLight3D, f32>,
    shadow_opacity: Driven<DirectionalLight3D, f32>,
    color: Driven<DirectionalLight3D, Color>,
    sky_mode: Driven<DirectionalLight3D, SkyMode>,
    visible: Driven<DirectionalLight3D, bool>,
}

impl LightDriver {
    /// Makes `driver` drive `light`, unless it already does.
    pub fn retarget(
        driver: &mut Option<Self>,
        light: Option<Gd<DirectionalLight3D>>,
        ticker: &Gd<Node>,
        name: &str,
    ) {
        let copy = node_lookup::proxy(ticker, name, light.as_ref());
        if nodes::is_same(driver.as_ref().map(Self::source), light.as_ref()) {
            return;
        }
        if let Some(former) = driver {
            former.restore();
        }
        *driver = light.map(|source| Self::new(source, copy));
    }

    fn new(source: Gd<DirectionalLight3D>, copy: Option<Gd<DirectionalLight3D>>) -> Self {
        let origin = nodes::origin(&source, copy.is_some());
        let is_authors = origin == Origin::Authors;
        let proxy = copy.is_some().then(|| Light3DProxy::new(source.clone()));
        let mut light = copy.unwrap_or(source);
        Self {
            basis: Driven::new(&light, |it| it.get_basis(), |it, to| it.set_basis(to))
                .noted("basis", is_authors),
            energy: Driven::amount(
                &light,
                |it| it.get_param(Param::ENERGY),
                |it, to| it.set_param(Param::ENERGY, to),
            )
            .taken_from_switch(&mut light)
            .noted("light_energy", is_authors),
            shadow_opacity: Driven::amount(
                &light,
                |it| it.get_param(Param::SHADOW_OPACITY),
                |it, to| it.set_param(Param::SHADOW_OPACITY, to),
            )
            .noted("shadow_opacity", is_authors),
            color: Driven::new(&light, |it| it.get_color(), |it, to| it.set_color(to))
                .noted("light_color", is_authors),
            sky_mode: Driven::new(&light, |it| it.get_sky_mode(), |it, to| it.set_sky_mode(to))
                .noted("sky_mode", is_authors),
            visible: Driven::new(&light, |it| it.is_visible(), |it, to| it.set_visible(to))
                .noted("visible", is_authors),
            facts: LightFacts::default(),
            is_lit: false,
            is_withheld: false,
            shown_aim: None,
            parent_basis: None,
            _mark: DRIVEN_LIGHTS.mark(light.instance_id()),
            light,
            proxy,
            origin,
        }
    }

    fn source(&self) -> &Gd<DirectionalLight3D> {
        self.proxy.as_ref().map_or(&self.light, |proxy| &proxy.source)
    }

    pub fn is_present(&self) -> bool {
        nodes::is_present(self.source())
    }

    /// Whether a lightmap holds its direct light, which then can't move.
    pub fn is_baked(&self) -> bool {
        self.is_present() && self.source().get_bake_mode() == BakeMode::STATIC
    }

    /// Returns whether the light has been edited.
    pub fn gather(&mut self) -> bool {
        if !self.follow_source() {
            return false;
        }
        let light = &self.light;
        let mut is_edited = self.visible.notice_edit(light) | self.energy.notice_edit(light);
        // The rest can't show on a hidden light, and a write reads each property first.
        if self.visible.shown() || self.origin != Origin::Created {
            is_edited |= self.basis.notice_edit(light)
                | self.shadow_opacity.notice_edit(light)
                | self.color.notice_edit(light)
                | self.sky_mode.notice_edit(light);
        }
        let has_3d_child = || nodes::children(light).any(|it| it.is_dynamic_class_of::<Node3D>());
        self.facts = LightFacts {
            energy: self.energy.authored(),
            shadow_opacity: self.shadow_opacity.authored(),
            color: srgba(self.color.authored()),
            is_visible: self.visible.authored(),
            casts_shadows: light.has_shadow(),
            lights_sky_too: self.sky_mode.authored() == SkyMode::LIGHT_AND_SKY,
            must_stay_visible: self.origin == Origin::Authors && !has_3d_child(),
        };
        is_edited
    }

    /// Like [`Self::gather`], for a light of which only [`Self::scale_energy`] is asked.
    pub fn gather_energy(&mut self) -> bool {
        if !self.follow_source() {
            return false;
        }
        if let Some(basis) = self.proxy.as_ref().map(|proxy| proxy.source.get_global_basis())
            && self.light.get_basis() != basis
        {
            self.light.set_basis(basis);
        }
        self.energy.notice_edit(&self.light)
    }

    /// Brings the editor's copy up to date with the author's light. Returns whether the light can
    /// still be read.
    fn follow_source(&mut self) -> bool {
        let Some(proxy) = &self.proxy else { return self.light.is_instance_valid() };
        let is_present = self.is_present();
        if is_present && !proxy.is_current() {
            self.restore();
            if let Some(proxy) = &mut self.proxy {
                proxy.show(&mut self.light);
            }
        }
        is_present
    }

    /// A light that the cycle created casts shadows if the author's sun does.
    pub fn match_shadows(&mut self, sun: &Self) {
        let casts = sun.facts.casts_shadows;
        if self.origin == Origin::Created && self.facts.casts_shadows != casts && self.is_present()
        {
            self.light.set_shadow(casts);
        }
    }

    pub fn apply(&mut self, aim: Aim, beam: Beam, sky_has_own_sun: bool, writer: &mut Writer) {
        let was_lit = std::mem::replace(&mut self.is_lit, beam.energy > 0.0);
        let stays_dark = !was_lit && !self.is_lit && !writer.has_new_facts();
        if stays_dark || !writer.finds(self.source()) {
            return;
        }
        let plan = LightPlan::new(&self.facts, beam, sky_has_own_sun);
        self.turn(aim, writer);
        let light = &mut self.light;
        writer.amount(&mut self.energy, light, plan.energy);
        writer.amount(&mut self.shadow_opacity, light, plan.shadow_opacity);
        writer.color(&mut self.color, light, plan.color);
        let sky_mode = if plan.leaves_sky { SkyMode::LIGHT_ONLY } else { self.sky_mode.authored() };
        writer.set(&mut self.sky_mode, light, sky_mode);
        self.withhold(plan.is_withheld);
        // This comes last, because it can run a script.
        writer.set(&mut self.visible, &mut self.light, plan.is_visible);
    }

    /// Only turns and dims the light. Returns false if it must be turned on or off instead.
    #[inline]
    pub fn interpolate(&mut self, aim: Aim, beam: Beam, writer: &mut Writer) -> bool {
        if self.is_lit != (beam.energy > 0.0) {
            return false;
        }
        if self.is_lit && writer.finds(self.source()) {
            self.turn(aim, writer);
            let [energy, shadow_opacity] = self.facts.dimmed(beam);
            writer.amount(&mut self.energy, &mut self.light, energy);
            writer.amount(&mut self.shadow_opacity, &mut self.light, shadow_opacity);
        }
        true
    }

    /// For a light that keeps its direction and its colour.
    pub fn scale_energy(&mut self, share: f32, writer: &mut Writer) {
        if writer.finds(self.source()) {
            let energy = self.energy.authored() * share;
            writer.amount(&mut self.energy, &mut self.light, energy);
        }
    }

    #[inline]
    fn turn(&mut self, aim: Aim, writer: &mut Writer) {
        let (aim, may_smooth) = aim.after(self.shown_aim);
        // Any other light's parent is the ticker, which is not a `Node3D`.
        let parent =
            if self.origin == Origin::Authors { self.light.get_parent_node_3d() } else { None };
        let parent = parent.map(|it| it.get_global_basis());
        let keeps = |shown: Aim| writer.precision.keeps_direction(shown.direction, aim.direction);
        if parent == self.parent_basis && self.shown_aim.is_some_and(keeps) {
            return;
        }
        (self.shown_aim, self.parent_basis) = (Some(aim), parent);
        if let Some(turned) = aim.basis(parent.map(|it| matrix(it).as_dmat3()))
            && writer.set(&mut self.basis, &mut self.light, basis(turned))
            && !may_smooth
        {
            self.light.reset_physics_interpolation();
        }
    }

    fn withhold(&mut self, withholds: bool) {
        if std::mem::replace(&mut self.is_withheld, withholds) != withholds {
            self.let_renderer_draw(!withholds && self.light.is_visible_in_tree());
        }
    }

    /// The node sends its own visibility to the renderer whenever that changes.
    pub fn resend(&self) {
        if self.is_withheld && self.is_present() {
            self.let_renderer_draw(false);
        }
    }

    fn let_renderer_draw(&self, draws: bool) {
        RenderingServer::singleton().instance_set_visible(self.light.get_instance(), draws);
    }

    pub fn restore(&mut self) {
        self.shown_aim = None;
        if let Some(proxy) = &mut self.proxy {
            proxy.hide();
        }
        if self.light.is_instance_valid() {
            self.withhold(false);
            let light = &mut self.light;
            self.basis.restore(light);
            self.energy.restore(light);
            self.shadow_opacity.restore(light);
            self.color.restore(light);
            self.sky_mode.restore(light);
            self.visible.restore(light);
        }
    }
}
