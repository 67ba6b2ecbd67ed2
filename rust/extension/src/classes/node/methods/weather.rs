//! What the scripts of switches call. It is not for games.

use cycle::weather::Kind;
use godot::prelude::*;

use super::DayNightCycle;

#[godot_api(secondary)]
impl DayNightCycle {
    #[func]
    fn _get_weather_kind(&self) -> i64 {
        Kind::number_of(self.read(|it| Some(it.forecaster()?.kind(it.instant()).value)))
    }
}
