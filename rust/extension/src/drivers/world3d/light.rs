//! Turns, tints and dims one directional light.

use glam::{DVec3, Vec3};
use godot::classes::directional_light_3d::SkyMode;
use godot::classes::light_3d::{BakeMode, Param};
use godot::classes::{DirectionalLight3D, RenderingServer};
use godot::prelude::*;
use sky::Beam;

use super::node_lookup;
use crate::convert::{linear, srgb, vector};
use crate::drivers::driven::Driven;
use crate::drivers::proxy::light3d::Light3DProxy;
use crate::drivers::{nodes, renderer};

/// Where a light should come from. Both vectors are unit vectors in the scene.
#[derive(Clone, Copy)]
pub struct Aim {
    pub direction: DVec3,
    pub pole: DVec3,
    pub step_degrees: f64,
}

pub struct LightDriver {
    /// The light that is written to: the proxy's copy, if there is a proxy.
    light: Gd<DirectionalLight3D>,
    proxy: Option<Light3DProxy>,
    is_made: bool,
    /// The renderer has been told not to draw the light, whatever its node says.
    is_withheld: bool,
    /// The last beam's energy and shadow opacity.
    dimmed_to: (f64, f64),
    /// The aim that the light has now. It is behind the true aim when the light turns in steps.
    shown: Option<Aim>,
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
        host: &Gd<Node>,
        name: &str,
    ) {
        let copy = node_lookup::proxy(host, name, light.as_ref());
        if nodes::is_same(driver.as_ref().map(Self::source), light.as_ref()) {
            return;
        }
        driver.iter_mut().for_each(Self::restore);
        let is_made = light.as_ref().is_some_and(|it| it.get_parent().as_ref() == Some(host));
        let is_authors = !is_made && copy.is_none();
        *driver = light.map(|source| {
            let light = copy.clone().unwrap_or_else(|| source.clone());
            Self {
                is_made,
                is_withheld: false,
                proxy: copy.is_some().then(|| Light3DProxy::new(source)),
                dimmed_to: (0.0, 0.0),
                shown: None,
                basis: Driven::new(&light, |it| it.get_basis(), |it, to| it.set_basis(to))
                    .noted("basis", is_authors),
                energy: Driven::amount(
                    &light,
                    |it| it.get_param(Param::ENERGY),
                    |it, energy| it.set_param(Param::ENERGY, energy),
                )
                .noted("light_energy", is_authors),
                shadow_opacity: Driven::amount(
                    &light,
                    |it| it.get_param(Param::SHADOW_OPACITY),
                    |it, opacity| it.set_param(Param::SHADOW_OPACITY, opacity),
                )
                .noted("shadow_opacity", is_authors),
                color: Driven::new(&light, |it| it.get_color(), |it, to| it.set_color(to))
                    .noted("light_color", is_authors),
                sky_mode: Driven::new(&light, |it| it.get_sky_mode(), |it, to| it.set_sky_mode(to))
                    .noted("sky_mode", is_authors),
                visible: Driven::new(&light, |it| it.is_visible(), |it, to| it.set_visible(to))
                    .noted("visible", is_authors),
                light,
            }
        });
    }

    fn source(&self) -> &Gd<DirectionalLight3D> {
        self.proxy.as_ref().map_or(&self.light, |proxy| &proxy.source)
    }

    pub fn is_present(&self) -> bool {
        nodes::is_present(self.source())
    }

    pub fn notice_edits(&mut self) -> bool {
        let light = &self.light;
        self.is_present()
            && (self.basis.notice_edit(light)
                | self.energy.notice_edit(light)
                | self.shadow_opacity.notice_edit(light)
                | self.color.notice_edit(light)
                | self.sky_mode.notice_edit(light)
                | self.visible.notice_edit(light))
    }

    pub fn notice_energy_edit(&mut self) -> bool {
        self.is_present() && self.energy.notice_edit(&self.light)
    }

    pub fn casts_shadows(&self) -> Option<bool> {
        self.is_present().then(|| self.source().has_shadow())
    }

    /// The author's colour times the author's energy, by which each beam is multiplied.
    pub fn authored(&self) -> Vec3 {
        match self.is_present() {
            true => linear(self.color.authored()) * self.energy.authored(),
            false => Vec3::ZERO,
        }
    }

    /// Whether a lightmap holds its direct light, which then can't move.
    pub fn is_baked(&self) -> bool {
        self.is_present() && self.source().get_bake_mode() == BakeMode::STATIC
    }

    /// A light that the cycle created casts shadows if the author's sun does.
    pub fn match_shadows(&mut self, sun_casts: Option<bool>) {
        if let Some(casts) = sun_casts.filter(|_| self.is_made)
            && self.casts_shadows() == Some(!casts)
        {
            self.light.set_shadow(casts);
        }
    }

    /// A dark light is hidden, since the renderer would still draw its shadows.
    pub fn drive(&mut self, aim: Aim, beam: Beam, leaves_sky: bool) {
        if !self.is_present() {
            return;
        }
        self.follow_source();
        self.turn(aim);
        self.dim(beam, true);
        let light = &mut self.light;
        self.color.drive(light, |authored| authored * srgb(beam.color));
        self.sky_mode.drive(light, |authored| match authored {
            SkyMode::LIGHT_AND_SKY if leaves_sky => SkyMode::LIGHT_ONLY,
            _ => authored,
        });
        let is_dark = beam.energy <= 0.0;
        let withholds = is_dark && self.may_stay_visible();
        self.withhold(withholds);
        // Last, because it can run a script.
        self.visible.drive(&mut self.light, |authored| authored && (!is_dark || withholds));
    }

    /// For a light that keeps its direction and its colour.
    pub fn scale_energy(&mut self, share: f64) {
        if !self.is_present() {
            return;
        }
        self.follow_source();
        if let Some(proxy) = &self.proxy
            && self.light.get_basis() != proxy.source.get_global_basis()
        {
            self.light.set_basis(proxy.source.get_global_basis());
        }
        self.energy.drive(&mut self.light, |authored| authored * share as f32);
    }

    /// Brings the editor's copy up to date with the author's light.
    fn follow_source(&mut self) {
        if self.proxy.as_ref().is_some_and(|proxy| !proxy.is_current()) {
            self.restore();
            self.proxy.iter_mut().for_each(|proxy| proxy.show(&mut self.light));
        }
    }

    /// Godot ignores a `hide()` of a hidden node, so the driver would miss it. An author's light
    /// therefore keeps its own `visible`, unless it has 3D children that must vanish with it.
    fn may_stay_visible(&self) -> bool {
        let is_authors = !self.is_made && self.proxy.is_none();
        is_authors && !self.light.get_children().iter_shared().any(|it| it.is_class("Node3D"))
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

    /// Only turns and dims the light. Returns false if a full update is needed.
    pub fn interpolate(&mut self, aim: Aim, beam: Beam) -> bool {
        let is_lit = beam.energy > 0.0;
        if is_lit != (self.dimmed_to.0 > 0.0) || is_lit && !self.is_present() {
            return false;
        }
        if is_lit {
            self.turn(aim);
            self.dim(beam, false);
        }
        true
    }

    /// Unless `looks_for_edits` is true, it skips the values that the beam has not changed.
    fn dim(&mut self, beam: Beam, looks_for_edits: bool) {
        let (energy, opacity) =
            std::mem::replace(&mut self.dimmed_to, (beam.energy, beam.shadow_opacity));
        let light = &mut self.light;
        if looks_for_edits || beam.energy != energy {
            self.energy.drive(light, |authored| authored * beam.energy as f32);
        }
        if looks_for_edits || beam.shadow_opacity != opacity {
            self.shadow_opacity.drive(light, |authored| authored * beam.shadow_opacity as f32);
        }
    }

    fn turn(&mut self, aim: Aim) {
        // The chord is as long as the arc, for the small angles that matter here.
        let chord = |shown: Aim| shown.direction.distance(aim.direction).to_degrees();
        let turn_degrees = self.shown.map_or(180.0, chord);
        let shown = self.shown.filter(|_| turn_degrees < aim.step_degrees).unwrap_or(aim);
        self.shown = Some(shown);
        // A created light's parent is the host, which is not a `Node3D`, so there is no need to
        // ask.
        let parent = if self.is_made { None } else { self.light.get_parent_node_3d() };
        let basis = match parent.map(|parent| parent.get_global_basis()) {
            None => basis_of(shown),
            // If the parent's scale is zero, there is no correct basis.
            Some(parent) if parent.determinant() == 0.0 => return,
            Some(parent) => parent.inverse() * basis_of(shown),
        };
        let has_turned =
            basis.is_finite() && self.basis.drive(&mut self.light, |_| basis).has_changed;
        if has_turned && !renderer::may_smooth(turn_degrees, aim.step_degrees) {
            self.light.reset_physics_interpolation();
        }
    }

    pub fn restore(&mut self) {
        self.shown = None;
        self.proxy.iter_mut().for_each(Light3DProxy::hide);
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

fn basis_of(Aim { direction, pole, .. }: Aim) -> Basis {
    let basis = scenery::aim::basis(direction, pole);
    Basis::from_cols(vector(basis.x_axis), vector(basis.y_axis), vector(basis.z_axis))
}
