//! Tells from a day's outline which kinds it can't have. That is far quicker than finding those
//! that it has.

use crate::air::LEAST_SNOW_SHARE;
use crate::kind::Kind;
use crate::model::{DayPart, Model};
use crate::temperature::{self, snow_share};

/// Allows for the rounding of the temperatures between a day's low and high.
const MARGIN_CELSIUS: f32 = 0.01;

/// Flags, with the bit of each kind that this part of a day may have.
pub(crate) fn of(model: &Model, part: &DayPart) -> i64 {
    let forced = model.forced_kinds(part).fold(0, |flags, kind| flags | 1 << kind as i64);
    let is_forced = |kind: Kind| forced >> kind as i64 & 1 == 1;
    let (today, celsius) =
        (&part.outlines[1], temperature::reached(part.outlines.map(|it| it.celsius)));
    let is_wet =
        today.shower.is_some() || Kind::ALL.into_iter().any(|it| it.is_wet() && is_forced(it));
    let is_cold = |celsius: f32| snow_share(celsius) >= LEAST_SNOW_SHARE;
    let may_rain = is_wet && (!is_cold(celsius.high + MARGIN_CELSIUS) || forced != 0);
    let is_natural = |kind: Kind| match kind {
        Kind::Clear | Kind::Cloudy | Kind::Overcast => true,
        Kind::Fog => today.fog > 0.0,
        Kind::Rain => may_rain,
        Kind::Storm => {
            may_rain && part.outlines.iter().flat_map(|it| &it.shower).any(|it| it.is_storm)
        }
        Kind::Snow => is_wet && is_cold(celsius.low - MARGIN_CELSIUS),
    };
    Kind::ALL.into_iter().fold(forced, |flags, it| flags | i64::from(is_natural(it)) << it as i64)
}
