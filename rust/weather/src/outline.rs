//! Draws each day's weather in outline: its rain, its temperatures, its clouds and its fog.
//!
//! Wet and dry days are a Markov chain. Some draws make a day wet or dry whatever came before, so
//! any day is found by looking back to the last such draw.

use crate::climate::Climate;
use crate::hourly::HOURS;
use crate::maths::{lerp, smoothstep};
use crate::normals::{LEAST_WET_MM, TEMPERATURE_MEMORY_DAYS};
use crate::random::{RandomBits, RandomStream};
use crate::temperature::Extremes;
use crate::year::{MonthPlace, Year};

/// The most days that one call can draw.
pub const MOST_DAYS: usize = 64;
/// Clouds take this share off the range between a wet day's low and high.
const WET_RANGE_LOSS: f32 = 0.35;
const MIRRORED_YEARS: f64 = 10.0;
const FEWEST_MIRRORED_DAYS: i64 = 1000;

/// All that the natural weather is a function of.
#[derive(Clone, Copy)]
pub struct NaturalWeather<'a> {
    pub climate: &'a Climate,
    pub year: &'a Year,
    pub seed: i64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Outline {
    pub celsius: Extremes,
    /// The day's main fall of rain or snow.
    pub shower: Option<Shower>,
    /// The cover at midnight and at noon, without that of any rain.
    pub covers: [f32; 2],
    /// The morning's fog at its thickest. See [`Air::fog`](crate::air::Air::fog).
    pub fog: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Shower {
    /// The precipitation of the whole day.
    pub mm: f32,
    pub from_hour: u8,
    pub until_hour: u8,
    pub is_storm: bool,
    /// Whether the sun is soon out again.
    pub clears_fast: bool,
    /// Whether it also rains through the coming midnight, if tomorrow is wet.
    pub rains_overnight: bool,
    /// These decide how the rate varies from hour to hour.
    pub bits: RandomBits,
}

impl NaturalWeather<'_> {
    /// Fills `outlines` with the days from `first_day` on.
    pub fn draw(&self, first_day: i64, outlines: &mut [Outline]) {
        let normals = &self.climate.normals;
        let mut noise = [0.0; MOST_DAYS + TEMPERATURE_MEMORY_DAYS];
        let noise = &mut noise[..outlines.len() + TEMPERATURE_MEMORY_DAYS - 1];
        self.temperature_noise(first_day + 1 - TEMPERATURE_MEMORY_DAYS as i64, noise);
        let mut was_wet = self.is_wet(first_day - 1);
        for (index, (outline, day)) in outlines.iter_mut().zip(first_day..).enumerate() {
            let written = self.year.place(day);
            let place = self.rain_place(day, written);
            let chance = self.wet_chances(&place)[usize::from(was_wet)];
            let draw = self.rain_draw(day, &place);
            was_wet = draw < chance;
            let (wet_share, wet) = (normals.wet_shares[place.month], f32::from(was_wet));
            let usual = self.usual_celsius(written);
            let mean = 0.5 * (usual.low + usual.high) + normals.anomaly(&noise[index..]);
            let range =
                (usual.high - usual.low).max(0.0) * (1.0 + WET_RANGE_LOSS * (wet_share - wet));
            let celsius = Extremes { low: mean - 0.5 * range, high: mean + 0.5 * range };
            let [midnight, noon, fog, thickness] =
                RandomBits::new(self.seed, RandomStream::Sky, day).shares();
            let has_fog = fog < self.climate.spec().fog_day_share;
            *outline = Outline {
                celsius,
                shower: was_wet.then(|| self.shower(day, &place, draw / chance, celsius)),
                covers: [midnight, noon]
                    .map(|random| (0.8 * wet_share + 0.15 * wet + random - 0.37).clamp(0.0, 0.97)),
                fog: if has_fog { 0.72 + 0.22 * thickness } else { 0.0 },
            };
        }
    }

    /// Just past the equator, the table's own month fades into the opposite one.
    fn usual_celsius(&self, written: MonthPlace) -> Extremes {
        let usual = |place: MonthPlace| self.climate.normals.usual(place.month, place.share);
        match self.climate.shifted_share(self.year) {
            0.0 => usual(written),
            1.0 => usual(written.opposite()),
            share => {
                let (one, other) = (usual(written), usual(written.opposite()));
                Extremes {
                    low: lerp(one.low, other.low, share),
                    high: lerp(one.high, other.high, share),
                }
            }
        }
    }

    /// A day is either wet or dry, so its rain can't fade in that way. Instead, more and more days
    /// take theirs from the opposite month.
    fn rain_place(&self, day: i64, written: MonthPlace) -> MonthPlace {
        let is_shifted = match self.climate.shifted_share(self.year) {
            0.0 => false,
            1.0 => true,
            share => RandomBits::new(self.seed, RandomStream::Sky, day).with(0).shares()[0] < share,
        };
        if is_shifted { written.opposite() } else { written }
    }

    /// Every second stretch of years has the numbers of the one before it with the opposite sign,
    /// so that the means over a century match the table.
    fn temperature_noise(&self, first_day: i64, noise: &mut [f32]) {
        let days = ((self.year.days() * MIRRORED_YEARS) as i64).max(FEWEST_MIRRORED_DAYS);
        let (mut stretch, mut day) = (first_day.div_euclid(days), first_day.rem_euclid(days));
        for value in noise {
            let bits =
                RandomBits::new(self.seed, RandomStream::Temperature, (stretch >> 1) * days + day);
            *value = if stretch & 1 == 0 { bits.normal() } else { -bits.normal() };
            (stretch, day) = if day + 1 == days { (stretch + 1, 0) } else { (stretch, day + 1) };
        }
    }

    fn is_wet(&self, mut day: i64) -> bool {
        loop {
            let place = self.rain_place(day, self.year.place(day));
            let (draw, [after_dry, after_wet]) =
                (self.rain_draw(day, &place), self.wet_chances(&place));
            if draw < after_dry || draw >= after_wet {
                return draw < after_dry;
            }
            day -= 1;
        }
    }

    /// The chance that a day is wet: first after a dry day, and then after a wet one.
    fn wet_chances(&self, place: &MonthPlace) -> [f32; 2] {
        let normals = &self.climate.normals;
        let share = normals.wet_shares[place.month];
        let after_dry = share * (1.0 - normals.wet_persistence);
        // A month with no rain at all also ends the spell that runs into it.
        [after_dry, if share > 0.0 { after_dry + normals.wet_persistence } else { 0.0 }]
    }

    /// Stratified over the same month of 32 years, so that even a desert has as many wet days as
    /// its table says.
    fn rain_draw(&self, day: i64, place: &MonthPlace) -> f32 {
        let group = ((place.year >> 5) << 20) + ((place.days_gone >> 5) << 4) + place.month as i64;
        RandomBits::new(self.seed, RandomStream::Rain, group).stratified_share(place.year, day)
    }

    /// `rank` is from 0 for the lightest of wet days to 1 for the heaviest.
    fn shower(&self, day: i64, place: &MonthPlace, rank: f32, celsius: Extremes) -> Shower {
        // An exponential distribution without the last 1% of its tail, scaled to a mean of 1.
        let heaviness = -libm::logf(1.0 - 0.99 * rank) / 0.9535;
        let over_mm = (self.climate.normals.wet_day_mm[place.month] - LEAST_WET_MM).max(0.0);
        let mm = LEAST_WET_MM + over_mm * heaviness;
        let bits = RandomBits::new(self.seed, RandomStream::Shower, day);
        let [storm, length, start, random] = bits.shares();
        let storms = self.climate.spec().storm_share;
        // Heavier days are likelier to be stormy.
        let chance = storms + storms.min(1.0 - storms) * (2.0 * rank - 1.0);
        let is_storm = storm < chance * smoothstep(3.0, 12.0, celsius.low);
        let (hours, earliest) = match is_storm {
            true => ((1.7 + 0.3 * mm.sqrt() + length).min(8.0), 12),
            false => ((1.5 + mm.sqrt() * (1.0 + 1.8 * length)).min(20.0), 0),
        };
        let from_hour =
            earliest + (start * f32::from(HOURS as u8 + 1 - earliest - hours as u8)) as u8;
        Shower {
            mm,
            from_hour,
            until_hour: from_hour + hours as u8,
            is_storm,
            clears_fast: is_storm || length < 0.5,
            rains_overnight: random < 0.45,
            bits,
        }
    }
}
