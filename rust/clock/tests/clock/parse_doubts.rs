//! Texts with two meanings are refused, and each error names what is really wrong.

use crate::typed_in_berlin::*;

#[test]
fn a_range_is_not_taken_for_an_offset() {
    let texts = [
        "June 21 9:00 - 11:00",
        "June 21 9:00-11:00",
        "June 21 9:00 -11:00",
        "June 21 9:00–11:00",
        "June 21 9:00 — 11:00",
        "June 21 9:00-5:00",
        "June 21 9 am-11",
        "June 21 2:30 pm - 5",
        "June 21 22:00-02:00",
        "June 21 9:00-24:00",
        "June 21 9:00 - 1100",
        "June 21 at 0900-1100",
        "June 21 9:00 UTC - 11:00",
        "at 9:00-17:00",
        "2025-06-21 09:00-17:00",
        "2025-06-21 09:00-11:00",
        "2025-06-21 22:00 - 06:00",
        "2025-06-21T09:00 - 11:00",
        "9:00-11:00 June 21",
    ];
    all_refused(&texts, "could be a range of times");
}

#[test]
fn a_real_offset_is_not_taken_for_a_range() {
    let texts = [
        "2025-06-21T09:00-11:00",
        "2025-06-21 09:00:00-11:00",
        "2025-06-21 09:00-1100",
        "6/21/2025 9:00 AM -11:00",
        "June 21 9:00 -1100",
        "June 21 9:00 UTC-11:00",
        "June 21 9:00 GMT - 11",
        "2025-06-21 15:00-05:00",
        "2025-06-21 18:00-02:00",
        "2025-06-21 10:00-10:00",
        "June 21, 2025 15:00-05:00",
        "2025-06-21 15:00-05",
    ];
    all_read(&texts, "2025-06-21 22:00:00");
    all_read(&["07:30:00-05:00", "07:30 -0500"], "2025-04-08 14:30:00");
}

#[test]
fn other_ranges_are_called_ranges() {
    let texts = [
        "9:00 to 17:00",
        "from 9:00 until 17:00",
        "June 21 9am-5pm",
        "June 21 9:00-11:00 pm",
        "June 21 9-11am",
        "2025-06-21 9 - 11 am",
        "9h-17h",
        "noon-2pm",
        "6月21日 9:00〜17:00",
        "9時から17時",
        "14:30 15:30",
        "June 21-23",
        "21-23 June 2025",
        "June 21 to 23",
    ];
    all_refused(&texts, "could be a range of times or days");
}

#[test]
fn a_spreadsheets_month_and_year_is_not_taken_for_a_day() {
    all_refused(&["Jun-25", "June-25", "jun/25", "Jun-99"], "could be the day or the year");
    let texts = ["25-Jun", "Jun 25", "Jun. 25", "Jun-25th", "Wed Jun-25", "Jun-25 8:00"];
    all_read(&texts, "2025-06-25 08:00:00");
    all_refused(&["Jun-2025", "06/2025", "2025-06", "2025年6月"], "the day is missing");
    all_refused(&["Jun '25", "21 Jun ’25"], "Write the year with four digits");
}

#[test]
fn a_number_is_not_taken_for_the_wrong_part() {
    all_refused(&["June at 9", "June 21 at 9", "at 1430 June 21"], "could be a time");
    all_refused(&["14h30 June", "14h30 June 2025"], "the day is missing");
    all_refused(&["Mar 15 14:30:00 -0044"], "an offset or a year before 0");
    all_refused(&["2nd Monday of June"], "weekdays can't be counted");
}

#[test]
fn the_error_blames_the_right_word() {
    all_refused(&["2025年6月21日 foo", "foo 2025年6月21日"], "\"foo\" is not understood");
    all_refused(&["令和7年6月21日"], "\"令和\" is not understood");
    all_refused(&["Sat Jun 31 14:30:00 2025 -0500", "June 31 12 noon"], "day must be from 1 to 30");
    all_refused(&["June 21 at 2530"], "hour must be from 0 to 23, not 25");
    all_refused(&["14:30 Okt 21"], "\"okt\" is not understood here. Write it like");
    all_refused(
        &["June 21 2025 1430", "Jun 21 2025 1430", "2025-06-21 14"],
        "more numbers than a date has",
    );
    all_refused(&["21062025"], "eight digits are the year, the month and the day");
    all_refused(&["2025-06-21Z", "June 21 UTC+2"], "the time before the offset is missing");
}
