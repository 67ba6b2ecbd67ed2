//! Sets the rotation, height, energy and colour of one `DirectionalLight2D`.

use glam::{DVec3, Mat2};
use godot::classes::{CanvasItem, DirectionalLight2D};
use godot::prelude::*;
use scenery::plan::{self, CanvasPlan, Origin};

use crate::convert::plain::srgba;
use crate::drivers::driven::Driven;
use crate::drivers::marks::{DRIVEN_LIGHTS, Mark};
use crate::drivers::nodes;
use crate::drivers::proxy::light2d::Light2DProxy;
use crate::drivers::writer::Writer;

pub struct LightDriver {
    /// The light that is written to: the proxy's copy, if there is a proxy.
    light: Gd<DirectionalLight2D>,
    proxy: Option<Light2DProxy>,
    origin: Origin,
    _mark: Mark,
    scale_y: f32,
    /// The direction that it was last turned to.
    direction: DVec3,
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
        ticker: &Gd<Node>,
    ) {
        let proxy = Light2DProxy::for_source(ticker, light.as_ref());
        if nodes::is_same(driver.as_ref().map(Self::source), light.as_ref()) {
            return;
        }
        if let Some(former) = driver {
            former.restore();
        }
        *driver = light.map(|source| Self::new(source, proxy));
    }

    fn new(source: Gd<DirectionalLight2D>, proxy: Option<Light2DProxy>) -> Self {
        let origin = nodes::origin(&source, proxy.is_some());
        let is_authors = origin == Origin::Authors;
        let mut light = proxy.as_ref().map_or(source, |proxy| proxy.copy.clone());
        Self {
            rotation: Driven::new(&light, |it| it.get_rotation(), |it, to| it.set_rotation(to))
                .noted("rotation", is_authors),
            height: Driven::new(&light, |it| it.get_height(), |it, to| it.set_height(to))
                .noted("height", is_authors),
            energy: Driven::amount(&light, |it| it.get_energy(), |it, to| it.set_energy(to))
                .taken_from_switch(&mut light)
                .noted("energy", is_authors),
            color: Driven::new(&light, |it| it.get_color(), |it, to| it.set_color(to))
                .noted("color", is_authors),

            scale_y: 1.0,
            direction: DVec3::ZERO,
            _mark: DRIVEN_LIGHTS.mark(light.instance_id()),
            light,
            proxy,
            origin,
        }
    }

    fn source(&self) -> &Gd<DirectionalLight2D> {
        self.proxy.as_ref().map_or(&self.light, |proxy| &proxy.source)
    }

    pub fn is_present(&self) -> bool {
        nodes::is_present(self.source())
    }

    pub fn is_visible(&self) -> bool {
        self.is_present() && self.source().is_enabled() && self.source().is_visible_in_tree()
    }

    /// Returns whether the light has been edited.
    pub fn gather(&mut self) -> bool {
        if !self.is_present() {
            return false;
        }
        if self.proxy.as_ref().is_some_and(|proxy| !proxy.is_current()) {
            self.restore();
            if let Some(proxy) = &mut self.proxy {
                proxy.copy_source();
            }
        }
        self.scale_y = self.light.get_scale().y;
        self.rotation.notice_edit(&self.light)
            | self.height.notice_edit(&self.light)
            | self.energy.notice_edit(&self.light)
            | self.color.notice_edit(&self.light)
    }

    pub fn apply(&mut self, plan: &CanvasPlan, step_degrees: f64, writer: &mut Writer) {
        if !writer.finds(self.source()) {
            return;
        }
        self.turn(plan, step_degrees, writer);
        let energy = self.energy.authored() * plan.light_energy;
        let color = srgba(self.color.authored()) * plan.light_color;
        writer.amount(&mut self.height, &mut self.light, plan.light_height);
        writer.amount(&mut self.energy, &mut self.light, energy);
        writer.color(&mut self.color, &mut self.light, color);
    }

    fn turn(&mut self, plan: &CanvasPlan, step_degrees: f64, writer: &mut Writer) {
        // A parent may turn on any frame, so its light can't wait for the sun to move.
        let parent = self.parent_basis();
        if parent.is_none() && writer.precision.keeps_direction(self.direction, plan.direction) {
            return;
        }
        self.direction = plan.direction;
        let Some(radians) =
            plan.light_radians(step_degrees, parent.unwrap_or_default(), self.scale_y)
        else {
            return;
        };
        let turn_degrees = (radians - self.rotation.shown()).abs().to_degrees();
        if writer.set(&mut self.rotation, &mut self.light, radians)
            && !plan::may_smooth(turn_degrees.into(), step_degrees)
        {
            self.light.reset_physics_interpolation();
        }
    }

    /// `None` if no parent turns or scales the light. The ticker never does.
    fn parent_basis(&self) -> Option<Mat2> {
        if self.origin != Origin::Authors || self.light.is_set_as_top_level() {
            return None;
        }
        let Transform2D { a, b, .. } =
            self.light.get_parent()?.try_cast::<CanvasItem>().ok()?.get_global_transform();
        Some(Mat2::from_cols_array(&[a.x, a.y, b.x, b.y]))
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
