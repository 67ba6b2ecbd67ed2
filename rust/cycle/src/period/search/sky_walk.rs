//! Walks through the hours that the rivals leave open, and reads no more of the sky than matters.
//!
//! At first, each condition of the sky may have any value. The stages rule values out, the quickest
//! stage first. Each is taken only from an instant at which a wanted piece may still apply.

use std::ops::Range;

use clock::{Held, Instant};
use weather::Kind;

use super::days::Days;
use super::piece_set::PieceSet;
use super::pieces::Pieces;
use super::sun_bounds::SunBounds;
use super::sure_phases::SurePhases;
use crate::period::rule::{SkyCondition, Surroundings};

/// A number is the index of one of the pieces' filters.
#[derive(Clone, Copy)]
enum Stage {
    /// Finds which values a condition may have.
    Bound(usize),
    /// Asks whether the day's rivals hide the wanted pieces under every sky.
    Prove,
    /// Reads a condition's true value.
    Read(usize),
}

/// The day that is being walked through.
pub struct WalkedDay<'a, 'search> {
    midnight: Instant,
    pieces: &'a PieceSet,
    days: &'a mut Days<'search>,
    /// False if no wanted piece can apply on this day. None until a stage has asked.
    is_exposed: Option<bool>,
}

impl<'a, 'search> WalkedDay<'a, 'search> {
    pub fn new(midnight: Instant, pieces: &'a PieceSet, days: &'a mut Days<'search>) -> Self {
        Self { midnight, pieces, days, is_exposed: None }
    }

    fn is_exposed(&mut self) -> bool {
        *self.is_exposed.get_or_insert_with(|| self.days.is_exposed(self.pieces))
    }
}

pub struct SkyWalk<'a> {
    around: Surroundings<'a>,
    all: &'a Pieces<'a>,
    stages: Vec<Stage>,
    /// For each filter, the flags of the values that the stages so far leave possible.
    possible: Vec<i64>,
    sun_bounds: Option<SunBounds<'a>>,
    sure_phases: Option<&'a SurePhases>,
    /// The kinds that the latest day may have, and those of the days after it.
    kinds: Held<i64>,
    later_kinds: Box<dyn Iterator<Item = Held<i64>> + 'a>,
}

impl<'a> SkyWalk<'a> {
    pub fn new(
        around: Surroundings<'a>,
        all: &'a Pieces<'a>,
        sure_phases: Option<&'a SurePhases>,
        within: Range<Instant>,
    ) -> Self {
        let filters = 0..all.filters.len();
        let bounds = filters.clone().map(Stage::Bound);
        let (kinds, later_kinds): (_, Box<dyn Iterator<Item = _>>) = match around.forecaster {
            Some(it) => (
                Held { value: 0, from: within.start, until: within.start },
                Box::new(it.possible_kinds(within)),
            ),
            None => (Held::always(1 << Kind::Clear as i64), Box::new(std::iter::empty())),
        };
        Self {
            around,
            all,
            stages: bounds.chain([Stage::Prove]).chain(filters.map(Stage::Read)).collect(),
            possible: all.filters.iter().map(|it| it.all_values()).collect(),
            sun_bounds: SunBounds::of(around.almanac),
            sure_phases,
            kinds,
            later_kinds,
        }
    }

    /// The first instant of `span` at which a wanted piece applies. Spans must come in order.
    pub fn find(&mut self, day: &mut WalkedDay, span: Range<Instant>) -> Option<Instant> {
        self.find_from_stage(0, day, span)
    }

    fn find_from_stage(
        &mut self,
        first_stage: usize,
        day: &mut WalkedDay,
        mut span: Range<Instant>,
    ) -> Option<Instant> {
        let mut at_best = *day.pieces;
        for (filter, possible) in self.all.filters.iter().zip(&self.possible) {
            at_best = at_best & *filter.at_best(*possible, &self.all.wanted);
        }
        'spans: while !span.is_empty() && day.is_exposed != Some(false) {
            let time = span.start - day.midnight..span.end - day.midnight;
            let open = self.all.open_segments(&at_best, time).next()?;
            span.start = span.start.max(day.midnight + open.time.start);
            let mut until = span.end;
            for stage in first_stage..self.stages.len() {
                let (filter, values) = match self.stages[stage] {
                    Stage::Prove if day.is_exposed() => continue,
                    Stage::Prove => return None,
                    Stage::Bound(it) | Stage::Read(it) if !self.may_matter(it, day) => continue,
                    Stage::Bound(it) => (it, self.bound(it, day, span.start)),
                    Stage::Read(it) => (it, self.read(it, span.start)),
                };
                until = until.min(values.until);
                let former = std::mem::replace(&mut self.possible[filter], values.value);
                if values.value != former {
                    let found = self.find_from_stage(stage + 1, day, span.start..until);
                    self.possible[filter] = former;
                    if found.is_some() {
                        return found;
                    }
                    span.start = until;
                    continue 'spans;
                }
            }
            return Some(span.start);
        }
        None
    }

    fn may_matter(&self, filter: usize, day: &WalkedDay) -> bool {
        self.possible[filter].count_ones() > 1
            && day.pieces.meets(&self.all.filters[filter].conditional)
    }

    fn bound(&mut self, filter: usize, day: &WalkedDay, instant: Instant) -> Held<i64> {
        match (self.all.filters[filter].condition, &self.sun_bounds, self.sure_phases) {
            (SkyCondition::Phase, Some(bounds), _) => bounds.phases_at(instant),
            (SkyCondition::Phase, None, Some(sure)) => sure.phases_at(day.midnight, instant),
            (SkyCondition::Weather, ..) => {
                while self.kinds.until <= instant
                    && let Some(kinds) = self.later_kinds.next()
                {
                    self.kinds = kinds;
                }
                self.kinds
            }
            _ => Held::always(self.possible[filter]),
        }
    }

    fn read(&self, filter: usize, instant: Instant) -> Held<i64> {
        let sky = self.all.filters[filter].condition.value_at(self.around, instant);
        sky.with(if sky.value < 0 { 0 } else { 1 << sky.value })
    }
}
