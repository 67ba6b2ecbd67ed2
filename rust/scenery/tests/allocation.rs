//! A steady scene allocates nothing, and a long game doesn't grow.
//!
//! The counter replaces the allocator, so this is its own binary.

use cycle::weather::{Kind, Settings};
use cycle::{Cycle, Event, FixedTime, Refusal, Stage, When};
use scenery::weather_display::{Drops3d, Land, Lightning, WeatherWatch};
use scenery::{Needs, ProbeLight, ProbeSchedule, SceneryInterpolator, SkyView, plan};

const NEEDS: Needs = Needs {
    draws_clouds: true,
    frame: true,
    viewpoint: sky::Viewpoint::OPEN,
    eye_km: glam::Vec2::ZERO,
};

/// A day on the equator needs them all. No later cycle then starts a worker, whose end could fall
/// inside a count.
fn fill_earths_tables() {
    let mut cycle = Cycle::default();
    assert_eq!(cycle.change_place(|place| place.latitude = 0.0), Ok(()));
    assert_eq!(cycle.set_datetime_text("2025-03-20"), Ok(()));
    follow_a_day(&mut cycle, &mut Default::default());
}

fn follow_a_day(
    cycle: &mut Cycle,
    (view, interpolator): &mut (SkyView, SceneryInterpolator),
) -> usize {
    let is_sunlit = |_: &u32| {
        cycle.advance(2.0).expect("it is within the limits");
        while cycle.next_event(true).is_some() {}
        interpolator.update(cycle, view, NEEDS).lighting.sun.energy > 0.0
    };
    (0..43_200).filter(is_sunlit).count()
}

#[test]
fn a_second_day_of_scenery_allocates_nothing() {
    fill_earths_tables();
    let (mut cycle, mut shown, mut sunlit_steps) = (Cycle::default(), Default::default(), 0);
    follow_a_day(&mut cycle, &mut shown);
    let counted =
        allocation_counter::measure(|| sunlit_steps = follow_a_day(&mut cycle, &mut shown));
    assert_eq!((sunlit_steps / 1800, counted.count_total), (12, 0));
}

#[test]
fn days_of_weather_allocate_nothing() {
    fill_earths_tables();
    let (mut cycle, mut shown) = (Cycle::default(), Default::default());
    cycle.start(Stage::Running, &FixedTime::EPOCH);
    cycle.start_weather(Settings::example(), Vec::new());
    let tomorrow = cycle.instant().seconds() + 100_000.0;
    assert_eq!(cycle.force_weather(Kind::Storm, tomorrow, 9000.0), Ok(()));
    follow_a_day(&mut cycle, &mut shown);
    let days = || (0..18).for_each(|_| assert!(follow_a_day(&mut cycle, &mut shown) > 0));
    assert_eq!(allocation_counter::measure(days).count_total, 0);
}

#[test]
fn a_new_weight_for_a_layer_with_its_own_air_allocates_nothing() {
    fill_earths_tables();
    let (cycle, mut view, mut style) =
        (Cycle::default(), SkyView::default(), sky::Style::default());
    style.air.haze = 0.8;
    let style = std::sync::Arc::new(style);
    let mut fade = || {
        let zenith = |step: u8| {
            assert_eq!(view.set_layer("dust", style.clone(), f64::from(step % 9) / 8.0), Ok(()));
            view.wait_for_tables();
            view.scenery(&cycle, NEEDS).lighting.palette.zenith.x
        };
        (0..20).map(zenith).sum::<f64>()
    };
    let first_sum = fade();
    assert_eq!(allocation_counter::measure(|| assert_eq!(fade(), first_sum)).count_total, 0);
}

/// Plays whole days in uneven ticks, with a timer and a new quest each, and counts the days.
fn play_days(cycle: &mut Cycle, view: &mut SkyView, days: usize) -> Result<usize, Refusal> {
    let mut days_started = 0;
    while days_started < days {
        cycle.tick(0.37 * 48.0 * 60.0, &FixedTime::EPOCH);
        while let Some(event) = cycle.next_event(false) {
            match event {
                Event::DayStarted(day_number) => {
                    days_started += 1;
                    cycle.start_timer(3600.0)?;
                    cycle.schedule(
                        &format!("quest {day_number:06}"),
                        When::In { game_seconds: 60.0 },
                    )?;
                }
                Event::TimerExpired(_) => cycle.forget_past_alarms(),
                _ => {}
            }
        }
        cycle.take_runaway().map_or(Ok(()), Err)?;
        let scenery = view.scenery(cycle, NEEDS);
        assert!(scenery.sun_direction.is_normalized() && scenery.moon_direction.is_normalized());
    }
    Ok(days_started)
}

#[test]
fn a_hundred_years_keep_no_more_memory_than_one() -> Result<(), Refusal> {
    fill_earths_tables();
    let mut cycle = Cycle::default();
    cycle.change_place(|place| place.time_zone = "Europe/Berlin".into())?;
    cycle.change_clouds(|clouds| clouds.cloud_cover = 0.5)?;
    cycle.schedule("patrol", When::Every { game_seconds: 30_000.0 })?;
    cycle.schedule("shop", When::Daily { hour: 2, minute: 30 })?;
    cycle.schedule("market", When::Weekly { weekday: 3, hour: 9, minute: 0 })?;
    cycle.schedule("leap day", When::Yearly { month: 2, day: 29, hour: 12, minute: 0 })?;
    cycle.schedule("lamps", When::Solar { event: "sunset", offset_minutes: -15.0 })?;
    cycle.start(Stage::Running, &FixedTime::EPOCH);
    let mut view = SkyView::default();
    // Each stretch ends past its last timer, with the same alarms in the book.
    let mut play_years = |years: usize| {
        assert_eq!(
            play_days(&mut cycle, &mut view, years * 36_525 / 100),
            Ok(years * 36_525 / 100)
        );
        assert_eq!(cycle.advance_to(12, 0), Ok(()));
        while cycle.next_event(false).is_some() {}
        cycle.forget_past_alarms();
    };
    play_years(1);
    let century = allocation_counter::measure(|| play_years(100));
    assert_eq!((century.bytes_current, cycle.now().date().year), (0, 2126));
    assert!(century.bytes_max < 1024, "it peaked {} bytes higher", century.bytes_max);
    Ok(())
}

#[test]
fn the_counter_sees_this_crates_allocations() {
    let (cycle, mut interpolator) = (Cycle::default(), SceneryInterpolator::default());
    let first_update = || _ = interpolator.update(&cycle, &mut SkyView::default(), NEEDS);
    assert!(allocation_counter::measure(first_update).count_total > 0);
}

#[test]
fn a_frame_of_a_storm_allocates_nothing() {
    let mut cycle = Cycle::default();
    let storm = Settings { fixed_kind: Some(Kind::Storm), ..Settings::example() };
    cycle.start_weather(storm, Vec::new());
    let (mut watch, mut lightning, mut drops) =
        (WeatherWatch::default(), Lightning::default(), Drops3d::default());
    let mut show_frames = |count: u32| {
        let mut strike_count = 0;
        for _ in 0..count {
            cycle.advance(0.5).expect("it is within the limits");
            while cycle.next_event(true).is_some() {}
            drops.advance(&watch.follow(&cycle, &[]), None, 1.0 / 60.0);
            lightning.pass_time(1.0 / 60.0);
            let strike = lightning.follow_storm(&cycle, &[], true, (Land::World, glam::Vec3::ZERO));
            strike_count += usize::from(strike.is_some());
            while lightning.take_thunder().is_some() {}
        }
        assert!(strike_count > 3);
    };
    show_frames(10_000);
    assert_eq!(allocation_counter::measure(|| show_frames(10_000)).count_total, 0);
}

#[test]
fn planning_a_world_allocates_nothing() {
    fill_earths_tables();
    let scenery = SkyView::default().scenery(&Cycle::default(), NEEDS);
    let (world, environment) = (plan::WorldFacts::default(), plan::EnvironmentFacts::default());
    let (mut probes, light) = (ProbeSchedule::default(), ProbeLight::of(&scenery));
    let mut plan_frame = |frame| {
        let lighting = world.view_light(&scenery, &environment).lighting;
        let planned = plan::EnvironmentPlan::new(&environment, &lighting, Default::default());
        assert!(planned.fog.sent.is_some());
        assert_eq!(probes.step(&[(1, Some(5.0)), (2, None)], light, frame, 0.0).len(), 2);
    };
    plan_frame(0);
    assert_eq!(allocation_counter::measure(|| plan_frame(1)).count_total, 0);
}
