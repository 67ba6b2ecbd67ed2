//! What `DayNightWeather` calls. That class is a script, and these are not for games.
//!
//! A `space` and a `position` pick the volumes whose climates apply. An invalid `space` has none.

use cycle::Cycle;
use cycle::weather::{Kind, Region};
use godot::global::Error;
use godot::prelude::*;

use super::{DayNightCycle, runtime};
use crate::convert;
use crate::convert::weather::{
    read_climate, read_each_setting, read_settings, write_conditions, write_forecast,
    write_settings,
};
use crate::drivers::volume_registry;
use crate::report::{self, answer_or};

#[godot_api(secondary)]
impl DayNightCycle {
    #[func]
    fn _get_climate_problem(climate: VarDictionary) -> GString {
        read_climate(&climate).err().map_or_else(GString::new, |it| GString::from(&it.message))
    }

    // The signal waits for the next tick, so that a script can connect to a node that it has added.
    #[func(gd_self)]
    fn _start_weather(this: Gd<Self>, node: Variant, scene: VarDictionary, chosen: VarDictionary) {
        let runtime = runtime(&this);
        let (scene, chosen) = (read_settings(&scene), read_each_setting(&chosen));
        runtime.clock.note_setting_of(|| node.try_to().ok());
        report::code(scene.and_then(|scene| {
            chosen.map(|chosen| runtime.change_quietly(|it| it.start_weather(scene, chosen)))
        }));
        runtime.scene.queue_refresh();
    }

    #[func(gd_self)]
    fn _stop_weather(this: Gd<Self>) {
        let runtime = runtime(&this);
        runtime.change_quietly(Cycle::stop_weather);
        runtime.scene.queue_refresh();
    }

    // `settings` has any of `seed`, `fixed_kind` and `climate`, and `node` is where they were set.
    #[func(gd_self)]
    fn _set_weather(this: Gd<Self>, node: Variant, settings: VarDictionary) -> Error {
        let (runtime, settings) = (runtime(&this), read_each_setting(&settings));
        runtime.clock.note_setting_of(|| node.try_to().ok());
        runtime.request(|cycle| settings?.into_iter().try_for_each(|it| cycle.set_weather(it)))
    }

    // The scene's or the latest, or nothing if there is no weather.
    #[func]
    fn _get_weather_settings(&self, of_scene: bool) -> VarDictionary {
        self.runtime.clock.attribute_settings();
        let settings = self.read(|cycle| {
            let plan = cycle.forecaster()?.plan();
            Some(if of_scene { plan.scene.clone() } else { plan.latest_settings() })
        });
        settings.as_ref().map(write_settings).unwrap_or_default()
    }

    // The seed and the fixed kind, or nothing if there is no weather.
    #[func]
    fn _get_weather_plan(&self) -> PackedInt64Array {
        match self.read(|cycle| Some(cycle.forecaster()?.plan().latest_settings())) {
            Some(it) => [it.seed, Kind::number_of(it.fixed_kind)].into(),
            None => PackedInt64Array::new(),
        }
    }

    #[func]
    fn _are_climates_equal(one: VarDictionary, other: VarDictionary) -> bool {
        read_climate(&one) == read_climate(&other)
    }

    #[func(gd_self)]
    fn _force_weather(this: Gd<Self>, kind: i64, from_seconds: f64, game_seconds: f64) -> Error {
        let kind = Kind::from_number("kind", kind);
        runtime(&this).request(|cycle| cycle.force_weather(kind?, from_seconds, game_seconds))
    }

    #[func(gd_self)]
    fn _clear_forced_weather(this: Gd<Self>) -> Error {
        runtime(&this).request(Cycle::clear_forced_weather)
    }

    #[func]
    fn _get_weather_kind(&self) -> i64 {
        Kind::number_of(self.read(|it| Some(it.forecaster()?.kind(it.instant()).value)))
    }

    // A null time is now, to the microsecond.
    #[func]
    fn _get_conditions(
        &self,
        total_seconds: Variant,
        space: Variant,
        at: Vector3,
    ) -> VarDictionary {
        let conditions = self.read_at(&space, at, |cycle, regions| {
            let instant = match total_seconds.try_to() {
                Ok(seconds) => cycle.almanac().instant_at("total_seconds", seconds)?,
                Err(_) => cycle.instant(),
            };
            Ok(cycle.conditions(instant, regions))
        });
        answer_or(None, conditions).as_ref().map(write_conditions).unwrap_or_default()
    }

    #[func]
    fn _get_forecast(&self, days: i64, space: Variant, at: Vector3) -> VarArray {
        let days = self.read_at(&space, at, |cycle, regions| cycle.forecast(days, regions));
        answer_or(Vec::new(), days).iter().map(|it| write_forecast(it).to_variant()).collect()
    }

    #[func]
    fn _get_precipitation_mm(&self, from: f64, to: f64, space: Variant, at: Vector3) -> f64 {
        answer_or(
            0.0,
            self.read_at(&space, at, |it, regions| it.precipitation_mm([from, to], regions)),
        )
    }
}

impl DayNightCycle {
    pub(super) fn read_at<T>(
        &self,
        space: &Variant,
        at: Vector3,
        query: impl FnOnce(&Cycle, &[Region]) -> T,
    ) -> T {
        let mut regions = Vec::new();
        volume_registry::with(convert::rid(space), |it| {
            it.regions_at(at.to_array().into(), &mut regions)
        });
        self.read(|cycle| query(cycle, &regions))
    }
}
