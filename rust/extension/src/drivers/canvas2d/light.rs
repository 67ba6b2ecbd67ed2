//! Turns, raises and colours one `DirectionalLight2D`.

use glam::DVec3;
use godot::classes::{CanvasItem, DirectionalLight2D};
use godot::prelude::*;

use super::flat_light::strongest_channel;
use super::preview::Preview;
use crate::drivers::driven::Driven;
use crate::drivers::{nodes, renderer};

pub struct LightRig {
    /// The one written to.
    light: Gd<DirectionalLight2D>,
    preview: Option<Preview>,
    rotation: Driven<DirectionalLight2D, f32>,
    height: Driven<DirectionalLight2D, f32>,
    energy: Driven<DirectionalLight2D, f32>,
    color: Driven<DirectionalLight2D, Color>,
}

impl LightRig {
    /// Moves `rig` to `light`, unless it is there already.
    pub fn recast(rig: &mut Option<Self>, light: Option<Gd<DirectionalLight2D>>, host: &Gd<Node>) {
        let preview = Preview::keep(host, light.as_ref());
        if nodes::is_same(rig.as_ref().map(Self::source), light.as_ref()) {
            return;
        }
        rig.iter_mut().for_each(Self::restore);
        type Property<T> = Driven<DirectionalLight2D, T>;
        let is_authors = preview.is_none() && light.as_ref().is_some_and(|it| !nodes::is_made(it));
        *rig = light.map(|light| Self {
            light: preview.as_ref().map_or(light, |preview| preview.stand_in.clone()),
            preview,
            rotation: Property::new(|it| it.get_rotation(), |it, to| it.set_rotation(to))
                .noted("rotation", is_authors),
            height: Property::new(|it| it.get_height(), |it, to| it.set_height(to))
                .noted("height", is_authors),
            energy: Property::amount(|it| it.get_energy(), |it, to| it.set_energy(to))
                .noted("energy", is_authors),
            color: Property::new(|it| it.get_color(), |it, to| it.set_color(to))
                .noted("color", is_authors),
        });
    }

    fn source(&self) -> &Gd<DirectionalLight2D> {
        self.preview.as_ref().map_or(&self.light, |preview| &preview.source)
    }

    pub fn is_present(&self) -> bool {
        nodes::is_present(self.source())
    }

    pub fn is_shown(&self) -> bool {
        self.is_present() && self.source().is_enabled() && self.source().is_visible_in_tree()
    }

    /// `direction` points at the sun or the moon, with the scene's X and Z as the canvas's X and Y.
    pub fn drive(&mut self, direction: DVec3, added: Color, step_degrees: f64) {
        if !self.is_present() {
            return;
        }
        if self.preview.as_ref().is_some_and(|preview| !preview.is_current()) {
            self.restore();
            self.preview.iter_mut().for_each(Preview::copy_source);
        }
        self.turn(direction, step_degrees);
        let light = &mut self.light;
        // The renderer mixes a level vector with an upright one by this share.
        let (up, level) = (direction.y.max(0.0), direction.x.hypot(direction.z));
        self.height.drive(light, |_| (up / (up + level).max(f64::EPSILON)) as f32);
        let energy = strongest_channel(added);
        // The reciprocal of anything fainter is infinite.
        let has_hue = energy >= f32::MIN_POSITIVE;
        let hue = if has_hue { (added * energy.recip()).with_alpha(1.0) } else { Color::WHITE };
        self.energy.drive_amount(light, |authored| authored * energy);
        self.color.drive(light, |authored| authored * hue);
    }

    /// The light shines along its own +Y.
    fn turn(&mut self, direction: DVec3, step_degrees: f64) {
        let mut radians = (-direction.z).atan2(-direction.x);
        if step_degrees > 0.0 {
            radians = (radians / step_degrees.to_radians()).round() * step_degrees.to_radians();
        }
        let parent = self.light.get_parent().filter(|_| !self.light.is_set_as_top_level());
        let parent = parent.and_then(|it| it.try_cast::<CanvasItem>().ok());
        let frame = parent.map_or(Transform2D::IDENTITY, |it| it.get_global_transform());
        // Under a parent scaled to nothing, no rotation is right.
        if frame.determinant() == 0.0 {
            return;
        }
        let away = frame.affine_inverse().basis_xform(Vector2::from_angle(radians as f32));
        let rotation = Vector2::DOWN.angle_to(away * self.light.get_scale().y.signum());
        let turn_degrees = (rotation - self.light.get_rotation()).abs().to_degrees();
        let has_turned = rotation.is_finite() && self.rotation.drive(&mut self.light, |_| rotation);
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
