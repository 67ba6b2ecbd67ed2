//! Paints the sky's procedural textures at compile time, so that a game's start pays nothing.

mod clouds;
mod milky_way;
mod noise;
mod waves;

use std::path::Path;
use std::{env, fs, io};

use glam::{Vec2, Vec4};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build");
    let folder = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    let write = |name: &str, bytes: Vec<u8>| fs::write(Path::new(&folder).join(name), bytes);
    write("cloud_field.rgba", paint(256, 256, clouds::field))?;
    write("cloud_billows.rgba", paint(256, 256, clouds::billows))?;
    write("cirrus.rgba", paint(512, 512, clouds::cirrus))?;
    write("waves.rgba", paint(256, 256, waves::slopes()))?;
    write("milky_way.rgba", paint(1024, 256, milky_way::glow))
}

/// RGBA8, from a function of each texel's centre.
fn paint(width: usize, height: usize, color: impl Fn(Vec2) -> Vec4) -> Vec<u8> {
    let size = Vec2::new(width as f32, height as f32);
    (0..width * height)
        .map(|index| (Vec2::new((index % width) as f32, (index / width) as f32) + 0.5) / size)
        .flat_map(|uv| color(uv).to_array().map(|channel| (channel * 255.0).round() as u8))
        .collect()
}
