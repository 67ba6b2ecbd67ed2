//! Baked light, fog, kept skies and ambient light through a day.

use cycle::{Cycle, FixedTime, Stage};
use glam::DVec3;
use sky::{Lighting, Mist};

use crate::baked_light::Fill;
use crate::maths::luminance;
use crate::{Needs, SkyView, ambient, backdrop, baked_light, fog, kept_sky};

const GREEN: DVec3 = DVec3::new(0.1, 0.6, 0.1);

fn lighting_under(cloud_cover: f32, hours: f64) -> Lighting {
    let mut cycle = Cycle::default();
    cycle.set_time_of_day(hours).unwrap();
    cycle.change_clouds(|clouds| clouds.cloud_cover = cloud_cover).unwrap();
    cycle.start(Stage::Running, &FixedTime::EPOCH);
    SkyView::default().scenery(&cycle, Needs { draws_clouds: true, ..Needs::default() }).lighting
}

fn lighting_at(hours: f64) -> Lighting {
    lighting_under(0.0, hours)
}

/// From noon to midnight, minute by minute.
fn evening(cloud_cover: f32) -> Vec<Lighting> {
    (0..720).map(|minute| lighting_under(cloud_cover, 12.0 + f64::from(minute) / 60.0)).collect()
}

#[test]
fn a_clear_noon_leaves_all_as_authored() {
    let mut noon = lighting_at(12.0);
    assert_eq!([baked_light::lightmap_share(&noon), kept_sky::energy(&noon)], [1.0; 2]);
    assert_eq!(kept_sky::veil(&noon).1, 0.0);
    assert!(fog::color(GREEN, &noon).abs_diff_eq(GREEN, 1e-12));
    assert!(ambient::Mix::new(GREEN, 0.0, true, &noon).color.abs_diff_eq(GREEN, 1e-12));
    assert_eq!(backdrop::tint(DVec3::ONE, GREEN, &noon), DVec3::ONE);
    assert_eq!(baked_light::move_ambient_to_fills(&mut noon, Fill::AllRound), DVec3::ZERO);
}

#[test]
fn all_grows_dark_by_midnight_and_without_a_step() {
    type Share = fn(&Lighting) -> f64;
    let parts: [(&str, Share); 4] = [
        ("lightmap", baked_light::lightmap_share),
        ("kept sky", kept_sky::energy),
        ("fog", |it| fog::color(DVec3::ONE, it).y),
        ("ambient", |it| ambient::Mix::new(DVec3::ONE, 0.0, true, it).color.y),
    ];
    for cloud_cover in [0.0, 0.8, 1.0] {
        let evening = evening(cloud_cover);
        for (name, part) in parts {
            let shares: Vec<_> = evening.iter().map(part).collect();
            assert!(shares[719] < 0.2 * shares[0], "{name} under {cloud_cover}: {}", shares[719]);
            let largest_step =
                shares.windows(2).map(|it| (it[1] - it[0]).abs()).fold(0.0, f64::max);
            assert!(largest_step < 0.04, "{name} under {cloud_cover}: {largest_step}");
        }
    }
}

#[test]
fn fill_lights_give_level_ground_what_they_take_from_the_ambient_light() {
    let (night, mut rest) = (lighting_at(23.0), lighting_at(23.0));
    let fill = baked_light::move_ambient_to_fills(&mut rest, Fill::AllRound);
    let facing = |normal: DVec3| {
        let cosines = Fill::AllRound.directions().map(|direction| direction.dot(normal).max(0.0));
        fill * cosines.sum::<f64>()
    };
    assert!((facing(DVec3::Y) + rest.palette.ambient).abs_diff_eq(night.palette.ambient, 1e-9));
    let of_pair = baked_light::move_ambient_to_fills(&mut { night }, Fill::Pair);
    assert!((2.0 * of_pair).abs_diff_eq(3.0 * fill, 1e-9));
    for turn in 0..36 {
        let (x, z) = (f64::from(turn) * 10.0).to_radians().sin_cos();
        assert!(
            luminance(facing(DVec3::new(x, 0.0, z)))
                > 0.45 * luminance(night.palette.least_ambient)
        );
    }
}

#[test]
fn fill_lights_never_make_a_room_brighter_at_dusk_than_at_night() {
    let fills = evening(0.0)
        .into_iter()
        .map(|mut it| luminance(baked_light::move_ambient_to_fills(&mut it, Fill::AllRound)));
    assert!(fills.is_sorted());
}

#[test]
fn indoors_a_lightmap_is_as_baked_at_any_hour() {
    let mut night = Lighting { indoor_blend: 1.0, ..lighting_at(23.0) };
    assert_eq!(baked_light::lightmap_share(&night), 1.0);
    assert_eq!(baked_light::move_ambient_to_fills(&mut night, Fill::AllRound), DVec3::ZERO);
}

#[test]
fn a_green_fog_stays_green_and_a_veil_is_warm_at_sunset() {
    for lighting in evening(0.0) {
        let color = fog::color(GREEN, &lighting);
        assert!(color.y > color.x && color.y > color.z, "{color}");
    }
    let (color, share) = kept_sky::veil(&lighting_at(18.3));
    assert!(color.x > 2.0 * color.z && share > 0.3, "{color} {share}");
}

#[test]
fn thick_fog_hides_the_sky_and_the_default_one_does_not() {
    assert_eq!([0.95, 1.0].map(|share| fog::share_of_sky(share, 0.04)), [0.95, 1.0]);
    assert_eq!(fog::share_of_sky(1.0, 0.01), 0.0);
    assert!(fog::share_of_sky(0.95, 0.01) < 0.2);
    assert_eq!(fog::share_of_sky(0.5, 0.001), 0.5, "a share that was plainly chosen");
}

#[test]
fn a_tonemapped_night_is_lifted_less_where_the_days_shade_is_dim() {
    let night = lighting_at(23.0);
    for (authored, sky_share, gain) in
        [(0.0, 0.0, 1.0), (0.0, 0.5, 1.0), (0.0, 0.75, 1.5), (1.0, 0.0, 2.0), (1.0, 0.5, 2.0)]
    {
        let mut lifted = night;
        ambient::lift_night_for_tonemapper(DVec3::splat(authored), sky_share, &mut lifted);
        assert_eq!(lifted.palette.ambient, gain * night.palette.ambient, "{authored} {sky_share}");
    }
}

#[test]
fn a_night_follows_bright_shade_but_is_never_darker_than_usual() {
    let night = lighting_at(23.0);
    let of = |authored: f64| ambient::Mix::new(DVec3::splat(authored), 0.0, true, &night).color;
    let (mut lifted, mut noon) = (night, lighting_at(12.0));
    for lighting in [&mut lifted, &mut noon] {
        ambient::lift_night_for_tonemapper(DVec3::ZERO, 1.0, lighting);
    }
    assert_eq!((lifted.palette.ambient, noon), (2.0 * night.palette.ambient, lighting_at(12.0)));
    assert!(of(0.0).abs_diff_eq(night.palette.ambient, 1e-12));
    let brightest = 2.0 * night.palette.ambient + 0.8 * night.palette.least_ambient;
    assert!(of(1.0).abs_diff_eq(brightest, 1e-12));
}

#[test]
fn bright_shade_is_as_authored_at_noon_and_no_brighter_under_clouds() {
    let authored = DVec3::new(0.34, 0.45, 0.63);
    let under = |cover| ambient::Mix::new(authored, 0.0, true, &lighting_under(cover, 12.0)).color;
    assert_eq!(under(0.0), authored);
    assert!(luminance(under(1.0)) < luminance(authored) + 1e-9);
}

#[test]
fn bright_shade_adds_to_a_low_beam_only_what_casts_no_shadow() {
    let (noon, dusk) = (lighting_at(12.0), lighting_at(18.2));
    let hidden = dusk.sun.with_direct_share(0.3);
    let raised = ambient::beam_in_bright_shade(hidden, 1.0, &dusk);
    let direct = |beam: sky::Beam| beam.energy * beam.shadow_opacity;
    assert!(raised.energy > 1.5 * hidden.energy && (direct(raised) - direct(hidden)).abs() < 1e-12);
    assert_eq!(ambient::beam_in_bright_shade(hidden, 1.0, &noon), hidden);
}

#[test]
fn an_author_who_takes_no_light_from_the_sky_gets_none() {
    assert_eq!(ambient::Mix::new(DVec3::ONE, 0.0, true, &lighting_at(12.0)).sky_share, 0.0);
}

#[test]
fn a_mist_is_height_fog_from_above_and_plain_fog_from_inside() {
    let mist = Mist { top_metres: 10.0, density_per_metre: 0.01 };
    let [above, inside] = [50.0, 2.0].map(|eye| fog::SeenMist::new(mist, eye));
    assert!(above.per_metre_of_depth > 0.0 && above.per_metre_of_distance == 0.0);
    assert!(inside.per_metre_of_depth == 0.0 && inside.per_metre_of_distance == 0.01);
}
