//! Puts the pictures of several moons into one texture, since a phone has few texture units.

use godot::classes::image::{Format, Interpolation};
use godot::classes::{Image, Texture2D, Time};
use godot::prelude::*;
use sky::{MOST_DRAWN_MOONS, TextureId};

use super::pictures::{craters, texture_of};
use crate::drivers::nodes;

/// `moon_discs.gdshaderinc` has the same layout. The addon's own craters are in the last cell.
const CELLS: Vector2i = Vector2i::new(4, 2);
const CELL_PIXELS: i32 = 512;

/// Metadata that the atlas gets when one of its pictures changes.
const OUTDATED: &str = "outdated";
/// Painting takes milliseconds, so a picture that changes on every frame is followed less often.
const LEAST_REPAINT_MILLISECONDS: u64 = 1000;

pub type Ids = [Option<TextureId>; MOST_DRAWN_MOONS];

#[derive(Default)]
pub struct MoonAtlas {
    ids: Ids,
    /// Such as a noise texture, whose thread has not finished.
    awaited: Vec<Gd<Texture2D>>,
    texture: Option<Gd<Texture2D>>,
    /// When the atlas may next be painted again for a changed picture.
    repaint_milliseconds: u64,
}

impl MoonAtlas {
    /// The id of a texture with these pictures, if there are any.
    #[inline]
    pub fn show(&mut self, ids: &Ids) -> Option<TextureId> {
        if self.ids != *ids
            || self.awaited.iter().any(|it| it.get_image().is_some())
            || self.take_repaint()
        {
            (self.ids, self.awaited) = (*ids, Vec::new());
            self.texture = ids.iter().any(Option::is_some).then(|| self.paint());
        }
        TextureId::new(self.texture.as_ref()?.instance_id().to_i64())
    }

    #[inline]
    fn take_repaint(&mut self) -> bool {
        if !self.texture.as_ref().is_some_and(|it| it.has_meta(OUTDATED)) {
            return false;
        }
        let now_milliseconds = Time::singleton().get_ticks_msec();
        let is_due = now_milliseconds >= self.repaint_milliseconds;
        if is_due {
            self.repaint_milliseconds = now_milliseconds + LEAST_REPAINT_MILLISECONDS;
        }
        is_due
    }

    #[cold]
    fn paint(&mut self) -> Gd<Texture2D> {
        let mut atlas = Image::new_gd();
        atlas.set_data(1, 1, false, Format::RGB8, &[160; 3].into());
        let size = CELLS * CELL_PIXELS;
        atlas.resize_ex(size.x, size.y).interpolation(Interpolation::NEAREST).done();
        paste(&mut atlas, CELLS.x * CELLS.y - 1, &craters());
        for (cell, texture) in self.pictures() {
            match texture.get_image() {
                Some(image) => paste(&mut atlas, cell, &image),
                None => self.awaited.push(texture),
            }
        }
        atlas.generate_mipmaps();
        let painted = texture_of(&atlas);
        // The handler is an engine method, because a Rust handler could outlive a hot reload.
        let outdate = painted.callable("set_meta").bind(vslice![OUTDATED, true]);
        for (_, mut picture) in self.pictures() {
            if !picture.is_connected("changed", &outdate) {
                picture.connect("changed", &outdate);
            }
        }
        painted.upcast()
    }

    /// The moons' own pictures, each with its cell.
    fn pictures(&self) -> impl Iterator<Item = (i32, Gd<Texture2D>)> + use<> {
        let picture = |id: Option<TextureId>| nodes::by_id(InstanceId::try_from_i64(id?.get()));
        (0..).zip(self.ids).filter_map(move |(cell, id)| Some((cell, picture(id)?)))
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
