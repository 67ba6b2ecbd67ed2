//! Questions about the weather, in the calendar's own terms. A region is a volume's climate.

use clock::{Date, Instant, Refusal, Span, require_within};
use glam::{DVec2, Vec2, Vec3Swizzles};
use weather::{Conditions, Forecast, Region, Strike};

use super::Cycle;
use crate::limits;

const MOST_FORECAST_DAYS: i64 = 1000;
/// At a speed of 1, there is a chance of lightning this often.
const STRIKE_SLOT_REAL_SECONDS: f64 = 3.0;

impl Cycle {
    /// The weather at an instant, with the wind along the scene's X and Z.
    pub fn conditions(&self, instant: Instant, regions: &[Region]) -> Option<Conditions> {
        Some(self.with_wind_in_scene(self.forecaster()?.conditions(instant, regions)))
    }

    /// The weather to draw and to sound. For a few seconds after a sudden change, it lags behind
    /// [`Self::conditions`].
    pub fn shown_conditions(&self, instant: Instant, regions: &[Region]) -> Option<Conditions> {
        let truth = self.forecaster()?.conditions(instant, regions);
        let shown =
            self.weather_fade.as_ref().map_or(truth, |it| it.shown(truth, instant, regions));
        Some(self.with_wind_in_scene(shown))
    }

    /// Changes whenever [`Self::shown_conditions`] may have a new answer for the same instant.
    /// `None` while it lags, since it then has a new one on each tick.
    #[inline]
    pub fn shown_conditions_revision(&self) -> Option<[u32; 2]> {
        self.weather_fade.is_none().then(|| self.seasons_revision())
    }

    /// The dates of this many `days` from today on, each with its weather from midnight to
    /// midnight.
    pub fn forecast(
        &self,
        days: i64,
        regions: &[Region],
    ) -> Result<Vec<(Date, Forecast)>, Refusal> {
        let (forecaster, clock) = (self.require_forecaster()?, self.clock());
        let today = clock.read(self.instant()).0;
        let left = clock.calendar().day_range().end() + 1 - today;
        let days = require_within("days", days, 0..=MOST_FORECAST_DAYS.min(left))?;
        let of_day = |index: i64| {
            let span = clock.instant_on(index, Span::ZERO)..clock.instant_on(index + 1, Span::ZERO);
            (clock.calendar().date(index), forecaster.forecast(span, regions))
        };
        Ok((today..today + days).map(of_day).collect())
    }

    /// The water that falls between two times.
    pub fn precipitation_mm(
        &self,
        [from_total_seconds, to_total_seconds]: [f64; 2],
        regions: &[Region],
    ) -> Result<f64, Refusal> {
        let from = self.almanac().instant_at("from_total_seconds", from_total_seconds)?;
        let to = self.almanac().instant_at("to_total_seconds", to_total_seconds)?;
        let latest = from_total_seconds + limits::longest_passage_seconds(self.almanac().day());
        require_within("to_total_seconds", to_total_seconds, from_total_seconds..=latest)?;
        Ok(self.require_forecaster()?.precipitation_mm(from, to, regions))
    }

    /// How far the wind has carried the clouds along the scene's X and Z.
    pub fn cloud_drift_km(&self, instant: Instant) -> DVec2 {
        match self.forecaster() {
            Some(forecaster) => self.in_scene(forecaster.cloud_drift_km(instant)),
            None => self.clouds.wind.drift_km(self.almanac().hours_since_epoch(instant)),
        }
    }

    /// About how far the wind carries the clouds in a game hour.
    pub fn cloud_km_per_hour(&self) -> f64 {
        match self.forecaster() {
            Some(it) => {
                it.cloud_km_per_day(self.instant()) / self.clock().shape().hours_per_day() as f64
            }
            None => self.clouds.wind.velocity.length(),
        }
    }

    /// Whether time has gone back since an instant, or forward too fast to watch a storm.
    pub fn has_skipped_lightning(&self, since: Instant) -> bool {
        !(Span::ZERO..=self.strike_slot()).contains(&(self.instant() - since))
    }

    /// The X and Z of the latest lightning since an instant, for someone at `metres`.
    pub fn strike_since(&self, since: Instant, metres: Vec2, regions: &[Region]) -> Option<Vec2> {
        let forecaster = self.forecaster().filter(|_| !self.has_skipped_lightning(since))?;
        let strikes = forecaster.strikes((since, self.instant()), self.strike_slot(), regions);
        strikes.last().map(|strike: Strike| strike.nearest_to(metres))
    }

    /// It depends only on settings that all peers share, so that they see the same strikes.
    fn strike_slot(&self) -> Span {
        let rate = match self.follows_system_clock() {
            true => 1.0,
            false => self.almanac().day().seconds() / (self.flow().day_length_minutes * 60.0),
        };
        let slot = Span::from_seconds(STRIKE_SLOT_REAL_SECONDS * rate);
        slot.clamp(Span::MICROSECOND, self.almanac().day())
    }

    fn with_wind_in_scene(&self, conditions: Conditions) -> Conditions {
        let wind = self.in_scene(conditions.wind_metres_per_second.as_dvec2()).as_vec2();
        Conditions { wind_metres_per_second: wind, ..conditions }
    }

    /// Turns a vector whose X is east and whose Y is south into the scene's X and Z.
    fn in_scene(&self, vector: DVec2) -> DVec2 {
        (self.place().to_scene() * vector.extend(0.0).xzy()).xz()
    }
}
