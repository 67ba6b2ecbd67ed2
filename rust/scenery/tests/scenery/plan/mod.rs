mod authors_value;
mod cached_light;
mod cameras;
mod canvas;
mod claims;
mod environment;
mod fog;
mod ground;
mod lights;
mod precision;
mod rooms;
mod warnings;

use scenery::Scenery;

use crate::support::{running_at, scenery};

/// A clear sky at this hour.
fn at(hours: f64) -> Scenery {
    scenery(&running_at(hours, 0.0))
}

fn srgb(red: f32, green: f32, blue: f32) -> scenery::plan::Srgba {
    scenery::plan::Srgba::opaque(glam::Vec3::new(red, green, blue))
}
