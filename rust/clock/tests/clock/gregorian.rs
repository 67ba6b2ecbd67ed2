//! Earth's calendar.

use clock::Calendar::Gregorian;
use clock::{Date, YEARS};
use proptest::prelude::*;

use crate::support::*;

#[test]
fn known_dates_have_their_index_weekday_and_place_in_the_year() {
    for (date, day_index, weekday, day_of_year) in [
        (Date::new(1970, 1, 1), 0, "Thursday", 1),
        (Date::new(1969, 12, 31), -1, "Wednesday", 365),
        (Date::new(2000, 2, 29), 11_016, "Tuesday", 60),
        (Date::new(2024, 12, 31), 20_088, "Tuesday", 366),
        (Date::new(2025, 6, 21), 20_260, "Saturday", 172),
        (Date::new(1, 1, 1), -719_162, "Monday", 1),
        (Date::new(0, 12, 31), -719_163, "Sunday", 366),
        // Julian day 0.
        (Date::new(-4713, 11, 24), -2_440_588, "Monday", 328),
    ] {
        assert_eq!(Gregorian.day_index(date), day_index, "{date}");
        assert_eq!(Gregorian.date(day_index), date);
        assert_eq!(
            Gregorian.weekday_name(Gregorian.weekday(day_index).unwrap()),
            weekday,
            "{date}"
        );
        assert_eq!(Gregorian.day_of_year(date), day_of_year, "{date}");
    }
}

#[test]
fn every_year_has_the_length_that_the_leap_rule_gives() {
    let mut new_year = *Gregorian.day_range().start();
    for year in YEARS {
        assert_eq!(Gregorian.date(new_year), Date::new(year, 1, 1));
        let leap_days = i64::from(is_leap_year(leap(4, 100, 400), year));
        assert_eq!(Gregorian.days_in_month(year, 2), 28 + leap_days, "{year}");
        new_year += 365 + leap_days;
    }
    assert_eq!(new_year - 1, *Gregorian.day_range().end());
}

#[test]
fn seasons_go_by_month_and_flip_in_the_south() {
    let indices = |southern| -> Vec<i64> {
        (1..=12).map(|month| Gregorian.season(Date::new(-5, month, 1), southern).index).collect()
    };
    assert_eq!(indices(false), [3, 3, 0, 0, 0, 1, 1, 1, 2, 2, 2, 3]);
    assert_eq!(indices(true), [1, 1, 2, 2, 2, 3, 3, 3, 0, 0, 0, 1]);
    let winter = Gregorian.season(Date::new(2024, 2, 29), false);
    assert_eq!((Gregorian.date(winter.first_day), winter.days), (Date::new(2023, 12, 1), 91));
}

#[test]
fn a_date_that_does_not_exist_is_refused_or_fitted() {
    for (date, cause, nearest) in [
        (Date::new(2025, 13, 1), "month must be from 1 to 12, not 13", Date::new(2025, 12, 1)),
        (Date::new(2025, 2, 30), "day must be from 1 to 28", Date::new(2025, 2, 28)),
        (Date::new(2024, 2, 31), "day must be from 1 to 29", Date::new(2024, 2, 29)),
        (Date::new(2025, 1, 0), "day must be from 1 to 31", Date::new(2025, 1, 1)),
        (Date::new(9999, 1, 1), "year must be from -9998 to 9998", Date::new(9998, 1, 1)),
    ] {
        assert_refused(Gregorian.check(date), cause);
        assert_eq!(Gregorian.fit(date), nearest);
    }
    assert_eq!((Gregorian.most_days_in_month(2), Gregorian.longest_month_days()), (29, 31));
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn a_day_index_round_trips_and_lies_in_its_season(day_index in Gregorian.day_range()) {
        let date = Gregorian.date(day_index);
        prop_assert_eq!(Gregorian.check(date), Ok(date));
        prop_assert_eq!(Gregorian.day_index(date), day_index);
        let season = Gregorian.season(date, false);
        prop_assert!((0..season.days).contains(&(day_index - season.first_day)));
        prop_assert!((90..=92).contains(&season.days));
    }
}
