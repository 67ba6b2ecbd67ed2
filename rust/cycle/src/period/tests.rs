//! The search and the edits against the plain way to each answer, and the work that they take.

use std::iter::successors;
use std::ops::RangeInclusive;

use clock::{Calendar, CalendarSpec, Festival, Instant, MoonSpec, Span};
use fastrand::Rng;
use weather::{Edit, Forecaster, Kind, Spell};

use super::rule::{Rule, work};
use super::search::Search;
use super::{Period, PeriodList, Surroundings};
use crate::almanac::Almanac;
use crate::settings::{MoonSettings, Place};

const EIGHT_YEARS_DAYS: i64 = 8 * 366;
/// 2025-03-20, ten days before the clocks change in Berlin.
const START: Instant = Instant(1_742_450_000_000_000);

fn berlin(calendar: Calendar) -> Almanac {
    let time_zone = "Europe/Berlin".into();
    let place = Place { latitude: 52.5, longitude: 13.4, time_zone, ..Place::default() };
    Almanac::new(calendar, place, MoonSettings::default()).expect("a valid place")
}

fn fixed_berlin() -> Almanac {
    let place = Place { fixed_daylight: true, ..berlin(Calendar::Gregorian).place().clone() };
    Almanac::new(Calendar::Gregorian, place, MoonSettings::default()).expect("a valid place")
}

fn short_year() -> Calendar {
    let festival = |name: &str, day, outside_week| Festival {
        name: name.into(),
        day,
        length_days: 2,
        outside_week,
        month: 1,
    };
    let moon = |period_days| MoonSpec { period_days, ..MoonSpec::default() };
    let spec = CalendarSpec {
        month_lengths: vec![5; 12],
        festivals: vec![festival("Fair", 1, false), festival("Rest", 2, true)],
        moons: vec![moon(3.0), moon(7.3)],
        ..CalendarSpec::default()
    };
    Calendar::invent(spec).expect("a valid calendar")
}

/// It sets each condition with a chance of one in `rarity`.
fn any_period(rng: &mut Rng, rarity: u32, calendar: &Calendar) -> Period {
    let mut maybe = |most: i64| if rng.u32(..rarity) == 0 { rng.i64(1..=most) } else { 0 };
    let has_festivals = !calendar.festivals().is_empty();
    let (month, most_day) = (maybe(12), calendar.most_days_in_month(2));
    Period {
        priority: maybe(3),
        from_hour: maybe(1440) as f64 / 60.0,
        to_hour: maybe(48) as f64 / 2.0,
        phases: maybe(15),
        weekdays: maybe(127),
        seasons: maybe(15),
        from_date: [month, maybe(most_day)],
        to_date: [maybe(12) * month.signum(), maybe(most_day)],
        festivals: if maybe(2) == 1 && has_festivals { vec!["Fair".into()] } else { Vec::new() },
        any_festival: maybe(2) == 1 && has_festivals,
        moon: maybe(1) * i64::from(has_festivals),
        moon_phases: maybe(255),
        weather_kinds: maybe(127),
    }
}

fn find_plainly(
    list: &PeriodList<Vec<Period>>,
    around: Surroundings,
    within: RangeInclusive<Instant>,
    wanted: impl Fn(Option<usize>) -> bool,
) -> Option<Instant> {
    let changes = successors(Some(*within.start()), |it| Some(list.applying(around, *it).until));
    changes.take_while(|it| within.contains(it)).find(|it| wanted(list.applying(around, *it).value))
}

#[test]
fn a_search_finds_what_visiting_each_change_does() {
    let (mut rng, forecaster) = (Rng::with_seed(1), Forecaster::example());
    let almanacs = [berlin(Calendar::Gregorian), berlin(short_year()), fixed_berlin()];
    let mut outcomes = [0; 3];
    for case in 0..3000 {
        let almanac = &almanacs[case % 3];
        let around = Surroundings { almanac, forecaster: (case % 5 > 0).then_some(&forecaster) };
        let (count, rarity) = (rng.usize(0..if case % 10 == 0 { 150 } else { 12 }), rng.u32(1..7));
        let periods: Vec<_> =
            (0..count).map(|_| any_period(&mut rng, rarity, almanac.calendar())).collect();
        let list = PeriodList::new(periods.clone(), almanac.calendar());
        let ids: Vec<_> = (0..=count).map(|_| rng.usize(..=count / 2)).collect();
        let wanted = |index: Option<usize>| ids[index.unwrap_or(count)] == 0;
        let start = START + Span::SECOND * rng.i64(0..300 * 86_400);
        let end = start + almanac.day() * 40;
        let expected = find_plainly(&list, around, start..=end, wanted);
        assert_eq!(
            list.find(around, start..=end, wanted),
            expected,
            "{periods:#?} {ids:?} {start:?}"
        );
        outcomes[expected.map_or(0, |it| 1 + usize::from(it > start))] += 1;
    }
    assert!(outcomes.iter().all(|count| *count > 300), "never, now and later: {outcomes:?}");
}

#[test]
fn a_search_for_one_phase_or_kind_finds_the_same_at_any_latitude_and_under_spells() {
    let (mut rng, mut forecaster) = (Rng::with_seed(4), Forecaster::example());
    for _ in 0..40 {
        let (kind, from) = (Kind::ALL[rng.usize(..7)], START + Span::SECOND * rng.i64(0..1 << 26));
        let length = Span::SECOND * rng.i64(60..200_000);
        forecaster.edit(Edit::Force(Spell::new(kind, from, length, START, forecaster.year())));
    }
    let mut found_later_count = 0;
    for _ in 0..1500 {
        let place = Place {
            latitude: rng.f64() * 180.0 - 90.0,
            time_zone: ["", "Europe/Berlin"][rng.usize(..2)].into(),
            fixed_daylight: rng.bool(),
            fixed_sunrise_hour: rng.f64() * 24.0,
            fixed_sunset_hour: rng.f64() * 24.0,
            ..Place::default()
        };
        let almanac = Almanac::new(Calendar::Gregorian, place, MoonSettings::default());
        let almanac = almanac.expect("a valid place");
        let around = Surroundings { almanac: &almanac, forecaster: Some(&forecaster) };
        let from_hour = rng.f64() * 23.0;
        let wanted = Period {
            from_hour,
            to_hour: from_hour + rng.f64(),
            phases: 1 << rng.u32(..5) & 15,
            weather_kinds: 1 << rng.u32(..12) & 127,
            ..Period::default()
        };
        let periods = vec![any_period(&mut rng, 3, almanac.calendar()), wanted];
        let list = PeriodList::new(periods.clone(), almanac.calendar());
        let start = START + Span::SECOND * rng.i64(0..1 << 25);
        let (within, is_wanted) = (start..=start + almanac.day() * 400, |it| it == Some(1));
        let expected = find_plainly(&list, around, within.clone(), is_wanted);
        let found = list.find(around, within, is_wanted);
        assert_eq!(found, expected, "{periods:#?} {:?} {start:?}", almanac.place());
        found_later_count += usize::from(found.is_some_and(|it| it > start + almanac.day() * 7));
    }
    assert!(found_later_count > 100, "{found_later_count}");
}

/// Lists in which the period with the lowest priority never applies.
fn hopeless_lists(count: usize) -> Vec<(&'static str, Vec<Period>)> {
    let mut rng = Rng::with_seed(2);
    let mut noise = |count: usize| -> Vec<_> {
        (0..count).map(|_| any_period(&mut rng, 1, &Calendar::Gregorian)).collect()
    };
    let plain = Period::default;
    let hour = |index: usize, count: usize| (index * 1440 / count) as f64 / 60.0;
    let tile = |index, count| Period {
        from_hour: hour(index, count),
        to_hour: hour(index + 1, count),
        ..plain()
    };
    let each =
        |count: usize, make: &dyn Fn(usize) -> Period| (0..count).map(make).collect::<Vec<_>>();
    let wanted = Period {
        priority: -1,
        phases: 0b1011,
        moon_phases: 0b1_0001,
        weather_kinds: 0b11_0001,
        ..plain()
    };
    let covers = [
        ("one period", vec![plain()]),
        ("hours", each(count / 2, &|it| tile(it, count / 2))),
        (
            "hours by weekday",
            each(count / 14 * 7, &|it| Period {
                weekdays: 1 << (it % 7),
                ..tile(it / 7, count / 14)
            }),
        ),
        ("months", each(12, &|it| Period { from_date: [it as i64 + 1, 0], ..plain() })),
        ("phases", each(4, &|it| Period { phases: 1 << it, ..plain() })),
        ("moon phases", each(8, &|it| Period { moon_phases: 1 << it, ..plain() })),
        ("weather", each(7, &|it| Period { weather_kinds: 1 << it, ..plain() })),
        (
            "weather by month",
            each(24, &|it| Period {
                weather_kinds: [7, 120][it / 12],
                from_date: [it as i64 % 12 + 1, 0],
                ..plain()
            }),
        ),
        (
            "phases by month",
            each(24, &|it| Period {
                phases: [3, 12][it / 12],
                from_date: [it as i64 % 12 + 1, 0],
                ..plain()
            }),
        ),
    ];
    let mut lists: Vec<_> = covers
        .into_iter()
        .map(|(name, cover)| {
            (name, [noise(count - 1 - cover.len()), cover, vec![wanted.clone()]].concat())
        })
        .collect();
    let summer_in_january = Period { seasons: 0b10, from_date: [1, 0], ..wanted };
    lists.push(("no such date", [noise(count - 1), vec![summer_in_january]].concat()));
    let lunch = Period { priority: -1, from_hour: 12.0, to_hour: 14.0, ..plain() };
    let daylight = Period { priority: 9, phases: 0b100, ..plain() };
    lists.push(("noon by day", [noise(count - 2), vec![daylight, lunch]].concat()));
    let first = noise(count / 2);
    let twins = first.iter().map(|it| Period { priority: -1, ..it.clone() }).collect();
    lists.push(("twins", [first, twins].concat()));
    lists
}

#[test]
fn a_search_for_what_never_comes_reads_no_sky_and_takes_a_few_steps_a_day() {
    let (almanac, forecaster) = (berlin(Calendar::Gregorian), Forecaster::example());
    let around = Surroundings { almanac: &almanac, forecaster: Some(&forecaster) };
    for count in [50, 200, 1000] {
        for (name, periods) in hopeless_lists(count) {
            let rules: Vec<_> =
                periods.iter().map(|it| Rule::new(it, almanac.calendar())).collect();
            assert!(rules.iter().all(Option::is_some), "{name}");
            work::SKY_READS.set(0);
            let search = Search::new(
                around,
                &rules,
                START..=START + almanac.day() * EIGHT_YEARS_DAYS,
                |it| it.is_some_and(|it| periods[it].priority < 0),
            );
            assert_eq!(search.find(), None);
            assert_eq!(work::SKY_READS.get(), 0, "{name}, {count}");
            assert!(search.steps() < 10 * EIGHT_YEARS_DAYS as usize, "{name}: {}", search.steps());
        }
    }
}

#[test]
fn a_search_through_hours_that_daylight_always_hides_works_out_few_sunrises() {
    let office_hours = Period { from_hour: 9.0, to_hour: 15.0, ..Period::default() };
    let periods = vec![Period { phases: 0b100, ..Period::default() }, office_hours];
    for (almanac, most_reads) in [(fixed_berlin(), 10), (berlin(Calendar::Gregorian), 700)] {
        let around = Surroundings { almanac: &almanac, forecaster: None };
        let list = PeriodList::new(periods.clone(), almanac.calendar());
        work::SKY_READS.set(0);
        let within = START..=START + almanac.day() * EIGHT_YEARS_DAYS;
        assert_eq!(list.find(around, within, |it| it == Some(1)), None);
        assert!(work::SKY_READS.get() < most_reads, "{}", work::SKY_READS.get());
    }
}

#[test]
fn a_search_for_a_dawn_at_noon_or_for_snow_in_summer_reads_no_sky() {
    let forecaster = Forecaster::example();
    let morning = Period { from_hour: 2.0, to_hour: 11.0, ..Period::default() };
    let dawn = Period { phases: 0b10, ..Period::default() };
    let snow = Period { weather_kinds: 1 << Kind::Snow as i64, seasons: 0b10, ..Period::default() };
    for almanac in [fixed_berlin(), berlin(Calendar::Gregorian)] {
        for wanted in [&dawn, &snow] {
            let around = Surroundings { almanac: &almanac, forecaster: Some(&forecaster) };
            let list = PeriodList::new(vec![morning.clone(), wanted.clone()], almanac.calendar());
            work::SKY_READS.set(0);
            let within = START..=START + almanac.day() * EIGHT_YEARS_DAYS;
            assert_eq!(list.find(around, within, |it| it == Some(1)), None);
            assert_eq!(work::SKY_READS.get(), 0, "{wanted:?}");
        }
    }
}

#[test]
fn an_edit_gives_the_answer_of_a_new_list() {
    let (mut rng, forecaster, almanac) =
        (Rng::with_seed(3), Forecaster::example(), berlin(short_year()));
    let (around, calendar) =
        (Surroundings { almanac: &almanac, forecaster: Some(&forecaster) }, almanac.calendar());
    let mut periods: Vec<_> = (0..6).map(|_| any_period(&mut rng, 6, calendar)).collect();
    let (mut list, mut now) = (PeriodList::new(periods.clone(), calendar), START);
    let mut current = list.applying(around, now);
    for _ in 0..3000 {
        let index = rng.usize(..periods.len());
        periods[index] = any_period(&mut rng, 6, calendar);
        now = now + Span::SECOND * rng.i64(0..3600);
        current = list.replace(index, periods[index].clone(), current, around, now);
        let fresh = PeriodList::new(periods.clone(), calendar);
        assert!(current.covers(now));
        let (first, last) =
            (current.from.max(START), current.until.min(now + almanac.day()) - Span::MICROSECOND);
        for instant in [first, now, last] {
            assert_eq!(current.value, fresh.applying(around, instant).value);
        }
    }
}

#[test]
fn editing_each_period_checks_and_tests_only_that_one() {
    let almanac = berlin(Calendar::Gregorian);
    let around = Surroundings { almanac: &almanac, forecaster: None };
    let evening = |to_hour| Period { from_hour: 20.0, to_hour, ..Period::default() };
    let mut list = PeriodList::new(vec![evening(21.0); 500], almanac.calendar());
    let mut current = list.applying(around, START);
    work::CHECKS.set(0);
    work::TESTS.set(0);
    for index in 0..500 {
        current = list.replace(index, evening(22.0), current, around, START);
    }
    assert_eq!((work::CHECKS.get(), work::TESTS.get()), (500, 500));
}
