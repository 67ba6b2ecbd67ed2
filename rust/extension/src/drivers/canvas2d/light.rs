//! Sets the rotation, height, energy and colour of one `DirectionalLight2D`.

use glam::DVec3;
use godot::classes::{CanvasItem, DirectionalLight2D};
use godot::prelude::*;
use scenery::aim;

use crate::drivers::driven::Driven;
use crate::drivers::proxy::light2d::Light2DProxy;
use crate::drivers::{nodes, renderer};

pub struct LightDriver {
    /// The light that is written to: the proxy's copy, if there is a proxy.
    light: Gd<DirectionalLight2D>,
    proxy: Option<Light2DProxy>,
    rotation: Driven<DirectionalLight2D, f32>,
    height: Driven<DirectionalLight2D, f32>,
    energy: Driven<DirectionalLight2D, f32>,
    color: Driven<DirectionalLight2D, Color>,
}

impl LightDriver {
    /// Makes `driver` drive `light`, unless it already does.
    pub fn retarget(
        driver: &mut Option<Self>,
        light: Option<Gd<DirectionalLight2D>>,
        host: &Gd<Node>,
    ) {
        let proxy = Light2DProxy::keep(host, light.as_ref());
        if nodes::is_same(driver.as_ref().map(Self::source), light.as_ref()) {
            return;
        }
        driver.iter_mut().for_each(Self::restore);
        let is_authors = proxy.is_none() && light.as_ref().is_some_and(|it| !nodes::is_made(it));
        *driver =
            light.map(|it| proxy.as_ref().map_or(it, |proxy| proxy.copy.clone())).map(|light| {
                Self {
                    proxy,
                    rotation: Driven::new(
                        &light,
                        |it| it.get_rotation(),
                        |it, to| it.set_rotation(to),
                    )
                    .noted("rotation", is_authors),
                    height: Driven::new(&light, |it| it.get_height(), |it, to| it.set_height(to))
                        .noted("height", is_authors),
                    energy: Driven::amount(
                        &light,
                        |it| it.get_energy(),
                        |it, to| it.set_energy(to),
                    )
                    .noted("energy", is_authors),
                    color: Driven::new(&light, |it| it.get_color(), |it, to| it.set_color(to))
                        .noted("color", is_authors),
                    light,
                }
            });
    }

    fn source(&self) -> &Gd<DirectionalLight2D> {
        self.proxy.as_ref().map_or(&self.light, |proxy| &proxy.source)
    }

    pub fn is_present(&self) -> bool {
        nodes::is_present(self.source())
    }

    pub fn notice_edits(&mut self) -> bool {
        let light = &self.light;
        self.is_present()
            && (self.rotation.notice_edit(light)
                | self.height.notice_edit(light)
                | self.energy.notice_edit(light)
                | self.color.notice_edit(light))
    }

    pub fn is_shown(&self) -> bool {
        self.is_present() && self.source().is_enabled() && self.source().is_visible_in_tree()
    }

    /// `direction` points at the sun or the moon, with the scene's X and Z as the canvas's X and Y.
    pub fn drive(&mut self, direction: DVec3, added: DVec3, step_degrees: f64) {
        if !self.is_present() {
            return;
        }
        if self.proxy.as_ref().is_some_and(|proxy| !proxy.is_current()) {
            self.restore();
            self.proxy.iter_mut().for_each(Light2DProxy::copy_source);
        }
        self.turn(direction, step_degrees);
        let light = &mut self.light;
        self.height.drive(light, |_| aim::canvas_height(direction) as f32);
        let added = added.as_vec3();
        let energy = added.max_element();
        // The reciprocal of anything fainter is infinite.
        let has_hue = energy >= f32::MIN_POSITIVE;
        let [r, g, b] = if has_hue { (added * energy.recip()).into() } else { [1.0; 3] };
        self.energy.drive(light, |authored| authored * energy);
        self.color.drive(light, |authored| authored * Color::from_rgb(r, g, b));
    }

    /// The light shines along its own +Y.
    fn turn(&mut self, direction: DVec3, step_degrees: f64) {
        let radians = aim::canvas_radians(direction, step_degrees);
        let parent = self.light.get_parent().filter(|_| !self.light.is_set_as_top_level());
        let parent = parent.and_then(|it| it.try_cast::<CanvasItem>().ok());
        let frame = parent.map_or(Transform2D::IDENTITY, |it| it.get_global_transform());
        // If the parent's scale is zero, there is no correct rotation.
        if frame.determinant() == 0.0 {
            return;
        }
        let away = frame.affine_inverse().basis_xform(Vector2::from_angle(radians as f32));
        let rotation = Vector2::DOWN.angle_to(away * self.light.get_scale().y.signum());
        let turn_degrees = (rotation - self.light.get_rotation()).abs().to_degrees();
        let has_turned =
            rotation.is_finite() && self.rotation.drive(&mut self.light, |_| rotation).has_changed;
        if has_turned && !renderer::may_smooth(turn_degrees.into(), step_degrees) {
            self.light.reset_physics_interpolation();
        }
    }

    pub fn restore(&mut self) {
        if self.light.is_instance_valid() {
            let light = &mut self.light;
            self.rotation.restore(light);
            self.height.restore(light);
            self.energy.restore(light);
            self.color.restore(light);
        }
    }
}
