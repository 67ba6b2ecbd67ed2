//! Full updates come often enough, and share the ticks that have an update anyway.

use scenery::{EDIT_NOTICE_TICKS, Update, UpdateTimer};

/// What each tick does, if the light needs an update at every `interval`th.
fn follow(interval: u32, first_ticks: u32) -> Vec<Option<Update>> {
    let mut timer = UpdateTimer::default();
    let tick = |tick: u32| {
        if timer.is_full_due() {
            return Some(timer.begin_update(Update::Full));
        }
        if (tick + first_ticks).is_multiple_of(interval) {
            return Some(timer.begin_update(Update::Light));
        }
        timer.note_interpolated();
        None
    };
    (0..1000).map(tick).collect()
}

#[test]
fn no_edit_waits_longer_than_promised_at_any_speed() {
    for interval in [1, 2, 3, 5, 9, 16, 40, 5000] {
        let ticks = follow(interval, 7);
        let longest = ticks.split(|it| *it == Some(Update::Full)).map(<[_]>::len).max();
        assert!(longest < Some(EDIT_NOTICE_TICKS as usize), "{interval}: {longest:?}");
    }
}

#[test]
fn full_updates_soon_fall_on_the_ticks_that_need_an_update_anyway() {
    for interval in 1..=16 {
        for first_ticks in 0..interval {
            let later = &follow(interval, first_ticks)[280..][..720];
            let (updates, full) = (later.iter().flatten(), Some(Update::Full));
            assert!(updates.count() <= 720_usize.div_ceil(interval as usize), "{interval}");
            assert!(later.iter().filter(|it| **it == full).count() <= 80, "{interval}");
        }
    }
}
