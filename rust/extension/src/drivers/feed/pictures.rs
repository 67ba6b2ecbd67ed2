//! The textures that never change, which all cycles share.

use std::thread;

use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture, Texture2D};
use godot::prelude::*;
use sky::textures::{self, Texture};
use sky::{STAR_MAP_SIZE, TextureId, star_map};

use crate::drivers::{kept, nodes};

pub const MOON_MAP: &str = "dnc_moon_map";
/// The one picture that the sky doesn't read.
const WAVES: &str = "dnc_waves";

type Painter = fn() -> Gd<Image>;

/// By the name of the uniform that takes each.
pub const PICTURES: [(&str, Painter); 7] = [
    ("dnc_cloud_field", || finely_filtered(rgba(&textures::CLOUD_FIELD))),
    ("dnc_cloud_billows", || rgba(&textures::CLOUD_BILLOWS)),
    ("dnc_cirrus", || png(textures::CIRRUS_PNG)),
    ("dnc_milky_way", || png(textures::MILKY_WAY_PNG)),
    ("dnc_star_map", || image(STAR_MAP_SIZE, Format::RGBA8, &star_map())),
    (MOON_MAP, paint_craters),
    (WAVES, || with_mipmaps(png(textures::WAVES_PNG))),
];

pub fn shared(name: &str, paint: impl FnOnce() -> Gd<Image>) -> Gd<ImageTexture> {
    kept::get_or_make(name, || texture_of(&paint()))
}

/// An author's texture, unless it has been freed.
pub fn authors_texture(id: Option<TextureId>) -> Option<Gd<Texture2D>> {
    nodes::by_id(InstanceId::try_from_i64(id?.get()))
}

pub fn craters() -> Gd<ImageTexture> {
    shared(MOON_MAP, paint_craters)
}

/// Makes the sky's missing pictures and tables on another thread while `work` runs. With no thread,
/// they are made when they are needed.
pub fn paint_sky_during(work: impl FnOnce()) {
    let is_missing = |name: &str| name != WAVES && kept::get::<ImageTexture>(name).is_none();
    let missing = PICTURES.into_iter().filter(|(name, _)| is_missing(name));
    let blanks: Vec<_> = missing.map(|(name, paint)| (name, paint, Image::new_gd())).collect();
    if blanks.is_empty() || !cfg!(feature = "threads") || cfg!(target_family = "wasm") {
        return work();
    }
    let jobs: Vec<_> = blanks.iter().map(|(_, paint, it)| (*paint, it.instance_id())).collect();
    let paint_all = || {
        sky::prepare_earths_air();
        for (paint, id) in &jobs {
            Gd::<Image>::from_instance_id(*id).copy_from(&paint());
        }
    };
    thread::scope(|scope| {
        _ = thread::Builder::new().name("sky pictures".into()).spawn_scoped(scope, paint_all);
        work();
    });
    for (name, _, image) in blanks.into_iter().filter(|(.., image)| !image.is_empty()) {
        shared(name, || image);
    }
}

/// Some graphics drivers filter 8-bit textures with 8-bit precision, so a zoomed cloud edge gets
/// streaks.
fn finely_filtered(mut image: Gd<Image>) -> Gd<Image> {
    image.convert(Format::RGBAH);
    image
}

fn paint_craters() -> Gd<Image> {
    with_mipmaps(image(textures::MOON.size, Format::L8, textures::MOON.bytes))
}

fn with_mipmaps(mut image: Gd<Image>) -> Gd<Image> {
    image.generate_mipmaps();
    image
}

fn rgba(texture: &Texture) -> Gd<Image> {
    image(texture.size, Format::RGBA8, texture.bytes)
}

fn png(file: &[u8]) -> Gd<Image> {
    let mut image = Image::new_gd();
    image.load_png_from_buffer(&file.into());
    image
}

pub fn image([width, height]: [usize; 2], format: Format, bytes: &[u8]) -> Gd<Image> {
    let mut image = Image::new_gd();
    image.set_data(width as i32, height as i32, false, format, &bytes.into());
    image
}

pub fn texture_of(image: &Gd<Image>) -> Gd<ImageTexture> {
    ImageTexture::create_from_image(image).unwrap_or_else(ImageTexture::new_gd)
}
