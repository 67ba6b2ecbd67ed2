//! Darkens one room with a light that replaces the daylight. It exists only in the renderer.

use glam::{UVec2, Vec2, Vec3Swizzles};
use godot::classes::image::Format;
use godot::classes::rendering_server::CanvasLightBlendMode;
use godot::classes::{Image, ImageTexture, RenderingServer};
use godot::prelude::*;

use super::Canvas;
use crate::drivers::rooms::RoomShape;

const TEXELS_ACROSS_EDGE: f32 = 4.0;
const MOST_TEXELS: f32 = 128.0;
/// So high that a normal map gets the light from straight above.
const HEIGHT_PIXELS: f32 = 1e6;

pub struct RoomLight {
    light: Rid,
    texture: Option<Gd<ImageTexture>>,
    shape: Option<RoomShape>,
    color: Option<Color>,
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
        server.canvas_light_attach_to_canvas(light, canvas.rid);
        Self { light, texture: None, shape: None, color: None }
    }

    pub fn fit(&mut self, shape: RoomShape) {
        let former = self.shape.replace(shape);
        if former == Some(shape) {
            return;
        }
        let (mut server, RoomShape { bounds, edge }) = (RenderingServer::singleton(), shape);
        let size = (bounds.size.xy() + 2.0 * edge).max(Vec2::ONE);
        let texels = (size * TEXELS_ACROSS_EDGE / edge).clamp(Vec2::ONE, Vec2::splat(MOST_TEXELS));
        let texels = texels.ceil();
        if former.is_none_or(|it| (it.bounds.size, it.edge) != (bounds.size, edge)) {
            let texture = paint(texels.as_uvec2(), size, edge);
            server.canvas_light_set_texture(
                self.light,
                texture.as_ref().map_or(Rid::Invalid, |it| it.get_rid()),
            );
            self.texture = texture;
        }
        let axis = |axis: glam::Vec3| Vector2::from_array((bounds.rotation * axis).xy().into());
        let [x, y] = (size / texels).to_array();
        let origin = Vector2::from_array(bounds.centre.xy().into());
        let transform =
            Transform2D::from_cols(axis(glam::Vec3::X * x), axis(glam::Vec3::Y * y), origin);
        server.canvas_light_set_transform(self.light, transform);
    }

    /// `None` turns it off.
    pub fn shine(&mut self, color: Option<Color>) {
        if std::mem::replace(&mut self.color, color) != color {
            let mut server = RenderingServer::singleton();
            server.canvas_light_set_enabled(self.light, color.is_some());
            server.canvas_light_set_color(self.light, color.unwrap_or(Color::BLACK));
        }
    }
}

impl Drop for RoomLight {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.light);
    }
}

/// White, with an alpha that fades over the outer `edge` of `size`.
fn paint(texels: UVec2, size: Vec2, edge: f32) -> Option<Gd<ImageTexture>> {
    let texel = |index: u32| {
        let place =
            (UVec2::new(index % texels.x, index / texels.x).as_vec2() + 0.5) / texels.as_vec2();
        let distance = (((place - 0.5).abs() - 0.5) * size + edge).max(Vec2::ZERO).length();
        [255, 255, 255, (255.0 * scenery::fade(distance, edge)).round() as u8]
    };
    let bytes: Vec<u8> = (0..texels.element_product()).flat_map(texel).collect();
    let [width, height] = texels.as_ivec2().to_array();
    ImageTexture::create_from_image(&Image::create_from_data(
        width,
        height,
        false,
        Format::RGBA8,
        &bytes.into(),
    )?)
}
