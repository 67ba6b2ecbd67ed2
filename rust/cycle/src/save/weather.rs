//! The weather's part of a saved state. Players' saves hold it, so its meaning may not change.

use clock::{Instant, Refusal, Span};
use serde::{Deserialize, Serialize};
use weather::{Kind, Plan, Spell};

use super::number::{Small, Wide};

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a Dictionary with seed, fixed_kind and forced")]
pub struct SavedWeather {
    seed: Wide,
    /// -1 for none.
    fixed_kind: Small,
    forced: Vec<SavedSpell>,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a Dictionary with kind, from_micros, until_micros and ease_micros")]
struct SavedSpell {
    kind: Small,
    from_micros: Wide,
    until_micros: Wide,
    ease_micros: Wide,
}

impl From<Plan> for SavedWeather {
    fn from(Plan { seed, fixed_kind, spells }: Plan) -> Self {
        let spell = |Spell { kind, from, until, ease }| SavedSpell {
            kind: Small(kind as i64),
            from_micros: Wide(from.0),
            until_micros: Wide(until.0),
            ease_micros: Wide(ease.0),
        };
        let (seed, fixed_kind) = (Wide(seed), Small(Kind::number_of(fixed_kind)));
        Self { seed, fixed_kind, forced: spells.into_iter().map(spell).collect() }
    }
}

impl SavedWeather {
    pub fn check(self) -> Result<Plan, Refusal> {
        let mut spells = Vec::new();
        for (index, it) in self.forced.into_iter().enumerate() {
            spells.push(Spell {
                kind: Kind::from_number(&format!("forced[{index}].kind"), it.kind.0)?,
                from: Instant(it.from_micros.0),
                until: Instant(it.until_micros.0),
                ease: Span(it.ease_micros.0),
            });
        }
        let fixed_kind = Kind::or_none("fixed_kind", self.fixed_kind.0)?;
        Plan { seed: self.seed.0, fixed_kind, spells }.check()
    }
}
