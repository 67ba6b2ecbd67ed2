//! When a frame differs enough from an earlier one for reflections to be baked again.

use glam::DVec2;
use sky::{Change, Drift, Sky, Style};

use crate::support::*;

fn change(cloud_cover: f32, from: (f64, Drift), to: (f64, Drift)) -> Change {
    let mut sky = covered(cloud_cover);
    let [from, to] =
        [from, to].map(|(sun_degrees, drift)| frame(&mut sky, &moonless(sun_degrees), drift));
    to.change_from(&from)
}

#[test]
fn a_tick_is_unseen_a_degree_is_visible_and_an_hour_is_a_jump() {
    for (degrees, expected) in
        [(0.002, Change::Unseen), (1.0, Change::Visible), (15.0, Change::Jump)]
    {
        assert_eq!(change(0.3, (40.0, CALM), (40.0 + degrees, CALM)), expected);
    }
}

#[test]
fn what_is_out_of_sight_asks_for_no_bake() {
    let blown = Drift { hours: 1.0, kilometres: DVec2::X * 0.2 };
    assert_eq!(change(0.0, (40.0, CALM), (40.0, blown)), Change::Unseen, "wind with no cloud");
    assert_eq!(change(0.0, (-40.0, CALM), (-45.0, CALM)), Change::Unseen, "the sun at night");
    let mut sky = covered(0.0);
    let [from, to] = [-20.0, -25.0].map(|moon| frame(&mut sky, &bodies(40.0, moon), CALM));
    assert_eq!(to.change_from(&from), Change::Unseen, "a moon that has set");
}

#[test]
fn each_thing_that_shows_in_a_reflection_asks_for_one() {
    type Edit = fn(&mut Sky);
    let edits: [(&str, Edit); 7] = [
        ("cover", |sky| sky.weather.cloud_cover = 0.35),
        ("seed", |sky| sky.weather.cloud_seed = 1),
        ("indoors", |sky| sky.view.indoor_blend = 0.1),
        ("size", |sky| sky.alter_style(Style { cloud_size: 1.3, ..Style::default() })),
        ("softness", |sky| sky.alter_style(Style { cloud_softness: 0.9, ..Style::default() })),
        ("cirrus", |sky| sky.alter_style(Style { cirrus_amount: 1.0, ..Style::default() })),
        ("saturation", |sky| sky.alter_style(Style { saturation: 0.8, ..Style::default() })),
    ];
    for (name, edit) in edits {
        let mut sky = covered(0.3);
        let before = frame(&mut sky, &moonless(40.0), CALM);
        edit(&mut sky);
        assert!(
            frame(&mut sky, &moonless(40.0), CALM).change_from(&before) > Change::Unseen,
            "{name}"
        );
    }
    for drift in [Drift { hours: 1.0, ..CALM }, Drift { kilometres: DVec2::X * 0.2, ..CALM }] {
        assert!(change(0.3, (40.0, CALM), (40.0, drift)) > Change::Unseen, "{drift:?}");
    }
}
