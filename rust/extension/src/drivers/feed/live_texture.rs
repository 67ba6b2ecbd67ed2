//! A texture that is rewritten in place. Unlike setting a parameter, that doesn't start a sky bake.

use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture, RenderingServer};
use godot::meta::ref_to_arg;
use godot::prelude::*;

use super::pictures::{image, texture_of};

pub struct LiveTexture {
    pub texture: Gd<ImageTexture>,
    rid: Rid,
    server: Gd<RenderingServer>,
    /// Always `Some`. As an argument, anything else would be cloned and cast for each upload.
    image: Option<Gd<Image>>,
    /// The buffer to paint next, and the one that the image shares. Writing to the shared one would
    /// copy it.
    buffers: [PackedByteArray; 2],
    size: [i32; 2],
    format: Format,
    is_painted: bool,
    has_render_thread: bool,
}

impl LiveTexture {
    pub fn new(size: [usize; 2], format: Format, texel_bytes: usize) -> Self {
        let bytes = vec![0; size[0] * size[1] * texel_bytes];
        let image = image(size, format, &bytes);
        let texture = texture_of(&image);
        Self {
            rid: texture.get_rid(),
            server: RenderingServer::singleton(),
            texture,
            image: Some(image),
            buffers: [(); 2].map(|()| bytes.as_slice().into()),
            size: size.map(|side| side as i32),
            format,
            is_painted: false,
            has_render_thread: !RenderingServer::singleton().is_on_render_thread(),
        }
    }

    /// `paint` must write every byte.
    pub fn paint(&mut self, paint: impl FnOnce(&mut [u8])) {
        paint(self.buffers[0].as_mut_slice());
        self.is_painted = true;
    }

    pub fn upload(&mut self) {
        if std::mem::take(&mut self.is_painted) {
            self.buffers.swap(0, 1);
            // A separate render thread holds a reference to the image until it has read it.
            self.image.take_if(|image| self.has_render_thread && image.get_reference_count() > 1);
            let image = self.image.get_or_insert_with(Image::new_gd);
            image.set_data(self.size[0], self.size[1], false, self.format, &self.buffers[1]);
            self.server.texture_2d_update(self.rid, ref_to_arg(&self.image), 0);
        }
    }
}
