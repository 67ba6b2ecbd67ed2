//! Tells an author when the seasons' names, the daylight and the climate don't agree.

use super::Cycle;
use crate::season_warnings;

impl Cycle {
    /// Changes whenever [`Self::season_warning`] may.
    #[inline]
    pub fn seasons_revision(&self) -> [u32; 2] {
        [self.position.almanac_revision(), self.weather_state.revision()]
    }

    /// What doesn't agree, and what to set.
    pub fn season_warning(&self) -> Option<String> {
        let climate = self.forecaster().map(|it| it.plan().latest_settings().climate);
        season_warnings::find(self.calendar(), self.place(), climate.as_deref())
    }
}
