//! Real seconds become game time without drift.

use clock::{RoundingCarry, Span};
use proptest::prelude::*;

use crate::support::*;

fn total(ticks: i64, tick_seconds: f64, rate: f64) -> Span {
    let mut carry = RoundingCarry::default();
    (0..ticks).fold(Span::ZERO, |sum, _| sum + carry.step(tick_seconds, rate))
}

#[test]
fn a_24_minute_day_is_exactly_a_day_at_any_tick_rate() {
    for hertz in [1, 7, 30, 60, 144, 165, 1000] {
        assert_eq!(total(1440 * hertz, 1.0 / hertz as f64, 60.0), DAY, "{hertz} Hz");
        assert_eq!(total(1440 * hertz, 1.0 / hertz as f64, -60.0), -DAY, "{hertz} Hz");
    }
}

#[test]
fn steps_below_a_microsecond_add_up() {
    assert_eq!(total(60_000, 1.0 / 60.0, 1e-6), Span(1000));
}

#[test]
fn a_carried_half_never_moves_a_stopped_clock_or_turns_a_slow_one() {
    for rate in [1e-6, -1e-6] {
        let mut carry = RoundingCarry::default();
        assert_eq!(carry.step(0.5, rate).abs(), Span(1));
        assert_eq!([carry.step(0.0, rate), carry.step(1.0, 0.0)], [Span::ZERO; 2]);
        assert_eq!(carry.step(1e-30, rate), Span::ZERO);
    }
}

#[test]
fn an_absurd_step_leaves_the_next_one_right() {
    for real_seconds in [f64::NAN, f64::INFINITY, -1e300] {
        let mut carry = RoundingCarry::default();
        carry.step(real_seconds, 30.0);
        assert_eq!(carry.step(1.0, 30.0), Span::SECOND * 30, "after {real_seconds}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn uneven_ticks_stay_within_a_microsecond(
        ticks_nanos in prop::collection::vec(0..100_000_000_i64, 1..2000),
        rate in -5000..5000_i64,
    ) {
        let (mut carry, mut error_nanos) = (RoundingCarry::default(), 0);
        for nanos in ticks_nanos {
            error_nanos += carry.step(nanos as f64 / 1e9, rate as f64).0 * 1000 - nanos * rate;
            prop_assert!(error_nanos.abs() <= 500);
        }
    }
}
