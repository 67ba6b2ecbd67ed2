//! Festivals, weeks that wait or restart, and eras.

use clock::{
    AlarmRule, Calendar, CalendarSpec, Clock, Date, Era, Festival, Instant, LeapRule, MoonSpec,
    Span, WeekRestart,
};
use proptest::prelude::*;

use crate::support::*;

fn outside(name: &str, month: i64, day: i64) -> Festival {
    Festival { name: name.into(), month, day, length_days: 1, outside_week: true }
}

fn era(name: &str, first_year: i64, first_number: i64, counts_down: bool) -> Era {
    Era { name: name.into(), first_year, first_number, counts_down }
}

/// Twelve months of 30 days in weeks of 10, with five days between months and a sixth in leap
/// years.
fn tendays() -> CalendarSpec {
    let days = [
        ("Frostfeast", 1, 31),
        ("Seedfeast", 4, 31),
        ("Sunfeast", 7, 31),
        ("Leapfeast", 7, 32),
        ("Cornfeast", 9, 31),
        ("Moonfeast", 11, 31),
    ];
    CalendarSpec {
        month_lengths: vec![31, 30, 30, 31, 30, 30, 31, 30, 31, 30, 31, 30],
        weekday_names: ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th", "9th", "10th"]
            .map(String::from)
            .into(),
        leap: LeapRule { month: 7, ..leap(4, 0, 0) },
        festivals: days.map(|(name, month, day)| outside(name, month, day)).into(),
        ..with_months(&["Thaw", "Nivôse"])
    }
}

fn weekday(clock: &Clock, year: i64, month: i64, day: i64) -> Option<i64> {
    clock.calendar().weekday(clock.calendar().day_index(Date::new(year, month, day)))
}

fn firings(clock: &Clock, rule: &AlarmRule, after: Instant, count: usize) -> Vec<String> {
    let next = |after: &Instant| rule.next_after(*after, clock, |_, _| None);
    std::iter::successors(next(&after), next).take(count).map(|it| write(clock, "%F", it)).collect()
}

#[test]
fn days_between_months_leave_each_month_starting_on_weekday_0() {
    let clock = invent(tendays());
    for (year, month) in
        (-9..=9).chain(1488..1493).flat_map(|year| (1..=12).map(move |it| (year, it)))
    {
        assert_eq!(weekday(&clock, year, month, 1), Some(0), "{year}-{month}");
    }
    assert_eq!((weekday(&clock, 1489, 7, 31), clock.calendar().month_count()), (None, 12));
    let feast = local(&clock, (1489, 7, 31), Span::ZERO);
    assert_eq!(
        write(&clock, "%f|%x|%A|%a|%w|%u", feast),
        "Sunfeast|Sunfeast 1489|Sunfeast|Sunfeast|-1|-1"
    );
    let sixth = AlarmRule::Festival { name: "Leapfeast".into(), time: HOUR };
    assert_eq!(firings(&clock, &sixth, feast, 3), ["1492-07-32", "1496-07-32", "1500-07-32"]);
}

#[test]
fn the_week_waits_for_a_festival_and_weekly_alarms_skip_it() {
    let clock = invent(CalendarSpec {
        month_lengths: vec![34, 33],
        weekday_names: vec![String::new(); 8],
        festivals: vec![outside("Rest", 1, 34)],
        ..CalendarSpec::default()
    });
    let days = [(1, 33), (1, 34), (2, 1)].map(|(month, day)| weekday(&clock, 1, month, day));
    assert_eq!(days, [Some(0), None, Some(1)]);
    let (weekly, start) =
        (AlarmRule::Weekly { weekday: 1, time: HOUR }, local(&clock, (1, 1, 20), HOUR));
    assert_eq!(firings(&clock, &weekly, start, 3), ["0001-01-26", "0001-02-01", "0001-02-09"]);
}

#[test]
fn a_weekday_that_a_restart_cuts_off_comes_in_leap_years_or_never() {
    let spec = CalendarSpec {
        month_lengths: vec![5, 5],
        leap: leap(4, 0, 0),
        week_restart: WeekRestart::EachMonth,
        ..CalendarSpec::default()
    };
    let on = |weekday| {
        firings(
            &invent(spec.clone()),
            &AlarmRule::Weekly { weekday, time: HOUR },
            Instant::EPOCH,
            2,
        )
    };
    assert_eq!((on(5), on(6)), (vec!["0004-02-06".into(), "0008-02-06".into()], vec![]));
}

#[test]
fn a_monthly_alarm_fires_on_the_last_day_of_a_short_month() {
    let (rule, clock) = (AlarmRule::Monthly { day: 31, time: HOUR }, earth("UTC"));
    let dates = ["2023-12-31", "2024-01-31", "2024-02-29", "2024-03-31", "2024-04-30"];
    assert_eq!(firings(&clock, &rule, utc(2023, 12, 31, 0, 0), 5), dates);
}

#[test]
fn eras_are_written_and_read() {
    let eras =
        vec![era("DR", 1, 1, false), era("BD", 0, 1, true), era("Sky Age", 5000, 14_579, false)];
    let clock = invent(CalendarSpec { eras, ..tendays() });
    let now = local(&clock, (1489, 1, 15), Span::ZERO);
    for (year, text) in
        [(1489, "15 Thaw 1489 DR"), (-6, "15 Thaw 7 BD"), (5000, "15 Thaw 14579 Sky Age")]
    {
        let instant = local(&clock, (year, 1, 15), Span::ZERO);
        assert_eq!(
            (&write(&clock, "%x", instant)[..], clock.parse(text, now)),
            (text, Ok(instant))
        );
    }
    assert_readings(
        &clock,
        now,
        &[
            ("15 Thaw 1400", "DR 1400-01-15 00:00:00"),
            ("15 Thaw 14579", "Sky Age 14579-01-15 00:00:00"),
            ("Thaw 15, dr 12 at 9:30", "DR 0012-01-15 09:30:00"),
            ("sunfeast 12 bd", "BD 0012-07-31 00:00:00"),
            ("Sunfeast at noon", "DR 1489-07-31 12:00:00"),
            ("1490-02-03 DR", "DR 1490-02-03 00:00:00"),
        ],
    );
    assert_refused(clock.parse("15 Thaw 6000 DR", now), "the era DR has no year 6000");
    assert_refused(clock.parse("Leapfeast 1489", now), "1489 has no Leapfeast");
    assert_refused(clock.parse("Sunfeast, 3 Thaw 1489", now), "is not Sunfeast");
    assert_refused(
        clock.parse("15 Thaw 1400", local(&clock, (5000, 1, 1), HOUR)),
        "1400 DR or 1400 BD",
    );
}

#[test]
fn ordinal_weekdays_and_accents_are_read() {
    let clock = invent(tendays());
    assert_readings(
        &clock,
        Instant::EPOCH,
        &[
            ("Thaw 3rd, 1489", "1489-01-03 00:00:00"),
            ("Thaw 3rd, 1489, 9:30 pm", "1489-01-03 21:30:00"),
            ("3rd, Thaw 13, 1489", "1489-01-13 00:00:00"),
            ("4 Nivose 1489", "1489-02-04 00:00:00"),
            ("4 NIVO\u{0302}SE 1489", "1489-02-04 00:00:00"),
            ("4 nivo 1489", "1489-02-04 00:00:00"),
            ("4 Thâw 1489", "1489-01-04 00:00:00"),
        ],
    );
    assert_refused(clock.parse("3rd, Thaw 14, 1489", Instant::EPOCH), "is a 4th, not a 3rd");
    let twins = invent(with_months(&["Tư", "Tu", "Tú"]));
    assert_readings(
        &twins,
        Instant::EPOCH,
        &[("4 Tu", "0001-02-04 00:00:00"), ("4 Tú", "0001-03-04 00:00:00")],
    );
    assert_refused(twins.parse("4 Tù", Instant::EPOCH), "ambiguous");
}

#[test]
fn a_faulty_entry_is_refused_by_its_name() {
    let refuses = |cause: &str, change: fn(&mut CalendarSpec)| {
        let mut spec = tendays();
        change(&mut spec);
        assert_refused(Calendar::invent(spec), cause);
    };
    refuses("festivals[1] (Seedfeast): month must be from 1 to 12", |it| {
        it.festivals[1].month = 13
    });
    refuses("festivals[0] (Frostfeast): day must be from 1 to 31", |it| it.festivals[0].day = 32);
    refuses("festivals[3] (Leapfeast): length_days must be 1", |it| {
        it.festivals[3].length_days = 2
    });
    refuses("festivals[2]: it needs a name", |it| it.festivals[2].name.clear());
    refuses("at most half of the year", |it| it.festivals[0].length_days = 200);
    refuses("leap_year_offset", |it| it.leap.year_offset = i64::MIN);
    refuses("eras[1] (dr): another era has the same name", |it| {
        it.eras = vec![era("DR", 1, 1, false), era("dr", 2, 1, false)]
    });
    refuses("eras[1] (B): another era has the first_year 1", |it| {
        it.eras = vec![era("A", 1, 1, false), era("B", 1, 1, false)]
    });
    refuses("eras[0] (A): first_number", |it| it.eras = vec![era("A", 1, i64::MAX, false)]);
    refuses("the number of moons must be from 0 to 12", |it| {
        it.moons = vec![MoonSpec::default(); 13]
    });
    refuses("moons[0] (Moon): size", |it| {
        it.moons = vec![MoonSpec { size: f64::NAN, ..MoonSpec::default() }]
    });
}

/// Whether a date is outside the week, found by walking from each festival's first day.
fn is_outside(spec: &CalendarSpec, date: Date) -> bool {
    let longest = |month: i64| {
        spec.month_lengths[month as usize - 1]
            + i64::from(spec.leap.every_years > 0 && month == spec.leap.month)
    };
    let next = |&(month, day): &(i64, i64)| {
        Some(if day < longest(month) {
            (month, day + 1)
        } else {
            (month % spec.month_lengths.len() as i64 + 1, 1)
        })
    };
    spec.festivals.iter().filter(|it| it.outside_week).any(|it| {
        std::iter::successors(Some((it.month, it.day)), next)
            .take(it.length_days as usize)
            .any(|day| day == (date.month, date.day))
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn weekdays_leap_years_and_weekly_alarms_match_a_count_day_by_day(spec in any_world(), wanted in 0..11_i64) {
        let clock = invent(spec.clone());
        let (calendar, week) = (clock.calendar(), spec.weekday_names.len() as i64);
        prop_assert_eq!(weekday(&clock, 1, 1, 1).unwrap_or(spec.first_weekday), spec.first_weekday);
        let (mut next, mut due) = (None, None);
        for day_index in calendar.day_index(Date::new(-4, 1, 1))..calendar.day_index(Date::new(6, 1, 1)) {
            let date = calendar.date(day_index);
            let restarts = [day_index == 0, date.day == 1, (date.month, date.day) == (1, 1)];
            if restarts[spec.week_restart as usize] {
                prop_assert!(spec.week_restart != WeekRestart::Never || next.is_none_or(|it| it == spec.first_weekday));
                next = Some(spec.first_weekday);
            }
            let found = calendar.weekday(day_index);
            prop_assert_eq!(found.is_none(), is_outside(&spec, date), "{}", date);
            if let Some(found) = found {
                prop_assert_eq!(found, next.unwrap_or(found), "{}", date);
                next = Some((found + 1) % week);
            }
            let expected = *due.get_or_insert_with(|| calendar.next_weekday(wanted, day_index));
            prop_assert_eq!(found == Some(wanted), expected == Some(day_index), "{}", date);
            due = due.filter(|_| found != Some(wanted));
        }
        for year in -30..30 {
            let leap_days = calendar.days_in_month(year, spec.leap.month) - spec.month_lengths[spec.leap.month as usize - 1];
            prop_assert_eq!(leap_days == 1, is_leap_year(spec.leap, year + spec.leap.year_offset));
        }
    }

    #[test]
    fn festivals_and_eras_read_back(
        spec in any_world(),
        eras in prop::collection::vec((-9000..9000_i64, prop_oneof![-20..20_i64, 0..9_000_000_i64], any::<bool>()), 0..4),
        year in prop_oneof![-20..20_i64, -9990..9990_i64],
    ) {
        let names = ["DR", "Old Count", ""];
        let eras = (0..).zip(names).zip(eras).map(|((index, name), (first, number, down))| era(name, first / 3 * 3 + index, number, down));
        let clock = invent(CalendarSpec { eras: eras.collect(), ..spec.clone() });
        let starts = spec.festivals.iter().map(|it| Date::new(year, it.month, it.day));
        for start in starts.chain([Date::new(year, 1, 1)]) {
            for later_days in 0..4 {
                let instant = clock.instant_on(clock.calendar().day_index(start) + later_days, Span::ZERO);
                for pattern in ["%x", "%FT%T", "%T %F", "%A, %-d %B %Y %E, %T", "%x %T"] {
                    let text = write(&clock, pattern, instant);
                    prop_assert_eq!(clock.parse(&text, Instant::EPOCH), Ok(instant), "{}", text);
                }
            }
        }
    }
}
