//! Climates from dictionaries, and the weather's answers as dictionaries.

use std::sync::Arc;

use cycle::weather::{Climate, ClimateSpec, Conditions, Forecast, Hemisphere};
use cycle::{Date, Refusal};
use godot::prelude::*;

/// `values` has the properties of a `DayNightClimate`. One that is missing is refused as faulty.
pub fn read_climate(values: &VarDictionary) -> Result<Arc<Climate>, Refusal> {
    let months = |key: &str| {
        let found = values.get(key).and_then(|it| it.try_to::<PackedFloat32Array>().ok());
        found.unwrap_or_default().to_vec()
    };
    let figure = |key: &str| values.get(key).and_then(|it| it.try_to().ok()).unwrap_or(f32::NAN);
    let hemisphere = values.get("hemisphere").and_then(|it| it.try_to().ok()).unwrap_or(0);
    Climate::shared(ClimateSpec {
        high_celsius: months("high_celsius"),
        low_celsius: months("low_celsius"),
        precipitation_mm: months("precipitation_mm"),
        wet_day_shares: months("wet_day_shares"),
        wet_spell_days: figure("wet_spell_days"),
        temperature_spread_celsius: figure("temperature_spread_celsius"),
        temperature_persistence: figure("temperature_persistence"),
        wind_metres_per_second: figure("wind_metres_per_second"),
        wind_from_degrees: figure("wind_from_degrees"),
        fog_day_share: figure("fog_day_share"),
        storm_share: figure("storm_share"),
        hemisphere: Hemisphere::from_number(hemisphere)?,
    })
}

pub fn write_conditions(it: &Conditions) -> VarDictionary {
    let mut table = table_of(
        &[("kind", it.kind as i64)],
        &[
            ("cloud_cover", it.cloud_cover),
            ("temperature_celsius", it.temperature_celsius),
            ("precipitation_mm_per_hour", it.precipitation_mm_per_hour),
            ("snow_share", it.snow_share),
            ("visibility_metres", it.visibility_metres),
            ("wetness", it.wetness),
            ("snow_depth_metres", it.snow_depth_metres),
        ],
    );
    table.set("wind_metres_per_second", Vector2::from_array(it.wind_metres_per_second.into()));
    table
}

pub fn write_forecast((date, it): &(Date, Forecast)) -> VarDictionary {
    table_of(
        &[("year", date.year), ("month", date.month), ("day", date.day), ("kind", it.kind as i64)],
        &[
            ("high_celsius", it.high_celsius),
            ("low_celsius", it.low_celsius),
            ("precipitation_mm", it.precipitation_mm),
        ],
    )
}

fn table_of(wholes: &[(&str, i64)], reals: &[(&str, f32)]) -> VarDictionary {
    let mut table = VarDictionary::new();
    wholes.iter().for_each(|(key, value)| table.set(*key, *value));
    reals.iter().for_each(|(key, value)| table.set(*key, *value));
    table
}
