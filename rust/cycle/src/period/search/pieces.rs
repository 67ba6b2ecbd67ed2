//! The periods of a search, cut at midnight and laid out over one day.

use std::cell::{Cell, OnceCell};
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

use clock::{Calendar, Span};

use super::piece_set::PieceSet;
use super::sure_phases::SurePhases;
use crate::period::flags;
use crate::period::rule::{Rule, SkyCondition};

/// The part of a period that lies on one side of midnight.
pub struct Piece<'a> {
    /// None for the last piece, which always holds and stands for no period at all.
    pub rule: Option<&'a Rule>,
    /// Since midnight.
    pub time: Range<Span>,
    /// Its conditions on the day are then about yesterday.
    pub is_after_midnight: bool,
    pub is_wanted: bool,
    /// Its rule's flags. For a wanted piece, without the phases that its hours can't have.
    phases: i64,
}

impl Piece<'_> {
    fn hides(&self, other: &Self) -> bool {
        let (Some(rule), Some(others)) = (self.rule, other.rule) else { return false };
        self.time.start <= other.time.start
            && other.time.end <= self.time.end
            && (self.is_after_midnight == other.is_after_midnight || rule.is_daily())
            && rule.sky_conditions().all(|(it, flags)| flags::include(flags, other.sky_flags(it)))
            && rule.has_each_day_of(others)
    }

    fn sky_flags(&self, condition: SkyCondition) -> i64 {
        match condition {
            SkyCondition::Phase => self.phases,
            _ => self.rule.map_or(0, |rule| rule.sky_flags(condition)),
        }
    }

    /// None if it can't hold in any phase that its hours can have.
    fn within_sure_phase(self, sure_phases: Option<&SurePhases>) -> Option<Self> {
        let sure = sure_phases.filter(|_| self.is_wanted).and_then(|it| it.throughout(&self.time));
        let Some(sure) = sure else { return Some(self) };
        let phases = if self.phases == 0 { sure } else { self.phases & sure };
        (phases != 0).then_some(Self { phases, ..self })
    }
}

/// A stretch of the day in which no piece starts or ends.
pub struct Segment {
    pub time: Range<Span>,
    pub pieces: PieceSet,
}

/// What one condition of the sky does to the pieces.
pub struct SkyFilter {
    pub condition: SkyCondition,
    /// The pieces that hold for each of its values.
    pub by_value: Vec<PieceSet>,
    /// The pieces that set this condition.
    pub conditional: PieceSet,
    /// The rivals that last all day, and set neither this condition nor a later filter's.
    pub certain_rivals: PieceSet,
    /// The rivals that set another condition of the sky.
    pub other_rivals: PieceSet,
    /// By the flags of some values.
    at_best: Vec<OnceCell<Box<PieceSet>>>,
}

impl SkyFilter {
    /// The flags of all its values.
    pub fn all_values(&self) -> i64 {
        (1 << self.by_value.len()) - 1
    }

    /// The wanted pieces that hold for any of some values, and the rivals that hold for each.
    pub fn at_best(&self, value_flags: i64, wanted: &PieceSet) -> &PieceSet {
        self.at_best[value_flags as usize].get_or_init(|| {
            let values = (0..self.by_value.len()).filter(|it| value_flags >> it & 1 == 1);
            let holding = values.map(|it| self.by_value[it]);
            let best = holding.reduce(|one, other| one & other | (one | other) & *wanted);
            best.unwrap_or(self.by_value[0] - self.conditional).into()
        })
    }
}

pub struct Pieces<'a> {
    pub each: Vec<Piece<'a>>,
    pub wanted: PieceSet,
    pub rivals: PieceSet,
    pub sky_rivals: PieceSet,
    /// The rivals that last all day under any sky.
    pub certain_rivals: PieceSet,
    /// In the order of their conditions.
    pub filters: Vec<SkyFilter>,
    pub whole_day: Range<Span>,
    /// Only those that have a wanted piece.
    segments: Vec<Segment>,
    steps: Cell<usize>,
}

impl<'a> Pieces<'a> {
    pub fn new(
        rules: &'a [Option<Rule>],
        calendar: &Calendar,
        sure_phases: Option<&SurePhases>,
        wanted: impl Fn(Option<usize>) -> bool,
    ) -> Self {
        let whole_day = Span::ZERO..calendar.day_shape().day();
        let each = cut_at_midnight(rules, whole_day.end, wanted).into_iter();
        let each = without_plainly_hidden(each.filter_map(|it| it.within_sure_phase(sure_phases)));
        let (wanted, rivals) =
            (select(&each, |it| it.is_wanted), select(&each, |it| !it.is_wanted));
        let has_sky = |it: &Piece| it.rule.is_some_and(|it| it.sky_conditions().next().is_some());
        let sky_rivals = rivals & select(&each, has_sky);
        let all_day_rivals = rivals & select(&each, |it| it.time == whole_day);
        Self {
            wanted,
            rivals,
            sky_rivals,
            certain_rivals: all_day_rivals - sky_rivals,
            filters: sky_filters(&each, all_day_rivals, calendar),
            whole_day,
            segments: segments(&each, &wanted),
            steps: Cell::new(0),
            each,
        }
    }

    pub fn select(&self, is_member: impl Fn(&Piece) -> bool) -> PieceSet {
        select(&self.each, is_member)
    }

    /// The segments within `time` in which the first of `holding` is a wanted piece.
    pub fn open_segments(
        &self,
        holding: &PieceSet,
        time: Range<Span>,
    ) -> impl Iterator<Item = &Segment> {
        let index_at = |time: Span| self.segments.partition_point(|it| it.time.end <= time);
        let (first_wanted, mut index) = (holding.first_in(&self.wanted), index_at(time.start));
        std::iter::from_fn(move || {
            loop {
                let first_wanted = first_wanted?;
                let segment = self.segments.get(index).filter(|it| it.time.start < time.end)?;
                self.count_step();
                index += 1;
                match holding.first_in(&segment.pieces) {
                    Some(first) if self.wanted.contains(first) => return Some(segment),
                    Some(rival) if rival < first_wanted => {
                        index = index_at(self.each[rival].time.end)
                    }
                    _ => {}
                }
            }
        })
    }

    pub fn count_step(&self) {
        self.steps.set(self.steps.get() + 1);
    }

    /// How many segments and skies have been tried.
    pub fn steps(&self) -> usize {
        self.steps.get()
    }
}

fn select(pieces: &[Piece], is_member: impl Fn(&Piece) -> bool) -> PieceSet {
    (0..pieces.len()).filter(|it| is_member(&pieces[*it])).collect()
}

/// From the highest rank down.
fn cut_at_midnight(
    rules: &[Option<Rule>],
    whole_day: Span,
    wanted: impl Fn(Option<usize>) -> bool,
) -> Vec<Piece<'_>> {
    let fitting = rules.iter().enumerate().filter_map(|(index, it)| Some((index, it.as_ref()?)));
    let mut ranked: Vec<_> = fitting.collect();
    ranked.sort_by_key(|(_, rule)| Reverse(rule.priority));
    let mut pieces = Vec::new();
    for (index, rule) in ranked {
        let (is_wanted, end) = (wanted(Some(index)), rule.start + rule.length);
        for (time, is_after_midnight) in
            [(rule.start..end.min(whole_day), false), (Span::ZERO..end - whole_day, true)]
        {
            if !time.is_empty() {
                let phases = rule.sky_flags(SkyCondition::Phase);
                pieces.push(Piece { rule: Some(rule), time, is_after_midnight, is_wanted, phases });
            }
        }
    }
    let time = Span::ZERO..whole_day;
    pieces.push(Piece {
        rule: None,
        time,
        is_after_midnight: false,
        is_wanted: wanted(None),
        phases: 0,
    });
    pieces
}

/// Drops each wanted piece that one rival hides by itself, and the rivals that then hide nothing.
fn without_plainly_hidden<'a>(pieces: impl Iterator<Item = Piece<'a>>) -> Vec<Piece<'a>> {
    let (mut kept, mut rivals): (Vec<Piece>, Vec<usize>) = Default::default();
    for piece in pieces {
        if !piece.is_wanted {
            rivals.push(kept.len());
        } else if rivals.iter().rev().any(|rival| kept[*rival].hides(&piece)) {
            continue;
        }
        kept.push(piece);
    }
    kept.truncate(kept.iter().rposition(|it| it.is_wanted).map_or(0, |last| last + 1));
    kept
}

fn segments(pieces: &[Piece], wanted: &PieceSet) -> Vec<Segment> {
    let ends_of = |(index, it): (usize, &Piece)| [(it.time.start, index), (it.time.end, index)];
    let mut ends: Vec<_> = pieces.iter().enumerate().flat_map(ends_of).collect();
    ends.sort_unstable_by_key(|(time, _)| *time);
    let (mut segments, mut holding) = (Vec::new(), PieceSet::default());
    for (&(start, piece), &(end, _)) in ends.iter().zip(ends.iter().skip(1)) {
        holding.toggle(piece);
        if start < end && holding.meets(wanted) {
            segments.push(Segment { time: start..end, pieces: holding });
        }
    }
    segments
}

fn sky_filters(pieces: &[Piece], all_day_rivals: PieceSet, calendar: &Calendar) -> Vec<SkyFilter> {
    let rules = pieces.iter().filter_map(|it| it.rule);
    let conditions: BTreeSet<_> = rules.flat_map(Rule::sky_conditions).map(|(it, _)| it).collect();
    let mut certain_rivals = all_day_rivals;
    let filter_of = |condition: SkyCondition| {
        let flags_of = |piece: &Piece| piece.sky_flags(condition);
        let sets_another = |rule: &Rule| rule.sky_conditions().any(|(it, _)| it != condition);
        let other_rivals = select(pieces, |it| !it.is_wanted && it.rule.is_some_and(sets_another));
        let values = 0..condition.flags().count(calendar);
        let at_best = vec![OnceCell::new(); 1 << values.end];
        let by_value =
            values.map(|value| select(pieces, |it| flags::allow(flags_of(it), value))).collect();
        let conditional = select(pieces, |it| flags_of(it) != 0);
        certain_rivals = certain_rivals - conditional;
        SkyFilter { condition, by_value, conditional, certain_rivals, other_rivals, at_best }
    };
    let mut filters: Vec<_> = conditions.into_iter().rev().map(filter_of).collect();
    filters.reverse();
    filters
}
