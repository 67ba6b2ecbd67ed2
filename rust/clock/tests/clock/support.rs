//! Helpers that the tests share.

use std::fmt::Debug;

use clock::{
    Calendar, CalendarSpec, Cause, Clock, Date, DayShape, FormatContext, Instant, LeapRule,
    Refusal, Span, TimeZone,
};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

pub const HOUR: Span = Span(3_600_000_000);
pub const DAY: Span = Span(86_400_000_000);

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn earth(zone_name: &str) -> Clock {
    Clock::new(Calendar::Gregorian, TimeZone::named(zone_name).expect("the zone exists"))
}

pub fn invent(spec: CalendarSpec) -> Clock {
    Clock::new(Calendar::invent(spec).expect("the calendar is valid"), TimeZone::UTC)
}

pub fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(ToString::to_string).collect()
}

/// Months of thirty days with these names.
pub fn with_months(month_names: &[&str]) -> CalendarSpec {
    let month_lengths = vec![30; month_names.len()];
    CalendarSpec { month_lengths, month_names: names(month_names), ..CalendarSpec::default() }
}

/// Four months of 28 days, in which each Spring 3 is a Monday.
pub fn four_seasons() -> Clock {
    let spec = with_months(&["Spring", "Summer", "Autumn", "Winter"]);
    invent(CalendarSpec { month_lengths: vec![28; 4], first_weekday: 6, ..spec })
}

pub fn leap(every_years: i64, skip_every_years: i64, keep_every_years: i64) -> LeapRule {
    LeapRule { every_years, skip_every_years, keep_every_years, month: 2, year_offset: 0 }
}

pub fn time(hour: i64, minute: i64) -> Span {
    HOUR * hour + DayShape::EARTH.minute() * minute
}

pub fn utc(year: i64, month: i64, day: i64, hour: i64, minute: i64) -> Instant {
    let day_index = Calendar::Gregorian.day_index(Date::new(year, month, day));
    Instant::EPOCH + DAY * day_index + time(hour, minute)
}

pub fn local(clock: &Clock, (year, month, day): (i64, i64, i64), time: Span) -> Instant {
    clock.instant_on(clock.calendar().day_index(Date::new(year, month, day)), time)
}

pub fn try_write(clock: &Clock, pattern: &str, instant: Instant) -> Result<String, Refusal> {
    clock.format(pattern, instant, &FormatContext { southern: false, translate: &str::to_owned })
}

pub fn write(clock: &Clock, pattern: &str, instant: Instant) -> String {
    try_write(clock, pattern, instant).expect("the pattern is valid")
}

#[track_caller]
pub fn assert_refused<T: Debug>(result: Result<T, Refusal>, cause: &str) {
    let refusal = result.expect_err(cause);
    assert_eq!(refusal.cause, Cause::Argument);
    assert!(refusal.message.contains(cause), "{:?} lacks {cause:?}", refusal.message);
    assert!(!refusal.message.contains('\n'), "{:?} is not one line", refusal.message);
}

/// Valid calendars, with months from one day long, any leap rule and odd clocks.
pub fn any_spec() -> impl Strategy<Value = CalendarSpec> {
    let months = prop::collection::vec(prop_oneof![1..3_i64, 1..40_i64, 90..150_i64], 1..15);
    let leap_factors = (0..9_i64, prop_oneof![Just(0), 2..30_i64], prop_oneof![Just(0), 2..5_i64]);
    let shape = (1..40_i64, 1..70_i64, 1..70_i64);
    (months, leap_factors, shape, 1..11_usize, 0..7_usize, 0..1000_i64).prop_map(
        |(month_lengths, (every, skip, keep), shape, week_days, seasons, pick)| CalendarSpec {
            leap: LeapRule {
                month: pick % month_lengths.len() as i64 + 1,
                ..leap(every, every * skip, every * skip * keep)
            },
            month_lengths,
            weekday_names: vec![String::new(); week_days],
            first_weekday: pick % week_days as i64,
            season_names: vec![String::new(); seasons],
            hours_per_day: shape.0,
            minutes_per_hour: shape.1,
            seconds_per_minute: shape.2,
            ..CalendarSpec::default()
        },
    )
}

/// The same with festivals, a week that may restart, and an offset to the leap rule.
pub fn any_world() -> impl Strategy<Value = CalendarSpec> {
    let festivals = prop::collection::vec((0..15_i64, -2..3_i64, 1..5_i64, any::<bool>()), 0..5);
    (any_spec(), festivals, 0..3_i64, -9..9_i64).prop_map(
        |(mut spec, festivals, restart, offset)| {
            spec.week_restart = clock::WeekRestart::from_number(restart).expect("it is in range");
            spec.leap.year_offset = offset;
            for (name, (month, day, length_days, outside_week)) in
                ["Ale Fest", "Bonfire", "Candles", "Dance"].into_iter().zip(festivals)
            {
                // Near the end of a month, and often of the one with the leap day.
                let month = if month > 10 {
                    spec.leap.month
                } else {
                    month % spec.month_lengths.len() as i64 + 1
                };
                let day = spec.month_lengths[month as usize - 1] + day;
                spec.festivals.push(clock::Festival {
                    name: name.into(),
                    month,
                    day,
                    length_days,
                    outside_week,
                });
                if Calendar::invent(spec.clone()).is_err() {
                    spec.festivals.pop();
                }
            }
            spec
        },
    )
}

pub fn is_leap_year(rule: LeapRule, year: i64) -> bool {
    let divides = |period: i64| period > 0 && year % period == 0;
    divides(rule.every_years) && (!divides(rule.skip_every_years) || divides(rule.keep_every_years))
}

/// Checks that each text, typed at `now`, sets the clock to the reading beside it.
#[track_caller]
pub fn assert_readings(clock: &Clock, now: Instant, cases: &[(&str, &str)]) {
    let wrong: Vec<_> = cases
        .iter()
        .map(|(text, wanted)| {
            (text, wanted, clock.parse(text, now).map(|instant| write(clock, "%F %T", instant)))
        })
        .filter(|(_, wanted, found)| found.as_deref() != Ok(**wanted))
        .map(|(text, wanted, found)| format!("{text:?} gives {found:?}, not {wanted}"))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
