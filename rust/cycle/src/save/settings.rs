//! The settings in a saved state.

use clock::{MachineZone, Refusal};
use glam::DVec2;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::decode::decode;
use super::number::{ExactFloat, WideInt};
use crate::settings::{CloudSettings, Flow, GameSettings, MoonSettings, Place, Wind};

/// Settings by the names of the node's properties.
pub type SettingsTable = Map<String, Value>;

#[derive(Serialize, Deserialize)]
struct SavedSettings {
    day_length_minutes: ExactFloat,
    speed: ExactFloat,
    night_speed: ExactFloat,
    twilight_speed: ExactFloat,
    paused: bool,
    wind: SavedWind,
    cloud_cover: ExactFloat,
    cloud_seed: WideInt,
    latitude: ExactFloat,
    longitude: ExactFloat,
    utc_offset: ExactFloat,
    time_zone: String,
    north_degrees: ExactFloat,
    fixed_daylight: bool,
    fixed_sunrise_hour: ExactFloat,
    fixed_sunset_hour: ExactFloat,
    day_start_hour: ExactFloat,
    moon_every_night: bool,
}

/// The velocity along X and Z in kilometres per game hour, and the clouds' offset in kilometres.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "a Dictionary with x, z, lead_x and lead_z")]
pub struct SavedWind {
    x: ExactFloat,
    z: ExactFloat,
    lead_x: ExactFloat,
    lead_z: ExactFloat,
}

/// Returns all the settings that hold after a load, which are the state's where it has one and the
/// baseline's elsewhere. The second result has only those that the state holds.
pub fn read(
    state: &Value,
    baseline: &SettingsTable,
    present: &GameSettings,
) -> Result<(GameSettings, SettingsTable), Refusal> {
    let mut table = baseline.clone();
    for (key, value) in &mut table {
        if let Some(saved) = state.get(key) {
            value.clone_from(saved);
        }
    }
    let machine_zone = present.place.machine_zone.clone();
    let settings = decode::<SavedSettings>(&table.into())?.check(machine_zone)?;
    let mut saved_settings = table_of(&settings);
    saved_settings.retain(|key, _| state.get(key).is_some());
    Ok((settings, saved_settings))
}

pub fn table_of(GameSettings { flow, clouds, place, moon }: &GameSettings) -> SettingsTable {
    let saved = SavedSettings {
        day_length_minutes: ExactFloat(flow.day_length_minutes),
        speed: ExactFloat(flow.speed),
        night_speed: ExactFloat(flow.night_speed),
        twilight_speed: ExactFloat(flow.twilight_speed),
        paused: flow.paused,
        wind: clouds.wind.into(),
        cloud_cover: ExactFloat::short(clouds.cloud_cover),
        cloud_seed: WideInt(clouds.cloud_seed),
        latitude: ExactFloat(place.latitude),
        longitude: ExactFloat(place.longitude),
        utc_offset: ExactFloat(place.utc_offset),
        time_zone: place.time_zone.clone(),
        north_degrees: ExactFloat(place.north_degrees),
        fixed_daylight: place.fixed_daylight,
        fixed_sunrise_hour: ExactFloat(place.fixed_sunrise_hour),
        fixed_sunset_hour: ExactFloat(place.fixed_sunset_hour),
        day_start_hour: ExactFloat(place.day_start_hour),
        moon_every_night: moon.is_full_every_night,
    };
    let Value::Object(table) = serde_json::json!(saved) else { return Map::new() };
    table
}

impl SavedSettings {
    fn check(self, machine_zone: Option<MachineZone>) -> Result<GameSettings, Refusal> {
        let flow = Flow {
            day_length_minutes: self.day_length_minutes.0,
            speed: self.speed.0,
            night_speed: self.night_speed.0,
            twilight_speed: self.twilight_speed.0,
            paused: self.paused,
        };
        let clouds = CloudSettings {
            cloud_cover: self.cloud_cover.0 as f32,
            cloud_seed: self.cloud_seed.0,
            wind: self.wind.into(),
        };
        let place = Place {
            latitude: self.latitude.0,
            longitude: self.longitude.0,
            utc_offset: self.utc_offset.0,
            time_zone: self.time_zone,
            north_degrees: self.north_degrees.0,
            fixed_daylight: self.fixed_daylight,
            fixed_sunrise_hour: self.fixed_sunrise_hour.0,
            fixed_sunset_hour: self.fixed_sunset_hour.0,
            day_start_hour: self.day_start_hour.0,
            machine_zone,
        };
        place.check()?;
        let moon = MoonSettings { is_full_every_night: self.moon_every_night };
        Ok(GameSettings { flow: flow.check()?, clouds: clouds.check()?, place, moon })
    }
}

impl From<Wind> for SavedWind {
    fn from(Wind { velocity, offset_km }: Wind) -> Self {
        let [x, z, lead_x, lead_z] =
            [velocity.x, velocity.y, offset_km.x, offset_km.y].map(ExactFloat);
        Self { x, z, lead_x, lead_z }
    }
}

impl From<SavedWind> for Wind {
    fn from(SavedWind { x, z, lead_x, lead_z }: SavedWind) -> Self {
        Self { velocity: DVec2::new(x.0, z.0), offset_km: DVec2::new(lead_x.0, lead_z.0) }
    }
}
