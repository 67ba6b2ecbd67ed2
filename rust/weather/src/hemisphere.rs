//! Which side of the equator a climate's table is written for.

use clock::Refusal;

use crate::maths::smoothstep;

/// Past the equator, a table's seasons turn into their opposites over this many degrees.
pub(crate) const EQUATOR_BAND_DEGREES: f32 = 1.0;
/// The months from May to September, each with how near it is to the height of the northern summer.
const SUMMER_WEIGHTS: [(usize, f32); 5] = [(4, 0.5), (5, 0.866), (6, 1.0), (7, 0.866), (8, 0.5)];
/// Near the equator the temperature hardly changes, and summer is when it rains. A year's rain that
/// all falls in midsummer counts as much as a summer that is this much warmer than the year.
const RAIN_WEIGHT_CELSIUS: f32 = 2.5;
/// A table with weaker seasons than this has none, and counts as northern.
const WEAKEST_SEASONS_CELSIUS: f32 = 0.1;

/// The side of the equator on which a table's first month is January. On the other side, its
/// seasons shift by half a year.
///
/// ```
/// assert_eq!(weather::Hemisphere::from_number(2), Ok(weather::Hemisphere::Southern));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hemisphere {
    /// A table whose summer is in July is northern. Any other never shifts, since some places north
    /// of the equator are coolest in August.
    #[default]
    Automatic = 0,
    /// It shifts south of the equator.
    Northern = 1,
    /// It shifts north of the equator.
    Southern = 2,
}

impl Hemisphere {
    /// The hemisphere that has this number in scripts, saved states and messages.
    pub fn from_number(number: i64) -> Result<Self, Refusal> {
        let allowed = "AUTOMATIC (0), NORTHERN (1) or SOUTHERN (2)";
        let all = [Self::Automatic, Self::Northern, Self::Southern];
        let found = all.into_iter().find(|it| *it as i64 == number);
        found.ok_or_else(|| Refusal::argument("hemisphere", allowed, number))
    }

    /// From 0 where a table applies as it is written, to 1 where it is shifted by half a year.
    pub(crate) fn shifted_share(self, july_summer_celsius: f32, latitude: f32) -> f32 {
        match self {
            Self::Automatic if july_summer_celsius < -WEAKEST_SEASONS_CELSIUS => 0.0,
            Self::Automatic | Self::Northern => smoothstep(0.0, -EQUATOR_BAND_DEGREES, latitude),
            Self::Southern => smoothstep(0.0, EQUATOR_BAND_DEGREES, latitude),
        }
    }
}

/// How much warmer and wetter a table's July is than its January. It is negative for a table whose
/// summer is in its first month. Shifting a table by half a year changes only the sign, so a
/// southern table may start with either January or July.
pub(crate) fn july_summer_celsius(mean_celsius: &[f32], precipitation_mm: &[f32]) -> f32 {
    let summer_less_winter = |months: &[f32]| -> f32 {
        let differences = SUMMER_WEIGHTS
            .map(|(month, weight)| weight * (months[month] - months[(month + 6) % months.len()]));
        differences.iter().sum()
    };
    let year_mm = precipitation_mm.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    summer_less_winter(mean_celsius) / 6.0
        + RAIN_WEIGHT_CELSIUS * summer_less_winter(precipitation_mm) / year_mm
}
