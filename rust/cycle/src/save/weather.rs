//! The weather's part of a saved state. Players' saves hold it, so its meaning may not change.

use std::sync::Arc;

use clock::{Instant, Refusal, Span};
use serde::{Deserialize, Serialize};
use weather::{Change, Climate, ClimateList, ClimateSpec, Hemisphere, Kind, Plan, Settings, Spell};

use super::number::{ExactFloat, SmallInt, WideInt};

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a Dictionary with changes, climates and forced")]
pub struct SavedWeather {
    changes: Vec<SavedChange>,
    climates: Vec<SavedClimate>,
    forced: Vec<SavedSpell>,
}

/// A setting that is left out is the scene's.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "a Dictionary with any of from_micros, seed, fixed_kind and climate")]
struct SavedChange {
    /// Left out for a change that holds for all time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    from_micros: Option<WideInt>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    seed: Option<WideInt>,
    /// The number of the kind, or -1 if the game has made the weather natural again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    fixed_kind: Option<SmallInt>,
    /// An index into `climates`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    climate: Option<SmallInt>,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a Dictionary with the properties of a DayNightClimate")]
struct SavedClimate {
    high_celsius: Vec<ExactFloat>,
    low_celsius: Vec<ExactFloat>,
    precipitation_mm: Vec<ExactFloat>,
    wet_day_shares: Vec<ExactFloat>,
    wet_spell_days: ExactFloat,
    temperature_spread_celsius: ExactFloat,
    temperature_persistence: ExactFloat,
    wind_metres_per_second: ExactFloat,
    wind_from_degrees: ExactFloat,
    fog_day_share: ExactFloat,
    storm_share: ExactFloat,
    hemisphere: SmallInt,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a Dictionary with kind, from_micros, until_micros and ease_micros")]
pub struct SavedSpell {
    kind: SmallInt,
    from_micros: WideInt,
    until_micros: WideInt,
    ease_micros: WideInt,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    sudden: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cleared_micros: Option<WideInt>,
}

impl SavedWeather {
    pub fn of(plan: &Plan) -> Self {
        let mut climates = ClimateList::default();
        let change = |change: &Change| SavedChange {
            from_micros: (change.from != Instant::DISTANT_PAST).then_some(WideInt(change.from.0)),
            seed: change.seed.map(WideInt),
            fixed_kind: change.fixed_kind.map(|kind| SmallInt(Kind::number_of(kind))),
            climate: change.climate.as_ref().map(|it| SmallInt(climates.index_of(it) as i64)),
        };
        let changes = plan.changes().iter().map(change).collect();
        Self {
            changes,
            climates: climates.specs().map(SavedClimate::of).collect(),
            forced: plan.spells().list().into_iter().map(SavedSpell::of).collect(),
        }
    }

    pub fn into_plan(self, scene: Settings) -> Result<Plan, Refusal> {
        let climates = read_each("climates", self.climates, SavedClimate::into_climate)?;
        let changes = read_each("changes", self.changes, |change| change.into_change(&climates))?;
        Plan::new(scene, changes, read_spells(self.forced)?)
    }
}

pub fn read_spells(forced: Vec<SavedSpell>) -> Result<Vec<Spell>, Refusal> {
    read_each("forced", forced, |it| {
        Ok(Spell {
            kind: Kind::from_number("kind", it.kind.0)?,
            from: Instant(it.from_micros.0),
            until: Instant(it.until_micros.0),
            ease: Span(it.ease_micros.0),
            is_sudden: it.sudden,
            cleared: it.cleared_micros.map(|micros| Instant(micros.0)),
        })
    })
}

fn read_each<S, T>(
    list: &str,
    saved: Vec<S>,
    read: impl Fn(S) -> Result<T, Refusal>,
) -> Result<Vec<T>, Refusal> {
    let entry = |(index, it)| read(it).map_err(|refusal| refusal.within_entry(list, index, ""));
    saved.into_iter().enumerate().map(entry).collect()
}

impl SavedChange {
    fn into_change(self, climates: &[Arc<Climate>]) -> Result<Change, Refusal> {
        let climate = |SmallInt(index)| {
            let found = usize::try_from(index).ok().and_then(|index| climates.get(index));
            found
                .cloned()
                .ok_or_else(|| Refusal::argument("climate", "an index into climates", index))
        };
        Ok(Change {
            from: self.from_micros.map_or(Instant::DISTANT_PAST, |micros| Instant(micros.0)),
            seed: self.seed.map(|seed| seed.0),
            fixed_kind: self.fixed_kind.map(|it| Kind::or_none("fixed_kind", it.0)).transpose()?,
            climate: self.climate.map(climate).transpose()?,
        })
    }
}

impl SavedClimate {
    fn of(spec: &ClimateSpec) -> Self {
        let months = |values: &[f32]| values.iter().copied().map(ExactFloat::short).collect();
        Self {
            high_celsius: months(&spec.high_celsius),
            low_celsius: months(&spec.low_celsius),
            precipitation_mm: months(&spec.precipitation_mm),
            wet_day_shares: months(&spec.wet_day_shares),
            wet_spell_days: ExactFloat::short(spec.wet_spell_days),
            temperature_spread_celsius: ExactFloat::short(spec.temperature_spread_celsius),
            temperature_persistence: ExactFloat::short(spec.temperature_persistence),
            wind_metres_per_second: ExactFloat::short(spec.wind_metres_per_second),
            wind_from_degrees: ExactFloat::short(spec.wind_from_degrees),
            fog_day_share: ExactFloat::short(spec.fog_day_share),
            storm_share: ExactFloat::short(spec.storm_share),
            hemisphere: SmallInt(spec.hemisphere as i64),
        }
    }

    fn into_climate(self) -> Result<Arc<Climate>, Refusal> {
        let months = |values: Vec<ExactFloat>| values.iter().map(|value| value.0 as f32).collect();
        Climate::shared(ClimateSpec {
            high_celsius: months(self.high_celsius),
            low_celsius: months(self.low_celsius),
            precipitation_mm: months(self.precipitation_mm),
            wet_day_shares: months(self.wet_day_shares),
            wet_spell_days: self.wet_spell_days.0 as f32,
            temperature_spread_celsius: self.temperature_spread_celsius.0 as f32,
            temperature_persistence: self.temperature_persistence.0 as f32,
            wind_metres_per_second: self.wind_metres_per_second.0 as f32,
            wind_from_degrees: self.wind_from_degrees.0 as f32,
            fog_day_share: self.fog_day_share.0 as f32,
            storm_share: self.storm_share.0 as f32,
            hemisphere: Hemisphere::from_number(self.hemisphere.0)?,
        })
    }
}

impl SavedSpell {
    fn of(Spell { kind, from, until, ease, is_sudden, cleared }: Spell) -> Self {
        Self {
            kind: SmallInt(kind as i64),
            from_micros: WideInt(from.0),
            until_micros: WideInt(until.0),
            ease_micros: WideInt(ease.0),
            sudden: is_sudden,
            cleared_micros: cleared.map(|instant| WideInt(instant.0)),
        }
    }
}
