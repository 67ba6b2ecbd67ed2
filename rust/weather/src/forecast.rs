//! Sums up the weather of a stretch of time.

use std::ops::Range;

use clock::Instant;

use crate::day::Day;
use crate::forcing;
use crate::hour::Hour;
use crate::hourly;
use crate::kind::Kind;
use crate::model::Model;

/// A day is named after the first of these that lasts so many hours.
const NOTABLE: [(Kind, f32); 4] =
    [(Kind::Storm, 0.25), (Kind::Snow, 0.25), (Kind::Rain, 0.25), (Kind::Fog, 1.5)];
const DAYTIME_HOURS: Range<f32> = 6.0..20.0;

/// One day's weather.
///
/// ```
/// let (from, day) = (clock::Instant::EPOCH, clock::DayShape::EARTH.day());
/// let forecast = weather::Forecaster::example().forecast(from..from + day, &[]);
/// assert!(forecast.low_celsius < forecast.high_celsius);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Forecast {
    /// The most notable kind that it has, or else the commonest by day.
    pub kind: Kind,
    /// The highest temperature.
    pub high_celsius: f32,
    /// The lowest temperature.
    pub low_celsius: f32,
    /// All that falls, as water.
    pub precipitation_mm: f32,
}

pub(crate) fn of(model: &Model, span: Range<Instant>) -> Forecast {
    let (mut low_celsius, mut high_celsius, mut precipitation_mm) = (f32::MAX, f32::MIN, 0.0);
    let (mut hours, mut daytime_hours) = ([0.0_f32; Kind::ALL.len()], [0.0_f32; Kind::ALL.len()]);
    for (day, part) in model.days(span) {
        precipitation_mm += fallen_mm(&day, part.clone());
        let part_end = part.end;
        for (hour, Range { start: mut from, end }) in Hour::each_in(&day, part) {
            let mut note_temperature = |instant: Instant| {
                let celsius = hour.air(&day, instant).celsius;
                (low_celsius, high_celsius) = (low_celsius.min(celsius), high_celsius.max(celsius));
            };
            while from < end {
                let kind = hour.kind(&day, from);
                let (start, until) = (day.hour_of(from), kind.until.min(end));
                hours[kind.value as usize] += day.hour_of(until) - start;
                if DAYTIME_HOURS.contains(&start) {
                    daytime_hours[kind.value as usize] += day.hour_of(until) - start;
                }
                note_temperature(std::mem::replace(&mut from, until));
            }
            if end == part_end {
                note_temperature(end);
            }
        }
    }
    let notable = NOTABLE.into_iter().find(|(kind, least)| hours[*kind as usize] >= *least);
    let longer = |one: Kind, other: Kind| {
        if daytime_hours[other as usize] > daytime_hours[one as usize] { other } else { one }
    };
    let commonest = longer(longer(Kind::Clear, Kind::Cloudy), Kind::Overcast);
    let kind = notable.map_or(commonest, |(kind, _)| kind);
    Forecast { kind, high_celsius, low_celsius, precipitation_mm }
}

pub(crate) fn precipitation_mm(model: &Model, span: Range<Instant>) -> f64 {
    model.days(span).fold(0.0, |sum, (day, part)| sum + f64::from(fallen_mm(&day, part)))
}

fn fallen_mm(day: &Day, part: Range<Instant>) -> f32 {
    if !day.spells.iter().any(|it| it.spell.acts_in(&part)) {
        return hourly::sum(&day.mm_per_hour, day.hour_of(part.start), day.hour_of(part.end));
    }
    let forced = |kind, _| forcing::mm_per_hour(kind);
    Hour::each_in(day, part).map(|(hour, part)| hour.sum(day, &day.mm_per_hour, part, forced)).sum()
}
