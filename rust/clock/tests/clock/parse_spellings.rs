//! Dates as programs print them, and times that have no colon.

use clock::Span;

use crate::support::*;
use crate::typed_in_berlin::*;

#[test]
fn a_time_without_a_colon() {
    let texts = [
        "June 21 at 1430",
        "June 21 @ 1430",
        "at 1430 on June 21",
        "June 21 T1430",
        "June 21 1430 hrs",
        "June 21 1430h",
        "June 21 230 pm",
        "June 21 at 14.30",
        "21 June 2025 at 1230Z",
        "2025-06-21 1430",
        "2025-06-21T1430",
        "20250621_143000",
        "20250621T0730-05:00",
        "21.06.2025 14.30",
        "2025-06-21 at 2.30.00 PM",
    ];
    all_read(&texts, "2025-06-21 14:30:00");
    reads(&[("June 21 at 930", "2025-06-21 09:30:00")]);
}

#[test]
fn a_year_is_not_taken_for_a_time() {
    reads(&[
        ("21 June 0930", "0930-06-21 08:00:00"),
        ("June 21 1430", "1430-06-21 08:00:00"),
        ("at 2024-06-21", "2024-06-21 08:00:00"),
        ("at 21 June 2024", "2024-06-21 08:00:00"),
        ("21 June 1030 pm 2:30", "1030-06-21 14:30:00"),
        ("15 March, noon -0044", "-0044-03-15 12:00:00"),
        ("June 21, 14:30:15, 123", "0123-06-21 14:30:15"),
    ]);
}

#[test]
fn twelve_before_noon_is_the_hour_unless_the_date_needs_it() {
    all_read(&["12 noon", "12:00 noon", "at 12 noon", "12 midday"], "2025-04-08 12:00:00");
    all_read(&["12 midnight", "12:00 midnight"], "2025-04-08 00:00:00");
    let texts = ["12 noon June 21", "June 21 12 noon", "2025-06-21 12 noon", "June 21 10:00 UTC"];
    all_read(&texts, "2025-06-21 12:00:00");
    let texts = ["June 12 noon", "2025-06-12 noon", "2025 06 12 noon", "June 12 12 noon"];
    all_read(&texts, "2025-06-12 12:00:00");
    reads(&[("noon UTC", "2025-04-08 14:00:00")]);
}

#[test]
fn minutes_after_an_h() {
    let texts = [
        "14h30 21/06/2025",
        "14h30, 21 June",
        "14h30-21/06/2025",
        "14 h 30 21/06/2025",
        "14h30min 2025-06-21",
        "21/06/2025 12h30 UTC",
        "21.06.2025 14:30 h",
    ];
    all_read(&texts, "2025-06-21 14:30:00");
    all_read(&["14h 21/06/2025", "14h 21 June", "14時6月21日"], "2025-06-21 14:00:00");
}

#[test]
fn east_asian_weekdays() {
    let texts = [
        "2025年6月21日(土) 14:30",
        "２０２５年６月２１日（土）１４時３０分",
        "2025年6月21日土曜日午後2時30分",
        "2025/06/21(土) 14:30",
        "6月21日 (Sat) 14:30",
        "2025年6月21日星期六下午2:30",
        "2025年6月21日 周六 14:30",
        "2025년 6월 21일 토요일 오후 2:30",
        "2025. 6. 21. (토) 14:30",
    ];
    all_read(&texts, "2025-06-21 14:30:00");
    all_read(
        &["6月22日(日)", "6月22日日曜日", "6월 22일 (일)", "6月22日星期天"],
        "2025-06-22 08:00:00",
    );
    all_refused(&["2025年6月21日(月)", "2025년 6월 21일 (월)"], "is a Saturday, not a Monday");
}

#[test]
fn what_programs_print() {
    let texts = [
        "Sat Jun 21 14:30:00 2025 +0200",
        "Sat Jun 21 07:30:00 2025 -0500",
        "Sat Jun 21 07:30:00 -0500 2025",
        "Sat Jun 21 09:30:00 -03 2025",
        "Sat Jun 21 14:30:00 CEST 2025",
        "Sat 21 Jun 2025 02:30:00 PM CEST",
        "Sat, 21 Jun 2025 05:30:00 -0700 (PDT)",
        "Sat Jun 21 2025 14:30:00 GMT+0200 (Central European Summer Time)",
        "Sat Jun 21 2025 08:30:00 GMT-0400 (Eastern Daylight Time)",
        "2025-06-21 12:30:00 +0000 UTC",
        "2025-06-21T21:30+09:00[Asia/Tokyo]",
        "2025-06-21 14:30:00,250",
        "[21/Jun/2025:14:30:00 +0200]",
        "2025:06:21 14:30:00",
        "June 21: 14:30",
        "2025-06-21 12:30 (UTC)",
        "12:30 21 June 2025 UTC",
        "7:30 UTC-5 June 21",
        "June 21 9:00 UTC-330",
        "June 21 18:00 UTC+5.5",
        "June 21 7:30 -0500.",
    ];
    all_read(&texts, "2025-06-21 14:30:00");
    let parse = |text| earth("UTC").parse(text, now()).unwrap();
    assert_eq!(parse("June 21 14:30:15,250") - parse("June 21 14:30:15"), Span(250_000));
}

#[test]
fn an_abbreviation_must_be_the_zones_own_at_that_time() {
    let parse = |text| earth("Europe/Berlin").parse(text, now());
    assert_eq!(parse("2025-10-26 02:30 CEST"), Ok(utc(2025, 10, 26, 0, 30)));
    assert_eq!(parse("2025-10-26 02:30 CET"), Ok(utc(2025, 10, 26, 1, 30)));
    let texts = ["2025-01-21 14:30 CEST", "2025-06-21 14:30 CET", "Jun 21 14:30:00 PDT 2025"];
    all_refused(&texts, "write an offset such as +02:00");
}
