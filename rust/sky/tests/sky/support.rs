//! Helpers that the tests share.

use glam::{DMat3, DVec3};
use sky::{Bodies, Body, Drift, Frame, Lighting, Sky, StarField};

pub const CALM: Drift = Drift { hours: 0.0, kilometres: glam::DVec2::ZERO };

pub fn toward(altitude_degrees: f64, azimuth_degrees: f64) -> DVec3 {
    DVec3::NEG_Z.rotate_x(altitude_degrees.to_radians()).rotate_y(-azimuth_degrees.to_radians())
}

/// The sun in the west and a full moon in the east.
pub fn bodies(sun_degrees: f64, moon_degrees: f64) -> Bodies {
    let body = |altitude_degrees, azimuth_degrees| Body {
        direction: toward(altitude_degrees, azimuth_degrees),
        altitude_degrees,
        radius_radians: 0.0046,
    };
    Bodies {
        sun: body(sun_degrees, 270.0),
        moon: body(moon_degrees, 90.0),
        morning_share: 0.0,
        sun_from_moon: toward(sun_degrees, 270.0),
        moon_illumination: 1.0,
        has_eclipses: true,
        uncovered_sun: 1.0,
        ..Bodies::under_sun(sun_degrees)
    }
}

pub fn moonless(sun_degrees: f64) -> Bodies {
    bodies(sun_degrees, -40.0)
}

pub fn covered(cloud_cover: f32) -> Sky {
    let mut sky = Sky::default();
    sky.weather.cloud_cover = cloud_cover;
    sky
}

pub fn frame(sky: &mut Sky, bodies: &Bodies, drift: Drift) -> Frame {
    let star_field = StarField { stars: DMat3::IDENTITY, moon_pole: DVec3::Y, planets: None };
    sky.frame(bodies, &star_field, drift)
}

pub fn floats(frame: &Frame) -> Vec<f32> {
    let mut bytes = vec![0; 16 * Frame::SIZE[0]];
    frame.write_texels(&mut bytes);
    bytes.as_chunks().0.iter().copied().map(f32::from_ne_bytes).collect()
}

/// Where the texel of this name starts in [`floats`].
pub fn first_float_of(name: &str) -> usize {
    4 * crate::frame_layout::definitions().find(|(it, _)| *it == name).expect(name).1
}

pub fn colors(lighting: &Lighting) -> [(&'static str, DVec3); 8] {
    let Lighting { sun, moon, palette, .. } = lighting;
    [
        ("sun", sun.color * sun.energy),
        ("moon", moon.color * moon.energy),
        ("zenith", palette.zenith),
        ("horizon", palette.horizon),
        ("glow", palette.glow),
        ("ground", palette.ground),
        ("ambient", palette.ambient),
        ("ambient_fill", palette.ambient_fill),
    ]
}

pub fn luminance(color: DVec3) -> f64 {
    color.dot(DVec3::new(0.2126, 0.7152, 0.0722))
}

#[track_caller]
pub fn assert_within(found: f64, range: std::ops::RangeInclusive<f64>) {
    assert!(range.contains(&found), "{found} is not within {range:?}");
}
