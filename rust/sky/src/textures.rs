//! The pictures that the shader reads, all RGBA8 but the moon.
//!
//! Those that only the shader reads are PNG files, and the clouds are deflated. That makes the
//! library 2 MB smaller.

use std::sync::LazyLock;

use glam::{Vec2, Vec4, Vec4Swizzles};

/// A picture that is built into the library.
///
/// ```
/// let sky::textures::Texture { size: [width, height], bytes } = *sky::textures::CLOUD_FIELD;
/// assert_eq!(bytes.len(), width * height * 4, "RGBA8 has four bytes for each texel");
/// ```
#[derive(Clone, Copy)]
pub struct Texture {
    /// Its width and height.
    pub size: [usize; 2],
    /// Its texels, row by row.
    pub bytes: &'static [u8],
}

macro_rules! painted {
    ($file:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/", $file))
    };
}

/// Where cumulus grows.
pub static CLOUD_FIELD: LazyLock<Texture> =
    LazyLock::new(|| Texture::inflated(painted!("cloud_field.deflate")));
/// The lumps on a cloud.
pub static CLOUD_BILLOWS: LazyLock<Texture> =
    LazyLock::new(|| Texture::inflated(painted!("cloud_billows.deflate")));
/// The high, thin layer.
pub static CIRRUS_PNG: &[u8] = painted!("cirrus.png");
/// The slopes of waves on water.
pub static WAVES_PNG: &[u8] = painted!("waves.png");
/// The Milky Way, in galactic coordinates.
pub static MILKY_WAY_PNG: &[u8] = painted!("milky_way.png");
/// The moon's near side, with one byte a texel.
pub static MOON: Texture = {
    let file: &[u8] = include_bytes!("../data/moon.pgm");
    Texture { size: [256, 256], bytes: file.split_at(file.len() - 256 * 256).1 }
};

impl Texture {
    /// Undoes the build script's `paint_deflated`. It lasts as long as the library.
    fn inflated(file: &[u8]) -> Self {
        let mut bytes = miniz_oxide::inflate::decompress_to_vec(file).expect("the build made it");
        for step in [4, 256 * 4] {
            for at in step..bytes.len() {
                bytes[at] = bytes[at].wrapping_add(bytes[at - step]);
            }
        }
        Self { size: [256, 256], bytes: bytes.leak() }
    }

    /// Filters and repeats as the shader does, and undoes the cloud textures' encoding.
    #[inline]
    pub(crate) fn noise(&self, uv: Vec2) -> Vec4 {
        let [width, height] = self.size.map(|side| side as i32);
        let place = uv * Vec2::new(width as f32, height as f32) - 0.5;
        // On x86, only the floor of a vector of four needs no call into the C library.
        let floor = place.extend(0.0).extend(0.0).floor().xy();
        let (corner, within) = (floor.as_ivec2(), place - floor);
        let texel = |x: i32, y: i32| {
            let index = ((corner.y + y) & (height - 1)) * width + ((corner.x + x) & (width - 1));
            Vec4::from_array(self.bytes.as_chunks().0[index as usize].map(f32::from))
        };
        let row = |y: i32| texel(0, y).lerp(texel(1, y), within.x);
        (row(0).lerp(row(1), within.y) / 255.0 - 0.5) * 8.0
    }
}
