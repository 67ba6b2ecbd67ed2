//! The clouds, and the wind that carries them.

use clock::{Refusal, require_within};
use glam::DVec2;

const FASTEST_KM_PER_HOUR: f64 = 1000.0;

/// The clouds of a cycle that has no weather.
///
/// ```
/// let mut cycle = cycle::Cycle::default();
/// cycle.change_clouds(|clouds| clouds.cloud_cover = 1.0)?;
/// assert!(cycle.change_clouds(|clouds| clouds.cloud_cover = 2.0).is_err());
/// assert_eq!(cycle.cloud_settings().cloud_cover, 1.0);
/// # Ok::<(), cycle::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CloudSettings {
    /// From a clear sky, at 0, to a fully overcast one, at 1.
    pub cloud_cover: f32,
    /// The random seed for the clouds' shapes.
    pub cloud_seed: i64,
    /// How the clouds move.
    pub wind: Wind,
}

impl Default for CloudSettings {
    fn default() -> Self {
        let wind = Wind { velocity: DVec2::new(2.0, 0.5), offset_km: DVec2::ZERO };
        Self { cloud_cover: 0.3, cloud_seed: 0, wind }
    }
}

impl CloudSettings {
    pub(crate) fn check(self) -> Result<Self, Refusal> {
        self.pattern().check()?;
        self.wind.check()?;
        Ok(self)
    }

    pub(crate) fn with_pattern(self, CloudPattern { cover, seed }: CloudPattern) -> Self {
        Self { cloud_cover: cover, cloud_seed: seed, ..self }
    }

    pub(crate) fn pattern(self) -> CloudPattern {
        CloudPattern { cover: self.cloud_cover, seed: self.cloud_seed }
    }
}

/// The part of the [`CloudSettings`] that a game may leave to each player: see
/// [`Cycle::shares_clouds`](crate::Cycle::shares_clouds).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CloudPattern {
    /// See [`CloudSettings::cloud_cover`].
    pub cover: f32,
    /// See [`CloudSettings::cloud_seed`].
    pub seed: i64,
}

impl CloudPattern {
    /// Refuses a cover outside 0 to 1.
    pub fn check(self) -> Result<Self, Refusal> {
        require_within("cloud_cover", self.cover, 0.0..=1.0).map(|_| self)
    }
}

/// The wind along the scene's X and Z. It gives the place of the clouds at any time.
///
/// ```
/// let mut cycle = cycle::Cycle::default();
/// cycle.set_wind(glam::DVec2::new(10.0, 0.0))?;
/// assert_eq!(cycle.cloud_settings().wind.drift_km(3.0).x, 30.0);
/// # Ok::<(), cycle::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wind {
    /// The velocity, in kilometres per game hour.
    pub velocity: DVec2,
    /// An offset added to the drift, so the clouds don't jump when a running game changes the wind.
    pub offset_km: DVec2,
}

impl Wind {
    /// Clouds that have drifted this far look the same again. Saves and snapshots rely on it.
    pub const REPEAT_KM: f64 = 90.0;

    /// How far the clouds have moved, `hours` game hours after the calendar's epoch.
    pub fn drift_km(self, hours: f64) -> DVec2 {
        self.velocity * hours + self.offset_km
    }

    /// This wind with a new velocity, and an offset that leaves the clouds in place at `hours`.
    pub(crate) fn turned(self, velocity: DVec2, hours: f64) -> Self {
        let offset_km = self.offset_km + (self.velocity - velocity) * hours;
        Self { velocity, offset_km: offset_km.map(|km| km.rem_euclid(Self::REPEAT_KM)) }
    }

    /// Refuses a velocity or an offset that is out of range.
    pub fn check(self) -> Result<Self, Refusal> {
        for axis in 0..2 {
            let speeds = -FASTEST_KM_PER_HOUR..=FASTEST_KM_PER_HOUR;
            require_within("wind", self.velocity[axis], speeds)?;
            require_within("the wind's lead", self.offset_km[axis], 0.0..=Self::REPEAT_KM)?;
        }
        Ok(self)
    }
}
