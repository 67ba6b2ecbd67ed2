//! Steady ticks allocate nothing.
//!
//! The counter replaces the allocator, so this is its own binary.

use cycle::{Cycle, Event, FixedTime, Refusal, Stage, When};

const TICK_SECONDS: f64 = 1.0 / 60.0;
const TICKS_PER_DAY: usize = 48 * 60 * 60;

/// Ticks, and counts the minutes that pass and the alarms that fire.
fn run(cycle: &mut Cycle, ticks: usize) -> (usize, usize) {
    let (mut minutes, mut firings) = (0, 0);
    for _ in 0..ticks {
        cycle.tick(TICK_SECONDS, &FixedTime::EPOCH);
        while let Some(event) = cycle.next_event(true) {
            minutes += usize::from(matches!(event, Event::MinuteChanged { .. }));
            firings += usize::from(matches!(event, Event::AlarmFired(_)));
        }
        assert_eq!(cycle.take_runaway(), None);
    }
    (minutes, firings)
}

fn assert_a_day_allocates_nothing(mut cycle: Cycle) {
    cycle.start(Stage::Running, &FixedTime::EPOCH);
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
            cycle.schedule(
                &format!("crop {index}"),
                When::In { game_seconds: f64::from(100_000 + index) },
            )?;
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
            cycle.schedule(
                &format!("crop {index}"),
                When::Daily { hour: minute / 60, minute: minute % 60 },
            )?;
        }
        cycle.start(Stage::Running, &FixedTime::EPOCH);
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
            assert_eq!(
                cycle.schedule(
                    &format!("shop {}", round % 6),
                    When::Daily { hour: round % 24, minute: 0 }
                ),
                Ok(())
            );
            assert_eq!(
                cycle.schedule(&format!("quest {round}"), When::In { game_seconds: 1e6 }),
                Ok(())
            );
            assert!(cycle.cancel(&format!("quest {round}")));
        }
    };
    churn(0..10);
    assert_eq!(allocation_counter::measure(|| churn(10..100_000)).bytes_current, 0);
}

#[test]
fn through_a_new_year_or_a_clock_change() -> Result<(), Refusal> {
    for eve in ["2025-12-31 12:00", "2025-03-29 12:00"] {
        let mut cycle = Cycle::default();
        cycle.change_place(|place| place.time_zone = "Europe/Berlin".into())?;
        cycle.set_datetime_text(eve)?;
        cycle.schedule("shop", When::Daily { hour: 9, minute: 0 })?;
        cycle.schedule("lamps", When::Solar { event: "sunset", offset_minutes: -15.0 })?;
        assert_a_day_allocates_nothing(cycle);
    }
    Ok(())
}

#[test]
fn the_counter_sees_this_crates_allocations() {
    let cycle = Cycle::default();
    assert!(allocation_counter::measure(|| drop(cycle.save_state())).count_total > 0);
}
