//! Lights without shadows, which give the night's minimum brightness where ambient light is
//! replaced.

use glam::DVec3;
use godot::classes::DirectionalLight3D;
use godot::classes::directional_light_3d::SkyMode;
use godot::classes::light_3d::{BakeMode, Param};
use godot::prelude::*;
use scenery::baked_light::Fill;
use scenery::plan::{Precision, Srgba};

use crate::convert::geometry::vector;
use crate::convert::plain::color;
use crate::drivers::nodes::{self, child_if_wanted};

#[derive(Default)]
pub struct FillLights {
    lights: Vec<Gd<DirectionalLight3D>>,
    shown: Option<(Fill, DVec3)>,
}

impl FillLights {
    /// Each fill light gets `light`. They are created when first needed, and hidden while black.
    pub fn apply(&mut self, ticker: &Gd<Node>, fill: Fill, light: DVec3, precision: Precision) {
        let stays = |shown: DVec3| shown == light || precision.keeps(&shown, &light);
        if self.shown.is_some_and(|(shown_fill, shown)| shown_fill == fill && stays(shown)) {
            return;
        }
        if self.shown.is_none_or(|(shown, _)| shown != fill)
            || !self.lights.iter().all(nodes::is_present)
        {
            self.hide();
            if light == DVec3::ZERO {
                return;
            }
            let each = fill.directions().enumerate().filter_map(|(index, direction)| {
                child_if_wanted(ticker, &format!("fill_{fill:?}_{index}"), true, || {
                    make(direction)
                })?
                .try_cast()
                .ok()
            });
            self.lights = each.collect();
        }
        self.shown = Some((fill, light));
        let energy = light.max_element();
        let hue = color(Srgba::from_linear(light / energy.max(f64::EPSILON)));
        for fill in &mut self.lights {
            fill.set_color(hue);
            fill.set_param(Param::ENERGY, energy as f32);
            fill.set_visible(energy > 0.0);
        }
    }

    /// The lights are hidden, not removed, since the tree may be busy removing the ticker.
    pub fn hide(&mut self) {
        self.shown = None;
        for mut fill in self.lights.drain(..).filter(Gd::is_instance_valid) {
            fill.hide();
        }
    }
}

fn make(direction: DVec3) -> Gd<Node> {
    let mut light = DirectionalLight3D::new_alloc();
    light.set_basis(Basis::from_quaternion(Quaternion::from_rotation_arc(
        Vector3::BACK,
        vector(direction),
    )));
    light.set_sky_mode(SkyMode::LIGHT_ONLY);
    light.set_bake_mode(BakeMode::DISABLED);
    // A `VoxelGI` takes in every directional light, whatever its bake mode.
    light.set_param(Param::INDIRECT_ENERGY, 0.0);
    light.set_param(Param::SPECULAR, 0.0);
    light.set_param(Param::VOLUMETRIC_FOG_ENERGY, 0.0);
    light.upcast()
}
