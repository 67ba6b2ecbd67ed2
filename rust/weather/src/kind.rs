//! The names that weather goes by.

use clock::{Refusal, require_within};

/// The weather in a word. Games store these numbers.
///
/// ```
/// assert_eq!(weather::Kind::from_number("kind", 4), Ok(weather::Kind::Rain));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the DayNightWeather constant of the same name")]
pub enum Kind {
    Clear,
    Cloudy,
    Overcast,
    Fog,
    Rain,
    Storm,
    Snow,
}

impl Kind {
    /// In the order of their numbers.
    pub const ALL: [Self; 7] =
        [Self::Clear, Self::Cloudy, Self::Overcast, Self::Fog, Self::Rain, Self::Storm, Self::Snow];
    const LAST_NUMBER: i64 = Self::ALL.len() as i64 - 1;

    /// `name` is used in the error message.
    pub fn from_number(name: &str, number: i64) -> Result<Self, Refusal> {
        require_within(name, number, 0..=Self::LAST_NUMBER).map(|it| Self::ALL[it as usize])
    }

    /// Like [`Self::from_number`], where -1 is no kind.
    pub fn or_none(name: &str, number: i64) -> Result<Option<Self>, Refusal> {
        require_within(name, number, -1..=Self::LAST_NUMBER)?;
        Ok(Self::from_number(name, number).ok())
    }

    /// The opposite of [`Self::or_none`].
    pub fn number_of(kind: Option<Self>) -> i64 {
        kind.map_or(-1, |kind| kind as i64)
    }

    /// In English, as the inspector and the HUD show it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Clear => "Clear",
            Self::Cloudy => "Cloudy",
            Self::Overcast => "Overcast",
            Self::Fog => "Fog",
            Self::Rain => "Rain",
            Self::Storm => "Storm",
            Self::Snow => "Snow",
        }
    }

    /// Whether something falls.
    pub fn is_wet(self) -> bool {
        matches!(self, Self::Rain | Self::Storm | Self::Snow)
    }
}
