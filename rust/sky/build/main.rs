//! Paints the sky's procedural textures at compile time, to spare a game's start the work.
//! It also packs the stars, and turns the shaders' frame layout into constants.

mod clouds;
mod frame_layout;
mod milky_way;
mod noise;
mod stars;
mod waves;

use std::path::Path;
use std::{env, fs, io};

use glam::{Vec2, Vec4};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build");
    let folder = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    let write = |name: &str, bytes: Vec<u8>| fs::write(Path::new(&folder).join(name), bytes);
    write("frame_layout.rs", frame_constants().into_bytes())?;
    println!("cargo::rerun-if-changed={}", stars::CATALOGUE);
    let catalogue = fs::read_to_string(stars::CATALOGUE)?;
    write("stars.bin", stars::packed(&catalogue).map_err(io::Error::other)?)?;
    write("cloud_field.deflate", paint_deflated(clouds::field))?;
    write("cloud_billows.deflate", paint_deflated(clouds::billows))?;
    write("cirrus.png", paint_png(256, 512, clouds::cirrus)?)?;
    write("waves.png", paint_png(256, 256, waves::slopes())?)?;
    write("milky_way.png", paint_png(1024, 256, milky_way::glow)?)
}

/// A Rust constant for each texel's index, and `TEXELS` for their number.
fn frame_constants() -> String {
    let count = frame_layout::definitions().map(|(_, index)| index + 1).max().unwrap_or_default();
    let constants = frame_layout::definitions().chain([("TEXELS", count)]);
    constants.map(|(name, value)| format!("pub const {name}: usize = {value};\n")).collect()
}

/// Each byte less the one above it, and then less the one a texel before. `textures.rs` undoes it.
fn paint_deflated(color: impl Fn(Vec2) -> Vec4) -> Vec<u8> {
    let mut bytes = paint(256, 256, color);
    for step in [256 * 4, 4] {
        for at in (step..bytes.len()).rev() {
            bytes[at] = bytes[at].wrapping_sub(bytes[at - step]);
        }
    }
    miniz_oxide::deflate::compress_to_vec(&bytes, 10)
}

fn paint_png(width: usize, height: usize, color: impl Fn(Vec2) -> Vec4) -> io::Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::High);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&paint(width, height, color))?;
    writer.finish()?;
    Ok(file)
}

/// RGBA8, from a function of each texel's centre.
fn paint(width: usize, height: usize, color: impl Fn(Vec2) -> Vec4) -> Vec<u8> {
    let size = Vec2::new(width as f32, height as f32);
    (0..width * height)
        .map(|index| (Vec2::new((index % width) as f32, (index / width) as f32) + 0.5) / size)
        .flat_map(|uv| color(uv).to_array().map(|channel| (channel * 255.0).round() as u8))
        .collect()
}
