//! Valid dates and patterns with random slips, under odd names and at the ends of time.

use clock::{CalendarSpec, Clock, Instant, Span};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::*;

const PATTERNS: [&str; 9] = [
    "%FT%T%z",
    "%F %T.123456 %Z",
    "%Y%m%dT%H%M%S",
    "%d.%m.%Y %-Hh%M",
    "%Y年%m月%d日 %H時%M分%S秒",
    "%A, %-dth of %B %Y at %-I:%M %P",
    "%a %b %e, year %-Y",
    "%^K %-d",
    "%_3I%p",
];
const SLIP: &str = "|0|[0-9]{1,5}|9{9,19}|9223372036854775806|[-+:./,% ]|[A-Za-zİß年時٣]|(?s).";

fn any_clock() -> impl Strategy<Value = Clock> {
    let zones = vec!["UTC", "Europe/Berlin", "Pacific/Apia", "Australia/Lord_Howe"];
    let odd_names = || prop::collection::vec("|[ ]|[0-9]{1,2}|noon|pm|May|(?s).{1,5}", 1..8);
    let oddly_named = (any_spec(), odd_names(), odd_names()).prop_map(|(spec, months, days)| {
        invent(CalendarSpec { month_names: months, weekday_names: days, first_weekday: 0, ..spec })
    });
    prop_oneof![select(zones).prop_map(earth), oddly_named]
}

/// A distance from the clock's first instant, or if negative from its last.
fn any_distance() -> impl Strategy<Value = i64> {
    (any::<i64>(), 3..40).prop_map(|(micros, bits)| micros >> bits)
}

fn instant_at(clock: &Clock, distance_micros: i64) -> Instant {
    let end = if distance_micros < 0 { Instant::NEVER } else { Instant::DISTANT_PAST };
    clock.clamp(clock.clamp(end) + Span(distance_micros))
}

/// Each slip types something over up to two characters.
fn any_slips() -> impl Strategy<Value = Vec<(Index, usize, String)>> {
    prop::collection::vec((any::<Index>(), 0..3_usize, SLIP), 0..4)
}

fn mistype(text: &str, slips: Vec<(Index, usize, String)>) -> String {
    let mut chars: Vec<char> = text.chars().collect();
    for (place, length, typed) in slips {
        let start = place.index(chars.len() + 1);
        chars.splice(start..chars.len().min(start + length), typed.chars());
    }
    chars.into_iter().collect()
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_mistyped_date_gives_a_valid_instant_or_one_line(
        clock in any_clock(),
        pattern in select(&PATTERNS[..]),
        (written, now) in (any_distance(), any_distance()),
        slips in any_slips(),
    ) {
        let text = mistype(&write(&clock, pattern, instant_at(&clock, written)), slips);
        match clock.parse(&text, instant_at(&clock, now)) {
            Ok(instant) => prop_assert_eq!(clock.clamp(instant), instant, "{}", text),
            refused => assert_refused(refused, "text"),
        }
    }

    #[test]
    fn a_mistyped_pattern_keeps_its_plain_start_or_gives_one_line(
        clock in any_clock(),
        pattern in select(&PATTERNS[..]),
        distance in any_distance(),
        slips in any_slips(),
    ) {
        let pattern = mistype(pattern, slips);
        let plain_start = pattern.split('%').next().unwrap_or_default();
        match try_write(&clock, &pattern, instant_at(&clock, distance)) {
            Ok(text) => prop_assert!(text.starts_with(plain_start)),
            refused => assert_refused(refused, "unknown code"),
        }
    }
}
