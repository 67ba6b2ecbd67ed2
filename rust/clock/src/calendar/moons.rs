//! The moons of an invented planet, as their author wrote them down.

use std::num::NonZeroI64;

use crate::{Refusal, require_within};

/// The most moons that a calendar can have.
pub const MOST_MOONS: usize = 12;

/// One moon. Colours are sRGB with alpha, as the author gave them.
///
/// ```
/// let moons = vec![clock::MoonSpec { period_days: 0.0, ..Default::default() }];
/// let refusal = clock::Calendar::invent(clock::CalendarSpec { moons, ..Default::default() });
/// assert!(refusal.unwrap_err().message.starts_with("moons[0] (Moon): period_days"));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct MoonSpec {
    /// Lets an alarm find this moon again when the list of moons has changed.
    pub name: String,
    /// Days from one new moon to the next.
    pub period_days: f64,
    /// Any one of its new moons, in days since year 1 began. It then passes the sun's centre.
    pub new_moon_day: f64,
    /// How far it strays from the sun's path.
    pub inclination_degrees: f64,
    /// Whether it makes eclipses.
    pub hides_sun: bool,
    /// Its width, where Earth's moon is 1.
    pub size: f64,
    /// The tint of its disc and its light.
    pub color: [f32; 4],
    /// Multiplies its light.
    pub light_energy: f64,
    /// The engine's id for its picture.
    pub texture: Option<NonZeroI64>,
    /// Without a picture, it has a gas giant's bands in place of craters.
    pub has_cloud_bands: bool,
    /// How far its rings reach beyond it, in its radii. 0 for none.
    pub ring_width_radii: f64,
    /// How far the rings are turned from edge-on.
    pub ring_tilt_degrees: f64,
    /// The rings' colour and opacity.
    pub ring_color: [f32; 4],
}

impl Default for MoonSpec {
    fn default() -> Self {
        Self {
            name: "Moon".into(),
            period_days: 30.0,
            new_moon_day: 0.0,
            inclination_degrees: 8.0,
            hides_sun: true,
            size: 1.0,
            color: [1.0; 4],
            light_energy: 1.0,
            texture: None,
            has_cloud_bands: false,
            ring_width_radii: 0.0,
            ring_tilt_degrees: 20.0,
            ring_color: [1.0; 4],
        }
    }
}

impl MoonSpec {
    fn check(&self) -> Result<(), Refusal> {
        let numbers = [
            ("period_days", self.period_days, 0.25..=10_000.0),
            ("new_moon_day", self.new_moon_day, -1e9..=1e9),
            ("inclination_degrees", self.inclination_degrees, -60.0..=60.0),
            ("size", self.size, 0.05..=30.0),
            ("light_energy", self.light_energy, 0.0..=10.0),
            ("ring_width_radii", self.ring_width_radii, 0.0..=3.0),
            ("ring_tilt_degrees", self.ring_tilt_degrees, -90.0..=90.0),
        ];
        let channels = (self.color.map(|it| ("each channel of color", it)).into_iter())
            .chain(self.ring_color.map(|it| ("each channel of ring_color", it)))
            .map(|(name, channel)| (name, channel.into(), 0.0..=16.0));
        (numbers.into_iter().chain(channels))
            .try_for_each(|(name, value, range)| require_within(name, value, range).map(drop))
    }
}

pub(super) fn check(moons: &[MoonSpec]) -> Result<(), Refusal> {
    require_within("the number of moons", moons.len(), 0..=MOST_MOONS)?;
    moons.iter().enumerate().try_for_each(|(index, moon)| {
        moon.check().map_err(|it| it.within_entry("moons", index, &moon.name))
    })
}
