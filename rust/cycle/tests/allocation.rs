//! Steady ticks allocate nothing. The counter replaces the allocator, so this is its own binary.

use cycle::{Cycle, Event, Instant, RealTime, Refusal, Stage};

const TICK_SECONDS: f64 = 1.0 / 60.0;
const TICKS_PER_DAY: usize = 48 * 60 * 60;

struct NoRealTime;

impl RealTime for NoRealTime {
    fn system_now(&self) -> Instant {
        Instant::EPOCH
    }

    fn steady_seconds(&self) -> f64 {
        0.0
    }
}

/// Ticks, and counts the minutes that pass.
fn run(cycle: &mut Cycle, ticks: usize) -> usize {
    let mut minutes = 0;
    for _ in 0..ticks {
        cycle.tick(TICK_SECONDS, &NoRealTime);
        while let Some(event) = cycle.next_event(true) {
            minutes += usize::from(matches!(event, Event::MinuteChanged { .. }));
        }
        assert_eq!(cycle.take_runaway(), None);
    }
    minutes
}

fn assert_a_day_allocates_nothing(mut cycle: Cycle) {
    cycle.start(Stage::Running, &NoRealTime);
    run(&mut cycle, 1);
    let mut minutes = 0;
    let allocations = allocation_counter::measure(|| minutes = run(&mut cycle, TICKS_PER_DAY));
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
