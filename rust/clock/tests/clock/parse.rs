//! Gregorian dates and times as people type them.

use clock::Span;

use crate::support::*;
use crate::typed_in_berlin::*;

#[test]
fn a_date_with_a_time() {
    let texts = [
        "2025-06-21T14:30",
        "2025-06-21_14:30",
        "20250621T143000",
        "20250621T1430",
        "2025/6/21 2:30 pm",
        "2025/6/21 PM 2:30",
        "2025.6.21 2.30 pm",
        "21.06.2025, 14:30",
        "6/21/2025 2:30PM",
        "21-Jun-2025 14:30",
        "21JUN2025 14h30",
        "June 21st, 2025 at 2:30 p.m.",
        "2:30 pm on Saturday the 21st of June",
        "Sat Jun 21 14:30:00 2025",
        "2025-06-21 (Sat) 14:30",
        "21 June 2025 - 14:30",
        "14:30 - 2025-06-21",
        "14:30-2025-06-21",
        "2025年06月21日 14:30",
        "2025年6月21日午後2時30分",
        "2025年6月21号 下午2点30",
        "2025년 6월 21일 14시 30분",
        "2025. 6. 21. 오후 2:30",
    ];
    all_read(&texts, "2025-06-21 14:30:00");
}

#[test]
fn stray_spaces_and_other_keyboards() {
    let texts = [
        "  2025-06-21   14:30\r\n",
        "2025 - 06 - 21\t14 : 30",
        "2025 -06 -21 -14:30",
        "２０２５／０６／２１　１４：３０",
        "٢٠٢٥-٠٦-٢١ ١٤:٣٠",
        "2025–06–21\u{a0}2:30\u{202f}PM",
        "\u{feff}2025-06-21 14:30",
        "\u{202a}\u{200e}6/\u{200e}21/\u{200e}2025 14:30\u{202c}",
    ];
    all_read(&texts, "2025-06-21 14:30:00");
}

#[test]
fn what_is_left_out_stays_as_it_is() {
    let dates = ["21 June 2025", "2025-06-21", "20250621", "June 21", "6月21日", "21/06/2025"];
    all_read(&dates, "2025-06-21 08:00:00");
    let times = ["14:30", "14:30.", "at 2:30 pm", "2.30pm", "2:30 p. m.", "14:30 pm", "14h30"];
    all_read(&times, "2025-04-08 14:30:00");
    reads(&[("04/04/2026", "2026-04-04 08:00:00"), ("sept. 1", "2025-09-01 08:00:00")]);
}

#[test]
fn twelve_oclock() {
    all_read(&["12 am", "12:00 AM", "0:00 am", "midnight", "午前0時"], "2025-04-08 00:00:00");
    all_read(&["12 pm", "12:00 PM", "noon", "午後0時"], "2025-04-08 12:00:00");
}

#[test]
fn seconds_and_their_fractions() {
    all_read(&["14:30:15", "14:30:15.25", "14時30分15秒"], "2025-04-08 14:30:15");
    let parse = |text| earth("UTC").parse(text, now()).unwrap();
    assert_eq!(parse("14:30:15.25") - parse("14:30:15"), Span(250_000));
    assert_eq!(parse("14:30:15.999999999") - parse("14:30:15"), Span(999_999));
}

#[test]
fn an_offset_is_converted_to_the_clocks_zone() {
    let texts = [
        "2025-06-21T12:30Z",
        "2025-06-21 14:30+02:00",
        "2025-06-21 09:00 -0330",
        "2025-06-21 7:30 am UTC-5",
        "Sat, 21 Jun 2025 12:30:00 GMT",
    ];
    all_read(&texts, "2025-06-21 14:30:00");
    reads(&[("7:30 UTC-5", "2025-04-08 14:30:00")]);
    all_refused(&["14:30+19:00", "14:30+02:60"], "the offset's");
    all_refused(&["9998-12-31 23:30 -05:00"], "outside the years");
}

#[test]
fn clock_changes() {
    reads(&[("2025-03-30 02:30", "2025-03-30 03:00:00")]);
    let parse = |text| earth("Europe/Berlin").parse(text, now());
    assert_eq!(parse("2025-10-26 02:30"), Ok(utc(2025, 10, 26, 0, 30)));
    assert_eq!(parse("2025-10-26 02:30+01:00"), Ok(utc(2025, 10, 26, 1, 30)));
}

#[test]
fn a_minus_sign_on_a_year_is_never_dropped() {
    let texts = [
        "-0044-03-15",
        "15 March -0044",
        "-0044-Mar-15",
        "15/03/-0044",
        "-0044年03月15日",
        "8:00 -0044-03-15",
    ];
    all_read(&texts, "-0044-03-15 08:00:00");
    all_refused(&["- 0044-03-15", "21 -06 -2025", "-21-06-2025"], "the dash is ambiguous");
}

#[test]
fn an_ambiguous_date_is_refused_with_its_cause() {
    all_refused(
        &["03/04/2025", "3.4.2025 14:30"],
        "ambiguous, as the day or the month could come first. Write 2025-04-03 or 2025-03-04",
    );
    all_refused(&["9:00-17:00", "9 am - 5"], "could be a range of times");
    let short_years = ["21/06/25", "25-06-21", "21 June 25", "25年6月21日", "001/002/003"];
    all_refused(&short_years, "Write the year with four digits");
}

#[test]
fn an_impossible_date_or_time_is_refused_by_its_part() {
    all_refused(&["2025-13-01", "2025年13月1日"], "month must be from 1 to 12");
    all_refused(&["2025-02-30", "30/02/2025", "2/30/2025", "Feb 32"], "day must be from 1 to 28");
    all_refused(&["10000-01-01"], "year must be from -9998 to 9998");
    all_refused(&["24:00", "25 pm"], "hour must be from 0 to 23");
    all_refused(&["14:60"], "minute must be from 0 to 59");
    all_refused(&["14:30 am"], "an hour with am must be from 0 to 12");
    all_refused(&["Monday 21 June 2025"], "2025-06-21 is a Saturday, not a Monday");
}

#[test]
fn nothing_is_guessed_or_skipped() {
    all_refused(&["", " \n", "June", "6/21", "1430", "14:", "2025-06-21 14"], "Write it like");
    all_refused(&["June 2025", "June 0005"], "the day is missing");
    all_refused(&["21 Juni 2025"], "\"juni\" is not understood");
    all_refused(&["2025-06-21 14:30 PDT", "14:30 PDT"], "\"pdt\" is not understood");
    all_refused(&["21 June July 2025", "2025-06-21?"], "is not understood");
    all_refused(&["99999999999999999999-01-01"], "too many digits");
    all_refused(&[&"1".repeat(201)], "at most 200 characters");
}
