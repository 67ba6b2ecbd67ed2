//! The climate fits any calendar, zone and hemisphere.

use clock::{Calendar, CalendarSpec, Clock, Instant, Span, TimeZone};
use proptest::prelude::*;
use weather::{Climate, Forecaster, Plan, Year};

use crate::plausible::assert_plausible;
use crate::support::{
    DAY, HOUR, earth, forecaster, forecaster_on, mean, midnight, samples, seeded, spec_of,
};

fn invented(spec: CalendarSpec) -> Clock {
    Clock::new(Calendar::invent(spec).expect("a valid calendar"), TimeZone::UTC)
}

#[test]
fn four_short_seasons_have_the_weather_of_earths() {
    let season_names = ["Spring", "Summer", "Fall", "Winter"].map(String::from).into();
    let spec = CalendarSpec {
        month_lengths: vec![28; 4],
        season_names,
        hours_per_day: 10,
        ..Default::default()
    };
    let (clock, climate) = (invented(spec), spec_of("Seattle"));
    let (forecaster, day) = (forecaster_on(&clock, climate.clone(), 0), clock.shape().day());
    for season in 0..4 {
        let starts =
            (0..200 * 28).map(|it| Instant::EPOCH + day * (it / 28 * 112 + season * 28 + it % 28));
        let days: Vec<_> = starts.map(|from| forecaster.forecast(from..from + day, &[])).collect();
        let usual =
            |months: &[f32]| mean((2..5).map(|it| months[(3 * season as usize + it) % 12].into()));
        let high = mean(days.iter().map(|it| it.high_celsius.into()));
        assert!((high - usual(&climate.high_celsius)).abs() < 0.5, "season {season}: {high}");
        let mm = mean(days.iter().map(|it| it.precipitation_mm.into())) * 30.44;
        assert!(
            (mm / usual(&climate.precipitation_mm) - 1.0).abs() < 0.15,
            "season {season}: {mm}"
        );
    }
    let rates = samples(&forecaster, Instant::EPOCH, Span::SECOND * 60, 600 * 20);
    let mm = rates.map(|it| f64::from(it.precipitation_mm_per_hour) / 60.0).sum::<f64>();
    let fallen = forecaster.precipitation_mm(Instant::EPOCH, Instant::EPOCH + day * 20, &[]);
    assert!(
        mm > 5.0 && (mm - fallen).abs() < 0.1,
        "a rate is for the calendar's hour: {mm} {fallen}"
    );
}

#[test]
fn south_of_the_equator_july_is_cold() {
    let climate = Climate::new(spec_of("New York")).unwrap().into();
    let forecaster = Forecaster::new(
        Year::of(&earth(), -30.0),
        Plan::of(weather::Settings { seed: 0, fixed_kind: None, climate }),
    );
    let julys = (2000..2040)
        .flat_map(|year| samples(&forecaster, midnight(year, 7, 1) + HOUR * 15, DAY, 31));
    assert!((mean(julys.map(|it| it.temperature_celsius.into())) - 4.4).abs() < 1.0);
}

#[test]
fn a_zone_has_the_same_weather_by_its_standard_time() {
    for (zone, hours) in [("Europe/Berlin", 1), ("Australia/Sydney", 10)] {
        let clock = Clock::new(Calendar::Gregorian, TimeZone::named(zone).unwrap());
        let (zoned, utc) = (forecaster_on(&clock, spec_of("Seattle"), 0), forecaster("Seattle", 0));
        let year = |it: &Forecaster, from| -> Vec<_> {
            samples(it, from, HOUR * 11, 800).map(|it| it.temperature_celsius).collect()
        };
        assert_eq!(year(&zoned, Instant::EPOCH - HOUR * hours), year(&utc, Instant::EPOCH));
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_calendar_has_sound_weather_from_its_first_day_to_its_last(
        month_lengths in prop::collection::vec(prop_oneof![1..4_i64, 1..700_i64], 1..14),
        seasons in 0..7_usize,
        shape in prop::array::uniform3(prop_oneof![1..3_i64, 1..100_i64, Just(1000)]),
        seed: i64,
    ) {
        let [hours_per_day, minutes_per_hour, seconds_per_minute] = shape;
        let season_names = vec![String::new(); seasons];
        let spec = CalendarSpec { month_lengths, season_names, hours_per_day, minutes_per_hour, seconds_per_minute, ..Default::default() };
        let Ok(calendar) = Calendar::invent(spec) else { return Err(TestCaseError::reject("invalid")) };
        let clock = Clock::new(calendar, TimeZone::UTC);
        let (forecaster, day) = (forecaster_on(&clock, spec_of("Polar"), seed), clock.shape().day());
        for from in [clock.clamp(Instant::DISTANT_PAST), Instant::EPOCH, clock.clamp(Instant::NEVER)] {
            for now in samples(&forecaster, from, day.scaled(0.13), 30) { assert_plausible(&now); }
            prop_assert!(forecaster.forecast(from..from + day, &[]).high_celsius.abs() < 60.0);
        }
    }
}
