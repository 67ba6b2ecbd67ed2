//! Any request, with any argument, from anywhere: no panic, no hang and no half change.

use cycle::{
    Calendar, CalendarSpec, Cause, Date, Event, FixedTime, Instant, Refusal, Stage, Time, When,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::Cycle;
use crate::support::*;

const KINDS: u8 = 43;
/// A century of minutes is a fair request, but too slow to sit through here.
const PATIENCE_EVENTS: usize = 300;

#[derive(Clone, Debug)]
struct Request {
    kind: u8,
    real: f64,
    whole: [i64; 3],
}

fn any_request() -> impl Strategy<Value = Request> {
    let odd_reals = vec![f64::NAN, f64::INFINITY, f64::MIN, f64::MAX, 5e-324, -0.0, 1e-7, 3e9];
    let real = prop_oneof![select(odd_reals), -24.0..24.0, 0.0..24.0, -1e5..1e5, -2e11..2e11];
    let whole = || prop_oneof![1 => select(vec![i64::MIN, i64::MAX, -9998, 9998]), 4 => 0..13_i64];
    (0..KINDS, real, [whole(), whole(), whole()]).prop_map(|(kind, real, whole)| Request {
        kind,
        real,
        whole,
    })
}

fn odd_calendar(choice: i64) -> Calendar {
    let shaped = |month_lengths, hours_per_day, minutes_per_hour, seconds_per_minute| {
        let plain = CalendarSpec { month_lengths, ..CalendarSpec::default() };
        let spec = CalendarSpec { hours_per_day, minutes_per_hour, seconds_per_minute, ..plain };
        Calendar::invent(spec).unwrap()
    };
    match choice.rem_euclid(6) {
        0 => shaped(vec![1], 1, 1, 1),
        1 => shaped(vec![2, 2], 100, 1000, 1000),
        2 => months_of(28, 4),
        3 => fair_world(),
        _ => Calendar::Gregorian,
    }
}

fn make(cycle: &mut Cycle, request: &Request) -> Result<(), Refusal> {
    let &Request { kind, real, whole: [a, b, c] } = request;
    let id = ["", "a", "b", "c"][c.rem_euclid(4) as usize];
    let machine = FixedTime { system_now: Instant((real * 1e6) as i64), steady_seconds: real };
    let zones = ["", "Pacific/Kiritimati", "America/St_Johns", "nowhere"];
    match kind {
        0 => cycle.set_year(a)?,
        1 => cycle.set_month(a)?,
        2 => cycle.set_day(a)?,
        3 => cycle.set_time_of_day(real)?,
        4 => cycle.set_total_seconds(real)?,
        5 => cycle.set_datetime(Date::new(a, b, 31), Time { hour: 23, minute: 59, second: c })?,
        6 => cycle.advance(real)?,
        7 => cycle.advance_to(a, b)?,
        8 => cycle.fast_forward_to(a, b, real)?,
        9 => cycle.interrupt(),
        10 => cycle.change_flow(|flow| flow.speed = real)?,
        11 => cycle.change_flow(|flow| flow.night_speed = real)?,
        12 => cycle.change_flow(|flow| flow.day_length_minutes = real)?,
        13 => cycle.change_flow(|flow| flow.paused = a == 1)?,
        14 => cycle.change_place(|it| it.latitude = (real * 5.0).clamp(-90.0, 90.0))?,
        15 => cycle.change_place(|it| it.utc_offset = real)?,
        16 => cycle.change_place(|it| it.time_zone = zones[a.rem_euclid(4) as usize].into())?,
        17 => cycle.change_place(|it| it.day_start_hour = real)?,
        18 => cycle.change_place(|it| (it.fixed_daylight, it.fixed_sunset_hour) = (a > 3, real))?,
        19 => cycle.set_calendar(odd_calendar(a))?,
        20 => cycle.schedule(id, When::In { game_seconds: real })?,
        21 => cycle.schedule(id, When::Every { game_seconds: real })?,
        22 => cycle.schedule(id, When::Weekly { weekday: a, hour: b, minute: c })?,
        23 => cycle.schedule(id, When::Yearly { month: a, day: b, hour: 0, minute: 0 })?,
        24 => cycle.schedule(id, When::Solar { event: "sunset", offset_minutes: real })?,
        25 => cycle.schedule(id, When::At { date: Date::new(a, b, c), hour: 0, minute: 0 })?,
        26 => drop(cycle.start_timer(real)?),
        27 => drop(cycle.cancel(id)),
        28 => {
            let saved = cycle.save_state();
            cycle.load_state(&saved)?
        }
        29 => cycle.set_follows_system_clock(a == 1, &machine)?,
        30 if a == 1 => cycle.hold(id),
        30 => cycle.release(id),
        31 => drop(cycle.poll_sync_snapshot(real, real)),
        32 => cycle.start(if a == 1 { Stage::Editing } else { Stage::Running }, &machine),
        33 => cycle.return_to_authored_time(),
        34 => cycle.change_flow(|flow| flow.twilight_speed = real)?,
        35 => cycle.advance_real_seconds(real.min(1e5))?,
        36 => cycle.schedule(id, When::Monthly { day: a, hour: b, minute: c })?,
        37 => cycle.schedule(id, When::Festival { name: "Leap", hour: b, minute: c })?,
        38 => cycle.schedule(id, When::MoonPhase { phase: real / 24.0, moon: a % 2 })?,
        39 => cycle.schedule(id, When::SunAltitude { degrees: real, rising: a > 5 })?,
        40 => {
            let period =
                cycle::Period { from_hour: real, phases: a, moon_phases: b, ..Default::default() };
            period.check(cycle.calendar()).and_then(|()| cycle.watch_periods(c, vec![period]))?;
        }
        _ => cycle.tick(real, &machine),
    }
    Ok(())
}

fn make_and_check(cycle: &mut Cycle, request: &Request) {
    let before = state_of(cycle);
    if let Err(refusal) = make(cycle, request) {
        assert_ne!(refusal.cause, Cause::Data, "its own save must load: {refusal}");
        assert_eq!(state_of(cycle), before, "{request:?} was refused");
    }
    assert_eq!(cycle.calendar().check(cycle.now().date()), Ok(cycle.now().date()));
    assert!((0.0..=1.0).contains(&cycle.now().season_progress()) && cycle.rate().is_finite());
    assert_near((cycle.place().to_scene() * cycle.now().sun().0).length(), 1.0, 1e-9);
}

/// Ends whatever is under way, by a request that nothing refuses.
fn lose_patience(cycle: &mut Cycle) {
    cycle.start_following();
    cycle.stop_following();
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn handlers_may_ask_for_anything(
        is_started in select(vec![true, true, true, false]),
        outside in vec(any_request(), 1..30),
        inside in vec(any_request(), 0..80),
    ) {
        let mut cycle = if is_started { running("12:00") } else { Cycle::default() };
        let mut inside = inside.iter();
        for request in &outside {
            make_and_check(&mut cycle, request);
            let mut handled = 0;
            deliver_guarded(&mut cycle, request.kind % 3 == 0, |cycle, event| {
                if let Event::DateChanged(date) = event {
                    assert!((-9998..=9998).contains(&date.year));
                }
                handled += 1;
                if handled > PATIENCE_EVENTS {
                    lose_patience(cycle);
                } else if let Some(request) = inside.next() {
                    make_and_check(cycle, request);
                }
            });
            prop_assert!(!cycle.is_delivering());
        }
    }
}
