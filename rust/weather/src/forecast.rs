//! Sums up the weather of a stretch of time.

use std::ops::Range;

use clock::Instant;

use crate::day::Day;
use crate::forcing;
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
    for (day, part) in days_in(model, span) {
        precipitation_mm += fallen_mm(model, &day, part.clone());
        let mut note_temperature = |instant: Instant| {
            let celsius = model.air(&day, instant).celsius;
            (low_celsius, high_celsius) = (low_celsius.min(celsius), high_celsius.max(celsius));
        };
        let mut from = part.start;
        while from < part.end {
            let kind = model.kind(&day, from);
            let (hour, until) = (day.hour_of(from), kind.until.min(part.end));
            hours[kind.value as usize] += day.hour_of(until) - hour;
            if DAYTIME_HOURS.contains(&hour) {
                daytime_hours[kind.value as usize] += day.hour_of(until) - hour;
            }
            note_temperature(std::mem::replace(&mut from, until));
        }
        note_temperature(part.end);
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
    days_in(model, span).fold(0.0, |sum, (day, part)| sum + f64::from(fallen_mm(model, &day, part)))
}

fn fallen_mm(model: &Model, day: &Day, part: Range<Instant>) -> f32 {
    model.sum(day, &day.mm_per_hour, part, |kind, _| forcing::mm_per_hour(kind))
}

/// Each day that a span touches, with its part of the span.
fn days_in(model: &Model, span: Range<Instant>) -> impl Iterator<Item = (Day, Range<Instant>)> {
    let indices = model.source.year.read(span.start).0..;
    indices.take_while(move |index| model.span_of(*index).start < span.end).map(move |index| {
        let day = model.day(index);
        let part = span.start.max(day.span.start)..span.end.min(day.span.end);
        (day, part)
    })
}
