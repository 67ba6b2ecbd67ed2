//! The weather's answers as dictionaries, and the positions that it is asked about.

use cycle::weather::{Conditions, Forecast};
use cycle::{Cause, Date, Refusal};
use glam::Vec3;
use godot::prelude::*;

use super::geometry::{vec3, vector2};

/// A point in a 3D world, or on a 2D canvas.
#[derive(Clone, Copy)]
pub struct Position {
    /// In 2D, its Z is 0.
    pub point: Vec3,
    pub is_2d: bool,
}

impl Position {
    pub fn read(value: &Variant) -> Result<Self, Refusal> {
        let position = match value.get_type() {
            VariantType::VECTOR2 => {
                let Vector2 { x, y } = value.to();
                Some(Self { point: Vec3::new(x, y, 0.0), is_2d: true })
            }
            VariantType::VECTOR3 => Some(Self { point: vec3(value.to()), is_2d: false }),
            _ => None,
        };
        position.filter(|it| it.point.is_finite()).ok_or_else(|| {
            let message = format!("position must be a finite Vector3 or Vector2, not {value}");
            Refusal::new(Cause::Argument, message)
        })
    }
}

pub fn write_conditions(it: &Conditions) -> VarDictionary {
    vdict! {
        "kind" => it.kind as i64,
        "cloud_cover" => it.cloud_cover,
        "temperature_celsius" => it.temperature_celsius,
        "precipitation_mm_per_hour" => it.precipitation_mm_per_hour,
        "snow_share" => it.snow_share,
        "visibility_metres" => it.visibility_metres,
        "wetness" => it.wetness,
        "snow_depth_metres" => it.snow_depth_metres,
        "wind_metres_per_second" => vector2(it.wind_metres_per_second),
    }
}

pub fn write_forecast(days: &[(Date, Forecast)]) -> Array<VarDictionary> {
    // The days share their keys, since making a string is slow.
    let [year, month, day, kind, high, low, precipitation] =
        ["year", "month", "day", "kind", "high_celsius", "low_celsius", "precipitation_mm"]
            .map(|key| key.to_variant());
    let write_day = |(date, it): &(Date, Forecast)| {
        vdict! {
            &year => date.year,
            &month => date.month,
            &day => date.day,
            &kind => it.kind as i64,
            &high => it.high_celsius,
            &low => it.low_celsius,
            &precipitation => it.precipitation_mm,
        }
    };
    days.iter().map(write_day).collect()
}
