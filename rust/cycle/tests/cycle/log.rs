//! The log of what has happened, and a cycle that follows an external source.

use cycle::{Action, AlarmEdit, Cause, LogEntry, When};

use crate::support::*;

#[test]
fn nothing_is_logged_until_that_is_asked_for_or_after_it_is_stopped() {
    let mut cycle = running("08:00");
    set(&mut cycle, "09:00");
    cycle.keep_log(true);
    assert!(cycle.log().is_empty());
    set(&mut cycle, "10:00");
    assert_eq!(cycle.log().len(), 1);
    cycle.stop_log();
    set(&mut cycle, "11:00");
    assert!(cycle.log().is_empty());
}

#[test]
fn a_log_that_starts_to_include_alarms_lists_the_present_ones() {
    let mut cycle = running("08:00");
    cycle.keep_log(false);
    cycle.schedule("bell", When::Daily { hour: 9, minute: 0 }).unwrap();
    assert!(cycle.log().is_empty());
    cycle.keep_log(true);
    let actions: Vec<_> = cycle.take_log().into_iter().map(|entry| entry.action).collect();
    assert!(matches!(
        &actions[..],
        [Action::EditAlarms(AlarmEdit::CancelAll), Action::EditAlarms(AlarmEdit::Schedule(id, _))]
            if &**id == "bell"
    ));
}

#[test]
fn a_tween_of_the_place_is_one_entry() {
    let mut cycle = running("08:00");
    cycle.keep_log(true);
    for step in 1..=100 {
        cycle.change_place(|place| place.north_degrees = step.into()).unwrap();
        tick(&mut cycle, 0.01);
    }
    assert!(matches!(
        cycle.log(),
        [LogEntry { action: Action::Relocate { place, .. }, .. }] if place.north_degrees == 100.0
    ));
}

#[test]
fn a_new_calendar_closes_the_log_and_resets_a_cycle_that_follows() {
    let mut cycle = running("2025-04-08 08:00");
    cycle.keep_log(true);
    set(&mut cycle, "09:00");
    assert!(!cycle.follow().take_calendar_change());
    cycle.set_calendar(months_of(28, 4)).unwrap();
    let closed = cycle.take_closed_logs();
    assert_eq!((closed.len(), closed[0].entries.len()), (1, 1));
    assert_eq!(closed[0].reached().instant(), utc("2025-04-08 09:00"));
    assert_eq!([(); 2].map(|()| cycle.follow().take_calendar_change()), [true, false]);
}

#[test]
fn a_cycle_stands_still_while_its_source_is_not_asked() {
    let mut cycle = running("08:00");
    cycle.follow();
    assert_eq!(tick(&mut cycle, 10.0), []);
    let refusal = assert_refused(&mut cycle, "authority", |it| it.advance(1.0));
    assert_eq!(refusal.cause, Cause::NotInCharge);
    cycle.stop_following(None);
    assert_eq!(events(&tick(&mut cycle, 2.0)), [minute(8, 1)]);
}
