//! Offsets, clock changes, and the readings that come twice or never.

use clock::{Calendar, Clock, Date, Held, Instant, Span, TimeZone};
use proptest::prelude::*;

use crate::support::*;

#[test]
fn a_fixed_offset_holds_for_ever() {
    for (hours, reading) in [
        (12.75, "2025-01-01 12:45 +1245"),
        (-3.5, "2024-12-31 20:30 -0330"),
        (5.333_333, "2025-01-01 05:20 +0520"),
    ] {
        let clock = Clock::new(Calendar::Gregorian, TimeZone::fixed(hours).unwrap());
        assert_eq!(write(&clock, "%F %R %z", utc(2025, 1, 1, 0, 0)), reading);
        let offset = clock.zone().offset_at(Instant::EPOCH);
        assert_eq!((offset.from, offset.until), (Instant::DISTANT_PAST, Instant::NEVER));
    }
}

#[test]
fn bad_offsets_and_names_are_refused() {
    for hours in [18.1, -19.0, f64::NAN] {
        assert_refused(TimeZone::fixed(hours), "utc_offset must be from -18 to 18");
    }
    for name in ["Mars/Olympus", "Berlin", "Etc/Unknown"] {
        assert_refused(TimeZone::named(name), "time_zone must be");
    }
    assert_eq!(
        TimeZone::named(" europe/BERLIN ").unwrap(),
        TimeZone::named("Europe/Berlin").unwrap()
    );
}

#[test]
fn an_offset_as_a_name_points_to_utc_offset() {
    for (name, hours) in [
        ("GMT+2", "2"),
        ("UTC+2", "2"),
        ("utc - 5", "-5"),
        ("UTC\u{2212}03:30", "-3.5"),
        ("+02:00", "2"),
        ("+0545", "5.75"),
        ("(UTC+10:00)", "10"),
        ("5.5", "5.5"),
    ] {
        let message = TimeZone::named(name).unwrap_err().message;
        assert!(message.ends_with(&format!("set utc_offset to {hours}")), "{message}");
    }
}

#[test]
fn a_city_points_to_its_zone() {
    for (name, zone) in [
        ("Berlin", "Europe/Berlin"),
        ("America/New York", "America/New_York"),
        ("Australia/Auckland", "Pacific/Auckland"),
        ("(UTC+01:00) Amsterdam", "Europe/Amsterdam"),
        ("(UTC+09:00) Osaka, Sapporo, Tokyo", "Asia/Tokyo"),
    ] {
        assert_refused(TimeZone::named(name), &format!("Did you mean {zone:?}?"));
    }
}

#[test]
fn other_names_point_to_iana_names() {
    for name in ["W. Europe Standard Time", "CEST", "PST", "UTC+19", "Etc/GMT+13", "nan", "+:"] {
        assert_refused(TimeZone::named(name), "Abbreviations and Windows' names are not read");
    }
}

#[test]
fn the_etc_zones_keep_the_reversed_sign_that_iana_gives_them() {
    assert_eq!(write(&earth("Etc/GMT+2"), "%z", Instant::EPOCH), "-0200");
}

#[test]
fn berlin_changes_twice_in_2025() {
    let berlin = earth("Europe/Berlin");
    let (spring, autumn) = (utc(2025, 3, 30, 1, 0), utc(2025, 10, 26, 1, 0));
    let readings = [spring - Span(1), spring, autumn - Span(1), autumn];
    assert_eq!(
        readings.map(|instant| write(&berlin, "%T %Z", instant)),
        ["01:59:59 CET", "03:00:00 CEST", "02:59:59 CEST", "02:00:00 CET"]
    );
    let saving = readings.map(|instant| berlin.zone().is_daylight_saving(instant));
    assert_eq!(saving, [false, true, true, false]);
    let summer = Held { value: HOUR * 2, from: spring, until: autumn };
    assert_eq!([spring, autumn - Span(1)].map(|at| berlin.zone().offset_at(at)), [summer; 2]);
}

#[test]
fn a_skipped_reading_falls_on_the_change_and_a_repeated_one_on_its_first_pass() {
    let berlin = earth("Europe/Berlin");
    assert_eq!(local(&berlin, (2025, 3, 30), time(2, 30)), utc(2025, 3, 30, 1, 0));
    assert_eq!(local(&berlin, (2025, 10, 26), time(2, 30)), utc(2025, 10, 26, 0, 30));
    assert_eq!(local(&berlin, (2025, 10, 26), time(3, 0)), utc(2025, 10, 26, 2, 0));
}

#[test]
fn setting_the_time_in_a_repeated_stretch_stays_in_that_pass() {
    let (berlin, date) = (earth("Europe/Berlin"), Date::new(2025, 10, 26));
    let at = |hour, minute| utc(2025, 10, 26, hour, minute);
    assert_eq!(berlin.instant_for(date, time(2, 10), at(0, 50)), at(0, 10));
    assert_eq!(berlin.instant_for(date, time(2, 10), at(1, 50)), at(1, 10));
    assert_eq!(berlin.instant_for(date, time(2, 10), at(12, 0)), at(0, 10));
    // Troll goes back by two hours.
    assert_eq!(earth("Antarctica/Troll").instant_for(date, time(1, 10), at(2, 50)), at(1, 10));
}

#[test]
fn apia_skips_a_whole_day() {
    let (apia, change) = (earth("Pacific/Apia"), utc(2011, 12, 30, 10, 0));
    assert_eq!(write(&apia, "%F %T", change - Span(1)), "2011-12-29 23:59:59");
    assert_eq!(write(&apia, "%F %T", change), "2011-12-31 00:00:00");
    assert_eq!(local(&apia, (2011, 12, 30), time(12, 0)), change);
}

#[test]
fn without_date_line_moves_every_zone_keeps_its_times_of_day_and_all_its_dates() {
    for name in TimeZone::names() {
        let zone = TimeZone::named(&name).unwrap();
        let unmoved = zone.without_date_line_moves();
        let mut offset = unmoved.offset_at(utc(1800, 1, 1, 0, 0));
        while offset.until < utc(2030, 1, 1, 0, 0) {
            let next = unmoved.offset_at(offset.until);
            assert!((next.value - offset.value).abs() <= HOUR * 12, "{name}: {next:?}");
            assert_eq!((next.value - zone.offset_at(next.from).value).0 % DAY.0, 0, "{name}");
            offset = next;
        }
    }
}

#[test]
fn far_years_keep_the_first_and_the_last_rule() {
    let berlin = earth("Europe/Berlin");
    assert_eq!(write(&berlin, "%T %Z", utc(-9998, 7, 1, 0, 0)), "00:53:28 LMT");
    assert_eq!(write(&berlin, "%T %Z", utc(9998, 7, 1, 0, 0)), "02:00:00 CEST");
    assert_eq!(write(&berlin, "%T %Z", utc(9998, 12, 1, 0, 0)), "01:00:00 CET");
}

#[test]
fn every_zone_shows_all_the_years() {
    for name in TimeZone::names() {
        let clock = earth(&name);
        let ends = [Instant::DISTANT_PAST, Instant::NEVER].map(|end| clock.clamp(end));
        let readings = ends.map(|end| write(&clock, "%F %T", end));
        assert_eq!(readings, ["-9998-01-01 00:00:00", "9998-12-31 23:59:59"], "{name}");
    }
}

#[test]
fn in_every_zone_each_offset_ends_where_the_next_begins() {
    assert!(TimeZone::names().len() > 400);
    for name in TimeZone::names() {
        let zone = TimeZone::named(&name).unwrap();
        let mut offset = zone.offset_at(utc(1800, 1, 1, 0, 0));
        while offset.until < utc(2050, 1, 1, 0, 0) {
            assert_eq!(zone.offset_at(offset.until - Span(1)), offset, "{name}");
            let next = zone.offset_at(offset.until);
            assert!(next.from == offset.until && next.until > next.from, "{name}: {next:?}");
            offset = next;
        }
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn readings_round_trip_near_any_clock_change(
        name in prop::sample::select(TimeZone::names()),
        year in prop_oneof![1850..2050_i64, -9998..9997_i64],
        month in 1..=12_i64,
        minutes in -200..200_i64,
    ) {
        let clock = earth(&name);
        let start = utc(year, month, 2, 0, 0);
        let change = clock.zone().offset_at(start).until;
        let instant = if change == Instant::NEVER { start } else { change } + time(0, minutes);
        let (day_index, since_midnight) = clock.read(instant);
        let first = clock.instant_on(day_index, since_midnight);
        prop_assert!(first <= instant);
        prop_assert_eq!(clock.read(first), (day_index, since_midnight));
        let date = clock.calendar().date(day_index);
        prop_assert_eq!(clock.instant_for(date, since_midnight, instant), instant);
    }
}
