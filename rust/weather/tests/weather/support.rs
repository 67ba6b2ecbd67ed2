//! Climates and clocks for the tests.

use clock::{Calendar, Clock, Date, DayShape, Instant, Span, TimeZone};
use proptest::test_runner::{Config, RngSeed};
use weather::{
    Climate, ClimateSpec, Conditions, Edit, Forecaster, Kind, Plan, Settings, Spell, Year,
};

const MEASURED: &str = include_str!("../../../../tests/reference/climates.csv");
/// Made up to be like the hardest real climates, in the columns of the measured ones.
const EXTREMES: &str = "\
Monsoon,2382,0.228,6.0,20.3,1.2,0.7,31 31 33 33 34 32 30 30 31 34 34 32,17 18 21 24 27 27 25 25 25 24 21 19,1 1 0 1 11 530 840 590 330 66 10 2,0.01 0.0 0.0 0.0 0.02 0.5 0.88 0.8 0.42 0.09 0.01 0.01
Steppe,271,0.11,1.5,12.1,5.0,0.78,-16 -10 -1 10 18 23 25 23 17 8 -5 -14,-27 -24 -15 -5 3 10 13 11 4 -5 -16 -24,2 3 4 9 22 47 66 72 28 9 6 3,0.02 0.03 0.04 0.06 0.11 0.21 0.31 0.27 0.13 0.06 0.05 0.03
Desert,26,0.015,1.3,85.4,2.3,0.72,19 21 24 29 32 35 35 35 33 30 25 21,9 10 12 15 18 21 22 23 21 18 14 11,5 4 4 1 0.5 0 0 0 0 0.7 4 6.8,0.04 0.03 0.03 0.01 0.01 0 0 0 0 0 0.02 0.04
Polar,197,0.128,1.6,10.9,5.5,0.8,-10 -10 -9 -6 -1 6 10 8 4 -2 -5 -7,-16 -17 -16 -13 -5 2 6 4 0 -7 -10 -13,19 17 16 9 8 8 19 22 22 16 20 21,0.16 0.15 0.14 0.08 0.07 0.07 0.13 0.15 0.15 0.13 0.15 0.16
Rainforest,3900,0.66,4.2,2.2,0.8,0.45,30 30 31 32 33 33 32 32 32 32 31 31,23 23 23 23 24 23 23 23 23 23 23 23,600 450 320 270 240 210 190 220 250 320 360 470,0.8 0.72 0.65 0.62 0.6 0.55 0.5 0.55 0.62 0.72 0.78 0.81";

pub const DAY: Span = Span(86_400_000_000);
pub const HOUR: Span = Span(3_600_000_000);

pub struct Place {
    pub name: &'static str,
    pub mm_a_year: f64,
    pub wet_day_share: f64,
    pub dry_spell_days: f64,
    pub spec: ClimateSpec,
}

pub fn places() -> Vec<Place> {
    let number = |text: &str| text.trim().parse::<f32>().expect("a number");
    let read = |line: &'static str| {
        let cells: Vec<_> = line.split(',').collect();
        let months = |column: usize| cells[column].split(' ').map(number).collect();
        Place {
            name: cells[0],
            mm_a_year: number(cells[1]).into(),
            wet_day_share: number(cells[2]).into(),
            dry_spell_days: number(cells[4]).into(),
            spec: ClimateSpec {
                wet_spell_days: number(cells[3]),
                temperature_spread_celsius: number(cells[5]),
                temperature_persistence: number(cells[6]),
                high_celsius: months(7),
                low_celsius: months(8),
                precipitation_mm: months(9),
                wet_day_shares: months(10),
                ..ClimateSpec::example()
            },
        }
    };
    MEASURED.lines().skip(1).chain(EXTREMES.lines()).map(read).collect()
}

pub fn spec_of(name: &str) -> ClimateSpec {
    places().into_iter().find(|place| place.name == name).expect("a known place").spec
}

pub fn earth() -> Clock {
    assert_eq!(DayShape::EARTH.day(), DAY);
    Clock::new(Calendar::Gregorian, TimeZone::UTC)
}

pub fn forecaster_on(clock: &Clock, spec: ClimateSpec, seed: i64) -> Forecaster {
    let climate = Climate::new(spec).expect("a valid climate").into();
    Forecaster::new(Year::of(clock, 30.0), Plan::of(Settings { seed, fixed_kind: None, climate }))
}

pub fn forecaster(name: &str, seed: i64) -> Forecaster {
    forecaster_on(&earth(), spec_of(name), seed)
}

pub fn midnight(year: i64, month: i64, day: i64) -> Instant {
    Instant::EPOCH + DAY * Calendar::Gregorian.day_index(Date::new(year, month, day))
}

/// A spell that was forced ahead of its time, so that it eases in.
pub fn force(forecaster: &mut Forecaster, kind: Kind, from: Instant, length: Span) {
    forecaster.edit(Edit::Force(Spell::new(kind, from, length, from - DAY, forecaster.year())));
}

/// The conditions at so many steps.
pub fn samples(
    forecaster: &Forecaster,
    from: Instant,
    step: Span,
    count: i64,
) -> impl Iterator<Item = Conditions> {
    (0..count).map(move |index| forecaster.conditions(from + step * index, &[]))
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, n), it| (sum + it, n + 1.0));
    sum / count
}
