//! The seasons' names agree with their daylight and their weather, or a warning says what to set.

use cycle::weather::{Climate, ClimateSpec};
use cycle::{Calendar, CalendarSpec, Cycle, Instant, SunEvent};

use crate::support::*;

fn named(names: &[&str]) -> CalendarSpec {
    let season_names = names.iter().map(|it| it.to_string()).collect();
    CalendarSpec { season_names, ..CalendarSpec::default() }
}

/// Hot and wet in July.
fn monsoon() -> ClimateSpec {
    let row = |least: f32, most: f32| -> Vec<f32> {
        (0..12_i8).map(|month| most - (most - least) * f32::from((month - 6).abs()) / 6.0).collect()
    };
    ClimateSpec {
        high_celsius: row(5.0, 30.0),
        low_celsius: row(-2.0, 20.0),
        precipitation_mm: row(40.0, 300.0),
        ..ClimateSpec::example()
    }
}

fn world(spec: CalendarSpec, latitude: f64, climate: ClimateSpec) -> Cycle {
    let calendar = Calendar::invent(spec).unwrap();
    let mut cycle = built(calendar, place(latitude, 0.0, 0.0), "0001-01-01 12:00");
    let climate = Climate::new(climate).unwrap().into();
    cycle
        .start_weather(cycle::weather::Settings { seed: 0, fixed_kind: None, climate }, Vec::new());
    started(cycle)
}

/// The names of the darkest, the coldest and the wettest season.
fn extremes(cycle: &mut Cycle) -> [String; 3] {
    let names = cycle.calendar().season_names();
    let mut sums = vec![[0.0_f64; 4]; names.len()];
    for day in (0..3600).step_by(3) {
        cycle.set_total_seconds(f64::from(day) * DAY_SECONDS).unwrap();
        drain(cycle);
        let from: Instant = cycle.instant();
        let weather = cycle.forecaster().unwrap().forecast(from..after(from, DAY_SECONDS), &[]);
        let hours = cycle.now().sun_times().hours;
        let hour_of = |event| hours.iter().find(|it| it.0 == event).unwrap().1;
        let daylight = hour_of(SunEvent::Sunset) - hour_of(SunEvent::Sunrise);
        let values =
            [daylight, weather.high_celsius.into(), (-weather.precipitation_mm).into(), 1.0];
        let season = cycle.almanac().season_of(cycle.now().date()).unwrap() as usize;
        sums[season] = std::array::from_fn(|index| sums[season][index] + values[index]);
    }
    [0, 1, 2].map(|index| {
        let means = sums.iter().map(|it| it[index] / it[3]);
        names.iter().zip(means).min_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0.clone()
    })
}

/// Does what the warning says.
fn corrected(spec: CalendarSpec, latitude: f64) -> Cycle {
    let warning = world(spec.clone(), latitude, monsoon()).season_warning().unwrap();
    let (_, day) = warning.split_once("spring_equinox_day to ").expect(&warning);
    let spring_equinox_day = day.trim_end_matches('.').parse().unwrap();
    let cycle = world(CalendarSpec { spring_equinox_day, ..spec }, latitude, monsoon());
    assert_eq!(cycle.season_warning(), None);
    cycle
}

#[test]
fn winter_is_cold_and_dark_wherever_it_is_in_the_list() {
    for (names, winter) in [
        (&["Winter", "Spring", "Summer", "Autumn"][..], 0),
        (&["Fall", "Winter", "Spring", "Summer"], 1),
        (&["Summer", "Winter"], 1),
        (&["Deep winter", "Thaw", "Blaze"], 0),
        (&["Hiver", "Printemps", "Été", "Automne"], 0),
        (&["冬", "春", "夏", "秋"], 0),
    ] {
        let mut cycle = world(named(names), 45.0, monsoon());
        assert_eq!(cycle.season_warning(), None, "{names:?}");
        assert_eq!(extremes(&mut cycle)[..2], [names[winter]; 2]);
    }
}

#[test]
fn names_that_were_right_or_say_nothing_keep_the_equinox_in_the_first_season() {
    for (names, day_index) in [
        (&["Spring", "Summer", "Autumn", "Winter"][..], 45),
        (&["Spring", "Summer"], 90),
        (&["Thaw", "Summer", "Harvest", "Winter", "Void"], 36),
        (&["Wet", "Dry"], 90),
        (&["Snowfall", "Blaze", "Frost"], 60),
    ] {
        let calendar = Calendar::invent(named(names)).unwrap();
        assert_eq!(calendar.invented().unwrap().spring_equinox_day_index(), day_index, "{names:?}");
    }
}

#[test]
fn an_equinox_or_a_latitude_that_reverses_the_names_is_warned_of() {
    let winter_first = named(&["Winter", "Spring", "Summer", "Autumn"]);
    for (spec, latitude) in [
        (CalendarSpec { spring_equinox_day: 46, ..winter_first.clone() }, 45.0),
        (winter_first, -45.0),
        (named(&["Summer", "Winter"]), -45.0),
    ] {
        assert_eq!(extremes(&mut corrected(spec, latitude))[..2], ["Winter"; 2]);
    }
}

#[test]
fn a_wet_season_that_is_not_the_wettest_is_warned_of() {
    for (names, latitude, wettest) in [
        (["Wet", "Dry"], 10.0, "Wet"),
        (["Dry", "Rainy"], -10.0, "Rainy"),
        (["Green", "Dry"], 10.0, "Green"),
    ] {
        assert_eq!(extremes(&mut corrected(named(&names), latitude))[2], wettest);
    }
    assert_eq!(world(named(&["Dry", "Wet"]), 10.0, monsoon()).season_warning(), None);
    let even = world(named(&["Wet", "Dry"]), 10.0, ClimateSpec::example());
    assert!(even.season_warning().unwrap().ends_with("the climate's precipitation_mm."));
}

#[test]
fn names_in_an_order_that_no_equinox_mends_are_warned_of() {
    let month_names = ["Winter", "Spring", "Summer", "Fall"].map(String::from).into();
    let months = CalendarSpec { month_lengths: vec![28; 4], month_names, ..Default::default() };
    for spec in [named(&["Spring", "Autumn", "Summer", "Winter"]), months] {
        let warning = world(spec, 45.0, monsoon()).season_warning().unwrap();
        assert!(warning.contains("season_names in the order"), "{warning}");
    }
}
