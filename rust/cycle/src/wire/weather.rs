//! The server's climate and plan, as they are sent.

use clock::{Instant, Span};
use serde::{Deserialize, Serialize};
use weather::{Climate, ClimateSpec, Hemisphere, Kind, Plan, Spell};

use crate::messages::SharedWeather;

#[derive(Serialize, Deserialize)]
pub(super) struct WireWeather {
    /// The highs, the lows, the precipitation and the shares of wet days.
    months: [Vec<f32>; 4],
    /// The other figures, in the order of [`ClimateSpec`].
    figures: [f32; 7],
    hemisphere: u8,
    seed: i64,
    fixed_kind: Option<u8>,
    /// The kind, and in microseconds the start, the length and the ease.
    spells: Vec<(u8, i64, i64, i64)>,
}

impl From<SharedWeather> for WireWeather {
    fn from(SharedWeather { climate, plan }: SharedWeather) -> Self {
        let it = climate.spec().clone();
        let spell = |it: &Spell| (it.kind as u8, it.from.0, (it.until - it.from).0, it.ease.0);
        Self {
            months: [it.high_celsius, it.low_celsius, it.precipitation_mm, it.wet_day_shares],
            figures: [
                it.wet_spell_days,
                it.temperature_spread_celsius,
                it.temperature_persistence,
                it.wind_metres_per_second,
                it.wind_from_degrees,
                it.fog_day_share,
                it.storm_share,
            ],
            hemisphere: it.hemisphere as u8,
            seed: plan.seed,
            fixed_kind: plan.fixed_kind.map(|kind| kind as u8),
            spells: plan.spells.iter().map(spell).collect(),
        }
    }
}

impl WireWeather {
    /// `None` if no server could have sent it.
    pub fn into_weather(self) -> Option<SharedWeather> {
        let [high_celsius, low_celsius, precipitation_mm, wet_day_shares] = self.months;
        let spec = ClimateSpec {
            high_celsius,
            low_celsius,
            precipitation_mm,
            wet_day_shares,
            wet_spell_days: self.figures[0],
            temperature_spread_celsius: self.figures[1],
            temperature_persistence: self.figures[2],
            wind_metres_per_second: self.figures[3],
            wind_from_degrees: self.figures[4],
            fog_day_share: self.figures[5],
            storm_share: self.figures[6],
            hemisphere: Hemisphere::from_number(self.hemisphere.into()).ok()?,
        };
        let kind = |number: u8| Kind::ALL.get(usize::from(number)).copied();
        let spell = |(number, from, length, ease): (u8, i64, i64, i64)| {
            let (from, ease) = (Instant(from), Span(ease));
            Some(Spell { kind: kind(number)?, from, until: from + Span(length), ease })
        };
        let plan = Plan {
            seed: self.seed,
            fixed_kind: self.fixed_kind.map_or(Some(None), |it| kind(it).map(Some))?,
            spells: self.spells.into_iter().map(spell).collect::<Option<_>>()?,
        };
        Some(SharedWeather { climate: Climate::shared(spec).ok()?, plan: plan.check().ok()? })
    }
}
