//! The seed, the fixed kind and the climate: as a scene holds them, and as a game changes them.

use std::sync::Arc;

use clock::Instant;

use crate::climate::Climate;
use crate::climate_spec::ClimateSpec;
use crate::kind::Kind;

/// What the natural weather is made from.
///
/// ```
/// assert_eq!(weather::Settings::example().fixed_kind, None);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// Picks one of all the weathers that a climate can have.
    pub seed: i64,
    /// Takes the place of the natural weather. Spells still apply.
    pub fixed_kind: Option<Kind>,
    /// The climate outside any region.
    pub climate: Arc<Climate>,
}

/// One of the [`Settings`].
///
/// ```
/// assert_eq!(weather::Settings::example().each()[0], weather::Setting::Seed(0));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "each is the field of the same name")]
pub enum Setting {
    Seed(i64),
    FixedKind(Option<Kind>),
    Climate(Arc<Climate>),
}

/// What a game has set in place of its scene's [`Settings`], from some instant until the next
/// change. `None` leaves a setting to the scene.
///
/// ```
/// let scene = weather::Settings::example();
/// assert_eq!(weather::Change::NONE.applied_to(&scene), scene);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the others are the settings of the same names")]
pub struct Change {
    /// [`Instant::DISTANT_PAST`] for a change that holds for all time.
    pub from: Instant,
    pub seed: Option<i64>,
    pub fixed_kind: Option<Option<Kind>>,
    pub climate: Option<Arc<Climate>>,
}

impl Settings {
    /// The natural weather of [`ClimateSpec::example`].
    pub fn example() -> Self {
        let climate = Climate::shared(ClimateSpec::example()).expect("the example is valid");
        Self { seed: 0, fixed_kind: None, climate }
    }

    /// The three settings as a list.
    pub fn each(&self) -> [Setting; 3] {
        let climate = Setting::Climate(self.climate.clone());
        [Setting::Seed(self.seed), Setting::FixedKind(self.fixed_kind), climate]
    }
}

impl Change {
    /// Leaves everything to the scene, for all time.
    pub const NONE: Self =
        Self { from: Instant::DISTANT_PAST, seed: None, fixed_kind: None, climate: None };

    /// The settings that hold under this change.
    pub fn applied_to(&self, scene: &Settings) -> Settings {
        Settings {
            seed: self.seed.unwrap_or(scene.seed),
            fixed_kind: self.fixed_kind.unwrap_or(scene.fixed_kind),
            climate: self.climate.as_ref().unwrap_or(&scene.climate).clone(),
        }
    }

    /// Sets one setting. If the value is the scene's own, the change stops overriding that setting.
    /// So a game that fixes rain for a cutscene and then sets the kind back doesn't override the
    /// fixed snow of a later scene.
    pub fn with(mut self, setting: Setting, scene: &Settings) -> Self {
        match setting {
            Setting::Seed(seed) => self.seed = (seed != scene.seed).then_some(seed),
            Setting::FixedKind(kind) => {
                self.fixed_kind = (kind != scene.fixed_kind).then_some(kind)
            }
            Setting::Climate(it) => self.climate = (it != scene.climate).then_some(it),
        }
        self
    }

    /// Whether it has a value of its own for this setting.
    pub fn sets(&self, setting: &Setting) -> bool {
        match setting {
            Setting::Seed(_) => self.seed.is_some(),
            Setting::FixedKind(_) => self.fixed_kind.is_some(),
            Setting::Climate(_) => self.climate.is_some(),
        }
    }

    pub(crate) fn has_values_of(&self, other: &Self) -> bool {
        (self.seed, self.fixed_kind, &self.climate)
            == (other.seed, other.fixed_kind, &other.climate)
    }
}

impl PartialEq for Climate {
    fn eq(&self, other: &Self) -> bool {
        self.spec() == other.spec()
    }
}
