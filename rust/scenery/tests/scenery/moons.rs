//! The light of a calendar's moons, and their eclipses.

use cycle::{Calendar, CalendarSpec, Cycle, MoonSpec};
use scenery::{Needs, Scenery, SkyView};

fn under(moons: Vec<MoonSpec>) -> Cycle {
    let (mut cycle, spec) = (Cycle::default(), CalendarSpec { moons, ..CalendarSpec::default() });
    assert_eq!(cycle.set_calendar(Calendar::invent(spec).expect("it is valid")), Ok(()));
    assert_eq!(cycle.change_clouds(|it| it.cloud_cover = 0.0), Ok(()));
    cycle
}

fn on_day(cycle: &mut Cycle, view: &mut SkyView, days: f64) -> Scenery {
    assert_eq!(cycle.set_total_seconds(days * 86_400.0), Ok(()));
    while cycle.next_event(false).is_some() {}
    view.scenery(cycle, Needs::default())
}

fn full_on(day: f64, period_days: f64) -> MoonSpec {
    MoonSpec { period_days, new_moon_day: day - period_days / 2.0, ..MoonSpec::default() }
}

#[test]
fn one_plain_listed_moon_gives_the_light_of_the_unlisted_one() {
    let listed = MoonSpec { inclination_degrees: 0.0, ..full_on(0.0, 30.0) };
    for days in [0.0, 2.9, 24.8] {
        let [plain, listed] = [vec![], vec![listed.clone()]]
            .map(|it| on_day(&mut under(it), &mut SkyView::default(), days));
        assert!((plain.lighting.moon.energy / listed.lighting.moon.energy - 1.0).abs() < 0.01);
        assert!(plain.moon_direction.distance(listed.moon_direction) < 1e-6);
    }
}

#[test]
fn the_brightest_moon_gives_the_light_its_direction_and_colour() {
    let blood = MoonSpec { color: [1.0, 0.3, 0.2, 1.0], ..full_on(100.0, 13.0) };
    let (mut cycle, mut view) = (under(vec![full_on(106.0, 20.0), blood]), SkyView::default());
    for (days, index, is_red) in [(99.95, 1, true), (106.0, 0, false)] {
        let scenery = on_day(&mut cycle, &mut view, days);
        let moon = cycle.almanac().moon_in(&cycle.almanac().view(cycle.instant()), index);
        assert!(scenery.moon_direction.angle_between(moon.direction.0) < 0.01);
        assert_eq!(scenery.lighting.moon.color.x > 2.0 * scenery.lighting.moon.color.z, is_red);
    }
}

#[test]
fn a_moons_colour_is_read_as_srgb() {
    let light = |color| {
        let moon = MoonSpec { color, ..full_on(0.0, 30.0) };
        on_day(&mut under(vec![moon]), &mut SkyView::default(), 0.0).lighting.moon.color
    };
    // In linear light these are (1, 0.2, 0.004) and half of that, so they have one hue.
    let bright = light([1.0, 0.484_529, 0.050_709, 1.0]);
    let dim = light([0.735_357, 0.349_190, 0.025_840, 1.0]);
    assert!(bright.x > 2.0 * bright.z && bright.distance(dim) < 1e-4, "{bright} and {dim}");
}

#[test]
fn the_light_never_pops_as_one_moon_takes_over_from_another() {
    let moons = vec![
        full_on(3.0, 11.0),
        MoonSpec { size: 3.0, ..full_on(1.0, 7.0) },
        MoonSpec { color: [1.0, 0.4, 0.3, 1.0], ..full_on(5.0, 17.0) },
    ];
    let (mut cycle, mut view) = (under(moons), SkyView::default());
    // Two game seconds are four ticks at the default speed.
    let light = |step: i32| {
        let scenery = on_day(&mut cycle, &mut view, f64::from(step) * 2.0 / 86_400.0);
        (scenery.lighting.moon, scenery.moon_direction)
    };
    let lights: Vec<_> = (0..8 * 43_200).map(light).collect();
    let brightest = lights.iter().map(|it| it.0.energy).fold(0.0, f64::max);
    let on_wall = |(beam, direction): &(sky::Beam, glam::DVec3)| {
        [beam.color * beam.energy, *direction * beam.energy]
    };
    let steps = lights
        .windows(2)
        .flat_map(|it| [0, 1].map(|part| on_wall(&it[0])[part].distance(on_wall(&it[1])[part])));
    let largest = steps.fold(0.0, f64::max) / brightest;
    assert!(brightest > 0.15 && largest < 0.025, "{largest} of {brightest}");
    let swings =
        lights.chunks(600).filter(|it| it[0].0.energy > 0.02 && it[0].1.distance(it[599].1) > 0.3);
    assert!(swings.count() > 2, "the light has changed moons");
}

#[test]
fn a_moon_that_hides_the_sun_darkens_the_day() {
    let noon = |hides_sun| {
        let moon = MoonSpec { new_moon_day: 9.5, hides_sun, ..MoonSpec::default() };
        let (mut cycle, mut view) = (under(vec![moon]), SkyView::default());
        (on_day(&mut cycle, &mut view, 9.5).lighting.sun.energy, view.sun_visibility(&cycle))
    };
    assert_eq!((noon(true), noon(false).1), ((0.0, 0.0), 1.0));
}

#[test]
fn only_the_six_largest_give_light() {
    let dark = MoonSpec { size: 2.0, light_energy: 0.0, ..full_on(0.0, 30.0) };
    let energy = |count| {
        let moons = [vec![full_on(0.0, 30.0)], vec![dark.clone(); count]].concat();
        on_day(&mut under(moons), &mut SkyView::default(), 0.0).lighting.moon.energy
    };
    assert!(energy(5) > 0.1 && energy(11) == 0.0);
}
