//! `strftime`-style patterns.

use clock::{Calendar, CalendarSpec, Clock, FormatContext, Instant, Span, TimeZone};

use crate::support::*;

/// Writes 2025-06-07 14:05:09 in Berlin.
#[track_caller]
fn writes(cases: &[(&str, &str)]) {
    let instant = utc(2025, 6, 7, 12, 5) + Span::SECOND * 9;
    for (pattern, text) in cases {
        assert_eq!(write(&earth("Europe/Berlin"), pattern, instant), *text, "{pattern}");
    }
}

#[test]
fn every_code() {
    writes(&[
        ("%Y|%y|%m|%d|%e|%j", "2025|25|06|07| 7|158"),
        ("%B|%b|%h|%A|%a|%w|%u|%K", "June|Jun|Jun|Saturday|Sat|6|6|Summer"),
        ("%H|%k|%I|%l|%M|%S|%p|%P", "14|14|02| 2|05|09|PM|pm"),
        ("%F|%T|%R", "2025-06-07|14:05:09|14:05"),
        ("%z|%Z|%s", "+0200|CEST|1749297909"),
        ("%n|%t|100%%", "\n|\t|100%"),
        ("%a %-d %B, %H:%M", "Sat 7 June, 14:05"),
        ("%-I:%M %P", "2:05 pm"),
        ("%Y年%m月%d日", "2025年06月07日"),
        ("", ""),
    ]);
    assert_eq!(write(&earth("UTC"), "%w %u %k", utc(2025, 6, 8, 5, 0)), "0 7  5");
}

#[test]
fn flags_and_widths() {
    writes(&[("%-d|%_m|%0e|%^a|%4d|%6B", "7| 6|07|SAT|0007|  June")]);
    assert_eq!(write(&earth("UTC"), "%99999999999999999999d", Instant::EPOCH).len(), 32);
}

#[test]
fn small_and_negative_years_keep_four_digits() {
    assert_eq!(write(&four_seasons(), "%Y年%m月%d日", Instant::EPOCH), "0001年01月01日");
    assert_eq!(write(&earth("UTC"), "%Y|%-Y|%F", utc(-44, 3, 15, 0, 0)), "-0044|-44|-0044-03-15");
    assert_eq!(write(&earth("UTC"), "%s", Instant(-1)), "-1");
}

#[test]
fn twelve_hours() {
    let texts = [(0, 0), (11, 59), (12, 9), (23, 59)]
        .map(|(hour, minute)| write(&earth("UTC"), "%-I:%M %P", utc(2025, 1, 1, hour, minute)));
    assert_eq!(texts, ["12:00 am", "11:59 am", "12:09 pm", "11:59 pm"]);
    let ten_hours = invent(CalendarSpec { hours_per_day: 10, ..CalendarSpec::default() });
    let texts = [0, 4, 5, 6].map(|hour| write(&ten_hours, "%-I %P", Instant::EPOCH + HOUR * hour));
    assert_eq!(texts, ["5 am", "4 am", "5 pm", "1 pm"]);
}

#[test]
fn invented_names() {
    assert_eq!(write(&four_seasons(), "%a, %B %-d", Instant::EPOCH + DAY * 2), "Mon, Spring 3");
    let clock = invent(with_months(&["Äquinox", "El Sol"]));
    assert_eq!([0, 30].map(|day| write(&clock, "%b", Instant::EPOCH + DAY * day)), ["Äqu", "El"]);
}

#[test]
fn a_missing_name_keeps_its_number_when_shortened() {
    let unnamed = vec![String::new(); 4];
    let spec = CalendarSpec::default();
    let clock =
        invent(CalendarSpec { weekday_names: unnamed.clone(), season_names: unnamed, ..spec });
    let text = write(&clock, "%B|%b|%a|%K", Instant::EPOCH + DAY * 60);
    assert_eq!(text, "Month 3|Month 3|Day 1|Season 1");
}

#[test]
fn a_zone_without_a_name_shows_its_offset() {
    for (hours, text) in [(0.0, "UTC"), (5.5, "UTC+0530"), (-0.5, "UTC-0030")] {
        let clock = Clock::new(Calendar::Gregorian, TimeZone::fixed(hours).unwrap());
        assert_eq!(write(&clock, "%Z", Instant::EPOCH), text);
    }
}

#[test]
fn names_are_translated_and_seasons_flip() {
    let context = FormatContext { southern: true, translate: &|name| format!("<{name}>") };
    let text = earth("UTC").format("%B %a %K %P %d", utc(2025, 6, 7, 0, 0), &context);
    assert_eq!(text.unwrap(), "<June> <Sat> <Winter> <am> 07");
}

#[test]
fn an_unknown_code_is_refused_by_name() {
    for (pattern, code) in [("%Q", "\"%Q\""), ("50%", "\"%\""), ("%\n", "\"%\\n\"")] {
        assert_refused(try_write(&earth("UTC"), pattern, Instant::EPOCH), code);
    }
}
