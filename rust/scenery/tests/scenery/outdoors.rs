//! The wind and the time of year that plants and water are told.

use cycle::weather::Kind;
use cycle::{Calendar, CalendarSpec, Cycle};
use glam::{DVec2, Vec2};
use scenery::Outdoors;

use crate::support::{advance, assert_near, running_on};
use crate::weather_display::running_under;

fn first_seen(cycle: &Cycle) -> Outdoors {
    let mut outdoors = Outdoors::default();
    outdoors.follow(cycle, &[], false);
    outdoors
}

#[test]
fn without_weather_it_is_the_cycles_wind_and_never_a_gale() {
    let mut cycle = running_on("2025-01-20 06:00");
    cycle.set_wind(DVec2::new(0.0, -3.0)).unwrap();
    assert_eq!(first_seen(&cycle).wind_metres_per_second(), Vec2::new(0.0, -5.0));
    cycle.set_wind(DVec2::new(1000.0, 0.0)).unwrap();
    let outdoors = first_seen(&cycle);
    assert_near(outdoors.wind_metres_per_second().x.into(), 40.0, 1e-3);
    assert_eq!((outdoors.gale(), outdoors.ice), (0.0, 0.0));
}

#[test]
fn a_storm_is_a_gale_and_a_fine_day_is_not() {
    let [clear, storm] = [Kind::Clear, Kind::Storm].map(|it| first_seen(&running_under(it)).gale());
    assert!(clear < 0.1 && storm > 0.5, "{clear} and {storm}");
}

#[test]
fn a_new_wind_is_eased_in_and_then_rests() {
    let mut cycle = running_on("12:00");
    cycle.set_wind(DVec2::new(6.0, 0.0)).unwrap();
    let mut outdoors = first_seen(&cycle);
    cycle.set_wind(DVec2::new(-6.0, 0.0)).unwrap();
    outdoors.follow(&cycle, &[], true);
    assert!(outdoors.wind_metres_per_second().x > 9.5);
    let ticks = (0..1000).take_while(|_| outdoors.step()).count();
    assert!((120..600).contains(&ticks), "{ticks}");
    assert_eq!(outdoors.wind_metres_per_second(), Vec2::new(-10.0, 0.0));
}

#[test]
fn a_fast_clock_does_not_shake_the_wind() {
    let mut cycle = running_under(Kind::Storm);
    let mut outdoors = first_seen(&cycle);
    for _tick in 0..600 {
        let former = outdoors.wind_metres_per_second();
        advance(&mut cycle, 1000.0);
        outdoors.follow(&cycle, &[], false);
        assert!(outdoors.wind_metres_per_second().distance(former) < 0.25);
    }
}

#[test]
fn the_seasons_are_those_of_the_latitude() {
    let mut cycle = running_on("2025-10-16 12:00");
    for (latitude, seasons, strength) in [(45.0, 2.5, 1.0), (-45.0, 0.5, 1.0), (5.0, 2.5, 0.0)] {
        cycle.change_place(|place| place.latitude = latitude).unwrap();
        let outdoors = first_seen(&cycle);
        assert_near(outdoors.seasons_since_spring.into(), seasons, 0.03);
        assert_eq!(outdoors.season_strength, strength);
    }
}

#[test]
fn an_invented_calendar_has_seasons_unless_it_names_fewer_than_two() {
    let four = ["Winter", "Spring", "Summer", "Autumn"];
    for (names, strength) in
        [(&four[..], 1.0), (&["Dry", "Wet"], 1.0), (&["Always"], 0.0), (&[], 0.0)]
    {
        let season_names = names.iter().map(|it| it.to_string()).collect();
        let spec = CalendarSpec { season_names, ..CalendarSpec::default() };
        let mut cycle = running_on("12:00");
        cycle.set_calendar(Calendar::invent(spec).unwrap()).unwrap();
        cycle.change_place(|place| place.latitude = 5.0).unwrap();
        let outdoors = first_seen(&cycle);
        assert_eq!(outdoors.season_strength, strength, "{names:?}");
        if names == four {
            assert_eq!(outdoors.seasons_since_spring as i64, (cycle.now().season() + 3) % 4);
        }
    }
}
