//! The server's settings, as they are sent.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::flags::Flags;
use super::short_float::ShortFloat;
use super::weather::{WireClimate, WirePlan, read_climates, write_climates};
use crate::messages::{ServerSettings, Status, WeatherExcerpt};
use cycle::{CloudPattern, Flow, MoonSettings, Motion, Place, Wind};
use weather::ClimateList;

#[derive(Serialize, Deserialize)]
pub(super) struct WireSettings {
    calendar: Option<u32>,
    status: WireStatus,
    place: WirePlace,
    /// Whether it confirms minutes, and has alarms.
    flags: Flags,
    weather: Option<WireExcerpt>,
}

#[derive(Serialize, Deserialize)]
struct WireExcerpt {
    climates: Vec<WireClimate>,
    plan: WirePlan,
    is_whole: bool,
}

#[derive(Serialize, Deserialize)]
struct WireStatus {
    rate: ShortFloat,
    /// Whether it runs backwards, fast-forwards, is paused, and shares its alarms.
    flags: Flags,
    day_length_minutes: ShortFloat,
    speed: ShortFloat,
    night_speed: ShortFloat,
    twilight_speed: ShortFloat,
    /// The velocity and the offset along X, then both along Z.
    wind: [ShortFloat; 4],
    /// The cover and the seed.
    clouds: Option<(f32, i64)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct WirePlace {
    latitude: ShortFloat,
    longitude: ShortFloat,
    utc_offset: ShortFloat,
    time_zone: String,
    north_degrees: ShortFloat,
    /// Whether the daylight is fixed, and the moon is full every night.
    flags: Flags,
    fixed_sunrise_hour: ShortFloat,
    fixed_sunset_hour: ShortFloat,
    day_start_hour: ShortFloat,
}

impl From<ServerSettings> for WireSettings {
    fn from(settings: ServerSettings) -> Self {
        let ServerSettings { calendar, status, place, moon, confirms_minutes, has_alarms, weather } =
            settings;
        Self {
            calendar,
            status: status.into(),
            place: WirePlace::new(place, moon),
            flags: Flags::pack([confirms_minutes, has_alarms]),
            weather: weather.map(Into::into),
        }
    }
}

impl From<WeatherExcerpt> for WireExcerpt {
    fn from(WeatherExcerpt { plan, is_whole }: WeatherExcerpt) -> Self {
        let mut climates = ClimateList::default();
        let plan = WirePlan::of(&plan, &mut climates);
        Self { climates: write_climates(&climates), plan, is_whole }
    }
}

impl WireExcerpt {
    fn into_excerpt(self) -> Option<WeatherExcerpt> {
        let plan = self.plan.into_plan(&read_climates(self.climates)?)?;
        Some(WeatherExcerpt { plan, is_whole: self.is_whole })
    }
}

impl WireSettings {
    /// `None` if the weather is faulty.
    pub fn into_settings(self) -> Option<ServerSettings> {
        let Self { calendar, status, place, flags, weather } = self;
        let [confirms_minutes, has_alarms] = flags.unpack();
        let (place, moon) = place.into_settings();
        let weather = weather.map_or(Some(None), |it| it.into_excerpt().map(Some))?;
        Some(ServerSettings {
            calendar,
            status: status.into(),
            place,
            moon,
            confirms_minutes,
            has_alarms,
            weather,
        })
    }
}

impl From<Status> for WireStatus {
    fn from(status: Status) -> Self {
        let Status { motion, shares_alarms } = status;
        let Motion { rate, backwards, fast_forwarding, flow, wind, clouds } = motion;
        let Wind { velocity, offset_km } = wind;
        Self {
            rate: rate.into(),
            flags: Flags::pack([backwards, fast_forwarding, flow.paused, shares_alarms]),
            day_length_minutes: flow.day_length_minutes.into(),
            speed: flow.speed.into(),
            night_speed: flow.night_speed.into(),
            twilight_speed: flow.twilight_speed.into(),
            wind: [velocity.x, offset_km.x, velocity.y, offset_km.y].map(ShortFloat::from),
            clouds: clouds.map(|CloudPattern { cover, seed }| (cover, seed)),
        }
    }
}

impl From<WireStatus> for Status {
    fn from(status: WireStatus) -> Self {
        let [x, offset_x_km, z, offset_z_km] = status.wind.map(f64::from);
        let [backwards, fast_forwarding, paused, shares_alarms] = status.flags.unpack();
        let motion = Motion {
            rate: status.rate.into(),
            backwards,
            fast_forwarding,
            flow: Flow {
                day_length_minutes: status.day_length_minutes.into(),
                speed: status.speed.into(),
                night_speed: status.night_speed.into(),
                twilight_speed: status.twilight_speed.into(),
                paused,
            },
            wind: Wind {
                velocity: DVec2::new(x, z),
                offset_km: DVec2::new(offset_x_km, offset_z_km),
            },
            clouds: status.clouds.map(|(cover, seed)| CloudPattern { cover, seed }),
        };
        Self { motion, shares_alarms }
    }
}

impl WirePlace {
    pub fn new(place: Place, moon: MoonSettings) -> Self {
        let place = place.for_other_machines();
        Self {
            latitude: place.latitude.into(),
            longitude: place.longitude.into(),
            utc_offset: place.utc_offset.into(),
            time_zone: place.time_zone,
            north_degrees: place.north_degrees.into(),
            flags: Flags::pack([place.fixed_daylight, moon.is_full_every_night]),
            fixed_sunrise_hour: place.fixed_sunrise_hour.into(),
            fixed_sunset_hour: place.fixed_sunset_hour.into(),
            day_start_hour: place.day_start_hour.into(),
        }
    }

    pub fn into_settings(self) -> (Place, MoonSettings) {
        let [fixed_daylight, is_full_every_night] = self.flags.unpack();
        let place = Place {
            latitude: self.latitude.into(),
            longitude: self.longitude.into(),
            utc_offset: self.utc_offset.into(),
            time_zone: self.time_zone,
            north_degrees: self.north_degrees.into(),
            fixed_daylight,
            fixed_sunrise_hour: self.fixed_sunrise_hour.into(),
            fixed_sunset_hour: self.fixed_sunset_hour.into(),
            day_start_hour: self.day_start_hour.into(),
            machine_zone: None,
        };
        (place, MoonSettings { is_full_every_night })
    }
}
