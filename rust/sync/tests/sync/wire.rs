//! The bytes that peers send. They change only together with the protocol's version.

use std::collections::BTreeSet;

use cycle::weather::{Climate, ClimateSpec, Kind, Setting, Settings};
use cycle::{Cause, Event, EventKind, When};
use glam::DVec2;

use crate::Cycle;
use crate::support::*;
use crate::weather_support::force;

/// A snapshot as the first release wrote it.
const VERSION_1: &str = "01fcfda6a30501008080a7d4f78f9906c07c0000c09001bfe003bfe003004000bfc00300c0\
    7c0000000000c030c06400000000008ef16d05";
/// The two snapshots of [`play`].
const VERSION_5: [&str; 2] = [
    "052a4dbfa1018080a7d4f78f990600000100c07c00c09001bfe003bfe003bfe0034000bfc0030000c07c00000000\
     00c030c0640000000087b70d34",
    "052a4dbfa10280abbeb2c28f9906900590050100000cc06840c010bfc003c08901bfc6abe8830ec0e28002c0a0c1\
     86eda627010000403f11c09489fac88bcafac301c0d4b0e6cc99b3e6cd01c0100d4575726f70652f4265726c696e\
     c05203c02cc06ac0200201010c000090410000904100009041000090410000904100009041000090410000904100\
     0090410000904100009041000090410c000010410000104100001041000010410000104100001041000010410000\
     1041000010410000104100001041000010410c00008c4200008c4200008c4200008c4200008c4200008c4200008c\
     4200008c4200008c4200008c4200008c4200008c420c9a99993e9a99993e9a99993e9a99993e9a99993e9a99993e\
     9a99993e9a99993e9a99993e9a99993e9a99993e9a99993e00000040000040403333333f0000804000008743cdcc\
     cc3dcdcc4c3e0005030001ffffffffffffffffff01010801ff0002068080b4ccd4dfc60380989abc04808c8d9e02\
     000004808fa2f9c18f990680989abc04808c8d9e02010180abbeb2c28f99060001900590058e05020472756c6505\
     6272656164010c000090410000904100009041000090410000904100009041000090410000904100009041000090\
     4100009041000090410c000010410000104100001041000010410000104100001041000010410000104100001041\
     0000104100001041000010410c00008c4200008c4200008c4200008c4200008c4200008c4200008c4200008c4200\
     008c4200008c4200008c4200008c420c9a99993e9a99993e9a99993e9a99993e9a99993e9a99993e9a99993e9a99\
     993e9a99993e9a99993e9a99993e9a99993e00000040000040403333333f0000804000008743cdcccc3dcdcc4c3e\
     001f8080a7d4f78f9906000a0000080002809f838dff8f9906809fdcb807000008000180a0bcc2a88bdd06000008\
     000380f8bae5880100000800040280d0adaabf0100000800051214808093b4ac020000080006046e6f6f6e80ecee\
     e70500000800071c80b0f8bd9903000008000a00a0c21e000008000980999b1001000009000000080100808ef5f0\
     f78f9906808ece1c000201808ece1c0001ffd9c40901030000010a0001080100808ef5f0f78f990600010080c2fe\
     83f88f99060001050e00010600010700010180897a0004c09489fac88bcafac301c0d4b0e6cc99b3e6cd01c0100d\
     4575726f70652f4265726c696ec05201c02cc06ac020ff9fbad235ff9fbad2350004c09489fac88bcafac301c0d4\
     b0e6cc99b3e6cd01c0100d4575726f70652f4265726c696ec05203c02cc06ac0200000000c03050300000000000c\
     0080abbeb2c28f99060108000000000c0080abbeb2c28f9906010801ff0000000c01068080b4ccd4dfc60380989a\
     bc04808c8d9e02000000000c0104808fa2f9c18f990680989abc04808c8d9e02010000000c0280abbeb2c28f9906\
     00000d97022229",
];
const CHECKSUM_BYTES: usize = 4;

/// A server's first snapshot, and one with every kind of entry and no setting at its default.
fn play() -> (Cycle, [Vec<u8>; 2]) {
    let mut server = running("2025-04-08 08:00");
    server.change_options(|it| it.shares_alarms = false).unwrap();
    server.set_shares_clouds(false);
    let first = server.sync_snapshot(0.0, 1.0);
    server.change_options(|it| it.shares_alarms = true).unwrap();
    server.set_shares_clouds(true);
    server.change_clouds(|it| (it.cloud_cover, it.cloud_seed) = (0.75, -9)).unwrap();
    let date = cycle::Date::new(2030, 1, 2);
    for when in [
        When::Every { game_seconds: 999.0 },
        When::At { date, hour: 3, minute: 4 },
        When::Daily { hour: 5, minute: 6 },
        When::Weekly { weekday: 1, hour: 7, minute: 8 },
        When::Yearly { month: 9, day: 10, hour: 11, minute: 12 },
        When::Solar { event: "noon", offset_minutes: 13.0 },
        When::Monthly { day: 14, hour: 15, minute: 16 },
        When::MoonPhase { phase: 0.25, moon: 0 },
        When::SunAltitude { degrees: 17.0, rising: true },
    ] {
        server.schedule("rule", when).unwrap();
    }
    server.cancel("rule");
    server.schedule("bread", When::In { game_seconds: 30.0 }).unwrap();
    advance(&mut server, 60.0);
    advance(&mut server, -10.0);
    server.fast_forward_to(9, 0, 5.0).unwrap();
    server.interrupt();
    drain(&mut server);
    let mut state = server.save_state();
    state["owed"] = serde_json::json!([{ "day_started": 7 }, "sun_rose", "sun_set"]);
    server.load_state(&state).unwrap();
    advance(&mut server, 1.0);
    let place = cycle::Place {
        time_zone: "Europe/Berlin".into(),
        north_degrees: 12.5,
        day_start_hour: 4.0,
        latitude: 52.52,
        longitude: 13.4,
        utc_offset: 3.0,
        ..fixed_daylight(5.5, 21.0)
    };
    server.change_place(|old| *old = place).unwrap();
    server.change_moon(|moon| moon.is_full_every_night = true).unwrap();
    let flow = cycle::Flow {
        day_length_minutes: 20.0,
        speed: 2.0,
        night_speed: 3.0,
        twilight_speed: 0.5,
        paused: true,
    };
    server.change_flow(|old| *old = flow).unwrap();
    server.set_wind(DVec2::new(-40.0, 17.25)).unwrap();
    server.start_weather(
        Settings { seed: -3, fixed_kind: Some(Kind::Fog), ..Settings::example() },
        Vec::new(),
    );
    server.set_weather(Setting::Seed(4)).unwrap();
    server.set_weather(Setting::FixedKind(None)).unwrap();
    server.force_weather(Kind::Snow, 1e9, 600.0).unwrap();
    force(&mut server, Kind::Rain, -60.0, 600.0);
    server.clear_forced_weather().unwrap();
    drain(&mut server);
    let second = server.sync_snapshot(1.0, 1.0);
    (server, [first, second])
}

fn from_hex(text: &str) -> Vec<u8> {
    let byte_at = |index| u8::from_str_radix(&text[index..index + 2], 16).unwrap();
    (0..text.len()).step_by(2).map(byte_at).collect()
}

/// The version, and all after the number that each server draws for itself.
fn without_session(snapshot: &[u8]) -> (u8, &[u8]) {
    (snapshot[0], &snapshot[1 + size_of::<u32>()..snapshot.len() - CHECKSUM_BYTES])
}

#[test]
fn a_server_writes_the_bytes_of_version_5() {
    for (written, recorded) in play().1.iter().zip(VERSION_5.map(from_hex)) {
        assert_eq!(without_session(written), without_session(&recorded));
    }
}

#[test]
fn a_client_reads_the_bytes_of_version_5() {
    let (server, mut client, mut log) = (play().0, running("12:00"), Log::new());
    for snapshot in VERSION_5.map(from_hex) {
        client.apply_sync_snapshot(&snapshot, 0.0).unwrap();
        log.extend(drain(&mut client));
    }
    let settings = |it: &Cycle| {
        (it.flow(), it.place().clone(), it.almanac().moon_settings(), it.cloud_settings())
    };
    assert_eq!((client.instant(), settings(&client)), (server.instant(), settings(&server)));
    let other = ClimateSpec { storm_share: 1.0, ..ClimateSpec::example() };
    client.start_weather(
        Settings::example(),
        vec![Setting::Climate(Climate::shared(other).unwrap())],
    );
    let weather = |it: &Cycle| it.forecaster().map(|it| it.plan().clone());
    assert_eq!(weather(&client), weather(&server));
    assert_eq!(
        passage(&log),
        [alarm("bread"), Event::DayStarted(7), Event::SunRose, Event::SunSet]
    );
    assert!(events(&log).contains(&Event::FastForwardFinished { reached_target: false }));
}

#[test]
fn a_snapshot_of_another_version_is_refused_as_such() {
    let mut later = vec![200, 0xff, 0xff, 0xff];
    later.extend(crc32fast::hash(&later).to_le_bytes());
    for (version, bytes) in [(1, from_hex(VERSION_1)), (200, later)] {
        let cause = format!("the server uses version {version} of the sync protocol");
        let refusal =
            assert_refused(&mut running("12:00"), &cause, |it| it.apply_sync_snapshot(&bytes, 0.0));
        assert_eq!(refusal.cause, Cause::Data);
    }
}

/// A passage event that is added without its place in the save or on the wire fails here.
#[test]
fn each_kind_of_passage_event_that_a_save_still_owes_reaches_the_server_and_its_client() {
    let running = |time: &str| started(built(fair_world(), cycle::Place::default(), time));
    let mut cycle = running("0001-01-01 08:00");
    cycle.schedule("lunch", When::Daily { hour: 12, minute: 0 }).unwrap();
    cycle.advance(2.0 * DAY_SECONDS).unwrap();
    let (mut state_before, mut owed_kinds) = (cycle.save_state(), BTreeSet::new());
    deliver(&mut cycle, |cycle, event| {
        if event.is_passage() {
            let (mut server, mut client) = (running("12:00"), running("12:00"));
            client.apply_sync_snapshot(&server.sync_snapshot(0.0, 1.0), 0.0).unwrap();
            drain(&mut client);
            server.load_state(&state_before).unwrap();
            assert!(passage(&advance(&mut server, 1.0)).contains(event), "the save lost {event:?}");
            client.apply_sync_snapshot(&server.sync_snapshot(1.0, 1.0), 0.0).unwrap();
            assert!(passage(&drain(&mut client)).contains(event), "the wire lost {event:?}");
            owed_kinds.insert(EventKind::from(event).name());
        }
        state_before = cycle.save_state();
    });
    assert!(owed_kinds.is_superset(
        &["alarm_fired", "day_started", "festival_started", "sun_rose", "sun_set"].into()
    ));
}
