//! The server's settings, as they are sent.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::short_float::ShortFloat;
use super::weather::WireWeather;
use crate::messages::{Course, Settings};
use crate::settings::{Clouds, Flow, MoonSettings, Place, Wind};

#[derive(Serialize, Deserialize)]
pub(super) struct WireSettings {
    calendar: Option<u32>,
    course: WireCourse,
    place: WirePlace,
    confirms_minutes: bool,
    weather: Option<WireWeather>,
}

#[derive(Serialize, Deserialize)]
struct WireCourse {
    rate: ShortFloat,
    backwards: bool,
    fast_forwarding: bool,
    day_length_minutes: ShortFloat,
    speed: ShortFloat,
    night_speed: ShortFloat,
    twilight_speed: ShortFloat,
    paused: bool,
    /// The velocity and the offset (`lead_km`) along X, then both along Z.
    wind: [ShortFloat; 4],
    /// The cover and the seed.
    clouds: Option<(f32, i64)>,
    shares_alarms: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct WirePlace {
    latitude: ShortFloat,
    longitude: ShortFloat,
    utc_offset: ShortFloat,
    time_zone: String,
    north_degrees: ShortFloat,
    fixed_daylight: bool,
    fixed_sunrise_hour: ShortFloat,
    fixed_sunset_hour: ShortFloat,
    day_start_hour: ShortFloat,
    moon_every_night: bool,
}

impl From<Settings> for WireSettings {
    fn from(settings: Settings) -> Self {
        let Settings { calendar, course, place, moon, confirms_minutes, weather } = settings;
        Self {
            calendar,
            course: course.into(),
            place: WirePlace::new(place, moon),
            confirms_minutes,
            weather: weather.map(Into::into),
        }
    }
}

impl WireSettings {
    /// `None` if the weather is faulty.
    pub fn into_settings(self) -> Option<Settings> {
        let Self { calendar, course, place, confirms_minutes, weather } = self;
        let (place, moon) = place.into_settings();
        let weather = weather.map_or(Some(None), |it| it.into_weather().map(Some))?;
        Some(Settings { calendar, course: course.into(), place, moon, confirms_minutes, weather })
    }
}

impl From<Course> for WireCourse {
    fn from(course: Course) -> Self {
        let Course {
            rate,
            backwards,
            fast_forwarding,
            flow,
            wind,
            clouds,
            weather_revision: _,
            shares_alarms,
        } = course;
        let Wind { velocity, lead_km } = wind;
        Self {
            rate: rate.into(),
            backwards,
            fast_forwarding,
            day_length_minutes: flow.day_length_minutes.into(),
            speed: flow.speed.into(),
            night_speed: flow.night_speed.into(),
            twilight_speed: flow.twilight_speed.into(),
            paused: flow.paused,
            wind: [velocity.x, lead_km.x, velocity.y, lead_km.y].map(ShortFloat::from),
            clouds: clouds.map(|Clouds { cover, seed }| (cover, seed)),
            shares_alarms,
        }
    }
}

impl From<WireCourse> for Course {
    fn from(course: WireCourse) -> Self {
        let [x, lead_x, z, lead_z] = course.wind.map(f64::from);
        Self {
            rate: course.rate.into(),
            backwards: course.backwards,
            fast_forwarding: course.fast_forwarding,
            flow: Flow {
                day_length_minutes: course.day_length_minutes.into(),
                speed: course.speed.into(),
                night_speed: course.night_speed.into(),
                twilight_speed: course.twilight_speed.into(),
                paused: course.paused,
            },
            wind: Wind { velocity: DVec2::new(x, z), lead_km: DVec2::new(lead_x, lead_z) },
            clouds: course.clouds.map(|(cover, seed)| Clouds { cover, seed }),
            weather_revision: 0,
            shares_alarms: course.shares_alarms,
        }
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
            fixed_daylight: place.fixed_daylight,
            fixed_sunrise_hour: place.fixed_sunrise_hour.into(),
            fixed_sunset_hour: place.fixed_sunset_hour.into(),
            day_start_hour: place.day_start_hour.into(),
            moon_every_night: moon.is_full_every_night,
        }
    }

    pub fn into_settings(self) -> (Place, MoonSettings) {
        let place = Place {
            latitude: self.latitude.into(),
            longitude: self.longitude.into(),
            utc_offset: self.utc_offset.into(),
            time_zone: self.time_zone,
            north_degrees: self.north_degrees.into(),
            fixed_daylight: self.fixed_daylight,
            fixed_sunrise_hour: self.fixed_sunrise_hour.into(),
            fixed_sunset_hour: self.fixed_sunset_hour.into(),
            day_start_hour: self.day_start_hour.into(),
            machine_zone: None,
        };
        (place, MoonSettings { is_full_every_night: self.moon_every_night })
    }
}
