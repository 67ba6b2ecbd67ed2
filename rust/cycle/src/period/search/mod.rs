//! Finds when one of some wanted periods next applies, without visiting each change on the way.
//!
//! Midnight cuts the periods into pieces, which are numbered from the highest rank down. A piece that
//! is not wanted is a rival. So a wanted piece applies when it is the first of those that hold.
//!
//! The sun, the moons and the weather are slow to work out. So the search first asks whether the
//! rivals would hide a wanted piece under every sky. It asks that once with the rivals that come
//! daily, then for each weekday and season, and then for each date. Only a day that passes all
//! three is walked through, and only in the hours that the rivals leave open.

mod dates;
mod days;
mod piece_set;
mod pieces;
mod proof;
mod sky_walk;
mod sun_bounds;
mod sure_phases;

use std::ops::{Range, RangeInclusive};

use clock::{Instant, Span};

use super::rule::{Day, Rule, SkyCondition, Surroundings};
use days::Days;
use pieces::Pieces;
use sky_walk::{SkyWalk, WalkedDay};
use sure_phases::SurePhases;

pub(super) struct Search<'a> {
    around: Surroundings<'a>,
    all: Pieces<'a>,
    sure_phases: Option<SurePhases>,
    within: Range<Instant>,
}

impl<'a> Search<'a> {
    pub fn new(
        around: Surroundings<'a>,
        rules: &'a [Option<Rule>],
        within: RangeInclusive<Instant>,
        wanted: impl Fn(Option<usize>) -> bool,
    ) -> Self {
        let within = *within.start()..*within.end() + Span::MICROSECOND;
        let has_phases = rules.iter().flatten().any(|it| it.sky_flags(SkyCondition::Phase) != 0);
        let sure_phases = if has_phases { SurePhases::of(around.almanac, &within) } else { None };
        let all = Pieces::new(rules, around.almanac.calendar(), sure_phases.as_ref(), wanted);
        Self { around, all, sure_phases, within }
    }

    pub fn find(&self) -> Option<Instant> {
        let mut days = Days::new(&self.all)?;
        let mut walk =
            SkyWalk::new(self.around, &self.all, self.sure_phases.as_ref(), self.within.clone());
        let (almanac, whole_day) = (self.around.almanac, self.all.whole_day.end);
        let (mut instant, end) = (self.within.start, self.within.end);
        while instant < end {
            // The clock's days are even only until the zone's offset changes.
            let offset = almanac.clock().zone().offset_at(instant);
            let until = offset.until.min(end);
            let (mut day_index, since_midnight) = instant.to_local(offset.value).split(whole_day);
            let (mut midnight, mut yesterday) =
                (instant - since_midnight, Day::new(almanac, day_index - 1));
            while midnight < until {
                let today = Day::new(almanac, day_index);
                if let Some((pieces, opening)) = days.plan(&today, &yesterday) {
                    let mut day = WalkedDay::new(midnight, &pieces, &mut days);
                    let found = opening.times.iter().find_map(|time| {
                        let span =
                            (midnight + time.start).max(instant)..(midnight + time.end).min(until);
                        walk.find(&mut day, span)
                    });
                    if found.is_some() {
                        return found;
                    }
                }
                (day_index, midnight, yesterday) = (day_index + 1, midnight + whole_day, today);
            }
            instant = until;
        }
        None
    }

    #[cfg(test)]
    pub fn steps(&self) -> usize {
        self.all.steps()
    }
}
