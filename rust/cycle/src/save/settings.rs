//! The settings in a saved state.

use clock::{MachineZone, Refusal};
use glam::DVec2;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::decode::decode;
use super::number::{Real, Wide};
use crate::settings::{CloudSettings, Flow, GameSettings, MoonSettings, Place, Wind};

/// Settings by the names of the node's properties.
pub type Table = Map<String, Value>;

#[derive(Serialize, Deserialize)]
struct SavedSettings {
    day_length_minutes: Real,
    speed: Real,
    night_speed: Real,
    twilight_speed: Real,
    paused: bool,
    wind: SavedWind,
    cloud_cover: Real,
    cloud_seed: Wide,
    latitude: Real,
    longitude: Real,
    utc_offset: Real,
    time_zone: String,
    north_degrees: Real,
    fixed_daylight: bool,
    fixed_sunrise_hour: Real,
    fixed_sunset_hour: Real,
    day_start_hour: Real,
    moon_every_night: bool,
}

/// The velocity along X and Z in kilometres per game hour, and the clouds' offset in kilometres.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "a Dictionary with x, z, lead_x and lead_z")]
pub struct SavedWind {
    x: Real,
    z: Real,
    lead_x: Real,
    lead_z: Real,
}

/// The baseline, with each setting that the state has in place of its own. It also gives
/// those settings alone.
pub fn read(
    state: &Value,
    baseline: &Table,
    present: &GameSettings,
) -> Result<(GameSettings, Table), Refusal> {
    let mut table = baseline.clone();
    for (key, value) in &mut table {
        if let Some(saved) = state.get(key) {
            value.clone_from(saved);
        }
    }
    let machine_zone = present.place.machine_zone.clone();
    let settings = decode::<SavedSettings>(&table.into())?.check(machine_zone)?;
    let mut held = table_of(&settings);
    held.retain(|key, _| state.get(key).is_some());
    Ok((settings, held))
}

pub fn table_of(GameSettings { flow, clouds, place, moon }: &GameSettings) -> Table {
    let saved = SavedSettings {
        day_length_minutes: Real(flow.day_length_minutes),
        speed: Real(flow.speed),
        night_speed: Real(flow.night_speed),
        twilight_speed: Real(flow.twilight_speed),
        paused: flow.paused,
        wind: clouds.wind.into(),
        cloud_cover: Real::short(clouds.cloud_cover),
        cloud_seed: Wide(clouds.cloud_seed),
        latitude: Real(place.latitude),
        longitude: Real(place.longitude),
        utc_offset: Real(place.utc_offset),
        time_zone: place.time_zone.clone(),
        north_degrees: Real(place.north_degrees),
        fixed_daylight: place.fixed_daylight,
        fixed_sunrise_hour: Real(place.fixed_sunrise_hour),
        fixed_sunset_hour: Real(place.fixed_sunset_hour),
        day_start_hour: Real(place.day_start_hour),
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
    fn from(Wind { velocity, lead_km }: Wind) -> Self {
        let [x, z, lead_x, lead_z] = [velocity.x, velocity.y, lead_km.x, lead_km.y].map(Real);
        Self { x, z, lead_x, lead_z }
    }
}

impl From<SavedWind> for Wind {
    fn from(SavedWind { x, z, lead_x, lead_z }: SavedWind) -> Self {
        Self { velocity: DVec2::new(x.0, z.0), lead_km: DVec2::new(lead_x.0, lead_z.0) }
    }
}
