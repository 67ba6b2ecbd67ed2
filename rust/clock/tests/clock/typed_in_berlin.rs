//! Checks what a text does to a clock in Berlin.

use clock::Instant;

use crate::support::*;

/// 08:00 in Berlin.
pub fn now() -> Instant {
    utc(2025, 4, 8, 6, 0)
}

#[track_caller]
pub fn reads(cases: &[(&str, &str)]) {
    assert_readings(&earth("Europe/Berlin"), now(), cases);
}

#[track_caller]
pub fn all_read(texts: &[&str], reading: &str) {
    reads(&texts.iter().map(|text| (*text, reading)).collect::<Vec<_>>());
}

#[track_caller]
pub fn all_refused(texts: &[&str], cause: &str) {
    for text in texts {
        let result = earth("Europe/Berlin").parse(text, now());
        assert!(result.is_err(), "{text:?} is not refused");
        assert_refused(result, cause);
    }
}
