use glam::{Affine3A, Vec2, Vec3};
use scenery::weather_display::{Drops2d, Drops3d, NearShelters, RoofColumns, Screen, ShownWeather};
use scenery::{OrientedBox, Shelter, Volume, Volumes};

const FRAME_SECONDS: f32 = 1.0 / 60.0;

fn windy() -> ShownWeather {
    ShownWeather {
        density: 1.0,
        wind_metres_per_second: Vec2::new(-8.0, 2.0),
        ..Default::default()
    }
}

fn screen_at(x: f32) -> Screen {
    Screen::new(Vec2::X * x, Vec2::new(640.0, 360.0), 0.0)
}

#[test]
fn the_drift_is_exact_and_small_after_an_hour() {
    let mut drops = Drops3d::default();
    for _ in 0..3600 * 64 {
        drops.advance(&windy(), None, 1.0 / 64.0);
    }
    assert_eq!(drops.drift(), Vec3::new(19.0 * 768.0 - 14_400.0, 3600.0 - 4.0 * 768.0, 1040.0));
}

#[test]
fn streaks_follow_a_walking_camera_but_not_a_teleport() {
    let mut drops = Drops3d::default();
    for frame in 0..60_u8 {
        drops.advance(&windy(), Some(Vec3::X * 0.5 * f32::from(frame)), FRAME_SECONDS);
    }
    assert!(drops.air_velocity().abs_diff_eq(Vec3::new(-34.0, 0.0, 1.0), 0.07));
    drops.advance(&windy(), Some(Vec3::X * 500.0), FRAME_SECONDS);
    assert_eq!(drops.air_velocity(), Vec3::new(-4.0, 0.0, 1.0));
}

#[test]
fn the_amount_and_the_quality_scale_the_count() {
    let counts = [(4.0, false), (4.0, true), (0.0, false)]
        .map(|(amount, is_low)| Drops3d::count(&windy(), amount, is_low));
    assert_eq!(counts, [Drops3d::MOST as f32, Drops3d::MOST as f32 / 2.0, 0.0]);
}

#[test]
fn a_canvas_has_as_many_drops_on_the_screen_at_any_zoom() {
    for size in [Vec2::new(640.0, 360.0), Vec2::new(1900.0, 1000.0)] {
        let screen = Screen::new(Vec2::ZERO, size, 0.0);
        assert!(screen.repeat_size().cmpgt(size).all());
        let share_on_screen = (size / screen.repeat_size()).element_product();
        assert!((Drops2d::count(&windy(), 1.0, &screen) * share_on_screen - 1300.0).abs() < 0.1);
        let mut drops = Drops2d::default();
        drops.advance(&windy(), &screen, 0.5);
        assert!((drops.rain_travel.y / size.y - 7.0 / 12.0).abs() < 1e-5, "7 m of 12");
        assert!(drops.rain_direction.x < 0.0 && drops.rain_travel.x > 0.0, "it wraps round");
    }
}

#[test]
fn the_largest_amount_gives_a_canvas_four_times_the_drops() {
    let sizes = [(1920.0, 1080.0, 0.0), (1080.0, 1920.0, 0.0), (257.0, 257.0, 128.0)];
    for (width, height, pixels_per_metre) in sizes {
        let screen = Screen::new(Vec2::ZERO, Vec2::new(width, height), pixels_per_metre);
        let [usual, largest] = [1.0, 4.0].map(|amount| Drops2d::count(&windy(), amount, &screen));
        assert_eq!(largest, 4.0 * usual, "{screen:?}");
    }
    let close_up = Screen::new(Vec2::ZERO, Vec2::splat(100.0), 1000.0);
    assert_eq!(Drops2d::count(&windy(), 4.0, &close_up), Drops2d::MOST as f32);
}

#[test]
fn a_side_view_looks_again_only_at_new_columns_and_a_few_others() {
    let (mut columns, mut ray_counts) = (RoofColumns::default(), Vec::new());
    assert!(columns.heights().iter().all(|it| *it < -1e6), "no drop falls before the first step");
    for x in [0.0, 0.0, 40.0] {
        let mut ray_count = 0;
        columns.follow(&screen_at(x), |from, _| {
            ray_count += 1;
            (100.0..200.0).contains(&from.x).then_some(50.0)
        });
        ray_counts.push(ray_count);
    }
    assert_eq!(ray_counts, [256, 8, 18]);
    let points = [(150.0, 60.0), (150.0, 40.0), (250.0, 60.0), (150.0 + 1024.0, 60.0)];
    assert_eq!(points.map(|it| columns.covers(it.into())), [true, false, false, false]);
}

#[test]
fn the_sixteen_nearest_shelters_are_listed_once_until_something_moves() {
    let (mut volumes, mut near) = (Volumes::default(), NearShelters::default());
    for id in 0..100_u8 {
        let (place, size) = (
            Affine3A::from_translation(Vec3::X * 20.0 * f32::from(id)),
            Vec3::new(10.0, 10.0, 1.0),
        );
        let bounds = OrientedBox::new(place, size).unwrap();
        volumes.insert(
            id.into(),
            Volume { shelter: Shelter::new(place, size), ..Volume::new(bounds) },
        );
    }
    let listings = [0.0, 50.0, 900.0].map(|x| near.follow(Some(&volumes), &screen_at(x)));
    assert_eq!((listings, near.rows().count()), ([true, false, true], 32));
    let nearest = near.rows().next().unwrap();
    assert!((nearest.dot(Vec3::new(1225.0, 0.0, 1.0)) - 0.5).abs() < 1e-4, "its right edge");
    assert!(near.follow(None, &screen_at(900.0)) && near.rows().count() == 0);
}
