//! The structs that are sent. Their fields and variants, in this order, are the protocol.
//!
//! Any change here needs a new [`VERSION`]. The conversions name every field, so a new setting
//! doesn't compile until it is either sent or left out on purpose.

use clock::{Instant, Span};
use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::short_float::ShortFloat;
use crate::event::Event;
use crate::settings::{Flow, MoonSettings, Place, Wind};
use crate::sync::{Action, Course, Entry, Snapshot};

pub(super) const VERSION: u8 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct Message {
    session: u32,
    sequence: u64,
    calendar: Option<u32>,
    instant_micros: i64,
    course: WireCourse,
    place: WirePlace,
    entry_count: u64,
    least_entry_count: u64,
    entries: Vec<WireEntry>,
}

#[derive(Serialize, Deserialize)]
struct WireCourse {
    rate: ShortFloat,
    backwards: bool,
    fast_forwarding: bool,
    day_length_minutes: ShortFloat,
    speed: ShortFloat,
    night_speed: ShortFloat,
    paused: bool,
    /// The velocity and the offset (`lead_km`) along X, then both along Z.
    wind: [ShortFloat; 4],
}

#[derive(Serialize, Deserialize)]
struct WirePlace {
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

#[derive(Serialize, Deserialize)]
struct WireEntry {
    at_micros: i64,
    backwards: bool,
    action: WireAction,
}

#[derive(Serialize, Deserialize)]
enum WireAction {
    Jump { to_micros: i64 },
    Turn,
    AlarmFired(String),
    FastForwardFinished { reached_target: bool },
    Relocate { place: WirePlace, shift_micros: i64 },
    DayStarted(i64),
    SunRose,
    SunSet,
}

impl From<Snapshot> for Message {
    fn from(snapshot: Snapshot) -> Self {
        Self {
            session: snapshot.session,
            sequence: snapshot.sequence,
            calendar: snapshot.calendar,
            instant_micros: snapshot.instant.0,
            course: snapshot.course.into(),
            place: WirePlace::new(snapshot.place, snapshot.moon),
            entry_count: snapshot.entry_count,
            least_entry_count: snapshot.least_entry_count,
            entries: snapshot.entries.into_iter().filter_map(WireEntry::of).collect(),
        }
    }
}

impl From<Message> for Snapshot {
    fn from(message: Message) -> Self {
        let (place, moon) = message.place.into_settings();
        Self {
            session: message.session,
            sequence: message.sequence,
            calendar: message.calendar,
            instant: Instant(message.instant_micros),
            course: message.course.into(),
            place,
            moon,
            entry_count: message.entry_count,
            least_entry_count: message.least_entry_count,
            entries: message.entries.into_iter().map(Entry::from).collect(),
        }
    }
}

impl From<Course> for WireCourse {
    fn from(Course { rate, backwards, fast_forwarding, flow, wind }: Course) -> Self {
        let Wind { velocity, lead_km } = wind;
        Self {
            rate: rate.into(),
            backwards,
            fast_forwarding,
            day_length_minutes: flow.day_length_minutes.into(),
            speed: flow.speed.into(),
            night_speed: flow.night_speed.into(),
            paused: flow.paused,
            wind: [velocity.x, lead_km.x, velocity.y, lead_km.y].map(ShortFloat::from),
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
                paused: course.paused,
            },
            wind: Wind { velocity: DVec2::new(x, z), lead_km: DVec2::new(lead_x, lead_z) },
        }
    }
}

impl WirePlace {
    fn new(place: Place, moon: MoonSettings) -> Self {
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

    fn into_settings(self) -> (Place, MoonSettings) {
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
        };
        (place, MoonSettings { is_full_every_night: self.moon_every_night })
    }
}

impl WireEntry {
    /// `None` for an event that a client works out for itself, which no server records.
    fn of(Entry { at, backwards, action }: Entry) -> Option<Self> {
        let action = match action {
            Action::Jump { to } => WireAction::Jump { to_micros: to.0 },
            Action::Turn => WireAction::Turn,
            Action::Relocate { place, moon, shift } => {
                WireAction::Relocate { place: WirePlace::new(place, moon), shift_micros: shift.0 }
            }
            Action::Emit(Event::AlarmFired(id)) => WireAction::AlarmFired(id.to_string()),
            Action::Emit(Event::FastForwardFinished { reached_target }) => {
                WireAction::FastForwardFinished { reached_target }
            }
            Action::Emit(Event::DayStarted(day_number)) => WireAction::DayStarted(day_number),
            Action::Emit(Event::SunRose) => WireAction::SunRose,
            Action::Emit(Event::SunSet) => WireAction::SunSet,
            Action::Emit(_) => return None,
        };
        Some(Self { at_micros: at.0, backwards, action })
    }
}

impl From<WireEntry> for Entry {
    fn from(WireEntry { at_micros, backwards, action }: WireEntry) -> Self {
        let action = match action {
            WireAction::Jump { to_micros } => Action::Jump { to: Instant(to_micros) },
            WireAction::Turn => Action::Turn,
            WireAction::Relocate { place, shift_micros } => {
                let (place, moon) = place.into_settings();
                Action::Relocate { place, moon, shift: Span(shift_micros) }
            }
            WireAction::AlarmFired(id) => Action::Emit(Event::AlarmFired(id.into())),
            WireAction::FastForwardFinished { reached_target } => {
                Action::Emit(Event::FastForwardFinished { reached_target })
            }
            WireAction::DayStarted(day_number) => Action::Emit(Event::DayStarted(day_number)),
            WireAction::SunRose => Action::Emit(Event::SunRose),
            WireAction::SunSet => Action::Emit(Event::SunSet),
        };
        Self { at: Instant(at_micros), backwards, action }
    }
}
