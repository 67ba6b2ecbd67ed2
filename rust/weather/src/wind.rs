//! The wind, and how far it has carried the clouds. X is east and Y is south.
//!
//! The steady wind is the slope of a path that can be read at any time, so the clouds move with it.

use glam::{DVec2, Vec2};

use crate::air::Air;
use crate::maths::{lerp, smoothstep};
use crate::outline::NaturalWeather;
use crate::random::{RandomBits, RandomStream};

/// The prevailing wind and the changing one, as shares of the climate's mean speed.
const PREVAILING_SHARE: f32 = 0.74;
const CHANGING_SHARE: f32 = 0.68;
const GUSTS_A_DAY: f64 = 480.0;
/// A game's hours are short, so clouds at their true speed of 3.6 would race.
pub const CLOUD_KM_PER_HOUR_PER_METRE_PER_SECOND: f64 = 0.6;
/// A storm's downdraft blows even where the climate is still.
const STORM_METRES_PER_SECOND: f32 = 3.0;

/// `time` is the day's index and the share of it that has gone.
pub fn metres_per_second(natural: &NaturalWeather, time: (i64, f64), air: &Air) -> Vec2 {
    let ([before, now, next], share) = (path_points(natural, time.0), time.1 as f32);
    let changing = (now - before) * (1.0 - share) + (next - now) * share;
    let (prevailing, mean) = (prevailing(natural), natural.climate.spec().wind_metres_per_second);
    let steady = (prevailing * PREVAILING_SHARE + changing * CHANGING_SHARE) * mean;
    let gusts = time.1 * GUSTS_A_DAY;
    let first = time.0 * GUSTS_A_DAY as i64 + gusts as i64;
    let [from, to] = [first, first + 1]
        .map(|it| RandomBits::new(natural.seed, RandomStream::Gust, it).shares()[0]);
    let gust = lerp(from, to, smoothstep(0.0, 1.0, gusts.fract() as f32));
    let downdraft = prevailing * (STORM_METRES_PER_SECOND * air.storm * air.front);
    (steady * (1.0 + 0.6 * air.front) * (1.0 - 0.85 * air.fog) + downdraft)
        * (0.7 + 0.9 * gust * gust)
}

/// The steady wind summed up to `time`, in metres a second times days.
pub fn travel(natural: &NaturalWeather, time: (i64, f64)) -> DVec2 {
    let ([before, now, next], share) = (path_points(natural, time.0).map(DVec2::from), time.1);
    // A quadratic B-spline.
    let changing = (before + now) * 0.5
        + (now - before) * share
        + (next - now * 2.0 + before) * (0.5 * share * share);
    let prevailing = DVec2::from(prevailing(natural)) * (time.0 as f64 + share);
    (prevailing * f64::from(PREVAILING_SHARE) + changing * f64::from(CHANGING_SHARE))
        * f64::from(natural.climate.spec().wind_metres_per_second)
}

/// The direction toward which the prevailing wind blows, as a unit vector.
fn prevailing(natural: &NaturalWeather) -> Vec2 {
    let (sine, cosine) = libm::sincosf(natural.climate.spec().wind_from_degrees.to_radians());
    Vec2::new(-sine, cosine)
}

fn path_points(natural: &NaturalWeather, day: i64) -> [Vec2; 3] {
    [day - 1, day, day + 1].map(|day| {
        let [x, y, ..] = RandomBits::new(natural.seed, RandomStream::Wind, day).shares();
        Vec2::new(x, y) * 2.6 - 1.3
    })
}
