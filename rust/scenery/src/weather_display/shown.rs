//! The weather at the observer, which is worked out again only when it can have changed.

use std::ops::RangeInclusive;
use std::sync::Arc;

use cycle::weather::{Conditions, Kind, Region};
use cycle::{Cycle, Instant, Span};
use glam::{FloatExt, Vec2};
use sky::smoothstep;

/// Rain and snow have all their drops at these rates.
const HEAVY_RAIN_MM_PER_HOUR: f32 = 14.0;
const HEAVY_SNOW_MM_PER_HOUR: f32 = 2.5;
/// A canvas's fog starts at the first visibility, and is at its thickest at the second.
const THINNEST_FOG_METRES: f32 = 2500.0;
const THICKEST_FOG_METRES: f32 = 100.0;
/// The largest factor that an author may put on the number of drops.
pub const MOST_DROP_AMOUNT: u32 = 4;
/// The weather is read anew this often. A gust, which changes fastest, then lasts 90 readings.
const STEPS_A_DAY: i64 = 43_200;
/// How early rain and snow are announced. A fast clock looks a 24th of a day ahead at most.
const NOTICE_REAL_SECONDS: f64 = 4.0;
const LONGEST_NOTICE_DAYS: f64 = 1.0 / 24.0;

/// What the picture and the sound need to know of the weather.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ShownWeather {
    /// The share of all drops that fall, from 0 to 1.
    pub density: f32,
    /// The share of those that are snow.
    pub snow_share: f32,
    /// Along the scene's X and Z.
    pub wind_metres_per_second: Vec2,
    /// The thickness of the fog on a canvas: 0 for none, and 1 in the thickest.
    pub fog_thickness: f32,
    /// How dense the banks of fog are in 3D, from 0 to 1. Rain and snow make none.
    pub fog_banks: f32,
    /// Whether open ground is wet or has snow on it.
    pub is_ground_covered: bool,
    /// Whether lightning may strike.
    pub is_storm: bool,
}

impl ShownWeather {
    fn of(conditions: &Conditions) -> Self {
        let Conditions { snow_share, wind_metres_per_second, .. } = *conditions;
        let heavy = HEAVY_RAIN_MM_PER_HOUR.lerp(HEAVY_SNOW_MM_PER_HOUR, snow_share);
        let haziness = (THINNEST_FOG_METRES / conditions.visibility_metres).max(1.0);
        let density = (conditions.intensity_mm_per_hour / heavy).clamp(0.0, 1.0).powf(0.6);
        Self {
            density,
            fog_banks: smoothstep(2.0, 6.0, haziness) * smoothstep(0.25, 0.0, density),
            snow_share,
            wind_metres_per_second,
            fog_thickness: haziness.log(THINNEST_FOG_METRES / THICKEST_FOG_METRES),
            is_ground_covered: conditions.wetness + conditions.snow_depth_metres > 0.0,
            is_storm: conditions.kind == Kind::Storm,
        }
    }
}

/// Follows a cycle's weather at one place.
///
/// ```
/// let mut watch = scenery::weather_display::WeatherWatch::default();
/// assert_eq!(watch.follow(&cycle::Cycle::default(), &[]).density, 0.0, "it has no weather");
/// ```
#[derive(Debug, Default)]
pub struct WeatherWatch {
    shown: ShownWeather,
    /// The revision and the instants for which `shown` is close enough.
    validity: Option<([u32; 2], RangeInclusive<Instant>)>,
    regions: Vec<Region>,
}

impl WeatherWatch {
    /// The weather now, under the climates of the observer's volumes.
    #[inline]
    pub fn follow(&mut self, cycle: &Cycle, regions: &[Region]) -> ShownWeather {
        let is_same = |(one, other): (&Region, &Region)| {
            one.weight == other.weight && Arc::ptr_eq(&one.climate, &other.climate)
        };
        let is_valid = self.validity.as_ref().is_some_and(|(revision, instants)| {
            cycle.shown_conditions_revision() == Some(*revision)
                && instants.contains(&cycle.instant())
        });
        let is_in_same_place =
            regions.len() == self.regions.len() && regions.iter().zip(&self.regions).all(is_same);
        if !(is_valid && is_in_same_place) {
            self.ask(cycle, regions);
        }
        self.shown
    }

    /// Whether rain or snow will show within a few real seconds, at the latest place.
    pub fn expects_drops(&self, cycle: &Cycle) -> bool {
        let longest_seconds = LONGEST_NOTICE_DAYS * cycle.calendar().day_shape().day().seconds();
        let seconds = (NOTICE_REAL_SECONDS * cycle.rate()).clamp(-longest_seconds, longest_seconds);
        // The present counts too, since the picture lags behind a sudden spell.
        [Span::ZERO, Span::from_seconds(seconds)].into_iter().any(|ahead| {
            let conditions = cycle.conditions(cycle.instant() + ahead, &self.regions);
            conditions.is_some_and(|it| it.intensity_mm_per_hour > 0.0)
        })
    }

    fn ask(&mut self, cycle: &Cycle, regions: &[Region]) {
        let (now, step) =
            (cycle.instant(), Span(cycle.calendar().day_shape().day().0 / STEPS_A_DAY));
        let conditions = cycle.shown_conditions(now, regions);
        self.shown = conditions.as_ref().map(ShownWeather::of).unwrap_or_default();
        self.validity = cycle.shown_conditions_revision().map(|it| (it, now - step..=now + step));
        regions.clone_into(&mut self.regions);
    }
}
