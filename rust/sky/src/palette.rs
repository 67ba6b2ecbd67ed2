//! The sky's colours through the day, for the engine's gradient skies.

use glam::DVec3;

use crate::{daylight, smoothstep};

/// The sky at one altitude of the sun.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Palette {
    /// The colour overhead.
    pub zenith: DVec3,
    /// The colour all round the horizon.
    pub horizon: DVec3,
    /// The colour of the sky right at the sun, which lingers after it has set.
    pub glow: DVec3,
    /// The light that reaches shadows.
    pub ambient: DVec3,
    /// 1 under a high sun, where an author's own daytime colours apply unchanged. 0 by sunset.
    pub day_share: f64,
    /// See [`daylight`].
    pub daylight: f64,
}

/// The sun's altitude in degrees, then zenith, horizon, glow and ambient as sRGB.
const KEYS: [(f64, [u32; 4]); 8] = [
    (-18.0, [0x060a18, 0x121a30, 0x121a30, 0x2c3654]),
    (-11.0, [0x0a1230, 0x1e2a50, 0x3c3c64, 0x303a5e]),
    (-6.0, [0x14245a, 0x4e4e80, 0xd0785a, 0x404a78]),
    (-3.0, [0x203a78, 0x9a7288, 0xff9450, 0x585c88]),
    (0.0, [0x305494, 0xe09a78, 0xffb058, 0x747498]),
    (4.0, [0x3a68b0, 0xecc098, 0xffd898, 0x8488a4]),
    (11.0, [0x3870c4, 0xd4d4cc, 0xfff0d4, 0x8896b4]),
    (25.0, [0x326ecc, 0xb4d0ec, 0xfffcf4, 0x8a9cbc]),
];

/// The palette with the sun at a true altitude.
pub fn palette(sun_altitude_degrees: f64) -> Palette {
    let upper = KEYS
        .partition_point(|(altitude, _)| *altitude < sun_altitude_degrees)
        .clamp(1, KEYS.len() - 1);
    let ((low, low_colors), (high, high_colors)) = (KEYS[upper - 1], KEYS[upper]);
    let share = ((sun_altitude_degrees - low) / (high - low)).clamp(0.0, 1.0);
    let [zenith, horizon, glow, ambient] = std::array::from_fn(|index| {
        to_linear(unpack(low_colors[index]).lerp(unpack(high_colors[index]), share))
    });
    Palette {
        zenith,
        horizon,
        glow,
        ambient,
        day_share: smoothstep(0.0, 25.0, sun_altitude_degrees),
        daylight: daylight(sun_altitude_degrees),
    }
}

fn unpack(srgb: u32) -> DVec3 {
    let [_, red, green, blue] = srgb.to_be_bytes();
    DVec3::new(red.into(), green.into(), blue.into()) / 255.0
}

fn to_linear(srgb: DVec3) -> DVec3 {
    srgb.map(
        |value| if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) },
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_palette_never_pops_and_night_is_never_black() {
        for step in -9000..9000 {
            let altitude = f64::from(step) / 100.0;
            let (lower, higher) = (palette(altitude), palette(altitude + 0.01));
            assert!(lower.zenith.distance(higher.zenith) < 0.005, "{altitude}");
            assert!(lower.horizon.distance(higher.horizon) < 0.005, "{altitude}");
            assert!(lower.glow.distance(higher.glow) < 0.005, "{altitude}");
            assert!(lower.ambient.min_element() > 0.02, "{altitude}");
        }
    }
}
