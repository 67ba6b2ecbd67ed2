//! Fades the picture of the weather, when a spell starts or is cleared from one moment to the next.

use clock::{Instant, Span};
use weather::{Conditions, Forecaster, Region};

const FADE_REAL_SECONDS: f64 = 6.0;
/// The clouds change over this share of the fade. So does the rain, at the other end of it.
const STAGE_SHARE: f64 = 2.0 / 3.0;

#[derive(Debug)]
pub(crate) struct WeatherFade {
    former: Forecaster,
    gone_seconds: f64,
}

impl WeatherFade {
    /// Call it before the forecaster is edited.
    pub fn away_from(forecaster: &Forecaster, now: Instant, day: Span) -> Self {
        let former = Forecaster::new(*forecaster.year(), forecaster.plan().excerpt(now, day));
        Self { former, gone_seconds: 0.0 }
    }

    /// Moves the fade on, and tells whether it has ended.
    pub fn tick(&mut self, delta_seconds: f64) -> bool {
        self.gone_seconds += delta_seconds.max(0.0);
        self.gone_seconds >= FADE_REAL_SECONDS
    }

    /// What to show in place of the true conditions.
    pub fn shown(&self, truth: Conditions, instant: Instant, regions: &[Region]) -> Conditions {
        let former = self.former.conditions(instant, regions);
        let mixed_from = |start: f64| {
            let share = (self.gone_seconds / FADE_REAL_SECONDS - start) / STAGE_SHARE;
            let share = share.clamp(0.0, 1.0) as f32;
            former.toward(truth, share * share * (3.0 - 2.0 * share))
        };
        // Clouds come before the rain, and the rain stops before they go.
        let [early, late] = [0.0, 1.0 - STAGE_SHARE].map(mixed_from);
        let gets_wetter = truth.intensity_mm_per_hour > former.intensity_mm_per_hour;
        let (sky, fall) = if gets_wetter { (early, late) } else { (late, early) };
        Conditions {
            cloud_cover: sky.cloud_cover,
            storminess: sky.storminess,
            // The ground never changes suddenly, and an excerpt doesn't know its past.
            wetness: truth.wetness,
            snow_depth_metres: truth.snow_depth_metres,
            ..fall
        }
    }
}
