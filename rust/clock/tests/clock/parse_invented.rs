//! Typed dates in a game's own calendar.

use clock::{CalendarSpec, Clock, Instant};

use crate::support::*;

#[track_caller]
fn reads(clock: &Clock, cases: &[(&str, &str)]) {
    assert_readings(clock, Instant::EPOCH, cases);
}

#[test]
fn names_and_small_years() {
    let cases = [
        ("Mon, Spring 3", "0001-01-03 00:00:00"),
        ("Summer 3, Year 2", "0002-02-03 00:00:00"),
        ("year -2, 3rd of win, 6 am", "-0002-04-03 06:00:00"),
        ("2-1-28", "0002-01-28 00:00:00"),
        ("2年1月28日", "0002-01-28 00:00:00"),
    ];
    reads(&four_seasons(), &cases);
    for (text, cause) in [
        ("Spring 29", "day must be from 1 to 28"),
        ("Spring 3 2", "no number is clearly the year"),
        ("21 June 2025", "\"june\" is not understood"),
        ("14:30Z", "no time zones"),
    ] {
        assert_refused(four_seasons().parse(text, Instant::EPOCH), cause);
    }
}

#[test]
fn a_time_or_a_range_is_not_taken_for_a_year() {
    let cases = [
        ("Spring 3 at 1430", "0001-01-03 14:30:00"),
        ("Spring 3, 12 noon", "0001-01-03 12:00:00"),
        ("Spring 3, year 12 noon", "0012-01-03 12:00:00"),
        ("Spring-03", "0001-01-03 00:00:00"),
        ("1年1月3日 (Mon)", "0001-01-03 00:00:00"),
    ];
    reads(&four_seasons(), &cases);
    assert_refused(four_seasons().parse("Spring 3 9:00-11:00", Instant::EPOCH), "a range");
    let long_hours = invent(CalendarSpec { minutes_per_hour: 500, ..with_months(&["Thaw"]) });
    assert_refused(long_hours.parse("Thaw 3 at 1430", Instant::EPOCH), "could be a time");
}

#[test]
fn a_month_without_a_name_is_not_taken_for_monday() {
    let cases = [("Mon 0001-01-02", "0001-01-02 00:00:00"), ("5 Month 11", "0001-11-05 00:00:00")];
    reads(&invent(CalendarSpec::default()), &cases);
}

#[test]
fn names_may_look_like_other_words() {
    let spec = with_months(&["Spring", "Late Spring", "Midnight", "Frost on Glass", "Sunrise"]);
    let weekday_names = names(&["Sunday", "Spring Day"]);
    let cases = [
        ("3 Late Spring", "0001-02-03 00:00:00"),
        ("3 Midnight", "0001-03-03 00:00:00"),
        ("3 Midnight at noon", "0001-03-03 12:00:00"),
        ("Frost on Glass 3", "0001-04-03 00:00:00"),
        ("Sun 0001-01-01", "0001-01-01 00:00:00"),
        ("Spring Day, Sunrise 2", "0001-05-02 00:00:00"),
    ];
    reads(&invent(CalendarSpec { weekday_names, ..spec }), &cases);
    let spec = CalendarSpec { weekday_names: names(&["日"]), ..with_months(&["1月", "2月"]) };
    reads(&invent(spec), &[("0007 2月 05 日", "0007-02-05 00:00:00")]);
}

#[test]
fn a_name_that_fits_two_months_is_ambiguous() {
    let clock = invent(with_months(&["Feast", "Frostfall", "Feast", "Frostmelt"]));
    assert_refused(clock.parse("Feast 3", Instant::EPOCH), "Feast (month 1) or Feast (month 3)");
    assert_refused(clock.parse("Fro 3", Instant::EPOCH), "Frostfall (month 2) or Frostmelt");
}

#[test]
fn weekdays_may_share_a_name() {
    let weekday_names = names(&["Workday", "Workday", "Restday"]);
    let clock = invent(CalendarSpec { weekday_names, ..CalendarSpec::default() });
    reads(&clock, &[("Workday 0001-01-02", "0001-01-02 00:00:00")]);
    assert_refused(clock.parse("Workday 0001-01-03", Instant::EPOCH), "is a Restday");
}

#[test]
fn a_day_with_three_digits_is_not_taken_for_the_year() {
    let clock = invent(CalendarSpec { month_lengths: vec![200], ..with_months(&["Long"]) });
    for text in ["0005 Long 120", "120 Long 0005", "120/01/0005", "5-01-120", "Long 120 year 5"] {
        reads(&clock, &[(text, "0005-01-120 00:00:00")]);
    }
    reads(&clock, &[("Long 120", "0001-01-120 00:00:00")]);
    assert_refused(clock.parse("120 Long 130", Instant::EPOCH), "ambiguous");
}

#[test]
fn times_follow_the_calendars_day() {
    let spec = CalendarSpec { hours_per_day: 30, minutes_per_hour: 100, ..CalendarSpec::default() };
    let clock = invent(spec);
    reads(&clock, &[("29:99", "0001-01-01 29:99:00"), ("1 pm", "0001-01-01 16:00:00")]);
    assert_refused(clock.parse("30:00", Instant::EPOCH), "hour must be from 0 to 29");
}
