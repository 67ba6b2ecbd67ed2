//! The weather's settings and its answers, as dictionaries.

use std::sync::Arc;

use cycle::weather::{
    Climate, ClimateSpec, Conditions, Forecast, Hemisphere, Kind, Setting, Settings,
};
use cycle::{Date, Refusal};
use godot::prelude::*;

/// `values` has the properties of a `DayNightClimate`. One that is missing is refused as faulty.
pub fn read_climate(values: &VarDictionary) -> Result<Arc<Climate>, Refusal> {
    let months =
        |key: &str| value_of::<PackedFloat32Array>(values, key).unwrap_or_default().to_vec();
    let figure = |key: &str| value_of(values, key).unwrap_or(f32::NAN);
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
        hemisphere: Hemisphere::from_number(value_of(values, "hemisphere").unwrap_or(0))?,
    })
}

/// Those of `seed`, `fixed_kind` and `climate` that a dictionary has.
pub fn read_each_setting(values: &VarDictionary) -> Result<Vec<Setting>, Refusal> {
    let seed = value_of(values, "seed").map(|seed| Ok(Setting::Seed(seed)));
    let kind = value_of(values, "fixed_kind")
        .map(|number| Kind::or_none("fixed_kind", number).map(Setting::FixedKind));
    let climate = value_of(values, "climate").map(|it| read_climate(&it).map(Setting::Climate));
    [seed, kind, climate].into_iter().flatten().collect()
}

pub fn read_settings(values: &VarDictionary) -> Result<Settings, Refusal> {
    Ok(Settings {
        seed: value_of(values, "seed").unwrap_or_default(),
        fixed_kind: Kind::or_none("fixed_kind", value_of(values, "fixed_kind").unwrap_or(-1))?,
        climate: read_climate(&value_of(values, "climate").unwrap_or_default())?,
    })
}

pub fn write_settings(settings: &Settings) -> VarDictionary {
    let (it, kind) = (settings.climate.spec(), Kind::number_of(settings.fixed_kind));
    let mut climate = table_of(
        &[("hemisphere", it.hemisphere as i64)],
        &[
            ("wet_spell_days", it.wet_spell_days),
            ("temperature_spread_celsius", it.temperature_spread_celsius),
            ("temperature_persistence", it.temperature_persistence),
            ("wind_metres_per_second", it.wind_metres_per_second),
            ("wind_from_degrees", it.wind_from_degrees),
            ("fog_day_share", it.fog_day_share),
            ("storm_share", it.storm_share),
        ],
    );
    for (key, months) in [
        ("high_celsius", &it.high_celsius),
        ("low_celsius", &it.low_celsius),
        ("precipitation_mm", &it.precipitation_mm),
        ("wet_day_shares", &it.wet_day_shares),
    ] {
        climate.set(key, &PackedFloat32Array::from(months.as_slice()));
    }
    vdict! { "seed" => settings.seed, "fixed_kind" => kind, "climate" => &climate }
}

fn value_of<T: FromGodot>(values: &VarDictionary, key: &str) -> Option<T> {
    values.get(key)?.try_to().ok()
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
