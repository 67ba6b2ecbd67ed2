//! What a fixed kind or a forced spell does to the natural weather.
//!
//! It eases in two stages, so that clouds come before rain, and rain stops before they go.

use crate::air::Air;
use crate::kind::Kind;
use crate::maths::{lerp, smoothstep};

const WARMEST_SNOW_CELSIUS: f32 = -2.0;
const COLDEST_RAIN_CELSIUS: f32 = 4.0;

pub fn mm_per_hour(kind: Kind) -> f32 {
    match kind {
        Kind::Rain => 4.0,
        Kind::Storm => 14.0,
        Kind::Snow => 1.5,
        _ => 0.0,
    }
}

pub fn celsius(kind: Kind, natural: f32) -> f32 {
    match kind {
        Kind::Rain | Kind::Storm => natural.max(COLDEST_RAIN_CELSIUS),
        Kind::Snow => natural.min(WARMEST_SNOW_CELSIUS),
        _ => natural,
    }
}

/// How far the precipitation has become the kind's, at a `weight` from 0 to 1.
pub fn precipitation_weight(kind: Kind, weight: f32) -> f32 {
    (2.0 * weight - f32::from(kind.is_wet())).clamp(0.0, 1.0)
}

pub fn apply(air: Air, kind: Kind, weight: f32) -> Air {
    let sky = smoothstep(0.0, 1.0, 2.0 * weight - f32::from(!kind.is_wet()));
    let cover = match kind {
        Kind::Clear => 0.08,
        Kind::Cloudy | Kind::Fog => 0.5,
        Kind::Overcast => 0.96,
        Kind::Rain | Kind::Storm | Kind::Snow => 1.0,
    };
    Air {
        celsius: lerp(air.celsius, celsius(kind, air.celsius), sky),
        mm_per_hour: lerp(air.mm_per_hour, mm_per_hour(kind), precipitation_weight(kind, weight)),
        cover: lerp(air.cover, cover, sky),
        front: lerp(air.front, kind.is_wet().into(), weight),
        storm: lerp(air.storm, (kind == Kind::Storm).into(), sky),
        fog: lerp(
            air.fog,
            if kind == Kind::Fog { 0.88 } else { 0.0 },
            smoothstep(0.0, 1.0, weight),
        ),
    }
}
