//! Finds when one of some wanted periods next applies, without visiting each change on the way.
//!
//! Midnight cuts the periods into pieces, which are numbered from the highest rank down. A piece that
//! is not wanted is a rival. So a wanted piece applies when it is the first of those that hold.
//!
//! The sun, the moons and the weather are slow to work out. So the search first asks whether the
//! rivals would hide a wanted piece under every sky. It asks that once with the rivals that come
//! daily, then for each weekday and season, and then for each date. Only a day that passes all
//! three is walked through, and only in the hours that the rivals leave open.

mod days;
mod piece_set;
mod pieces;
mod proof;
mod sun_bounds;
mod sure_phases;

use std::ops::{Range, RangeInclusive};

use clock::{Held, Instant, Span};

use super::rule::{Day, Rule, SkyCondition, Surroundings};
use days::Days;
use piece_set::PieceSet;
use pieces::Pieces;
use sun_bounds::SunBounds;
use sure_phases::SurePhases;

pub(super) struct Search<'a> {
    around: Surroundings<'a>,
    all: Pieces<'a>,
    within: Range<Instant>,
    sun_bounds: Option<SunBounds<'a>>,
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
        Self { around, all, within, sun_bounds: SunBounds::of(around.almanac) }
    }

    pub fn find(&self) -> Option<Instant> {
        let mut days = Days::new(&self.all)?;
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
                if let Some((pieces, open_times)) = days.plan(&today, &yesterday) {
                    let found = open_times.iter().find_map(|time| {
                        let span =
                            (midnight + time.start).max(instant)..(midnight + time.end).min(until);
                        self.walk(pieces, midnight, span)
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

    /// The first instant of `span` at which a wanted one of a day's `pieces` applies.
    fn walk(
        &self,
        pieces: PieceSet,
        midnight: Instant,
        mut span: Range<Instant>,
    ) -> Option<Instant> {
        while !span.is_empty() {
            let holding = self.under_sky(pieces, span.start);
            let until = holding.until.min(span.end);
            let time = span.start - midnight..until - midnight;
            if let Some(open) = self.all.open_segments(&holding.value, time).next() {
                return Some(span.start.max(midnight + open.time.start));
            }
            span.start = until;
        }
        None
    }

    /// Drops the pieces that the true sky rules out, and reads no more of it than matters.
    fn under_sky(&self, pieces: PieceSet, instant: Instant) -> Held<PieceSet> {
        let mut holding = Held::always(pieces);
        for filter in &self.all.filters {
            holding.value = holding.value.before_any(&filter.certain_rivals);
            if holding.value.meets(&self.all.wanted) && holding.value.meets(&filter.conditional) {
                let sky = self.read_sky(filter.condition, instant);
                holding = holding.during(&sky);
                holding.value = match filter.by_value.get(sky.value as usize) {
                    Some(allowed) => holding.value & *allowed,
                    None => holding.value - filter.conditional,
                };
            }
        }
        holding
    }

    fn read_sky(&self, condition: SkyCondition, instant: Instant) -> Held<i64> {
        let bounds = self.sun_bounds.as_ref().filter(|_| condition == SkyCondition::Phase);
        match bounds.and_then(|it| it.phase_at(instant)) {
            Some(phase) => phase.with(phase.value as i64),
            None => condition.value_at(self.around, instant),
        }
    }

    #[cfg(test)]
    pub fn steps(&self) -> usize {
        self.all.steps()
    }
}
