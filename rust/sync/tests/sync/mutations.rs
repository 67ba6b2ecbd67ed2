//! Valid snapshots, changed at random: each is refused, or leaves a sound clock.

use proptest::prelude::*;
use proptest::sample::Index;

use crate::soundness::*;
use crate::support::*;

const CHECKSUM_BYTES: usize = 4;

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

proptest! {
    #![proptest_config(seeded(400))]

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
