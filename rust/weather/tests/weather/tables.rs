//! Tables as people copy them: the recorded ones, the presets, and some like other real places.

use weather::{Climate, ClimateSpec, Forecaster, Plan, Settings, Year};

use crate::support::{earth, places};

const RECORDS: &str = include_str!("../../../../tests/reference/records.csv");
/// Made up to be like these places, in the columns of the records. They have no wet days.
const LIKENESSES: &str = "\
Accra,5.6,32 33 33 32 32 30 28 28 29 31 32 32,23 24 24 24 24 23 23 22 22 23 24 23,11 22 57 97 131 221 66 28 68 62 28 16
Jakarta,-6.2,30 30 31 32 32 32 32 32 33 33 32 31,24 24 25 25 25 25 24 24 25 25 25 25,390 340 220 140 115 85 60 50 60 100 130 210
Nairobi,-1.3,26 27 26 25 23 22 22 22 25 26 24 24,13 13 14 15 14 12 11 11 11 13 14 14,58 50 92 240 190 39 18 24 31 61 150 108
Recife,-8.1,30 30 30 30 29 28 28 28 28 29 30 30,23 23 23 23 22 22 21 21 21 22 23 23,106 133 210 290 312 390 350 200 110 50 40 60
Lima,-12,26 27 26 24 22 20 19 19 19 20 22 24,20 20 20 18 17 16 15 15 15 16 17 18,0.8 0.4 0.4 0.1 0.3 0.7 1 1.5 0.7 0.2 0.1 0.2
Arica,-18.5,26 26 26 24 21 19 18 18 19 20 22 24,20 20 19 17 16 15 14 14 15 16 17 18,0.2 0.2 0.2 0 0 0.2 0.3 0 0.1 0 0 0.2
Death Valley,36.5,20 23 28 33 38 44 47 47 42 34 25 19,6 10 14 18 24 29 33 32 26 18 10 5,9 13 6 3 1 1 3 3 5 3 3 7
Cherrapunji,25.3,16 17 21 22 22 23 22 23 23 23 20 17,7 9 13 15 16 18 18 18 18 16 12 8,11 46 240 938 1214 2294 3272 1760 1352 549 72 29
Yakutsk,62,-34 -28 -12 3 14 23 26 22 12 -3 -23 -34,-40 -38 -26 -10 2 10 13 9 1 -11 -30 -40,10 9 6 8 20 30 40 37 30 19 17 9
Vostok,-78.5,-27 -39 -53 -61 -62 -61 -62 -64 -62 -52 -37 -27,-38 -50 -62 -68 -69 -69 -70 -71 -70 -63 -50 -38,1 0.7 2 2.4 2.8 2.5 2.2 2.3 2.4 1.9 1.1 0.7";

macro_rules! presets {
    ($($name:literal),*) => {
        [$(include_str!(concat!("../../../../addons/day_night_cycle/climates/", $name, ".tres"))),*]
    };
}

pub struct Table {
    pub name: &'static str,
    pub latitude: f64,
    pub spec: ClimateSpec,
}

fn numbers(text: &str, separator: char) -> Vec<f32> {
    text.split(separator).map(|it| it.trim().parse().expect("a number")).collect()
}

pub fn tables() -> Vec<Table> {
    let read = |line: &'static str| {
        let cells: Vec<_> = line.split(',').collect();
        let row = |column: usize| cells.get(column).map_or(Vec::new(), |it| numbers(it, ' '));
        let spec = ClimateSpec {
            high_celsius: row(2),
            low_celsius: row(3),
            precipitation_mm: row(4),
            wet_day_shares: row(5),
            ..ClimateSpec::example()
        };
        Table { name: cells[0], latitude: cells[1].parse().expect("a latitude"), spec }
    };
    RECORDS.lines().skip(1).chain(LIKENESSES.lines()).map(read).collect()
}

pub fn table(name: &str) -> ClimateSpec {
    tables().into_iter().find(|it| it.name == name).expect("a known table").spec
}

/// The records that have wet days, all of them.
pub fn measured() -> Vec<(&'static str, ClimateSpec)> {
    let long = tables().into_iter().take(2).map(|it| (it.name, it.spec));
    places().into_iter().take(2).map(|it| (it.name, it.spec)).chain(long).collect()
}

/// The rows of a new `DayNightClimate`.
pub fn temperate() -> ClimateSpec {
    let script = include_str!("../../../../addons/day_night_cycle/nodes/day_night_climate.gd");
    rows_of(script, "var ", ['[', ']'])
}

/// The rows of the six presets.
pub fn presets() -> Vec<ClimateSpec> {
    let files = presets!("oceanic", "mediterranean", "desert", "tropical", "arctic");
    files.iter().map(|file| rows_of(file, "\n", ['(', ')'])).chain([temperate()]).collect()
}

fn rows_of(text: &str, before_name: &str, brackets: [char; 2]) -> ClimateSpec {
    let row = |name: &str| {
        let (_, rest) = text.split_once(&format!("{before_name}{name}")).expect("a row");
        numbers(rest.split(brackets).nth(1).expect("a list"), ',')
    };
    ClimateSpec {
        high_celsius: row("high_celsius"),
        low_celsius: row("low_celsius"),
        precipitation_mm: row("precipitation_mm"),
        wet_day_shares: row("wet_day_shares"),
        ..ClimateSpec::example()
    }
}

pub fn july_first(mut spec: ClimateSpec) -> ClimateSpec {
    let ClimateSpec { high_celsius, low_celsius, precipitation_mm, wet_day_shares, .. } = &mut spec;
    for row in [high_celsius, low_celsius, precipitation_mm, wet_day_shares] {
        let half = row.len() / 2;
        row.rotate_left(half);
    }
    spec
}

pub fn forecaster_at(latitude: f64, spec: ClimateSpec) -> Forecaster {
    let climate = Climate::new(spec).expect("a valid climate").into();
    Forecaster::new(
        Year::of(&earth(), latitude),
        Plan::of(Settings { seed: 0, fixed_kind: None, climate }),
    )
}
