//! Snapshots that are damaged, late or from the wrong server, and who may change what.

use cycle::{Cause, Event, FixedTime, When};

use crate::Cycle;
use crate::link::jumps;
use crate::support::*;

/// A client stays so many real seconds behind.
const MARGIN_SECONDS: f64 = 0.125;

fn client_of(server: &mut Cycle) -> Cycle {
    let mut client = running("12:00");
    apply(&mut client, &server.sync_snapshot(0.0, 1.0));
    client
}

fn apply(client: &mut Cycle, bytes: &[u8]) -> Log {
    client.apply_sync_snapshot(bytes, 0.0).unwrap();
    drain(client)
}

fn tick_at(client: &mut Cycle, steady_seconds: f64) -> Log {
    client.tick(0.0, &FixedTime { steady_seconds, ..FixedTime::EPOCH });
    drain(client)
}

/// A server's first snapshot, and one with a varied journal.
fn two_snapshots() -> [Vec<u8>; 2] {
    let mut server = running("2025-04-08 08:00");
    let first = server.sync_snapshot(0.0, 1.0);
    server.schedule("bread", When::In { game_seconds: 30.0 }).unwrap();
    advance(&mut server, 60.0);
    advance(&mut server, -10.0);
    server.change_place(|place| *place = berlin()).unwrap();
    set(&mut server, "09:00");
    [first, server.sync_snapshot(1.0, 1.0)]
}

#[test]
fn a_cut_or_damaged_snapshot_changes_nothing() {
    let [first, good] = two_snapshots();
    let mut client = running("12:00");
    apply(&mut client, &first);
    for index in 0..good.len() {
        let mut flipped = good.clone();
        flipped[index] ^= 1 << (index % 8);
        for bytes in [&good[..index], &flipped] {
            let refusal =
                assert_refused(&mut client, "damaged", |it| it.apply_sync_snapshot(bytes, 0.0));
            assert_eq!(refusal.cause, Cause::Data);
        }
    }
    assert_eq!(passage(&apply(&mut client, &good)), [alarm("bread")]);
}

#[test]
fn nonsense_under_a_right_checksum_is_refused_or_leaves_a_sound_clock() {
    let [first, good] = two_snapshots();
    let mut refusals = 0;
    for index in 0..good.len() - 4 {
        for byte in [0, 1, 0x7f, 0x80, 0xff] {
            let mut bytes = good[..good.len() - 4].to_vec();
            bytes[index] = byte;
            bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
            let mut client = running("12:00");
            apply(&mut client, &first);
            let before = state_of(&client);
            if client.apply_sync_snapshot(&bytes, 0.0).is_err() {
                assert_eq!((drain(&mut client), state_of(&client)), (vec![], before));
                refusals += 1;
                continue;
            }
            // A changed time can stand for a fair advance of decades.
            for _ in 0..2 {
                (0..200).map_while(|_| client.next_event(false)).for_each(drop);
                client.tick(0.0, &FixedTime { steady_seconds: 5.0, ..FixedTime::EPOCH });
            }
            assert_eq!(client.calendar().check(client.now().date()), Ok(client.now().date()));
            assert_near(client.now().sun().0.length(), 1.0, 1e-9);
        }
    }
    assert!(refusals > good.len());
}

#[test]
fn a_late_or_repeated_snapshot_is_ignored_even_from_an_earlier_server() {
    let [first, second] = two_snapshots();
    let mut client = running("12:00");
    apply(&mut client, &second);
    for stale in [&first, &second] {
        assert_eq!(apply(&mut client, stale), []);
    }
    let restarted = running("2020-01-01 10:00").sync_snapshot(0.0, 1.0);
    assert_eq!(jumps(&apply(&mut client, &restarted)), 1);
    assert_eq!(apply(&mut client, &second), []);
    assert_eq!(reading(&client), "2020-01-01 10:00:00");
}

#[test]
fn a_time_lapse_ends_with_its_server() {
    let mut server = running("22:00");
    server.fast_forward_to(6, 0, 5.0).unwrap();
    let mut client = client_of(&mut server);
    let log = apply(&mut client, &running("10:00").sync_snapshot(0.0, 1.0));
    assert!(events(&log).contains(&Event::FastForwardFinished { reached_target: false }));
}

#[test]
fn both_ends_need_the_same_calendar_and_may_change_it() {
    let mut server = running("2025-04-08 08:00");
    let mut client = client_of(&mut server);
    server.set_calendar(months_of(1, 4)).unwrap();
    drain(&mut server);
    let snapshot = server.sync_snapshot(0.0, 1.0);
    assert_refused(&mut client, "calendar", |it| it.apply_sync_snapshot(&snapshot, 0.0));
    client.set_calendar(months_of(1, 4)).unwrap();
    assert_eq!(passage(&apply(&mut client, &snapshot)), []);
    assert_eq!(client.instant(), server.instant());
}

#[test]
fn only_the_authority_changes_the_time() {
    let client = &mut client_of(&mut running("2025-04-08 08:00"));
    let (word, saved) = ("authority", client.save_state());
    assert_eq!(assert_refused(client, word, |it| it.advance(1.0)).cause, Cause::NotInCharge);
    assert_refused(client, word, |it| it.set_day(1));
    assert_refused(client, word, |it| it.fast_forward_to(6, 0, 1.0));
    assert_refused(client, word, |it| it.change_flow(|flow| flow.paused = true));
    assert_refused(client, word, |it| it.change_place(|place| *place = berlin()));
    assert_refused(client, word, |it| it.load_state(&saved));
    assert_refused(client, word, |it| it.set_follows_system_clock(true, &FixedTime::EPOCH));
    client.stop_following();
    assert_eq!(events(&tick(client, 2.0)), [minute(8, 1)]);
}

#[test]
fn clients_keep_the_pace_of_the_servers_engine() {
    for (time_scale, expected) in [(0.5, "08:05"), (0.0, "08:00"), (f64::NAN, "08:00")] {
        let mut client = running("12:00");
        apply(&mut client, &running("2025-04-08 08:00").sync_snapshot(0.0, time_scale));
        tick_at(&mut client, 20.0 + MARGIN_SECONDS);
        assert_eq!(client.instant(), utc(&format!("2025-04-08 {expected}")));
    }
}

#[test]
fn a_bad_steady_time_stalls_neither_end() {
    let mut server = running("2025-04-08 08:00");
    let snapshot = server.poll_sync_snapshot(f64::NAN, 1.0).unwrap();
    assert!(server.poll_sync_snapshot(100.0, 1.0).is_some());
    let client = &mut running("12:00");
    assert_refused(client, "steady_seconds", |it| it.apply_sync_snapshot(&snapshot, f64::NAN));
    apply(client, &snapshot);
    assert_eq!(tick_at(client, f64::NAN), []);
    assert_eq!(events(&tick_at(client, 2.0 + MARGIN_SECONDS)), [minute(8, 1)]);
}

#[test]
fn a_stray_snapshot_of_an_unknown_server_does_not_lock_out_the_real_one() {
    let mut server = running("2025-04-08 08:00");
    let mut client = client_of(&mut server);
    apply(&mut client, &running("2020-01-01 10:00").sync_snapshot(0.0, 1.0));
    client.apply_sync_snapshot(&server.sync_snapshot(10.0, 1.0), 10.0).unwrap();
    assert_eq!((jumps(&drain(&mut client)), client.instant()), (1, server.instant()));
}
