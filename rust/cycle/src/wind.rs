//! The wind that carries the clouds.

use clock::{Refusal, require_within};
use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::sync::short_float;

const FASTEST_KM_PER_HOUR: f64 = 1000.0;

/// The wind along one of the scene's axes. Clouds lie at `speed * hours + lead`, for any time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wind {
    /// Kilometres a game hour.
    #[serde(with = "short_float")]
    pub speed: f64,
    /// Kilometres that keep the clouds in place when a running game changes the speed.
    #[serde(with = "short_float")]
    pub lead: f64,
}

impl Wind {
    pub(crate) const BREEZE: [Self; 2] =
        [Self { speed: 2.0, lead: 0.0 }, Self { speed: 0.5, lead: 0.0 }];

    pub(crate) fn check(self) -> Result<(), Refusal> {
        require_within("wind", self.speed, -FASTEST_KM_PER_HOUR..=FASTEST_KM_PER_HOUR)?;
        require_within("the wind's lead", self.lead, 0.0..=sky::REPEAT_KM).map(drop)
    }

    pub(crate) fn kilometres(winds: [Self; 2], hours: f64) -> DVec2 {
        winds.map(|wind| wind.speed * hours + wind.lead).into()
    }

    /// A new speed, with the clouds where they were at `hours`.
    pub(crate) fn turned(self, speed: f64, hours: f64) -> Self {
        Self { speed, lead: (self.lead + (self.speed - speed) * hours).rem_euclid(sky::REPEAT_KM) }
    }
}
