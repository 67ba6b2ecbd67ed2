//! Draws the shadow of one sprite.
//!
//! The shadow is a child canvas item of the sprite, so the renderer moves, hides and fades it with
//! the sprite. It needs drawing only when the sprite does, such as for a new frame or a flip.

use std::iter::successors;

use glam::BVec2;
use godot::classes::canvas_item::TextureFilter;
use godot::classes::rendering_server::CanvasItemTextureFilter;
use godot::classes::{AnimatedSprite2D, CanvasItem, RenderingServer, Sprite2D, Texture2D};
use godot::global::var_to_str;
use godot::prelude::*;
use scenery::drop_shadows::{Card, Caster, Rectangle};

use crate::convert::geometry::{transform_2d, vec2, vector2};
use crate::drivers::renderer::OwnedRid;

pub const SPRITE_CLASSES: [&str; 2] = ["Sprite2D", "AnimatedSprite2D"];

/// What the shadows of one node share.
#[derive(Clone, Copy, PartialEq)]
pub struct ShadowSettings {
    pub flat_material: Rid,
    pub solid_material: Rid,
    pub z_index: i32,
    pub max_length_pixels: f32,
    pub stands_on_origin: bool,
}

impl Default for ShadowSettings {
    fn default() -> Self {
        Self {
            flat_material: Rid::Invalid,
            solid_material: Rid::Invalid,
            z_index: 0,
            max_length_pixels: 0.0,
            stands_on_origin: false,
        }
    }
}

/// `parent` is a canvas or a canvas item. The new item's Z index is absolute.
pub fn item_under(parent: Rid) -> OwnedRid {
    let mut server = RenderingServer::singleton();
    let item = server.canvas_item_create();
    server.canvas_item_set_parent(item, parent);
    server.canvas_item_set_z_as_relative_to_parent(item, false);
    OwnedRid::new(item, &server)
}

pub fn is_sprite(node: &Gd<Node>) -> bool {
    node.clone().try_cast::<Sprite2D>().is_ok()
        || node.clone().try_cast::<AnimatedSprite2D>().is_ok()
}

/// The sprite's depth in its own pixels, or why its metadata is refused.
pub fn depth_of(sprite: &Gd<Node2D>, depth_meta: &StringName) -> Result<f32, String> {
    if !sprite.has_meta(depth_meta) {
        return Ok(0.0);
    }
    let value = sprite.get_meta(depth_meta);
    let number = value.try_to::<f32>().or_else(|_| value.try_to::<i64>().map(|it| it as f32));
    number.ok().filter(|it| it.is_finite() && *it >= 0.0).ok_or_else(|| {
        let (name, value) = (sprite.get_name(), var_to_str(&value));
        format!("{depth_meta} of {name} must be a number of 0 or more, not {value}.")
    })
}

/// Returns how many cards it has drawn. A texture's script may run.
pub fn draw(item: Rid, sprite: &Gd<Node2D>, depth: f32, settings: ShadowSettings) -> usize {
    let mut server = RenderingServer::singleton();
    server.canvas_item_clear(item);
    let Some((texture, caster)) = read_sprite(sprite, depth, settings.stands_on_origin) else {
        return 0;
    };
    let material = if caster.is_solid() { settings.solid_material } else { settings.flat_material };
    let bounds = caster.bounds(settings.max_length_pixels, vec2(sprite.get_global_scale()));
    server.canvas_item_set_material(item, material);
    server.canvas_item_set_z_index(item, settings.z_index);
    server.canvas_item_set_default_texture_filter(item, filter_of(sprite));
    server.canvas_item_set_custom_rect_ex(item, true).rect(rect(bounds)).done();
    let cards = caster.cards();
    for Card { source, area, place } in &cards {
        server.canvas_item_add_set_transform(item, transform_2d(place));
        texture.draw_rect_region_ex(item, rect(*area), rect(*source)).clip_uv(false).done();
    }
    cards.len()
}

/// `None` if it shows no picture.
fn read_sprite(
    sprite: &Gd<Node2D>,
    depth: f32,
    stands_on_origin: bool,
) -> Option<(Gd<Texture2D>, Caster)> {
    let whole = |texture: &Texture2D| Rect2::new(Vector2::ZERO, texture.get_size());
    let (texture, source, offset, is_centred, is_flipped);
    match sprite.clone().try_cast::<Sprite2D>() {
        Ok(it) => {
            texture = it.get_texture()?;
            let sheet = if it.is_region_enabled() { it.get_region_rect() } else { whole(&texture) };
            let size = sheet.size / Vector2i::new(it.get_hframes(), it.get_vframes()).to_vector2();
            source = Rect2::new(sheet.position + size * it.get_frame_coords().to_vector2(), size);
            (offset, is_centred) = (it.get_offset(), it.is_centered());
            is_flipped = BVec2::new(it.is_flipped_h(), it.is_flipped_v());
        }
        Err(other) => {
            let it = other.try_cast::<AnimatedSprite2D>().ok()?;
            let animation = it.get_animation();
            let frames =
                it.get_sprite_frames().filter(|frames| frames.has_animation(&animation))?;
            texture = frames.get_frame_texture(&animation, it.get_frame())?;
            source = whole(&texture);
            (offset, is_centred) = (it.get_offset(), it.is_centered());
            is_flipped = BVec2::new(it.is_flipped_h(), it.is_flipped_v());
        }
    }
    let source = Rectangle { position: vec2(source.position), size: vec2(source.size) };
    let offset = vec2(offset);
    Some((texture, Caster { source, offset, is_centred, is_flipped, stands_on_origin, depth }))
}

/// A canvas item that is no node doesn't inherit its parent's filter.
fn filter_of(sprite: &Gd<Node2D>) -> CanvasItemTextureFilter {
    let sprite = sprite.clone().upcast::<CanvasItem>();
    successors(Some(sprite), |it| it.get_parent()?.try_cast().ok())
        .map(|item| item.get_texture_filter())
        .find(|filter| *filter != TextureFilter::PARENT_NODE)
        .and_then(|filter| CanvasItemTextureFilter::try_from_ord(filter.ord()))
        .unwrap_or(CanvasItemTextureFilter::DEFAULT)
}

fn rect(Rectangle { position, size }: Rectangle) -> Rect2 {
    Rect2::new(vector2(position), vector2(size))
}
