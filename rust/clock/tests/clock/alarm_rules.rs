//! When each kind of alarm is due.

use clock::{AlarmRule, CalendarSpec, Clock, Instant, SkyEvent, Span, SunEvent};
use proptest::prelude::*;

use crate::support::*;

fn next(rule: &AlarmRule, clock: &Clock, after: Instant) -> Option<Instant> {
    rule.next_after(after, clock, |_, _| None)
}

/// The next three firings at most, as the clock shows them.
fn firings(rule: &AlarmRule, clock: &Clock, after: Instant, pattern: &str) -> Vec<String> {
    std::iter::successors(next(rule, clock, after), |last| next(rule, clock, *last))
        .take(3)
        .map(|instant| write(clock, pattern, instant))
        .collect()
}

#[test]
fn a_single_alarm_is_due_only_from_before_it() {
    let (berlin, due) = (earth("Europe/Berlin"), utc(2025, 6, 21, 10, 0));
    for rule in [AlarmRule::Once(due), AlarmRule::At(due.to_local(HOUR * 2))] {
        assert_eq!(next(&rule, &berlin, due - Span(1)), Some(due));
        assert_eq!(next(&rule, &berlin, due), None);
    }
}

#[test]
fn a_repeating_alarm_keeps_its_beat() {
    let (clock, rule) = (earth("UTC"), AlarmRule::Every { first: Instant(-25), period: Span(10) });
    let due = [-99, -25, -16, -15, 1000].map(|after| next(&rule, &clock, Instant(after)));
    assert_eq!(due, [-25, -15, -15, -5, 1005].map(|due| Some(Instant(due))));
}

#[test]
fn a_daily_alarm_fires_once_on_each_day_of_a_clock_change() {
    let (berlin, rule) = (earth("Europe/Berlin"), AlarmRule::Daily { time: time(2, 30) });
    assert_eq!(
        firings(&rule, &berlin, utc(2025, 3, 29, 0, 0), "%d %R %Z"),
        ["29 02:30 CET", "30 03:00 CEST", "31 02:30 CEST"]
    );
    assert_eq!(
        firings(&rule, &berlin, utc(2025, 10, 25, 0, 0), "%d %R %Z"),
        ["25 02:30 CEST", "26 02:30 CEST", "27 02:30 CET"]
    );
    let in_second_pass = utc(2025, 10, 26, 1, 10);
    assert_eq!(next(&rule, &berlin, in_second_pass), Some(utc(2025, 10, 27, 1, 30)));
}

#[test]
fn the_alarms_of_a_skipped_day_fire_as_it_is_skipped() {
    let (apia, after) = (earth("Pacific/Apia"), utc(2011, 12, 29, 10, 0));
    let daily = AlarmRule::Daily { time: time(6, 0) };
    assert_eq!(firings(&daily, &apia, after, "%d %R"), ["29 06:00", "31 00:00", "31 06:00"]);
    let fridays = AlarmRule::Weekly { weekday: 5, time: time(6, 0) };
    assert_eq!(firings(&fridays, &apia, after, "%d %R"), ["31 00:00", "06 06:00", "13 06:00"]);
}

#[test]
fn a_weekly_alarm_includes_today_until_its_time() {
    let berlin = earth("Europe/Berlin");
    let sundays = AlarmRule::Weekly { weekday: 0, time: time(9, 0) };
    assert_eq!(
        firings(&sundays, &berlin, utc(2025, 3, 23, 7, 59), "%a %F %R"),
        ["Sun 2025-03-23 09:00", "Sun 2025-03-30 09:00", "Sun 2025-04-06 09:00"]
    );
}

#[test]
fn a_yearly_alarm_on_february_29_takes_the_28th_in_common_years() {
    let (clock, rule) = (earth("UTC"), AlarmRule::Yearly { month: 2, day: 29, time: time(8, 0) });
    assert_eq!(
        firings(&rule, &clock, utc(2023, 1, 1, 0, 0), "%F %R"),
        ["2023-02-28 08:00", "2024-02-29 08:00", "2025-02-28 08:00"]
    );
    assert_eq!(firings(&rule, &clock, utc(9998, 1, 1, 0, 0), "%F"), ["9998-02-28"]);
}

#[test]
fn a_solar_alarm_is_still_due_when_only_its_event_has_passed() {
    let clock = earth("UTC");
    let due = |offset, after| {
        let rule = AlarmRule::Sky { event: SkyEvent::Sun(SunEvent::Sunrise), offset };
        rule.next_after(after, &clock, |_, after| Some(clock.next_daily(time(6, 0), after).1))
    };
    assert_eq!(due(HOUR, utc(2025, 1, 1, 6, 30)), Some(utc(2025, 1, 1, 7, 0)));
    assert_eq!(due(-HOUR, utc(2025, 1, 1, 5, 30)), Some(utc(2025, 1, 2, 5, 0)));
    let sunless = AlarmRule::Sky { event: SkyEvent::Sun(SunEvent::Sunrise), offset: HOUR };
    assert_eq!(next(&sunless, &clock, Instant::EPOCH), None);
}

#[test]
fn sun_events_are_known_by_name() {
    for (name, event) in SunEvent::NAMED {
        assert_eq!((event.name(), SunEvent::from_name(name)), (name, Ok(event)));
    }
    assert_refused(SunEvent::from_name("dawn"), "event must be one of sunrise, sunset");
}

#[test]
fn a_rule_that_the_calendar_has_no_room_for_never_fires() {
    let clock = invent(CalendarSpec { hours_per_day: 10, ..with_months(&["Wet", "Dry"]) });
    for rule in [
        AlarmRule::Daily { time: time(10, 0) },
        AlarmRule::Daily { time: -HOUR },
        AlarmRule::Weekly { weekday: 7, time: HOUR },
        AlarmRule::Weekly { weekday: -1, time: HOUR },
        AlarmRule::Yearly { month: 3, day: 1, time: HOUR },
        AlarmRule::Yearly { month: 0, day: 1, time: HOUR },
        AlarmRule::Every { first: Instant::EPOCH, period: Span::ZERO },
    ] {
        assert_eq!(next(&rule, &clock, Instant::EPOCH), None, "{rule:?}");
    }
}

#[test]
fn nothing_is_due_after_the_end_of_the_count() {
    for clock in [earth("Europe/Berlin"), earth("America/Lima"), four_seasons()] {
        assert_eq!(next(&AlarmRule::Daily { time: HOUR }, &clock, Instant::NEVER), None);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn calendar_alarms_match_a_search_day_by_day(
        spec in any_spec(),
        after in (-1_i64 << 45..1 << 45).prop_map(Instant),
        pick in 0..i64::MAX,
    ) {
        let clock = invent(spec);
        let calendar = clock.calendar();
        let time = Span(pick % clock.shape().day().0);
        let (weekday, month) = (pick % calendar.week_days(), pick % calendar.month_count() + 1);
        let day = calendar.most_days_in_month(month);
        let search = |is_the_day: &dyn Fn(i64) -> bool| {
            let days = (clock.read(after).0..).filter(|index| is_the_day(*index));
            days.map(|index| clock.instant_on(index, time)).find(|due| *due > after)
        };
        prop_assert_eq!(next(&AlarmRule::Daily { time }, &clock, after), search(&|_| true));
        prop_assert_eq!(
            next(&AlarmRule::Weekly { weekday, time }, &clock, after),
            search(&|index| calendar.weekday(index) == Some(weekday))
        );
        prop_assert_eq!(
            next(&AlarmRule::Yearly { month, day, time }, &clock, after),
            search(&|index| calendar.date(index).month == month && calendar.date(index + 1).day == 1)
        );
    }
}
