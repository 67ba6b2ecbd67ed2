use glam::Vec2;
use scenery::weather_display::{ShownWeather, SoundLevels};

fn after(seconds: f32, weather: ShownWeather) -> SoundLevels {
    let mut levels = SoundLevels::default();
    levels.aim_at(Some(&weather));
    levels.fade(0.0, 1.0, seconds);
    levels
}

#[test]
fn snow_and_a_breeze_are_silent_and_a_gale_is_louder_and_higher() {
    let blowing =
        |speed: f32| ShownWeather { wind_metres_per_second: Vec2::X * speed, ..Default::default() };
    assert!(after(9.0, ShownWeather { density: 1.0, snow_share: 1.0, ..blowing(4.0) }).is_silent());
    let [wind, gale, hurricane] = [10.0, 24.0, 60.0].map(|speed| after(9.0, blowing(speed)).wind());
    assert!(0.0 < wind.level && wind.level < gale.level && wind.pitch < gale.pitch);
    assert!(gale == hurricane && !wind.sounds_like(&gale));
    assert!(wind.sounds_like(&after(9.0, blowing(10.02)).wind()));
}

#[test]
fn rain_starts_muffled_under_a_roof_and_then_everything_fades() {
    let mut levels = SoundLevels::default();
    levels.aim_at(Some(&ShownWeather { density: 1.0, ..Default::default() }));
    levels.fade(1.0, 1.0, 0.125);
    assert_eq!((levels.rain().level, levels.muffling(), levels.muffling_db()), (0.25, 1.0, -5.0));
    assert!((levels.cutoff_hertz() - 900.0).abs() < 0.1);
    levels.fade(0.0, 1.0, 0.25);
    assert_eq!((levels.rain().level, levels.muffling()), (0.5, 0.5));
    levels.aim_at(None);
    assert!(!levels.is_silent());
    levels.fade(0.0, 1.0, 0.25);
    assert!(levels.is_silent() && levels.cutoff_hertz() == 16_000.0);
}
