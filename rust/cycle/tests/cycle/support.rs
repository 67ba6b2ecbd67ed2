//! Helpers that the tests of this crate and those of sync share.

use cycle::{
    Calendar, CalendarSpec, Event, Festival, FixedTime, Instant, LeapRule, MoonSpec, Place,
    Refusal, Span, Stage, When,
};
use proptest::test_runner::{Config, RngSeed};

use crate::Cycle;

pub const MINUTE_SECONDS: f64 = 60.0;
pub const HOUR_SECONDS: f64 = 3600.0;
pub const DAY_SECONDS: f64 = 86_400.0;
/// A delivery of more events counts as a hang.
const MOST_EVENTS: usize = 3_000_000;

/// Events, each with the instant that its handler saw.
pub type Log = Vec<(Instant, Event)>;

/// The same cases on every run. `PROPTEST_CASES` asks for more.
pub fn seeded(cases: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |_| Config::default().cases);
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn place(latitude: f64, longitude: f64, utc_offset: f64) -> Place {
    Place { latitude, longitude, utc_offset, ..Place::default() }
}

pub fn berlin() -> Place {
    Place { time_zone: "Europe/Berlin".into(), ..place(52.52, 13.4, 0.0) }
}

pub fn fixed_daylight(fixed_sunrise_hour: f64, fixed_sunset_hour: f64) -> Place {
    Place { fixed_daylight: true, fixed_sunrise_hour, fixed_sunset_hour, ..Place::default() }
}

pub fn months_of(days: i64, months: usize) -> Calendar {
    let spec = CalendarSpec { month_lengths: vec![days; months], ..CalendarSpec::default() };
    Calendar::invent(spec).unwrap()
}

/// Two months of five days, with a leap day, two festivals and two moons.
pub fn fair_world() -> Calendar {
    let fair = Festival { name: "Fair".into(), day: 2, length_days: 2, ..Festival::default() };
    let leap_day =
        Festival { name: "Leap".into(), month: 2, day: 6, length_days: 1, outside_week: true };
    let leap = LeapRule { every_years: 4, month: 2, ..CalendarSpec::default().leap };
    let moons =
        [7.0, 2.5].map(|period_days| MoonSpec { period_days, ..MoonSpec::default() }).into();
    let plain = CalendarSpec { month_lengths: vec![5, 5], ..CalendarSpec::default() };
    Calendar::invent(CalendarSpec { festivals: vec![fair, leap_day], leap, moons, ..plain })
        .unwrap()
}

/// One of each kind that is meant for [`fair_world`].
pub fn world_alarms() -> [(&'static str, When<'static>); 4] {
    [
        ("rent", When::Monthly { day: 6, hour: 8, minute: 30 }),
        ("leap", When::Festival { name: "Leap", hour: 9, minute: 0 }),
        ("wolves", When::MoonPhase { phase: 0.5, moon: 1 }),
        ("gold", When::SunAltitude { degrees: 6.5, rising: false }),
    ]
}

/// A cycle whose properties have arrived, and no more.
pub fn built(calendar: Calendar, place: Place, datetime: &str) -> Cycle {
    let mut cycle = Cycle::default();
    cycle.set_calendar(calendar).unwrap();
    cycle.change_place(|old| *old = place).unwrap();
    cycle.set_datetime_text(datetime).unwrap();
    cycle
}

/// Starts a game, and gets its first tick's signals out of the way.
pub fn started(mut cycle: Cycle) -> Cycle {
    cycle.start(Stage::Running, &FixedTime::EPOCH);
    tick(&mut cycle, 0.0);
    cycle
}

pub fn running_in(place: Place, datetime: &str) -> Cycle {
    started(built(Calendar::Gregorian, place, datetime))
}

pub fn running(datetime: &str) -> Cycle {
    running_in(Place::default(), datetime)
}

pub fn utc(datetime: &str) -> Instant {
    built(Calendar::Gregorian, Place::default(), datetime).instant()
}

pub fn after(instant: Instant, seconds: f64) -> Instant {
    instant + Span::from_seconds(seconds)
}

/// Pulls every event past `handler`, and tells if it ran away.
pub fn deliver_guarded(
    cycle: &mut Cycle,
    hears_minutes: bool,
    mut handler: impl FnMut(&mut Cycle, &Event),
) -> (Log, Option<Refusal>) {
    let mut log = Log::new();
    while let Some(event) = cycle.next_event(hears_minutes) {
        let instant = cycle.instant();
        handler(cycle, &event);
        log.push((instant, event));
        assert!(log.len() < MOST_EVENTS, "the delivery doesn't end");
    }
    (log, cycle.take_runaway())
}

#[track_caller]
pub fn deliver(cycle: &mut Cycle, handler: impl FnMut(&mut Cycle, &Event)) -> Log {
    let (log, runaway) = deliver_guarded(cycle, true, handler);
    assert_eq!(runaway, None);
    log
}

pub fn drain(cycle: &mut Cycle) -> Log {
    deliver(cycle, |_, _| {})
}

pub fn tick(cycle: &mut Cycle, delta_seconds: f64) -> Log {
    cycle.tick(delta_seconds, &FixedTime::EPOCH);
    drain(cycle)
}

pub fn advance(cycle: &mut Cycle, game_seconds: f64) -> Log {
    cycle.advance(game_seconds).unwrap();
    drain(cycle)
}

/// Advances with nobody listening to minutes.
pub fn advance_days(cycle: &mut Cycle, days: f64) -> Log {
    let day_seconds = cycle.calendar().day_shape().day().seconds();
    cycle.advance(days * day_seconds).unwrap();
    let (log, runaway) = deliver_guarded(cycle, false, |_, _| {});
    assert_eq!(runaway, None);
    log
}

pub fn set(cycle: &mut Cycle, datetime: &str) -> Log {
    cycle.set_datetime_text(datetime).unwrap();
    drain(cycle)
}

pub fn reading(cycle: &Cycle) -> String {
    let time = cycle.now().time();
    format!("{} {:02}:{:02}:{:02}", cycle.now().date(), time.hour, time.minute, time.second)
}

pub fn events(log: &Log) -> Vec<Event> {
    log.iter().map(|(_, event)| event.clone()).collect()
}

pub fn passage(log: &Log) -> Vec<Event> {
    events(log).into_iter().filter(Event::is_passage).collect()
}

pub fn instants_of(log: &Log, wanted: &Event) -> Vec<Instant> {
    log.iter().filter(|(_, event)| event == wanted).map(|(instant, _)| *instant).collect()
}

pub fn count(log: &Log, is_wanted: impl Fn(&Event) -> bool) -> usize {
    log.iter().filter(|(_, event)| is_wanted(event)).count()
}

pub fn is_minute(event: &Event) -> bool {
    matches!(event, Event::MinuteChanged { .. })
}

pub fn is_hour(event: &Event) -> bool {
    matches!(event, Event::HourChanged(_))
}

pub fn minute(hour: i64, minute: i64) -> Event {
    Event::MinuteChanged { hour, minute }
}

pub fn alarm(id: &str) -> Event {
    Event::AlarmFired(id.into())
}

/// All that a refusal must leave alone.
pub fn state_of(cycle: &Cycle) -> String {
    let settings = (cycle.flow(), cycle.place(), cycle.calendar());
    let in_charge = (cycle.follows_system_clock(), cycle.is_following(), cycle.rate());
    format!("{} {settings:?} {in_charge:?}", cycle.save_state())
}

/// Checks that `request` is refused in one line that has `word`, and does nothing.
#[track_caller]
pub fn assert_refused(
    cycle: &mut Cycle,
    word: &str,
    request: impl FnOnce(&mut Cycle) -> Result<(), Refusal>,
) -> Refusal {
    let before = state_of(cycle);
    let refusal = request(cycle).expect_err(word);
    assert!(refusal.message.contains(word), "\"{refusal}\" doesn't name {word}");
    assert!(!refusal.message.contains('\n'), "\"{refusal}\" is not one line");
    assert_eq!(drain(cycle), []);
    assert_eq!(state_of(cycle), before);
    refusal
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected} +/- {tolerance}");
}

pub fn set_paused(cycle: &mut Cycle, paused: bool) {
    cycle.change_flow(|flow| flow.paused = paused).unwrap();
}
