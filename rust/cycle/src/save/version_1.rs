//! Reads the parts in which a state of version 1 differs from a later one.
//!
//! It always holds the speed, the pause and the wind, and leaves the other settings as they are.
//! Its weather has no history and no climate.

use clock::{Instant, Refusal};
use serde::Deserialize;
use weather::{Change, Kind, Plan, Setting};

use super::destination::Destination;
use super::number::{ExactFloat, SmallInt, WideInt};
use super::settings::SavedWind;
use super::weather::{SavedSpell, read_spells};
use crate::settings::{CloudPattern, CloudSettings, Flow, GameSettings};

#[derive(Deserialize)]
pub struct Version1 {
    speed: ExactFloat,
    paused: bool,
    wind: SavedWind,
    #[serde(default)]
    clouds: Option<SavedClouds>,
    #[serde(default)]
    weather: Option<SavedWeather>,
}

#[derive(Deserialize)]
#[serde(expecting = "a Dictionary with cover and seed")]
struct SavedClouds {
    cover: ExactFloat,
    seed: WideInt,
}

#[derive(Deserialize)]
#[serde(expecting = "a Dictionary with seed, fixed_kind and forced")]
struct SavedWeather {
    seed: WideInt,
    fixed_kind: SmallInt,
    forced: Vec<SavedSpell>,
}

impl Version1 {
    pub fn read(self, destination: &Destination) -> Result<(GameSettings, Option<Plan>), Refusal> {
        let present = destination.present.clone();
        let flow = Flow { speed: self.speed.0, paused: self.paused, ..present.flow }.check()?;
        let pattern =
            self.clouds.map(|it| CloudPattern { cover: it.cover.0 as f32, seed: it.seed.0 });
        let clouds = CloudSettings { wind: self.wind.into(), ..present.clouds }
            .with_pattern(pattern.unwrap_or(present.clouds.pattern()))
            .check()?;
        let plan = self.weather.map(|weather| weather.into_plan(destination)).transpose();
        Ok((GameSettings { flow, clouds, ..present }, plan.map_err(|it| it.within("weather"))?))
    }
}

impl SavedWeather {
    fn into_plan(self, destination: &Destination) -> Result<Plan, Refusal> {
        let (seed, kind) = (self.seed.0, Kind::or_none("fixed_kind", self.fixed_kind.0)?);
        let climate = destination.plan.and_then(|plan| plan.latest_change().climate.clone());
        let scene = destination.weather_of_scene();
        let mut change = Change {
            from: Instant::DISTANT_PAST,
            seed: Some(seed),
            fixed_kind: Some(kind),
            climate,
        };
        // The state doesn't say who set its values. Those that the scene has too are taken as its
        // own.
        if destination.has_weather {
            change =
                change.with(Setting::Seed(seed), &scene).with(Setting::FixedKind(kind), &scene);
        }
        Plan::new(scene, vec![change], read_spells(self.forced)?)
    }
}
