//! Calendars that a game makes up.

use clock::{Calendar, CalendarSpec, Clock, Date, Instant, Span, TimeZone, YEARS};
use proptest::prelude::*;

use crate::support::*;

fn equinox(spec: CalendarSpec) -> Date {
    let calendar = invent(spec).calendar().clone();
    let Calendar::Invented(invented) = &calendar else { panic!("it is invented") };
    calendar.date(invented.spring_equinox_day_index())
}

#[test]
fn the_count_starts_with_year_one_and_year_zero_comes_before() {
    let clock = four_seasons();
    assert_eq!(write(&clock, "%F %T", Instant::EPOCH), "0001-01-01 00:00:00");
    assert_eq!(write(&clock, "%F %T", Instant(-1)), "0000-04-28 23:59:59");
}

#[test]
fn an_invented_clock_ignores_the_zone_and_the_hemisphere() {
    let calendar = four_seasons().calendar().clone();
    let clock = Clock::new(calendar.clone(), TimeZone::fixed(5.0).unwrap());
    assert_eq!(clock.read(Instant::EPOCH), (0, Span::ZERO));
    assert_eq!(calendar.season(Date::new(1, 2, 1), true).index, 1);
}

#[test]
fn the_equinox_is_mid_spring_unless_it_is_given() {
    assert_eq!(equinox(CalendarSpec::default()), Date::new(1, 2, 16));
    let spec = CalendarSpec { spring_equinox_day: 80, ..CalendarSpec::default() };
    assert_eq!(equinox(spec), Date::new(1, 3, 20));
}

#[test]
fn the_longest_year_fits_the_count_from_end_to_end() {
    let spec = CalendarSpec { month_lengths: vec![4000, 628], ..CalendarSpec::default() };
    let clock = invent(CalendarSpec { leap: leap(1, 0, 0), ..spec });
    let (first, last) = (clock.clamp(Instant::DISTANT_PAST), clock.clamp(Instant::NEVER));
    assert_eq!(write(&clock, "%F %T", first), "-9998-01-01 00:00:00");
    assert_eq!(write(&clock, "%F %T", last), "9998-02-629 23:59:59");
    assert_eq!(first + (last - first), last);
}

#[test]
fn absurd_dates_and_indices_stay_outside_the_calendar() {
    let leaping = invent(CalendarSpec { leap: leap(4, 100, 400), ..CalendarSpec::default() });
    for calendar in [leaping.calendar(), &Calendar::Gregorian] {
        for absurd in [i64::MIN, i64::MAX] {
            let date = Date::new(absurd, absurd, absurd);
            assert_refused(calendar.check(calendar.date(absurd)), "year");
            assert!(!calendar.day_range().contains(&calendar.day_index(date)));
            assert!((0..7).contains(&calendar.weekday(absurd).unwrap()));
            assert!((30..=31).contains(&calendar.days_in_month(absurd, absurd)));
            assert!(date.to_string().starts_with(&absurd.to_string()));
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn dates_follow_a_plain_count_of_days(
        spec in any_spec(),
        year in prop_oneof![YEARS, -2..3_i64, Just(-9998), Just(9998)],
    ) {
        let calendar = Calendar::invent(spec.clone()).unwrap();
        let year_days = |year| {
            spec.month_lengths.iter().sum::<i64>() + i64::from(is_leap_year(spec.leap, year))
        };
        let new_year = (1..year).map(year_days).sum::<i64>() - (year..1).map(year_days).sum::<i64>();
        let mut day_index = new_year;
        for (month, common_days) in (1..).zip(&spec.month_lengths) {
            let leaps = month == spec.leap.month && is_leap_year(spec.leap, year);
            let days = common_days + i64::from(leaps);
            prop_assert_eq!(calendar.days_in_month(year, month), days);
            prop_assert!(calendar.most_days_in_month(month) >= days);
            for date in (1..=days).map(|day| Date::new(year, month, day)) {
                prop_assert_eq!(calendar.date(day_index), date);
                prop_assert_eq!(calendar.day_index(date), day_index);
                prop_assert_eq!(calendar.day_of_year(date), day_index - new_year + 1);
                day_index += 1;
            }
        }
    }

    #[test]
    fn weeks_run_on_from_the_first_weekday(spec in any_spec(), day_index in -9000..9000_i64) {
        let calendar = Calendar::invent(spec.clone()).unwrap();
        prop_assert_eq!(calendar.weekday(0), Some(spec.first_weekday));
        let next = (calendar.weekday(day_index).unwrap() + 1) % spec.weekday_names.len() as i64;
        prop_assert_eq!(calendar.weekday(day_index + 1), Some(next));
    }

    #[test]
    fn seasons_follow_each_other_without_a_gap(spec in any_spec(), day_index in -9000..9000_i64) {
        let calendar = Calendar::invent(spec).unwrap();
        let season_on = |day_index| calendar.season(calendar.date(day_index), false);
        let season = season_on(day_index);
        let end_day = season.first_day + season.days;
        prop_assert!((season.first_day..end_day).contains(&day_index));
        prop_assert_eq!([season_on(season.first_day), season_on(end_day - 1)], [season; 2]);
        prop_assert_eq!(season_on(end_day).first_day, end_day);
        prop_assert!([0, season.index + 1].contains(&season_on(end_day).index));
    }

    #[test]
    fn earths_rules_written_down_give_earths_calendar(day_index in Calendar::Gregorian.day_range()) {
        let twin = Calendar::invent(CalendarSpec {
            month_lengths: vec![31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31],
            leap: leap(4, 100, 400),
            first_weekday: 1,
            season_start_days: vec![60, 152, 244, 335],
            ..CalendarSpec::default()
        }).unwrap();
        let (earth, twin_index) = (Calendar::Gregorian, day_index + 719_162);
        let date = earth.date(day_index);
        prop_assert_eq!(twin.date(twin_index), date);
        prop_assert_eq!(twin.weekday(twin_index), earth.weekday(day_index));
        let [season, twin_season] = [earth, twin].map(|calendar| calendar.season(date, false));
        prop_assert_eq!((twin_season.index, twin_season.days), (season.index, season.days));
    }

    #[test]
    fn an_odd_day_round_trips_through_its_clock_face(spec in any_spec(), seconds in 0..200_000_i64) {
        let shape = invent(spec.clone()).shape();
        let day_seconds = spec.hours_per_day * spec.minutes_per_hour * spec.seconds_per_minute;
        prop_assert_eq!(shape.day(), Span::SECOND * day_seconds);
        let since_midnight = Span::SECOND * (seconds % day_seconds);
        let face = shape.time(since_midnight);
        prop_assert_eq!(shape.since_midnight(face.hour, face.minute, face.second), Ok(since_midnight));
        let hours = since_midnight.in_units_of(shape.hour());
        prop_assert_eq!(shape.from_hours("hours", hours), Ok(since_midnight));
    }
}
