//! Stars and planets against JPL DE421.

use astro::Direction;
use glam::DVec3;

use crate::real_sky::rows;
use crate::support::*;

const PLANETS: &str = include_str!("../../../../tests/reference/planets.csv");
const NAMES: [&str; 5] = ["mercury", "venus", "mars", "jupiter", "saturn"];

#[test]
fn the_planets_match_the_table() {
    let errors: Vec<f64> = rows(PLANETS)
        .map(|(days, others)| {
            let cells: Vec<&str> = others.split(',').collect();
            let number = |index: usize| cells[index].parse().unwrap();
            let index = NAMES.iter().position(|name| *name == cells[2]).unwrap();
            let planet = earth(number(0), number(1)).view(days).planets().unwrap()[index];
            degrees_apart(planet.direction, toward(number(4), number(3)))
        })
        .collect();
    assert_eq!(errors.len(), 100);
    let error = worst(errors);
    println!("planets: {error:.4} degrees");
    assert!(error < 0.1, "{error}");
}

#[test]
fn the_planets_are_as_bright_as_the_almanac_says() {
    let planets = earth(0.0, 0.0).view(midnight_days(2025, 1, 15)).planets().unwrap();
    for (planet, magnitude) in planets.into_iter().zip([-0.4, -4.6, -1.4, -2.7, 1.1]) {
        assert_near(planet.magnitude, magnitude, 0.6);
    }
}

#[test]
fn sirius_stands_where_it_should() {
    let sirius = DVec3::X.rotate_y(16.716_f64.to_radians()).rotate_z(101.287_f64.to_radians());
    let stars = earth(30.0, 0.0).view(midnight_days(2025, 1, 15) + 22.0 / 24.0).stars();
    assert_near(degrees_apart(Direction(stars * sirius), toward(40.79, 159.64)), 0.0, 0.02);
}

#[test]
fn the_sun_stays_on_the_ecliptic_among_the_stars_of_any_sky() {
    for heavens in [earth(50.0, 10.0), planet(120.0, 40.0, -20.0)] {
        for step in 0..200 {
            let view = heavens.view(20_000.0 + f64::from(step) * 1.83);
            let pole = view.stars() * view.ecliptic_pole_among_stars();
            assert_near(view.sun().0.dot(pole), 0.0, 2e-4);
        }
    }
}
