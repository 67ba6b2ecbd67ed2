//! Valid states and snapshots, changed at random: each is refused, or leaves a sound clock.

use cycle::{Calendar, CalendarSpec, Cause, Cycle, FixedTime, Instant, Place, Refusal, When};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::saves::pointers;
use crate::support::*;

/// A changed number can stand for a fair passage of decades, which needn't be seen to its end.
const MOST_EVENTS_PULLED: usize = 300;
const CHECKSUM_BYTES: usize = 4;

/// The same few clocks on every call: ordinary ones, and those at the ends of what is allowed.
fn clock_number(number: usize) -> Cycle {
    let invented = |hours_per_day, minutes_per_hour, seconds_per_minute| {
        let shape = CalendarSpec { month_lengths: vec![1, 2], ..CalendarSpec::default() };
        let spec = CalendarSpec { hours_per_day, minutes_per_hour, seconds_per_minute, ..shape };
        Calendar::invent(spec).unwrap()
    };
    let (calendar, place, datetime) = match number {
        0 => (Calendar::Gregorian, berlin(), "2025-03-30 01:00"),
        1 => (Calendar::Gregorian, place(-89.0, 179.0, -12.0), "9998-12-20 01:00"),
        2 => (Calendar::Gregorian, fixed_daylight(20.0, 3.0), "-9998-01-02 01:00"),
        3 => (invented(2, 2, 1), Place::default(), "0001-01-01 01:00"),
        _ => (invented(400, 400, 400), place(70.0, 0.0, 0.0), "9990-01-01 01:00"),
    };
    started(built(calendar, place, datetime))
}

/// Gives a clock every part that a state or a snapshot can have.
fn make_busy(cycle: &mut Cycle) -> Result<(), Refusal> {
    cycle.schedule("in", When::In { game_seconds: 1.0 })?;
    cycle.schedule("at", When::At { date: cycle.now().date(), hour: 1, minute: 1 })?;
    cycle.schedule("every", When::Every { game_seconds: 700.0 })?;
    cycle.schedule("daily", When::Daily { hour: 0, minute: 1 })?;
    cycle.schedule("weekly", When::Weekly { weekday: 6, hour: 0, minute: 0 })?;
    cycle.schedule("yearly", When::Yearly { month: 2, day: 2, hour: 0, minute: 0 })?;
    cycle.schedule("solar", When::Solar { event: "sunset", offset_minutes: -1.0 })?;
    advance(cycle, 2.0);
    advance(cycle, -1.0);
    cycle.change_place(|place| (place.utc_offset, place.longitude) = (3.0, 40.0))?;
    set(cycle, "00:01");
    cycle.fast_forward_to(1, 0, 3.0)?;
    cycle.interrupt();
    drain(cycle);
    cycle.fast_forward_to(0, 0, 3.0)
}

fn any_whole() -> impl Strategy<Value = i64> {
    let edges = vec![0, 10_001, 86_400_000_000, 4 * 10_i64.pow(14), i64::MAX / 2, i64::MAX];
    let near_edge = (select(edges), select(vec![1, -1]), -1..=1_i64)
        .prop_map(|(edge, sign, step)| (edge * sign).saturating_add(step));
    prop_oneof![near_edge, -40..40_i64, (any::<i64>(), 0..64).prop_map(|(it, bits)| it >> bits)]
}

fn any_real() -> impl Strategy<Value = f64> {
    let edges = vec![f64::NAN, f64::INFINITY, f64::MAX, 5e-324, 0.0, 1e-3, 24.0, 90.0, 1e3, 1e9];
    let signed = (select(edges), select(vec![1.0, -1.0])).prop_map(|(edge, sign)| edge * sign);
    prop_oneof![signed, -200.0..200.0, prop::num::f64::ANY]
}

#[derive(Clone, Debug)]
enum StateChange {
    Replace(Value),
    CopyFrom(Index),
    Add(i64),
}

fn any_state_change() -> impl Strategy<Value = StateChange> {
    let owed = any_whole().prop_map(|day| json!([{ "day_started": day }, "sun_rose"]));
    let odd = vec![json!(null), json!(true), json!([]), json!({}), json!("none"), json!("a\nb")];
    prop_oneof![
        4 => any_whole().prop_map(|it| StateChange::Replace(json!(it))),
        2 => any_real().prop_map(|it| StateChange::Replace(json!(it.to_string()))),
        1 => prop_oneof![owed, select(odd)].prop_map(StateChange::Replace),
        1 => any::<Index>().prop_map(StateChange::CopyFrom),
        6 => any_whole().prop_map(StateChange::Add),
    ]
}

fn change_state(state: &mut Value, target: Index, change: StateChange) {
    let mut places = pointers(state, "");
    let whole_at = |at: &String| state.pointer(at)?.as_str()?.parse::<i64>().ok();
    if matches!(change, StateChange::Add(_)) {
        places.retain(|at| whole_at(at).is_some());
    }
    let pointer = target.get(&places);
    *state.pointer_mut(pointer).unwrap() = match change {
        StateChange::Replace(value) => value,
        StateChange::CopyFrom(source) => {
            state.pointer(source.get::<String>(&places)).unwrap().clone()
        }
        StateChange::Add(step) => json!(whole_at(pointer).unwrap().wrapping_add(step)),
    };
}

/// What takes the place of one of a snapshot's numbers, all of which are variable-length integers.
fn any_snapshot_change() -> impl Strategy<Value = Vec<u8>> {
    fn encoded(value: impl serde::Serialize) -> Vec<u8> {
        postcard::to_stdvec(&value).unwrap()
    }
    prop_oneof![
        3 => any_whole().prop_map(encoded),
        3 => any_real().prop_map(|it| encoded(it.to_bits().swap_bytes())),
        2 => (0..9_u8).prop_map(encoded),
        1 => prop::collection::vec(any::<u8>(), 0..4),
    ]
}

fn change_snapshot(snapshot: &[u8], changes: Vec<(Index, Vec<u8>)>) -> Vec<u8> {
    let body = &snapshot[..snapshot.len() - CHECKSUM_BYTES];
    let mut numbers: Vec<_> = body.split_inclusive(|byte| *byte < 0x80).map(Vec::from).collect();
    for (target, number) in changes {
        *target.get_mut(&mut numbers) = number;
    }
    let mut bytes = numbers.concat();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

fn assert_refused_or_sound(
    cycle: &mut Cycle,
    request: impl FnOnce(&mut Cycle) -> Result<(), Refusal>,
) {
    let before = state_of(cycle);
    if let Err(refusal) = request(cycle) {
        assert_eq!((refusal.cause, refusal.message.lines().count()), (Cause::Data, 1), "{refusal}");
        assert_eq!((drain(cycle), state_of(cycle)), (vec![], before));
        return;
    }
    for steady_seconds in [0.1, 0.5, 3.0, 1e4] {
        (0..MOST_EVENTS_PULLED).map_while(|_| cycle.next_event(false)).for_each(drop);
        cycle.tick(steady_seconds, &FixedTime { steady_seconds, ..FixedTime::EPOCH });
        assert_sound(cycle);
    }
}

fn assert_sound(cycle: &mut Cycle) {
    assert_eq!(cycle.calendar().check(cycle.now().date()), Ok(cycle.now().date()));
    assert!(cycle.alarms().is_sorted_by_key(|alarm| alarm.due.unwrap_or(Instant::NEVER)));
    assert!(cycle.now().sun_times().hours.iter().all(|(_, hours)| hours.is_finite()));
    assert!(cycle.now().sun().0.is_normalized() && cycle.now().moon().direction.0.is_normalized());
    let hours = cycle.almanac().hours_since_epoch(cycle.instant());
    assert!(cycle.cloud_settings().wind.drift_km(hours).is_finite() && cycle.rate().is_finite());
    assert!(cycle.place().to_scene().is_finite());

    let (mut other, saved) = (Cycle::default(), cycle.save_state());
    other.set_calendar(cycle.calendar().clone()).unwrap();
    // A new zone may reach a day further than the old, so the saved clock's own is needed. The state
    // holds the zone only if the game has changed it.
    other
        .change_place(|it| {
            if saved.get("utc_offset").is_none() {
                it.utc_offset = cycle.place().utc_offset;
            }
            if saved.get("time_zone").is_none() {
                it.time_zone = cycle.place().time_zone.clone();
            }
        })
        .unwrap();
    assert_eq!(other.load_state(&saved), Ok(()));
    assert_eq!(other.save_state(), saved);
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_changed_state(
        number in 0..5_usize,
        changes in prop::collection::vec((any::<Index>(), any_state_change()), 1..4),
    ) {
        let mut cycle = clock_number(number);
        make_busy(&mut cycle).unwrap();
        let mut state = cycle.save_state();
        changes.into_iter().for_each(|(target, change)| change_state(&mut state, target, change));
        assert_refused_or_sound(&mut cycle, |it| it.load_state(&state));
    }

    #[test]
    fn a_changed_snapshot_under_a_right_checksum(
        number in 0..5_usize,
        has_joined in any::<bool>(),
        changes in prop::collection::vec((any::<Index>(), any_snapshot_change()), 1..3),
    ) {
        let (mut server, mut client) = (clock_number(number), clock_number(number));
        let first = server.sync_snapshot(0.0, 1.0);
        if has_joined {
            client.apply_sync_snapshot(&first, 0.0).unwrap();
            drain(&mut client);
        }
        make_busy(&mut server).unwrap();
        server.interrupt();
        let snapshot = change_snapshot(&server.sync_snapshot(0.0, 1.0), changes);
        assert_refused_or_sound(&mut client, |it| it.apply_sync_snapshot(&snapshot, 0.0));
    }
}
