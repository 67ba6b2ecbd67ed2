//! Waits that count only time passing forward.

use cycle::Event;

use crate::support::*;

#[test]
fn a_timer_expires_once_at_its_moment() {
    let mut cycle = running("2025-04-08 08:00");
    let [long, short] = [1800.0, 0.25].map(|seconds| cycle.start_timer(seconds).unwrap());
    let log = tick(&mut cycle, 20.0);
    assert_eq!(log[0], (after(utc("2025-04-08 08:00"), 0.25), Event::TimerExpired(short)));
    assert_eq!([long, short].map(|id| cycle.timer_seconds_left(id)), [1200.0, 0.0]);
    let log = advance(&mut cycle, HOUR_SECONDS);
    assert_eq!(instants_of(&log, &Event::TimerExpired(long)), [utc("2025-04-08 08:30")]);
    set(&mut cycle, "08:00");
    assert_eq!(instants_of(&advance(&mut cycle, HOUR_SECONDS), &Event::TimerExpired(long)), []);
}

#[test]
fn jumps_loads_and_running_backwards_leave_the_wait_alone() {
    let mut cycle = running("2025-04-08 08:00");
    let saved = cycle.save_state();
    let timer = cycle.start_timer(1800.0).unwrap();
    advance(&mut cycle, 600.0);
    set(&mut cycle, "2030-01-01 00:00");
    advance(&mut cycle, -HOUR_SECONDS);
    cycle.load_state(&saved).unwrap();
    assert_eq!(cycle.timer_seconds_left(timer), 1200.0);
    let log = advance(&mut cycle, HOUR_SECONDS);
    assert_eq!(instants_of(&log, &Event::TimerExpired(timer)), [utc("2025-04-08 08:20")]);
}

#[test]
fn a_wait_of_nothing_ends_when_time_next_moves() {
    let mut cycle = running("2025-04-08 08:00");
    let timer = cycle.start_timer(0.0).unwrap();
    assert_eq!(drain(&mut cycle), []);
    assert_eq!(events(&tick(&mut cycle, 0.01)), [Event::TimerExpired(timer)]);
}
