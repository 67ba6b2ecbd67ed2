//! Which days a festival covers.
//!
//! A festival covers the same months and days in every year. So one that includes the leap day is a
//! day shorter in other years, and one on the leap day alone doesn't come.

use super::Festival;
use super::invented::InventedCalendar;
use crate::{Date, YEARS};

impl InventedCalendar {
    /// The festivals that a valid date belongs to.
    pub fn festivals_on(&self, date: Date) -> impl Iterator<Item = &Festival> {
        let place = self.place_in_leap_year(date.month, date.day);
        self.spec().festivals.iter().filter(move |festival| {
            let first = self.place_in_leap_year(festival.month, festival.day);
            (place - first).rem_euclid(self.longest_year_days()) < festival.length_days
        })
    }

    /// Which day of `festival` a date that belongs to it is, from 1.
    pub(crate) fn day_of_festival(&self, festival: &Festival, date: Date) -> i64 {
        let began_last_year = (date.month, date.day) < (festival.month, festival.day);
        let first = Date::new(date.year - i64::from(began_last_year), festival.month, festival.day);
        self.day_index(date) - self.day_index(first) + 1
    }

    /// The index of a festival's first day in a year that has it.
    pub(crate) fn festival_start(&self, festival: &Festival, year: i64) -> Option<i64> {
        (festival.day <= self.days_in_month(year, festival.month))
            .then(|| self.day_index(Date::new(year, festival.month, festival.day)))
    }

    /// The first day from `earliest` on which a festival of this name starts.
    pub(crate) fn next_festival_start(&self, name: &str, earliest: i64) -> Option<i64> {
        let named = self.spec().festivals.iter().filter(|festival| festival.name == name);
        named.clone().next()?;
        (self.date(earliest).year..=*YEARS.end()).find_map(|year| {
            let starts = named.clone().filter_map(|it| self.festival_start(it, year));
            starts.filter(|day_index| *day_index >= earliest).min()
        })
    }

    /// For each day of a leap year and for its end, the days outside the week before it. Empty if
    /// there are none.
    pub(super) fn count_days_outside_week(&self) -> Vec<i64> {
        let mut is_outside = vec![false; self.longest_year_days() as usize];
        for festival in self.spec().festivals.iter().filter(|it| it.outside_week) {
            let first = self.place_in_leap_year(festival.month, festival.day);
            for place in first..first + festival.length_days {
                is_outside[(place % self.longest_year_days()) as usize] = true;
            }
        }
        if !is_outside.contains(&true) {
            return Vec::new();
        }
        let mut count = 0;
        let after_each = is_outside.into_iter().map(|is_outside| {
            count += i64::from(is_outside);
            count
        });
        std::iter::once(0).chain(after_each).collect()
    }
}
