//! Draws the pictures of several moons into one texture, since a phone has few texture units.
//!
//! The graphics card does the drawing. Reading a large picture back from it would stall the game.
//! A viewport's texture has no mipmaps, so each cell holds the smaller sizes beside the full one.

use godot::classes::rendering_server::{CanvasItemTextureFilter, ViewportUpdateMode};
use godot::classes::{RenderingServer, Texture2D};
use godot::prelude::*;
use sky::{MOST_DRAWN_MOONS, TextureId};

use super::pictures;
use crate::drivers::renderer::OwnedRid;

/// `moon_discs.gdshaderinc` has the same layout. The addon's own craters are in the last cell.
const CELLS: Vector2i = Vector2i::new(2, 4);
const CELL_PIXELS: Vector2i = Vector2i::new(768, 512);
const LEVELS: i32 = 7;
/// What shows through a picture that is transparent, or not made yet.
const BACKGROUND: Color = Color::from_rgb(0.63, 0.63, 0.63);

pub type Ids = [Option<TextureId>; MOST_DRAWN_MOONS];

/// The fields are dropped in order, so that the renderer never holds what has been freed.
pub struct MoonAtlas {
    pub ids: Ids,
    pub texture: Rid,
    item: OwnedRid,
    viewport: OwnedRid,
    _canvas: OwnedRid,
    /// Each with its cell. They must live for as long as the canvas names them.
    pictures: Vec<(i32, Gd<Texture2D>)>,
    /// An edit to a picture gives this object the metadata `edit_mark`. That needs only the engine's
    /// own methods, whereas a handler in Rust could outlive a hot reload.
    edit_watch: Gd<RefCounted>,
    edit_mark: StringName,
}

impl MoonAtlas {
    #[cold]
    pub fn new(ids: Ids) -> Self {
        let mut server = RenderingServer::singleton();
        let (viewport, canvas) = (server.viewport_create(), server.canvas_create());
        let (item, size) = (server.canvas_item_create(), CELLS * CELL_PIXELS);
        server.viewport_set_size(viewport, size.x, size.y);
        server.viewport_set_disable_3d(viewport, true);
        server.viewport_attach_canvas(viewport, canvas);
        server.viewport_set_active(viewport, true);
        server.canvas_item_set_parent(item, canvas);
        let filter = CanvasItemTextureFilter::LINEAR_WITH_MIPMAPS;
        server.canvas_item_set_default_texture_filter(item, filter);

        let own =
            (0..).zip(ids).filter_map(|(cell, id)| Some((cell, pictures::authors_texture(id)?)));
        let mut pictures: Vec<(i32, Gd<Texture2D>)> = own.collect();
        let (edit_watch, edit_mark) = (RefCounted::new_gd(), StringName::from("edited"));
        let note_edit = edit_watch.callable("set_meta").bind(vslice![edit_mark, true]);
        for (_, picture) in &mut pictures {
            if !picture.is_connected("changed", &note_edit) {
                picture.connect("changed", &note_edit);
            }
        }
        pictures.push((CELLS.x * CELLS.y - 1, pictures::craters().upcast()));
        let texture = server.viewport_get_texture(viewport);
        let [item, viewport, _canvas] =
            [item, viewport, canvas].map(|it| OwnedRid::new(it, &server));
        let atlas = Self { ids, texture, item, viewport, _canvas, pictures, edit_watch, edit_mark };
        atlas.draw();
        atlas
    }

    #[inline]
    pub fn follow_edits(&mut self) {
        if self.edit_watch.has_meta(&self.edit_mark) {
            self.edit_watch.remove_meta(&self.edit_mark);
            self.draw();
        }
    }

    fn draw(&self) {
        let mut server = RenderingServer::singleton();
        server.canvas_item_clear(self.item.rid());
        let whole = Rect2::new(Vector2::ZERO, (CELLS * CELL_PIXELS).to_vector2());
        server.canvas_item_add_rect(self.item.rid(), whole, BACKGROUND);
        for (cell, picture) in &self.pictures {
            let corner = Vector2i::new(cell % CELLS.x, cell / CELLS.x) * CELL_PIXELS;
            for level in 0..LEVELS {
                let (full, side) = (CELL_PIXELS.y, CELL_PIXELS.y >> level);
                let place =
                    if level == 0 { Vector2i::ZERO } else { Vector2i::new(full, full - 2 * side) };
                self.draw_shrunk(picture, Rect2i::new(corner + place, Vector2i::splat(side)));
            }
        }
        server.viewport_set_update_mode(self.viewport.rid(), ViewportUpdateMode::ONCE);
    }

    /// A picture may have no mipmaps, so each pixel gets the mean of several shifted copies.
    fn draw_shrunk(&self, picture: &Gd<Texture2D>, target: Rect2i) {
        // One filtered sample covers two of the picture's pixels each way.
        let across = (picture.get_width() / (2 * target.size.x)).clamp(1, 4);
        for copy in 0..across * across {
            let place = Vector2i::new(copy % across, copy / across).to_vector2();
            let shift = (place + Vector2::splat(0.5)) / across as f32 - Vector2::splat(0.5);
            let shifted =
                Rect2::new(target.position.to_vector2() + shift, target.size.to_vector2());
            let running_mean = Color::WHITE.with_alpha(1.0 / (copy + 1) as f32);
            picture.draw_rect_ex(self.item.rid(), shifted, false).modulate(running_mean).done();
        }
    }
}
