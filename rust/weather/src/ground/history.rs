//! Remembers what earlier days and hours did to the ground, so that each is worked out only once.
//!
//! An edit of the plan changes nothing before its own date. So what is known of the time before it
//! stays true, and a game that edits the weather on every frame pays only for the latest edit.

use clock::Instant;

use super::snow::{self, SnowChange};
use super::tally::{Rates, Tally, Totals};
use crate::hour::Hour;
use crate::model::Model;
use crate::year::Year;

/// Snow that never melts settles and evaporates over this many days.
const SNOW_MEMORY_DAYS: i64 = 60;
/// A few more than that, so that asking about the coming days pushes out none that are needed.
const KEPT_SNOW_DAYS: i64 = 64;

/// It belongs to one climate, one plan and one year.
#[derive(Debug)]
pub struct History {
    /// What some whole days did to the snow, each with its index. That index picks its slot.
    snow_days: [Option<(i64, SnowChange)>; KEPT_SNOW_DAYS as usize],
    /// The latest stretch that was added up.
    latest: Option<Tally>,
    /// A stretch shortly before the plan's last change, which the next change leaves as it is.
    before_last_change: Option<Tally>,
}

impl Default for History {
    fn default() -> Self {
        Self { snow_days: [None; _], latest: None, before_last_change: None }
    }
}

impl History {
    /// Forgets all that an edit with this date may have changed.
    pub fn forget_from(&mut self, instant: Instant, year: &Year) {
        for day in &mut self.snow_days {
            day.take_if(|(index, _)| instant < year.midnight(*index + 1));
        }
        for tally in [&mut self.latest, &mut self.before_last_change] {
            tally.take_if(|tally| instant <= tally.start);
        }
    }

    /// The totals at `target`, which is in the day with the index `today`, and is the start of an
    /// hour or of a change. The caller may know an `earlier` stretch of that day to go on from.
    pub fn totals_at(
        &mut self,
        model: &Model,
        today: i64,
        target: Instant,
        earlier: Option<Tally>,
    ) -> Totals {
        let yesterday = model.year.midnight(today - 1);
        let known = [self.before_last_change, self.latest, earlier].into_iter().flatten();
        let mut tally = known
            .filter(|tally| (yesterday..=target).contains(&tally.start))
            .max_by_key(|tally| tally.start)
            .unwrap_or(Tally::new(yesterday, Totals::default()));
        for (day, span) in model.days(tally.start..target) {
            let rates = Rates::of(&day);
            for (hour, part) in Hour::each_in(&day, span) {
                // Yesterday's own wetness is not right here, as it lacks the day before it.
                if day.index == today {
                    self.latest = Some(Tally::new(tally.start, tally.at_start));
                    if part.end <= model.plan.latest_change().from {
                        self.before_last_change = self.latest;
                    }
                }
                let mut totals = tally.finish(&day, &hour, &rates, part.end);
                if part.end == day.span.end {
                    // Any other day is added up in a quicker way, which rounds differently.
                    let has_change = model.plan.change_at(day.span.start).until < day.span.end;
                    if has_change || !day.spells.is_empty() {
                        self.keep_snow_day(day.index, totals.snow);
                    }
                    totals = totals.for_next_day();
                }
                tally = Tally::new(part.end, totals);
            }
        }
        tally.at_start
    }

    /// The water in the snow of the days before one, at that day's start and at its end.
    pub fn old_snow_mm(&mut self, model: &Model, today: i64) -> [f32; 2] {
        let add_day = |mm: [f32; 2], index: i64, change: SnowChange| {
            let days_left = index - (today - SNOW_MEMORY_DAYS);
            let shares = [days_left + 1, days_left].map(|it| it as f32 / SNOW_MEMORY_DAYS as f32);
            std::array::from_fn(|end| change.applied_to(mm[end], shares[end]))
        };
        let (mut mm, mut index) = ([0.0; 2], today - SNOW_MEMORY_DAYS);
        while index < today {
            if let Some(change) = self.snow_day(index) {
                mm = add_day(mm, index, change);
                index += 1;
                continue;
            }
            // Days are quicker to draw in a run, so take all up to the next one that is known.
            let end = (index..today).find(|it| self.snow_day(*it).is_some()).unwrap_or(today);
            let mut change = SnowChange::default();
            for part in model.day_parts(model.year.midnight(index)..model.year.midnight(end)) {
                let whole = model.span_of(part.index);
                if part.span != whole {
                    change = change.plus_part_of(&model.day_of(&part), part.span.clone());
                } else if snow::stays_the_same(model, &part, mm != [0.0; 2]) {
                    continue;
                } else {
                    change = SnowChange::of_whole_day(&model.day_of(&part));
                }
                if part.span.end == whole.end {
                    self.keep_snow_day(part.index, change);
                    mm = add_day(mm, part.index, std::mem::take(&mut change));
                }
            }
            index = end;
        }
        mm
    }

    fn snow_day(&self, index: i64) -> Option<SnowChange> {
        let (kept_index, change) = self.snow_days[index.rem_euclid(KEPT_SNOW_DAYS) as usize]?;
        (kept_index == index).then_some(change)
    }

    fn keep_snow_day(&mut self, index: i64, change: SnowChange) {
        self.snow_days[index.rem_euclid(KEPT_SNOW_DAYS) as usize] = Some((index, change));
    }
}
