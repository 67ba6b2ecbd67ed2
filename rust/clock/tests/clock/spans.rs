//! Lengths of time and times of day.

use clock::{DayShape, Instant, Span};

use crate::support::*;

#[test]
fn whole_seconds_are_exact_in_the_last_year() {
    assert_eq!(Span::from_seconds(253_370_764_799.0), Span(253_370_764_799_000_000));
    assert_eq!(Span::from_seconds(-1.25), Span(-1_250_000));
}

#[test]
fn an_absurd_span_leads_outside_the_years_instead_of_wrapping() {
    for seconds in [1e13, 1e300, f64::INFINITY, -1e300] {
        let instant = utc(2025, 1, 1, 0, 0) + Span::from_seconds(seconds);
        assert_refused(earth("UTC").check("game_seconds", instant), "game_seconds leads outside");
    }
    assert_eq!(Instant::NEVER - Instant::DISTANT_PAST, Span(i64::MAX));
}

#[test]
fn every_minute_typed_as_hours_lands_on_that_minute() {
    for minute in 0..1440 {
        assert_eq!(DayShape::EARTH.from_hours("hours", minute as f64 / 60.0), Ok(time(0, minute)));
    }
    assert_eq!(DayShape::EARTH.from_hours("hours", 24_f64.next_down()), Ok(DAY - Span(1)));
}

#[test]
fn a_time_outside_the_day_is_refused_or_wrapped() {
    let shape = DayShape::EARTH;
    for hours in [24.0, -0.1, f64::NAN] {
        assert_refused(shape.from_hours("time_of_day", hours), "time_of_day must be at least 0");
    }
    assert_refused(shape.since_midnight(24, 0, 0), "hour must be from 0 to 23");
    assert_refused(shape.since_midnight(0, 60, 0), "minute must be from 0 to 59");
    assert_refused(shape.since_midnight(0, 0, -1), "second must be from 0 to 59");
    assert_eq!([25.5, -1.0].map(|hours| shape.wrap_hours(hours)), [time(1, 30), time(23, 0)]);
}
