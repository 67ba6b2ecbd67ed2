//! The sky's settings: weather, wind and style.

use clock::{Instant, Refusal, require_within};
use glam::DVec2;
use sky::{Drift, Style, Weather};

use super::{Cycle, Stage};
use crate::Wind;

const LONGEST_BLEND_SECONDS: f64 = 86_400.0;

/// Refuses a style with a value that could give a black or NaN picture.
pub fn check_style(style: &Style) -> Result<(), Refusal> {
    style.limits().try_for_each(|(name, value, range)| require_within(name, value, range).map(drop))
}

impl Cycle {
    /// The weather's settings.
    pub fn weather(&self) -> Weather {
        self.sky.weather
    }

    /// Changes them. They are each peer's own.
    pub fn change_weather(&mut self, change: impl FnOnce(&mut Weather)) -> Result<(), Refusal> {
        let mut weather = self.sky.weather;
        change(&mut weather);
        require_within("cloud_cover", weather.cloud_cover, 0.0..=1.0)?;
        require_within("cloud_dimming", weather.cloud_dimming, 0.0..=1.0)?;
        require_within("night_brightness", weather.night_brightness, 0.0..=1.0)?;
        require_within("indoor_blend", weather.indoor_blend, 0.0..=1.0)?;
        self.sky.weather = weather;
        Ok(())
    }

    /// Kilometres a game hour, along the scene's X and Z.
    pub fn wind(&self) -> DVec2 {
        self.flow.wind.map(|wind| wind.speed).into()
    }

    /// Changes the wind. In a running game, the clouds carry on from where they are.
    pub fn set_wind(&mut self, velocity: DVec2) -> Result<(), Refusal> {
        let (hours, is_running) = (self.drift().hours, self.stage == Stage::Running);
        self.change_flow(|flow| {
            for (wind, speed) in flow.wind.iter_mut().zip(velocity.to_array()) {
                *wind =
                    if is_running { wind.turned(speed, hours) } else { Wind { speed, ..*wind } };
            }
        })
    }

    /// Replaces the style, or the one that a blend is heading for.
    pub fn alter_style(&mut self, style: Style) -> Result<(), Refusal> {
        check_style(&style)?;
        self.sky.alter_style(style);
        Ok(())
    }

    /// Fades to another style over so many seconds of [`Self::step_style_blend`].
    pub fn blend_to_style(&mut self, style: Style, real_seconds: f64) -> Result<(), Refusal> {
        check_style(&style)?;
        require_within("real_seconds", real_seconds, 0.0..=LONGEST_BLEND_SECONDS)?;
        self.sky.blend_to_style(style, real_seconds as f32);
        Ok(())
    }

    /// Moves a blend on. It takes real time, so a paused clock doesn't stop it.
    #[inline]
    pub fn step_style_blend(&mut self, delta_seconds: f64) {
        self.sky.step_blend(delta_seconds);
    }

    /// Whether a blend is under way.
    pub fn is_blending_style(&self) -> bool {
        self.sky.is_blending()
    }

    /// Whether a new style is waiting for its tables.
    pub fn is_sky_waiting(&self) -> bool {
        self.sky.revision().is_none()
    }

    /// Works out now the tables that a new style is waiting for.
    pub fn wait_for_sky(&mut self) {
        self.sky.wait_for_tables();
    }

    pub(crate) fn drift(&self) -> Drift {
        self.drift_at(self.instant())
    }

    pub(crate) fn drift_at(&self, instant: Instant) -> Drift {
        let hours = (instant - Instant::EPOCH).in_units_of(self.clock().shape().hour());
        Drift { hours, kilometres: Wind::kilometres(self.flow.wind, hours) }
    }
}
