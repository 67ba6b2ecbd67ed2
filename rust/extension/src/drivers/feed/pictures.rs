//! The textures that never change, which all cycles share.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture};
use godot::prelude::*;
use sky::textures::{self, Texture};
use sky::{STAR_MAP_SIZE, star_map};

/// By uniform name. Each texture is freed with its last user.
static SHARED: Mutex<BTreeMap<&str, InstanceId>> = Mutex::new(BTreeMap::new());

type Painter = fn() -> Gd<Image>;

pub const PICTURES: [(&str, Painter); 7] = [
    ("dnc_cloud_field", || finely_filtered(rgba(&textures::CLOUD_FIELD))),
    ("dnc_cloud_billows", || rgba(&textures::CLOUD_BILLOWS)),
    ("dnc_cirrus", || png(textures::CIRRUS_PNG)),
    ("dnc_milky_way", || png(textures::MILKY_WAY_PNG)),
    ("dnc_star_map", || image(STAR_MAP_SIZE, Format::RGBA8, &star_map())),
    ("dnc_moon_map", || with_mipmaps(image(textures::MOON.size, Format::L8, textures::MOON.bytes))),
    ("dnc_waves", || with_mipmaps(png(textures::WAVES_PNG))),
];

pub fn shared(name: &'static str, paint: Painter) -> Gd<ImageTexture> {
    let mut known = SHARED.lock().unwrap_or_else(PoisonError::into_inner);
    let runtimes = known.get(name).and_then(|id| Gd::try_from_instance_id(*id).ok());
    let texture = runtimes.unwrap_or_else(|| texture_of(&paint()));
    known.insert(name, texture.instance_id());
    texture
}

/// Some graphics drivers filter 8-bit textures with 8-bit precision, so a zoomed cloud edge gets
/// streaks.
fn finely_filtered(mut image: Gd<Image>) -> Gd<Image> {
    image.convert(Format::RGBAH);
    image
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
