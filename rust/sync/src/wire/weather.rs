//! The server's plan for the weather and its edits, as they are sent.

use std::sync::Arc;

use clock::{Instant, Span};
use serde::{Deserialize, Serialize};
use weather::{Change, Climate, ClimateSpec, Edit, Hemisphere, Kind, Plan, Settings, Spell};

use weather::ClimateList;

/// A climate is named by its index in a list of these.
#[derive(Serialize, Deserialize)]
pub(super) struct WireClimate {
    /// The highs, the lows, the precipitation and the shares of wet days.
    months: [Vec<f32>; 4],
    /// The other figures, in the order of [`ClimateSpec`].
    figures: [f32; 7],
    hemisphere: u8,
}

#[derive(Serialize, Deserialize)]
pub(super) enum WireEdit {
    Change(WireChange),
    Force(WireSpell),
    ClearForced { micros: i64 },
    Replace(WirePlan),
}

#[derive(Serialize, Deserialize)]
pub(super) struct WirePlan {
    /// The first three fields are the scene's settings.
    seed: i64,
    fixed_kind: i8,
    climate: usize,
    changes: Vec<WireChange>,
    spells: Vec<WireSpell>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct WireChange {
    from_micros: i64,
    seed: Option<i64>,
    fixed_kind: Option<i8>,
    climate: Option<usize>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct WireSpell {
    kind: u8,
    from_micros: i64,
    length_micros: i64,
    ease_micros: i64,
    is_sudden: bool,
    cleared_micros: Option<i64>,
}

pub(super) fn write_climates(climates: &ClimateList) -> Vec<WireClimate> {
    let write = |it: ClimateSpec| WireClimate {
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
    };
    climates.specs().cloned().map(write).collect()
}

/// Like each function here that reads, it gives `None` for what no server could have sent.
pub(super) fn read_climates(climates: Vec<WireClimate>) -> Option<Vec<Arc<Climate>>> {
    let read = |WireClimate { months, figures, hemisphere }| {
        let [high_celsius, low_celsius, precipitation_mm, wet_day_shares] = months;
        let spec = ClimateSpec {
            high_celsius,
            low_celsius,
            precipitation_mm,
            wet_day_shares,
            wet_spell_days: figures[0],
            temperature_spread_celsius: figures[1],
            temperature_persistence: figures[2],
            wind_metres_per_second: figures[3],
            wind_from_degrees: figures[4],
            fog_day_share: figures[5],
            storm_share: figures[6],
            hemisphere: Hemisphere::from_number(hemisphere.into()).ok()?,
        };
        Climate::shared(spec).ok()
    };
    climates.into_iter().map(read).collect()
}

impl WireEdit {
    pub fn of(edit: &Edit, climates: &mut ClimateList) -> Self {
        match edit {
            Edit::Change(change) => Self::Change(WireChange::of(change, climates)),
            Edit::Force(spell) => Self::Force(WireSpell::of(*spell)),
            Edit::ClearForced(instant) => Self::ClearForced { micros: instant.0 },
            Edit::Replace(plan) => Self::Replace(WirePlan::of(plan, climates)),
        }
    }

    pub fn into_edit(self, climates: &[Arc<Climate>]) -> Option<Edit> {
        Some(match self {
            Self::Change(change) => Edit::Change(change.into_change(climates)?),
            Self::Force(spell) => Edit::Force(spell.into_spell()?),
            Self::ClearForced { micros } => Edit::ClearForced(Instant(micros)),
            Self::Replace(plan) => Edit::Replace(plan.into_plan(climates)?.into()),
        })
    }
}

impl WirePlan {
    pub fn of(plan: &Plan, climates: &mut ClimateList) -> Self {
        Self {
            seed: plan.scene.seed,
            fixed_kind: Kind::number_of(plan.scene.fixed_kind) as i8,
            climate: climates.index_of(&plan.scene.climate),
            changes: plan.changes().iter().map(|it| WireChange::of(it, climates)).collect(),
            spells: plan.spells().list().into_iter().map(WireSpell::of).collect(),
        }
    }

    pub fn into_plan(self, climates: &[Arc<Climate>]) -> Option<Plan> {
        let (fixed_kind, climate) =
            (read_kind(self.fixed_kind)?, climates.get(self.climate)?.clone());
        let changes = self.changes.into_iter().map(|it| it.into_change(climates));
        let spells = self.spells.into_iter().map(WireSpell::into_spell);
        let scene = Settings { seed: self.seed, fixed_kind, climate };
        Plan::new(scene, changes.collect::<Option<_>>()?, spells.collect::<Option<_>>()?).ok()
    }
}

impl WireChange {
    fn of(change: &Change, climates: &mut ClimateList) -> Self {
        Self {
            from_micros: change.from.0,
            seed: change.seed,
            fixed_kind: change.fixed_kind.map(|kind| Kind::number_of(kind) as i8),
            climate: change.climate.as_ref().map(|climate| climates.index_of(climate)),
        }
    }

    fn into_change(self, climates: &[Arc<Climate>]) -> Option<Change> {
        let mut change =
            Change { from: Instant(self.from_micros), seed: self.seed, ..Change::NONE };
        if let Some(number) = self.fixed_kind {
            change.fixed_kind = Some(read_kind(number)?);
        }
        if let Some(index) = self.climate {
            change.climate = Some(climates.get(index)?.clone());
        }
        Some(change)
    }
}

impl WireSpell {
    fn of(Spell { kind, from, until, ease, is_sudden, cleared }: Spell) -> Self {
        Self {
            kind: kind as u8,
            from_micros: from.0,
            length_micros: (until - from).0,
            ease_micros: ease.0,
            is_sudden,
            cleared_micros: cleared.map(|instant| instant.0),
        }
    }

    fn into_spell(self) -> Option<Spell> {
        let from = Instant(self.from_micros);
        let spell = Spell {
            kind: *Kind::ALL.get(usize::from(self.kind))?,
            from,
            until: from + Span(self.length_micros),
            ease: Span(self.ease_micros),
            is_sudden: self.is_sudden,
            cleared: self.cleared_micros.map(Instant),
        };
        spell.check().ok()
    }
}

fn read_kind(number: i8) -> Option<Option<Kind>> {
    Kind::or_none("fixed_kind", number.into()).ok()
}
