//! Puts the pictures of several moons into one texture, since a phone has few texture units.

use godot::classes::image::{Format, Interpolation};
use godot::classes::{Image, Texture2D};
use godot::prelude::*;
use sky::{MOST_DRAWN_MOONS, TextureId};

use super::pictures::{craters, texture_of};
use crate::drivers::nodes;

/// `moon_discs.gdshaderinc` has the same layout. The addon's own craters are in the last cell.
const CELLS: Vector2i = Vector2i::new(4, 2);
const CELL_PIXELS: i32 = 512;

pub type Ids = [Option<TextureId>; MOST_DRAWN_MOONS];

#[derive(Default)]
pub struct MoonAtlas {
    ids: Ids,
    /// Such as a noise texture, whose thread has not finished.
    awaited: Vec<Gd<Texture2D>>,
    texture: Option<Gd<Texture2D>>,
}

impl MoonAtlas {
    /// The id of a texture with these pictures, if there are any.
    #[inline]
    pub fn show(&mut self, ids: &Ids) -> Option<TextureId> {
        if self.ids != *ids || self.awaited.iter().any(|it| it.get_image().is_some()) {
            *self = Self { ids: *ids, ..Self::default() };
            self.texture = ids.iter().any(Option::is_some).then(|| self.paint());
        }
        TextureId::new(self.texture.as_ref()?.instance_id().to_i64())
    }

    #[cold]
    fn paint(&mut self) -> Gd<Texture2D> {
        let mut atlas = Image::new_gd();
        atlas.set_data(1, 1, false, Format::RGB8, &[160; 3].into());
        let size = CELLS * CELL_PIXELS;
        atlas.resize_ex(size.x, size.y).interpolation(Interpolation::NEAREST).done();
        paste(&mut atlas, CELLS.x * CELLS.y - 1, &craters());
        for (cell, id) in (0..).zip(self.ids) {
            let id = id.and_then(|id| InstanceId::try_from_i64(id.get()));
            let Some(texture) = nodes::by_id::<Texture2D>(id) else { continue };
            match texture.get_image() {
                Some(image) => paste(&mut atlas, cell, &image),
                None => self.awaited.push(texture),
            }
        }
        atlas.generate_mipmaps();
        texture_of(&atlas).upcast()
    }
}

fn paste(atlas: &mut Gd<Image>, cell: i32, source: &Gd<Image>) {
    let mut image = Image::new_gd();
    image.copy_from(source);
    if image.is_empty() || image.is_compressed() && image.decompress() != godot::global::Error::OK {
        return godot_error!(
            "DayNightCycle: a moon's texture can't be read. Import it as Lossless"
        );
    }
    image.clear_mipmaps();
    image.convert(Format::RGB8);
    image.resize_ex(CELL_PIXELS, CELL_PIXELS).interpolation(Interpolation::TRILINEAR).done();
    let corner = Vector2i::new(cell % CELLS.x, cell / CELLS.x) * CELL_PIXELS;
    atlas.blit_rect(&image, Rect2i::new(Vector2i::ZERO, Vector2i::splat(CELL_PIXELS)), corner);
}
