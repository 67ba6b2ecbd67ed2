//! What is written can be read back, and no text upsets either direction.

use clock::{Clock, Instant, Span, TimeZone};
use proptest::prelude::*;

use crate::support::*;

const PATTERNS: [&str; 6] = [
    "%FT%T",
    "%Y/%m/%d %-I:%M:%S %p",
    "%Y年%m月%d日 %H時%M分%S秒",
    "%A, %-d %B %Y, %T",
    "%T %a %b %d %Y",
    "%Y-%b-%d %T",
];

const ZONED_PATTERNS: [&str; 6] = [
    "%F %R%z",
    "%F %T %Z",
    "%-d %B %Y %-I:%M %p %z",
    "%a %b %e %T %Y %z",
    "%a %b %e %T %Z %Y",
    "%a, %d %b %Y %T %z (%Z)",
];

/// Pieces of dates, which reach deeper into the parser than random letters do.
const DATE_LIKE: &str = "([0-9]{1,2}|[0-9]{4}|[0-9]{6,20}|[-+:./, ]|[-:]|am|pm|T|Z|h|utc|noon|\
                         year|at|cet|[()]|jun|Mon|Spring|Month|Bonfire|[年月日時分秒]|午後){0,12}";

fn any_clock() -> impl Strategy<Value = Clock> {
    prop_oneof![
        Just(earth("UTC")),
        Just(four_seasons()),
        any_spec().prop_map(invent),
        any_world().prop_map(invent)
    ]
}

/// A whole second anywhere in the clock's years.
fn some_second(clock: &Clock, pick: i64) -> Instant {
    let (first, last) = (clock.clamp(Instant::DISTANT_PAST), clock.clamp(Instant::NEVER));
    first + Span::SECOND * (pick % ((last - first).0 / Span::SECOND.0))
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn written_dates_read_back(clock in any_clock(), pick in 0..i64::MAX) {
        let instant = some_second(&clock, pick);
        for pattern in PATTERNS {
            let text = write(&clock, pattern, instant);
            prop_assert_eq!(clock.parse(&text, Instant::EPOCH), Ok(instant), "{}", text);
        }
    }

    #[test]
    fn written_zones_read_back(
        zone in prop::sample::select(TimeZone::names()),
        minutes in 0..50 * 365 * 1440_i64,
    ) {
        let (clock, instant) = (earth(&zone), utc(1980, 1, 1, 0, minutes));
        for pattern in ZONED_PATTERNS {
            let text = write(&clock, pattern, instant);
            prop_assert_eq!(clock.parse(&text, Instant::EPOCH), Ok(instant), "{}", text);
        }
    }

    #[test]
    fn a_written_offset_tells_the_two_passes_apart(minutes in 0..240_i64) {
        let (berlin, instant) = (earth("Europe/Berlin"), utc(2025, 10, 25, 23, minutes));
        let text = write(&berlin, "%FT%T%z", instant);
        prop_assert_eq!(berlin.parse(&text, Instant::EPOCH), Ok(instant));
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_text_gives_a_valid_instant_or_one_line(
        clock in any_clock(),
        text in prop_oneof![1 => "(?s).{0,40}", 4 => DATE_LIKE],
    ) {
        match clock.parse(&text, Instant::EPOCH) {
            Ok(instant) => prop_assert_eq!(clock.clamp(instant), instant),
            refused => assert_refused(refused, "text"),
        }
    }

    #[test]
    fn any_pattern_gives_text_or_one_line(
        clock in any_clock(),
        pattern in prop_oneof!["(?s).{0,20}", "(?s)(%[-_0^]?[0-9]{0,3}([A-Za-z%]|.)){0,3}"],
        pick in 0..i64::MAX,
    ) {
        match try_write(&clock, &pattern, some_second(&clock, pick)) {
            Ok(text) => prop_assert!(pattern.contains('%') || text == pattern),
            refused => assert_refused(refused, "unknown code"),
        }
    }
}
