//! Sums up the weather of a stretch of time.

use std::ops::Range;

use clock::Instant;

use crate::air::Air;
use crate::day::Day;
use crate::forcing;
use crate::hour::Hour;
use crate::kind::Kind;
use crate::model::{DayPart, Model};

/// A day gets the first of these kinds that lasts at least the given number of hours.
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
    /// Storm, snow, rain or fog if the day has enough of one. Otherwise it is the kind that lasts
    /// longest in the daytime.
    pub kind: Kind,
    /// The highest temperature.
    pub high_celsius: f32,
    /// The lowest temperature.
    pub low_celsius: f32,
    /// All the rain and melted snow of the day.
    pub precipitation_mm: f32,
}

pub(crate) fn of(model: &Model, span: Range<Instant>) -> Forecast {
    let (mut low_celsius, mut high_celsius, mut precipitation_mm) = (f32::MAX, f32::MIN, 0.0);
    let (mut hours, mut daytime_hours) = ([0.0_f32; Kind::ALL.len()], [0.0_f32; Kind::ALL.len()]);
    for (day, part) in model.days(span) {
        precipitation_mm += fallen_mm(&day, part.clone());
        let part_end = part.end;
        for (hour, Range { start, end }) in Hour::each_in(&day, part) {
            let mut note_temperature = |Air { celsius, .. }| {
                (low_celsius, high_celsius) = (low_celsius.min(celsius), high_celsius.max(celsius));
            };
            // The pieces must be whole, or their changes of kind would not be those of the signal.
            let mut pieces = hour.pieces(hour.span.clone());
            while let Some(piece) = pieces.advance().filter(|piece| piece.span.start < end) {
                for (kind, air) in piece.kinds(&day, hour.span.end) {
                    let (from, until) = (kind.from.max(start), kind.until.min(end));
                    if from >= until {
                        continue;
                    }
                    let (from_hour, until_hour) = (day.hour_of(from), day.hour_of(until));
                    hours[kind.value as usize] += until_hour - from_hour;
                    if DAYTIME_HOURS.contains(&from_hour) {
                        daytime_hours[kind.value as usize] += until_hour - from_hour;
                    }
                    note_temperature(if from == kind.from { air } else { piece.air(&day, from) });
                }
            }
            if end == part_end {
                note_temperature(hour.air(&day, end));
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
    let may_be_wet =
        |part: &DayPart| part.outlines[1].shower.is_some() || model.may_force(part, Kind::is_wet);
    let wet_parts = model.day_parts(span).filter(may_be_wet);
    wet_parts.fold(0.0, |sum, part| sum + f64::from(fallen_mm(&model.day_of(&part), part.span)))
}

fn fallen_mm(day: &Day, part: Range<Instant>) -> f32 {
    if !day.spells.iter().any(|it| it.spell.acts_in(&part)) {
        return day.sum(&day.mm_per_hour, &part);
    }
    Hour::each_in(day, part).map(|(hour, part)| fallen_in_hour_mm(day, &hour, part)).sum()
}

fn fallen_in_hour_mm(day: &Day, hour: &Hour, part: Range<Instant>) -> f32 {
    if !hour.has_spells_in(&part) {
        return day.sum(&day.mm_per_hour, &part);
    }
    let (mut pieces, mut mm) = (hour.pieces(part), 0.0);
    while let Some(piece) = pieces.advance() {
        mm += piece.sums(day, [&day.mm_per_hour], |kind, _| [forcing::mm_per_hour(kind)])[0];
    }
    mm
}
