//! Reads the map of roofs back from the graphics card, to tell what is over and round the observer.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};
use godot::classes::RenderingServer;
use godot::classes::image::Format;
use godot::prelude::*;
use scenery::weather_display::cover::{self, LEAST_HEADROOM_METRES};
use scenery::weather_display::roof_map::{RoofMap, SIZE_METRES, TEXELS_PER_METRE};

use crate::lock::Lock;

/// A roof that keeps changing is read again at most this often, since a reading can stall the card.
const LEAST_FRAMES_PER_READING: u64 = 30;
/// What it takes to start a reading. On Compatibility, that waits for the card.
const READING_STEPS: usize = 600;
/// The observer's place is looked up on one frame in this many.
const LOOKUP_FRAMES: u64 = 2;
/// Under a roof, the way to the open air is measured on one frame in this many.
const EXPOSURE_FRAMES: u64 = 8;
const BYTES_PER_TEXEL: usize = 4;

/// The map's texels, as they were after one of its frames.
#[derive(Default)]
struct Reading {
    frame: u64,
    bytes: PackedByteArray,
}

pub struct Reader {
    /// The last answer stays while the observer's patch is unknown.
    pub is_covered: bool,
    /// See [`cover::exposure`].
    pub exposure: f32,
    texture: Rid,
    download: Gd<RoofDownload>,
    reading: Arc<Lock<Reading>>,
    requested_frame: u64,
}

impl Reading {
    /// As [`cover::exposure`] takes it.
    fn roof_at(&self, map: &RoofMap, place: Vec2) -> f32 {
        let texel = RoofMap::texel_at(Vec3::new(place.x, 0.0, place.y));
        let index = (texel.y * SIZE_METRES.x * TEXELS_PER_METRE + texel.x) as usize;
        match self.bytes.as_slice().as_chunks::<BYTES_PER_TEXEL>().0.get(index) {
            None | Some([0, 255, ..]) => f32::INFINITY,
            Some(&[red, green, blue, _]) => {
                map.height_of([red, green, blue]).unwrap_or(f32::NEG_INFINITY)
            }
        }
    }
}

impl Reader {
    pub fn new(texture: Rid) -> Self {
        let reading = Arc::<Lock<Reading>>::default();
        let download = Gd::from_object(RoofDownload { reading: reading.clone() });
        Self { is_covered: false, exposure: 1.0, texture, download, reading, requested_frame: 0 }
    }

    /// Call it when all of the map's frames so far have been drawn. Returns the steps that it took.
    pub fn follow(&mut self, map: &RoofMap, observer: Vec3) -> usize {
        if !map.frame().is_multiple_of(LOOKUP_FRAMES) {
            return 0;
        }
        let Some(drawn) = map.drawn_frames_at(observer) else { return 0 };
        let may_read_again = map.frame() >= self.requested_frame + LEAST_FRAMES_PER_READING;
        // Under a roof, any patch may change the way to the open air.
        let last_frame = if self.is_covered { map.last_drawn_frame() } else { drawn.last };
        let is_due = self.requested_frame < if may_read_again { last_frame } else { drawn.first };
        if is_due {
            self.requested_frame = map.frame();
            let download =
                self.download.callable("start").bind(vslice![self.texture, map.frame() as i64]);
            RenderingServer::singleton().call_on_render_thread(&download);
        }
        let reading = self.reading.lock();
        if reading.frame >= drawn.first {
            let roof_at = |place| reading.roof_at(map, place);
            self.is_covered = roof_at(observer.xz()) > observer.y + LEAST_HEADROOM_METRES;
            if !self.is_covered {
                self.exposure = 1.0;
            } else if map.frame().is_multiple_of(EXPOSURE_FRAMES) {
                self.exposure = cover::exposure(observer, roof_at);
            }
        }
        if is_due { READING_STEPS } else { 0 }
    }
}

/// Its methods run on the render thread. They are called by name, since the engine drops such a
/// call if the object is gone, and a closure could outlive this library.
#[derive(GodotClass)]
#[class(base = RefCounted, init, tool, internal, rename = DayNightWeatherRoofDownload)]
struct RoofDownload {
    reading: Arc<Lock<Reading>>,
}

#[godot_api]
impl RoofDownload {
    #[func(gd_self)]
    fn start(this: Gd<Self>, texture: Rid, frame: i64) {
        let server = RenderingServer::singleton();
        if let Some(mut device) = server.get_rendering_device() {
            let finish = this.callable("finish").bind(vslice![frame]);
            device.texture_get_data_async(server.texture_get_rd_texture(texture), 0, &finish);
        } else if let Some(mut image) = server.texture_2d_get(texture) {
            image.convert(Format::RGBA8);
            this.bind().finish(image.get_data(), frame);
        }
    }

    #[func]
    fn finish(&self, bytes: PackedByteArray, frame: i64) {
        let reading = Reading { frame: frame as u64, bytes };
        *self.reading.lock() = reading;
    }
}
