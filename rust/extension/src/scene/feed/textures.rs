//! The textures that the addon's shaders read.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, PoisonError};

use cycle::sky::textures::{self, Texture};
use cycle::sky::{Dome, Frame, STAR_MAP_SIZE, star_map};
use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture, RenderingServer, ShaderMaterial};
use godot::prelude::*;

pub const FRAME: &str = "dnc_frame";
const DOME: &str = "dnc_dome";

/// Pictures that never change, so that all cycles share them. Each dies with its last user.
static SHARED: Mutex<BTreeMap<&str, InstanceId>> = Mutex::new(BTreeMap::new());
/// By material, the frame texture of the feed that bound it last. A new scene may take a material
/// over before the old one lets go.
static BINDERS: Mutex<BTreeMap<InstanceId, InstanceId>> = Mutex::new(BTreeMap::new());
/// Counts the materials let go of, each of which another feed may still want.
static UNBINDINGS: AtomicU32 = AtomicU32::new(0);

pub struct Textures {
    bound: Vec<InstanceId>,
    unbindings_seen: u32,
    frame: Canvas,
    dome: Canvas,
    shared: BTreeMap<&'static str, Gd<ImageTexture>>,
    uploaded_frame: Option<Frame>,
    dome_revision: Option<u64>,
}

impl Textures {
    pub fn new() -> Self {
        Self {
            bound: Vec::new(),
            unbindings_seen: 0,
            frame: Canvas::new(Frame::SIZE, Format::RGBAF, 16),
            dome: Canvas::new(Dome::SIZE, Format::RGBAH, 8),
            shared: BTreeMap::new(),
            uploaded_frame: None,
            dome_revision: None,
        }
    }

    pub fn bind(&mut self, material: &Gd<ShaderMaterial>, declared: &[String]) {
        for (name, paint) in
            PICTURES.into_iter().filter(|(name, _)| declared.iter().any(|it| it == name))
        {
            self.shared.entry(name).or_insert_with(|| shared(name, paint));
        }
        let mut binders = BINDERS.lock().unwrap_or_else(PoisonError::into_inner);
        binders.insert(material.instance_id(), self.frame.texture.instance_id());
        self.bound.push(material.instance_id());
        self.set_each(material, |texture| texture.get_rid().to_variant());
    }

    /// Whether another feed has taken one over and then let go of it.
    pub fn has_lost_a_material(&mut self) -> bool {
        let unbindings = UNBINDINGS.load(Ordering::Relaxed);
        std::mem::replace(&mut self.unbindings_seen, unbindings) != unbindings && {
            let binders = BINDERS.lock().unwrap_or_else(PoisonError::into_inner);
            self.bound.iter().any(|material| !binders.contains_key(material))
        }
    }

    pub fn unbind(&mut self, material: &Gd<ShaderMaterial>) {
        self.bound.retain(|bound| *bound != material.instance_id());
        let mut binders = BINDERS.lock().unwrap_or_else(PoisonError::into_inner);
        if binders.get(&material.instance_id()) == Some(&self.frame.texture.instance_id()) {
            binders.remove(&material.instance_id());
            UNBINDINGS.fetch_add(1, Ordering::Relaxed);
            self.set_each(material, |_| Variant::nil());
        }
    }

    fn set_each(
        &self,
        material: &Gd<ShaderMaterial>,
        value: impl Fn(&Gd<ImageTexture>) -> Variant,
    ) {
        let own = [(&FRAME, &self.frame.texture), (&DOME, &self.dome.texture)];
        for (name, texture) in own.into_iter().chain(&self.shared) {
            RenderingServer::singleton().material_set_param(
                material.get_rid(),
                *name,
                &value(texture),
            );
        }
    }

    pub fn stage_dome(&mut self, dome: &Dome, revision: u64) {
        if self.dome_revision.replace(revision) != Some(revision) {
            self.dome.paint(|bytes| dome.write_texels(bytes));
        }
    }

    pub fn upload(&mut self, frame: &Frame) {
        if self.uploaded_frame.as_ref() != Some(frame) {
            self.uploaded_frame = Some(*frame);
            self.frame.paint(|bytes| frame.write_texels(bytes));
        }
        self.frame.upload();
        self.dome.upload();
    }
}

/// A texture that is rewritten in place, which unlike a parameter starts no bake.
struct Canvas {
    texture: Gd<ImageTexture>,
    rid: Rid,
    server: Gd<RenderingServer>,
    image: Gd<Image>,
    bytes: PackedByteArray,
    size: [i32; 2],
    format: Format,
    is_painted: bool,
}

impl Canvas {
    fn new(size: [usize; 2], format: Format, texel_bytes: usize) -> Self {
        let bytes = vec![0; size[0] * size[1] * texel_bytes];
        let image = image(size, format, &bytes);
        let texture = texture_of(&image);
        Self {
            rid: texture.get_rid(),
            server: RenderingServer::singleton(),
            texture,
            image,
            bytes: bytes.into(),
            size: size.map(|side| side as i32),
            format,
            is_painted: false,
        }
    }

    fn paint(&mut self, paint: impl FnOnce(&mut [u8])) {
        paint(self.bytes.as_mut_slice());
        self.is_painted = true;
    }

    fn upload(&mut self) {
        if std::mem::take(&mut self.is_painted) {
            self.image.set_data(self.size[0], self.size[1], false, self.format, &self.bytes);
            self.server.texture_2d_update(self.rid, &self.image, 0);
        }
    }
}

type Painter = fn() -> Gd<Image>;

const PICTURES: [(&str, Painter); 7] = [
    ("dnc_cloud_field", || finely_filtered(rgba(&textures::CLOUD_FIELD))),
    ("dnc_cloud_billows", || rgba(&textures::CLOUD_BILLOWS)),
    ("dnc_cirrus", || png(textures::CIRRUS_PNG)),
    ("dnc_milky_way", || png(textures::MILKY_WAY_PNG)),
    ("dnc_star_map", || image(STAR_MAP_SIZE, Format::RGBA8, &star_map())),
    ("dnc_moon_map", || with_mipmaps(image(textures::MOON.size, Format::L8, textures::MOON.bytes))),
    ("dnc_waves", || with_mipmaps(png(textures::WAVES_PNG))),
];

fn shared(name: &'static str, paint: Painter) -> Gd<ImageTexture> {
    let mut known = SHARED.lock().unwrap_or_else(PoisonError::into_inner);
    let living = known.get(name).and_then(|id| Gd::try_from_instance_id(*id).ok());
    let texture = living.unwrap_or_else(|| texture_of(&paint()));
    known.insert(name, texture.instance_id());
    texture
}

/// Some drivers filter bytes to bytes, which streaks a cloud's edge under a zoom.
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

fn image([width, height]: [usize; 2], format: Format, bytes: &[u8]) -> Gd<Image> {
    let mut image = Image::new_gd();
    image.set_data(width as i32, height as i32, false, format, &bytes.into());
    image
}

fn texture_of(image: &Gd<Image>) -> Gd<ImageTexture> {
    ImageTexture::create_from_image(image).unwrap_or_else(ImageTexture::new_gd)
}
