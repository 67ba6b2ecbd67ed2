use cycle::weather::{Climate, Kind, Region, Setting, Settings};
use cycle::{Cycle, Instant};
use scenery::weather_display::{ShownWeather, WeatherWatch};

use super::running_under;
use crate::support::{advance, tick};

fn fresh(cycle: &Cycle, regions: &[Region]) -> ShownWeather {
    WeatherWatch::default().follow(cycle, regions)
}

fn total_seconds(cycle: &Cycle) -> f64 {
    (cycle.instant() - Instant::EPOCH).seconds()
}

#[test]
fn each_kind_shows_its_own_things() {
    let [clear, fog, rain, storm, snow] =
        [Kind::Clear, Kind::Fog, Kind::Rain, Kind::Storm, Kind::Snow]
            .map(|kind| fresh(&running_under(kind), &[]));
    assert_eq!((clear.density, clear.fog_thickness, fog.density), (0.0, 0.0, 0.0));
    assert!(fog.fog_thickness > 0.5 && rain.is_ground_covered && !clear.is_ground_covered);
    assert!(0.0 < rain.density && rain.density < storm.density && storm.density <= 1.0);
    assert_eq!(
        (rain.is_storm, storm.is_storm, rain.snow_share, snow.snow_share),
        (false, true, 0.0, 1.0)
    );
}

#[test]
fn the_model_is_asked_on_few_ticks_and_the_wind_lags_by_nothing_that_shows() {
    let (mut cycle, mut watch) = (running_under(Kind::Storm), WeatherWatch::default());
    let (mut last, mut change_count) = (ShownWeather::default(), 0);
    for _ in 0..4000 {
        tick(&mut cycle);
        let (shown, exact) = (watch.follow(&cycle, &[]), fresh(&cycle, &[]));
        let wind = exact.wind_metres_per_second;
        assert!(shown.wind_metres_per_second.distance(wind) < 0.025 * wind.length());
        change_count += usize::from(std::mem::replace(&mut last, shown) != shown);
    }
    assert!((700..=1000).contains(&change_count), "{change_count}");
}

#[test]
fn a_new_setting_or_place_shows_without_any_time_passing() {
    let (mut cycle, mut watch) = (running_under(Kind::Clear), WeatherWatch::default());
    assert_eq!(watch.follow(&cycle, &[]).density, 0.0);
    cycle.set_weather(Setting::FixedKind(Some(Kind::Rain))).unwrap();
    let outside = watch.follow(&cycle, &[]);
    assert!(outside.density > 0.0);
    let mut spec = Settings::example().climate.spec().clone();
    spec.wind_metres_per_second = 25.0;
    let climate = std::sync::Arc::new(Climate::new(spec).unwrap());
    for weight in [1.0, 0.5] {
        let regions = [Region { climate: climate.clone(), weight }];
        assert_eq!(watch.follow(&cycle, &regions), fresh(&cycle, &regions));
        assert_ne!(watch.follow(&cycle, &regions), outside);
    }
}

#[test]
fn a_sudden_spell_is_expected_before_it_shows_and_then_followed_on_every_tick() {
    let (mut cycle, mut watch) = (running_under(Kind::Clear), WeatherWatch::default());
    tick(&mut cycle);
    assert!(!watch.expects_drops(&cycle));
    cycle.force_weather(Kind::Rain, total_seconds(&cycle), 3600.0).unwrap();
    assert!(watch.expects_drops(&cycle) && watch.follow(&cycle, &[]).density == 0.0);
    for _ in 0..300 {
        tick(&mut cycle);
        assert_eq!(watch.follow(&cycle, &[]), fresh(&cycle, &[]));
    }
    assert!(watch.follow(&cycle, &[]).density > 0.0);
}

#[test]
fn later_rain_is_expected_more_than_three_real_seconds_ahead() {
    let (mut cycle, mut watch) = (running_under(Kind::Clear), WeatherWatch::default());
    cycle.force_weather(Kind::Rain, total_seconds(&cycle) + 3600.0, 3600.0).unwrap();
    advance(&mut cycle, 2000.0);
    let mut notice_ticks = 0;
    while watch.follow(&cycle, &[]).density == 0.0 {
        notice_ticks += usize::from(watch.expects_drops(&cycle));
        tick(&mut cycle);
    }
    assert!((200..260).contains(&notice_ticks), "{notice_ticks}");
}
