//! Binds the textures that the addon's shaders read to materials, and keeps them current.

use std::collections::BTreeMap;

use godot::classes::image::Format;
use godot::classes::{ImageTexture, RenderingServer, ShaderMaterial, Texture2D};
use godot::prelude::*;
use sky::{Dome, Frame, TextureId};

use super::live_texture::LiveTexture;
use super::moon_atlas::{self, MoonAtlas};
use super::pictures::{MOON_MAP, PICTURES, authors_texture, shared};
use crate::drivers::material_bindings::{Binders, Bindings};
use crate::drivers::{nodes, renderer};

pub const FRAME: &str = "dnc_frame";
const DOME: &str = "dnc_dome";
/// The pictures that a style can replace, in the order of [`Frame::texture_ids`].
const REPLACEABLE: [&str; 2] = [MOON_MAP, "dnc_milky_way"];

static BINDERS: Binders = Binders::new();

pub struct Textures {
    bindings: Bindings,
    frame: LiveTexture,
    write_frame: fn(&Frame, &mut [u8]),
    dome: LiveTexture,
    shared: BTreeMap<&'static str, Gd<ImageTexture>>,
    authors_ids: [Option<TextureId>; 2],
    /// Held here, since a style may be freed while a blend still shows it.
    authors: [Option<Gd<Texture2D>>; 2],
    /// It takes the place of the moon's picture, if any of a calendar's moons has a texture.
    moon_atlas: Option<MoonAtlas>,
    uploaded_frame: Option<Frame>,
    dome_revision: Option<u64>,
}

impl Textures {
    pub fn new() -> Self {
        // Compatibility cuts 32-bit floats to halves on a GPU that can't filter them. The other
        // renderers keep them for a texture that isn't filtered.
        let (frame, write_frame): (_, fn(&Frame, &mut [u8])) = if renderer::is_compatibility() {
            (
                LiveTexture::new(Frame::HALF_FLOAT_SIZE, Format::RGBAH, 8),
                Frame::write_half_float_texels,
            )
        } else {
            (LiveTexture::new(Frame::SIZE, Format::RGBAF, 16), Frame::write_texels)
        };
        Self {
            bindings: BINDERS.join(),
            frame,
            write_frame,
            dome: LiveTexture::new(Dome::SIZE, Format::RGBAH, 8),
            shared: BTreeMap::new(),
            authors_ids: [None; 2],
            authors: [None, None],
            moon_atlas: None,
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
        self.bindings.bind(material.instance_id());
        self.set_each(material, |rid| rid.to_variant());
    }

    /// Binds the author's textures in place of the addon's, and returns which of them exist.
    #[inline]
    fn show_authors(&mut self, frame: &Frame) -> [bool; 2] {
        let (ids, moon_ids) = (frame.texture_ids(), frame.moon_texture_ids());
        let shown_moon_ids = self.moon_atlas.as_ref().map(|it| it.ids).unwrap_or_default();
        if self.authors_ids != ids || shown_moon_ids != *moon_ids {
            self.swap_authors(ids, *moon_ids);
        }
        if let Some(atlas) = &mut self.moon_atlas {
            atlas.follow_edits();
        }
        [self.moon_atlas.is_some() || self.authors[0].is_some(), self.authors[1].is_some()]
    }

    #[cold]
    fn swap_authors(&mut self, ids: [Option<TextureId>; 2], moon_ids: moon_atlas::Ids) {
        // The former textures must live until no material names them.
        let _former = std::mem::replace(&mut self.authors, ids.map(authors_texture));
        let _former_atlas = self.moon_atlas.take_if(|it| it.ids != moon_ids);
        if self.moon_atlas.is_none() && moon_ids.iter().any(Option::is_some) {
            self.moon_atlas = Some(MoonAtlas::new(moon_ids));
        }
        self.authors_ids = ids;
        for material in self.bindings.own_materials().into_iter().filter_map(nodes::by_id) {
            self.set_each(&material, |rid| rid.to_variant());
        }
    }

    /// Whether another feed has bound one of this feed's materials, and then unbound it.
    pub fn has_lost_a_material(&mut self) -> bool {
        self.bindings.has_lost_any()
    }

    pub fn unbind(&mut self, material: &Gd<ShaderMaterial>) {
        if self.bindings.unbind(material.instance_id()) {
            self.set_each(material, |_| Variant::nil());
        }
    }

    fn set_each(&self, material: &Gd<ShaderMaterial>, value: impl Fn(Rid) -> Variant) {
        let own = [(&FRAME, &self.frame.texture), (&DOME, &self.dome.texture)];
        for (name, texture) in own.into_iter().chain(&self.shared) {
            let slot = REPLACEABLE.iter().position(|it| it == name);
            let authors = slot.and_then(|slot| self.authors[slot].as_ref());
            let rid = match (&self.moon_atlas, authors) {
                (Some(atlas), _) if *name == MOON_MAP => atlas.texture,
                (_, Some(authors)) => authors.get_rid(),
                (_, None) => texture.get_rid(),
            };
            RenderingServer::singleton().material_set_param(material.get_rid(), *name, &value(rid));
        }
    }

    pub fn stage_dome(&mut self, dome: &Dome, revision: u64) {
        if self.dome_revision.replace(revision) != Some(revision) {
            self.dome.paint(|bytes| dome.write_texels(bytes));
        }
    }

    /// It also tells the `frame` which of the author's textures the shaders have.
    pub fn upload(&mut self, frame: &mut Frame) {
        frame.set_textures_bound(self.show_authors(frame));
        if self.uploaded_frame.as_ref() != Some(frame) {
            self.uploaded_frame = Some(*frame);
            self.edit_frame(|_| {});
        }
        self.dome.upload();
    }

    /// Changes the frame that was last uploaded, and uploads it again.
    #[inline]
    pub fn edit_frame(&mut self, edit: impl FnOnce(&mut Frame)) {
        if let Some(frame) = &mut self.uploaded_frame {
            edit(frame);
            self.frame.paint(|bytes| (self.write_frame)(frame, bytes));
            self.frame.upload();
        }
    }
}
