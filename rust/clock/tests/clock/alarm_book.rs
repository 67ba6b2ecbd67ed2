//! The order of alarms, and replacing and cancelling them.

use clock::{AlarmBook, AlarmRule, Instant, Span};
use proptest::prelude::*;

use crate::support::*;

fn next_after(micros: i64) -> impl Fn(&AlarmRule) -> Option<Instant> {
    let clock = earth("UTC");
    move |rule| rule.next_after(Instant(micros), &clock, |_, _| None)
}

fn add(book: &mut AlarmBook, id: &str, rule: AlarmRule) {
    book.insert(id.into(), rule.clone(), next_after(0)(&rule));
}

fn book_of(alarms: &[(&str, i64)]) -> AlarmBook {
    let mut book = AlarmBook::default();
    for (id, due) in alarms {
        add(&mut book, id, AlarmRule::Once(Instant(*due)));
    }
    book
}

/// Passes time, and lists what fires as `id@micros`.
fn run_until(book: &mut AlarmBook, end_micros: i64) -> Vec<String> {
    let mut fired = Vec::new();
    loop {
        let now = book.next_due().min(Instant(end_micros));
        let Some((id, _)) = book.take_due(now, next_after(now.0)) else { return fired };
        fired.push(format!("{id}@{}", now.0));
    }
}

#[test]
fn alarms_fire_by_time_and_then_in_the_order_of_scheduling() {
    let mut book = book_of(&[("late", 30), ("z", 20), ("a", 20)]);
    add(&mut book, "beat", AlarmRule::Every { first: Instant(10), period: Span(10) });
    assert_eq!(run_until(&mut book, 29), ["beat@10", "z@20", "a@20", "beat@20"]);
    assert_eq!(run_until(&mut book, 30), ["late@30", "beat@30"]);
    let ids: Vec<_> = book.list().into_iter().map(|(id, _)| id.to_string()).collect();
    assert_eq!(ids, ["late", "z", "a", "beat"]);
}

#[test]
fn replacing_an_alarm_voids_its_time_its_ticket_and_its_place() {
    let mut book = book_of(&[("a", 5), ("b", 20)]);
    let (_, old_ticket) = book.get("a").unwrap();
    add(&mut book, "a", AlarmRule::Once(Instant(20)));
    assert_ne!(book.get("a").unwrap().1, old_ticket);
    assert_eq!(run_until(&mut book, 99), ["b@20", "a@20"]);
}

#[test]
fn a_cancelled_alarm_stays_silent_even_after_it_has_fired() {
    let mut book = book_of(&[("a", 5), ("b", 20)]);
    add(&mut book, "beat", AlarmRule::Every { first: Instant(1), period: Span(1) });
    assert_eq!(run_until(&mut book, 2), ["beat@1", "beat@2"]);
    assert_eq!(["a", "beat", "a"].map(|id| book.remove(id)), [true, true, false]);
    assert_eq!(run_until(&mut book, 99), ["b@20"]);
    assert_eq!(book.next_due(), Instant::NEVER);
}

#[test]
fn clearing_never_brings_a_ticket_back() {
    let mut book = book_of(&[("a", 5)]);
    let ticket = |book: &AlarmBook| book.get("a").map(|it| it.1);
    let before = ticket(&book);
    book.clear();
    assert_eq!((book.get("a"), book.next_due()), (None, Instant::NEVER));
    add(&mut book, "a", AlarmRule::Once(Instant(5)));
    assert_ne!(ticket(&book), before);
}

#[test]
fn an_alarm_fires_again_after_going_back_and_never_for_a_jump() {
    let mut book = book_of(&[("a", 10), ("b", 20), ("c", 30)]);
    assert_eq!(run_until(&mut book, 15), ["a@10"]);
    book.rearm(next_after(25));
    assert_eq!(run_until(&mut book, 99), ["c@30"]);
    book.rearm(next_after(0));
    assert_eq!(run_until(&mut book, 99), ["a@10", "b@20", "c@30"]);
}

#[test]
fn a_shift_moves_waits_but_not_times_of_day() {
    let mut book = book_of(&[("wait", 10)]);
    add(&mut book, "daily", AlarmRule::Daily { time: Span(12) });
    add(&mut book, "beat", AlarmRule::Every { first: Instant(20), period: Span(100) });
    assert!(book.edit_rules(|rule| rule.shift(Span(5))));
    book.rearm(next_after(5));
    assert_eq!(run_until(&mut book, 99), ["daily@12", "wait@15", "beat@25"]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_mix_of_changes_fires_as_a_sorted_list_would(
        changes in prop::collection::vec((0..40_u8, prop::option::weighted(0.7, 1..50_i64)), 0..200),
        rearms in any::<bool>(),
    ) {
        let (mut book, mut listed) = (AlarmBook::default(), Vec::new());
        for (number, due) in changes {
            let id = number.to_string();
            listed.retain(|(other, _)| *other != id);
            let Some(due) = due else {
                book.remove(&id);
                continue;
            };
            let stale_due = if rearms { 50 - due } else { due };
            book.insert(id.as_str().into(), AlarmRule::Once(Instant(due)), Some(Instant(stale_due)));
            listed.push((id, due));
        }
        if rearms {
            book.rearm(next_after(0));
        }
        listed.sort_by_key(|(_, due)| *due);
        let expected: Vec<_> = listed.iter().map(|(id, due)| format!("{id}@{due}")).collect();
        prop_assert_eq!(run_until(&mut book, 99), expected);
    }
}
