//! Following the machine's clock.

use cycle::{Cause, Cycle, Event, FixedTime, Stage, When};

use crate::support::*;

fn machine_at(datetime: &str) -> FixedTime {
    FixedTime { system_now: utc(datetime), ..FixedTime::EPOCH }
}

fn tick_at(cycle: &mut Cycle, datetime: &str) -> Log {
    cycle.tick(1.0 / 60.0, &machine_at(datetime));
    drain(cycle)
}

fn following_since(datetime: &str) -> Cycle {
    let mut cycle = Cycle::default();
    cycle.set_follows_system_clock(true, &machine_at(datetime)).unwrap();
    cycle.start(Stage::Running, &machine_at(datetime));
    assert_eq!(passage(&tick_at(&mut cycle, datetime)), []);
    cycle
}

#[test]
fn switching_it_on_jumps_to_the_local_time() {
    let mut cycle = running_in(berlin(), "2025-04-08 08:00");
    cycle.set_follows_system_clock(true, &machine_at("2026-07-01 10:00")).unwrap();
    let log = drain(&mut cycle);
    assert!(matches!(log.last(), Some((_, Event::TimeJumped { .. }))));
    assert_eq!((reading(&cycle).as_str(), cycle.rate()), ("2026-07-01 12:00:00", 1.0));
    cycle.change_place(|place| place.time_zone = "Asia/Tokyo".into()).unwrap();
    assert_eq!(reading(&cycle), "2026-07-01 19:00:00");
}

#[test]
fn a_machine_that_slept_passes_all_that_it_missed() {
    let mut cycle = following_since("2026-07-01 22:00");
    cycle.schedule("noise", When::Daily { hour: 2, minute: 0 }).unwrap();
    let log = tick_at(&mut cycle, "2026-07-02 06:00");
    assert_eq!(count(&log, is_minute), 480);
    assert_eq!(instants_of(&log, &alarm("noise")), [utc("2026-07-02 02:00")]);
}

#[test]
fn a_small_step_back_is_waited_out_and_repeats_nothing() {
    let mut cycle = following_since("2026-07-01 10:00:10");
    assert_eq!(tick_at(&mut cycle, "2026-07-01 09:59:30"), []);
    assert_eq!(tick_at(&mut cycle, "2026-07-01 10:00:20"), []);
    assert_eq!(reading(&cycle), "2026-07-01 10:00:20");
}

#[test]
fn a_clock_that_is_put_right_is_a_jump() {
    for corrected in ["2026-07-01 09:00", "2029-01-01 00:00"] {
        let mut cycle = following_since("2026-07-01 10:00");
        let log = tick_at(&mut cycle, corrected);
        let jumped = Event::TimeJumped { from: utc("2026-07-01 10:00"), to: utc(corrected) };
        assert_eq!((passage(&log), log.last()), (vec![], Some(&(utc(corrected), jumped))));
    }
}

#[test]
fn a_held_clock_catches_up_on_release() {
    let mut cycle = following_since("2026-07-01 10:00");
    cycle.hold("menu");
    assert_eq!(tick_at(&mut cycle, "2026-07-01 10:05"), []);
    cycle.release("menu");
    assert_eq!(count(&tick_at(&mut cycle, "2026-07-01 10:06"), is_minute), 6);
}

#[test]
fn a_save_passes_the_time_since_whether_loaded_before_or_after_the_start() {
    let mut yesterday = following_since("2026-07-01 10:00");
    yesterday.schedule("crop", When::In { game_seconds: HOUR_SECONDS }).unwrap();
    let today = "2026-07-02 10:00";
    let mut early = Cycle::default();
    early.set_follows_system_clock(true, &machine_at(today)).unwrap();
    for mut cycle in [following_since(today), early] {
        cycle.load_state(&yesterday.save_state()).unwrap();
        drain(&mut cycle);
        cycle.start(Stage::Running, &machine_at(today));
        let log = tick_at(&mut cycle, today);
        assert_eq!(instants_of(&log, &alarm("crop")), [utc("2026-07-01 11:00")]);
        assert_eq!(cycle.instant(), utc(today));
    }
}

#[test]
fn handlers_may_travel_throughout_a_long_catch_up() {
    let mut cycle = following_since("2026-07-01 10:00");
    cycle.tick(0.0, &machine_at("2026-07-02 10:00"));
    deliver(&mut cycle, |cycle, _| cycle.change_place(|place| place.latitude += 1e-3).unwrap());
    assert_eq!(cycle.instant(), utc("2026-07-02 10:00"));
}

#[test]
fn nothing_else_may_move_the_clock() {
    let cycle = &mut following_since("2026-07-01 10:00");
    let name = "follow_system_clock";
    assert_eq!(assert_refused(cycle, name, |it| it.advance(60.0)).cause, Cause::NotInCharge);
    assert_refused(cycle, name, |it| it.set_time_of_day(3.0));
    assert_refused(cycle, name, |it| it.fast_forward_to(6, 0, 1.0));
}

#[test]
fn a_catch_up_that_is_postponed_again_and_again_gives_the_same_events() {
    let [mut whole, mut sliced] = ["2026-07-01 10:00"; 2].map(following_since);
    for cycle in [&mut whole, &mut sliced] {
        cycle.schedule("drip", When::Every { game_seconds: 90.0 }).unwrap();
    }
    let (machine, mut log) = (machine_at("2026-07-03 10:00"), Log::new());
    while sliced.is_catching_up(&machine) {
        sliced.tick(0.0, &machine);
        let slice = deliver(&mut sliced, |cycle, _| cycle.postpone_tick());
        assert!(slice.iter().all(|(instant, _)| *instant == slice[0].0));
        log.extend(slice);
    }
    assert_eq!(log, tick_at(&mut whole, "2026-07-03 10:00"));
}
