//! Helpers that the weather's tests share, here and in sync.

use cycle::weather::{Climate, ClimateSpec, Conditions, Kind, Setting, Settings};
use cycle::{Event, Instant};

use crate::Cycle;
use crate::support::*;

pub fn with_weather(mut cycle: Cycle, seed: i64) -> Cycle {
    cycle.start_weather(Settings::example(), vec![Setting::Seed(seed)]);
    drain(&mut cycle);
    cycle
}

pub fn now(cycle: &Cycle) -> Conditions {
    cycle.conditions(cycle.instant(), &[]).unwrap()
}

pub fn changes(log: Log) -> Vec<(Instant, Event)> {
    log.into_iter().filter(|(_, event)| matches!(event, Event::WeatherChanged(_))).collect()
}

pub fn force(cycle: &mut Cycle, kind: Kind, in_seconds: f64, game_seconds: f64) {
    let from_seconds = cycle.instant().seconds() + in_seconds;
    cycle.force_weather(kind, from_seconds, game_seconds).unwrap();
}

pub fn climate(celsius: f32, mm: f32) -> Setting {
    let spec = ClimateSpec {
        high_celsius: vec![celsius + 3.0; 12],
        low_celsius: vec![celsius - 3.0; 12],
        precipitation_mm: vec![mm; 12],
        ..ClimateSpec::example()
    };
    Setting::Climate(Climate::shared(spec).unwrap())
}

pub fn fixed(kind: Kind) -> Setting {
    Setting::FixedKind(Some(kind))
}

pub fn kind_in(cycle: &Cycle, days: f64) -> Kind {
    cycle.conditions(after(cycle.instant(), days * DAY_SECONDS), &[]).unwrap().kind
}
