//! Darkens one room with a light that replaces the daylight. It exists only in the renderer.

use glam::DVec3;
use godot::classes::image::Format;
use godot::classes::rendering_server::CanvasLightBlendMode;
use godot::classes::{Image, ImageTexture, RenderingServer};
use godot::prelude::*;
use scenery::plan::{self, Precision, RoomShape};

use crate::convert::geometry::transform_2d;
use crate::convert::plain::color;
use crate::drivers::renderer::OwnedRid;
use crate::drivers::space::Canvas;

/// So high that a normal map gets the light from straight above.
const HEIGHT_PIXELS: f32 = 1e6;

pub struct RoomLight {
    light: OwnedRid,
    texture: Option<Gd<ImageTexture>>,
    shape: Option<RoomShape>,
    /// Linear. `None` while the light is off.
    shown: Option<DVec3>,
}

impl RoomLight {
    pub fn new(canvas: Canvas) -> Self {
        let mut server = RenderingServer::singleton();
        let light = server.canvas_light_create();
        server.canvas_light_set_blend_mode(light, CanvasLightBlendMode::MIX);
        server.canvas_light_set_height(light, HEIGHT_PIXELS);
        server.canvas_light_set_item_cull_mask(light, -1);
        server.canvas_light_set_layer_range(light, canvas.layer, canvas.layer);
        let [lowest, highest] =
            [RenderingServer::CANVAS_ITEM_Z_MIN, RenderingServer::CANVAS_ITEM_Z_MAX];
        server.canvas_light_set_z_range(light, lowest, highest);
        server.canvas_light_set_interpolated(light, false);
        server.canvas_light_set_enabled(light, false);
        server.canvas_light_attach_to_canvas(light, canvas.rid);
        Self { light: OwnedRid::new(light, &server), texture: None, shape: None, shown: None }
    }

    pub fn fit(&mut self, shape: RoomShape) {
        let former = self.shape.replace(shape);
        if former == Some(shape) {
            return;
        }
        let mut server = RenderingServer::singleton();
        if former.is_none_or(|it| (it.bounds.size, it.edge) != (shape.bounds.size, shape.edge)) {
            let texture = paint(shape);
            let rid = texture.as_ref().map_or(Rid::Invalid, |it| it.get_rid());
            server.canvas_light_set_texture(self.light.rid(), rid);
            self.texture = texture;
        }
        server.canvas_light_set_transform(self.light.rid(), transform_2d(&shape.light_transform()));
    }

    /// `is_linear` is the canvas's.
    pub fn shine(&mut self, light: DVec3, is_linear: bool, precision: Precision) {
        let was_off = self.shown.is_none();
        if precision.update(&mut self.shown, light) {
            let mut server = RenderingServer::singleton();
            server.canvas_light_set_color(
                self.light.rid(),
                color(plan::room_light_color(light, is_linear)),
            );
            if was_off {
                server.canvas_light_set_enabled(self.light.rid(), true);
            }
        }
    }

    pub fn turn_off(&mut self) {
        if self.shown.take().is_some() {
            RenderingServer::singleton().canvas_light_set_enabled(self.light.rid(), false);
        }
    }
}

fn paint(shape: RoomShape) -> Option<Gd<ImageTexture>> {
    let ([width, height], bytes) = (shape.texels().as_ivec2().to_array(), shape.paint().into());
    ImageTexture::create_from_image(&Image::create_from_data(
        width,
        height,
        false,
        Format::RGBA8,
        &bytes,
    )?)
}
