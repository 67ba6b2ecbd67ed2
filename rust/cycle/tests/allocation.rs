//! Steady ticks allocate nothing, and long games don't grow.
//!
//! The counter replaces the allocator, so this is its own binary.

#[path = "cycle/machine.rs"]
mod machine;

use cycle::{Cycle, Event, Needs, Refusal, Stage, Track};
use machine::STOPPED_MACHINE;

const TICK_SECONDS: f64 = 1.0 / 60.0;
const TICKS_PER_DAY: usize = 48 * 60 * 60;

/// Ticks, and counts the minutes that pass and the alarms that fire.
fn run(cycle: &mut Cycle, ticks: usize) -> (usize, usize) {
    let (mut minutes, mut firings) = (0, 0);
    for _ in 0..ticks {
        cycle.tick(TICK_SECONDS, &STOPPED_MACHINE);
        while let Some(event) = cycle.next_event(true) {
            minutes += usize::from(matches!(event, Event::MinuteChanged { .. }));
            firings += usize::from(matches!(event, Event::AlarmFired(_)));
        }
        assert_eq!(cycle.take_runaway(), None);
    }
    (minutes, firings)
}

fn assert_a_day_allocates_nothing(mut cycle: Cycle) {
    cycle.start(Stage::Running, &STOPPED_MACHINE);
    run(&mut cycle, 1);
    let mut minutes = 0;
    let allocations = allocation_counter::measure(|| minutes = run(&mut cycle, TICKS_PER_DAY).0);
    assert_eq!((minutes, allocations.count_total), (1440, 0));
}

#[test]
fn with_no_alarms_or_ten_thousand_waiting() -> Result<(), Refusal> {
    for alarms in [0, 10_000] {
        let mut cycle = Cycle::default();
        for index in 0..alarms {
            cycle.schedule_in(&format!("crop {index}"), f64::from(100_000 + index))?;
        }
        assert_a_day_allocates_nothing(cycle);
    }
    Ok(())
}

#[test]
fn with_ten_thousand_daily_alarms_firing_apart_or_together() -> Result<(), Refusal> {
    for busy_minutes in [1440, 1] {
        let mut cycle = Cycle::default();
        for index in 0..10_000 {
            let minute = index * 7 % busy_minutes;
            cycle.schedule_daily(&format!("crop {index}"), minute / 60, minute % 60)?;
        }
        cycle.start(Stage::Running, &STOPPED_MACHINE);
        // The first day sizes the queue of events for its busiest instant.
        run(&mut cycle, TICKS_PER_DAY);
        let mut counts = (0, 0);
        let allocations = allocation_counter::measure(|| counts = run(&mut cycle, TICKS_PER_DAY));
        assert_eq!((counts, allocations.count_total), ((1440, 10_000), 0));
    }
    Ok(())
}

#[test]
fn replacing_and_cancelling_alarms_keeps_no_memory() {
    let mut cycle = Cycle::default();
    let mut churn = |rounds: std::ops::Range<i64>| {
        for round in rounds {
            assert_eq!(cycle.schedule_daily(&format!("shop {}", round % 6), round % 24, 0), Ok(()));
            assert_eq!(cycle.schedule_in(&format!("quest {round}"), 1e6), Ok(()));
            assert!(cycle.cancel(&format!("quest {round}")));
        }
    };
    churn(0..10);
    assert_eq!(allocation_counter::measure(|| churn(10..100_000)).bytes_current, 0);
}

/// A day on the equator needs them all. No later cycle then starts a worker, whose end could fall
/// inside a count.
fn fill_earths_tables() {
    let mut cycle = Cycle::default();
    assert_eq!(cycle.change_place(|place| place.latitude = 0.0), Ok(()));
    assert_eq!(cycle.set_datetime_text("2025-03-20"), Ok(()));
    follow_a_day(&mut cycle, &mut Track::default());
}

fn follow_a_day(cycle: &mut Cycle, track: &mut Track) -> usize {
    let is_sunlit = |_: &u32| {
        cycle.advance(2.0).expect("it is within the limits");
        while cycle.next_event(true).is_some() {}
        track.observe(cycle, Needs { draws_clouds: true, frame: true }).lighting.sun.energy > 0.0
    };
    (0..43_200).filter(is_sunlit).count()
}

#[test]
fn a_second_day_of_scenery_allocates_nothing() {
    fill_earths_tables();
    let (mut cycle, mut track, mut sunlit_steps) = (Cycle::default(), Track::default(), 0);
    follow_a_day(&mut cycle, &mut track);
    let counted =
        allocation_counter::measure(|| sunlit_steps = follow_a_day(&mut cycle, &mut track));
    assert_eq!((sunlit_steps / 1800, counted.count_total), (12, 0));
}

/// Plays whole days in uneven ticks, with a timer and a new quest each, and counts the days.
fn play_days(cycle: &mut Cycle, days: usize) -> Result<usize, Refusal> {
    let mut days_started = 0;
    while days_started < days {
        cycle.tick(0.37 * 48.0 * 60.0, &STOPPED_MACHINE);
        while let Some(event) = cycle.next_event(false) {
            match event {
                Event::DayStarted(day_number) => {
                    days_started += 1;
                    cycle.start_timer(3600.0)?;
                    cycle.schedule_in(&format!("quest {day_number:06}"), 60.0)?;
                }
                Event::TimerExpired(_) => cycle.forget_past_alarms(),
                _ => {}
            }
        }
        cycle.take_runaway().map_or(Ok(()), Err)?;
        let scenery = cycle.scenery(Needs { draws_clouds: true, frame: true });
        assert!(scenery.sun_direction.is_normalized() && scenery.moon_direction.is_normalized());
    }
    Ok(days_started)
}

#[test]
fn a_hundred_years_keep_no_more_memory_than_one() -> Result<(), Refusal> {
    fill_earths_tables();
    let mut cycle = Cycle::default();
    cycle.change_place(|place| place.time_zone = "Europe/Berlin".into())?;
    cycle.change_weather(|weather| weather.cloud_cover = 0.5)?;
    cycle.schedule_every("patrol", 30_000.0)?;
    cycle.schedule_daily("shop", 2, 30)?;
    cycle.schedule_weekly("market", 3, 9, 0)?;
    cycle.schedule_yearly("leap day", (2, 29), 12, 0)?;
    cycle.schedule_solar("lamps", "sunset", -15.0)?;
    cycle.start(Stage::Running, &STOPPED_MACHINE);
    // Each stretch ends past its last timer, with the same alarms in the book.
    let mut play_years = |years: usize| {
        assert_eq!(play_days(&mut cycle, years * 36_525 / 100), Ok(years * 36_525 / 100));
        assert_eq!(cycle.advance_to(12, 0), Ok(()));
        while cycle.next_event(false).is_some() {}
        cycle.forget_past_alarms();
    };
    play_years(1);
    let century = allocation_counter::measure(|| play_years(100));
    assert_eq!((century.bytes_current, cycle.date().year), (0, 2126));
    assert!(century.bytes_max < 1024, "it peaked {} bytes higher", century.bytes_max);
    Ok(())
}

#[test]
fn through_a_new_year_or_a_clock_change() -> Result<(), Refusal> {
    for eve in ["2025-12-31 12:00", "2025-03-29 12:00"] {
        let mut cycle = Cycle::default();
        cycle.change_place(|place| place.time_zone = "Europe/Berlin".into())?;
        cycle.set_datetime_text(eve)?;
        cycle.schedule_daily("shop", 9, 0)?;
        cycle.schedule_solar("lamps", "sunset", -15.0)?;
        assert_a_day_allocates_nothing(cycle);
    }
    Ok(())
}

#[test]
fn the_counter_sees_this_crates_allocations() {
    let cycle = Cycle::default();
    assert!(allocation_counter::measure(|| drop(cycle.save_state())).count_total > 0);
}
