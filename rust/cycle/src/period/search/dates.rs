//! Finds the pieces that a date rules out, without testing each of them on each date.

use std::collections::HashMap;

use super::piece_set::PieceSet;
use super::pieces::Pieces;
use crate::period::rule::{DateRange, Day, Rule};

pub struct Dates<'a> {
    /// For the ranges that come yearly and for those that come monthly: the number of each date on
    /// which one starts or has just ended, and the pieces that are ruled out from then on.
    changes: [Vec<(i64, PieceSet)>; 2],
    festival_rules: Vec<(usize, &'a Rule)>,
    /// By month and day.
    known: HashMap<[i64; 2], PieceSet>,
}

impl<'a> Dates<'a> {
    pub fn new(all: &Pieces<'a>) -> Self {
        let rules =
            || all.each.iter().enumerate().filter_map(|(index, it)| Some((index, it.rule?)));
        let ranges = || rules().filter_map(|(index, rule)| Some((index, rule.dates?)));
        Self {
            changes: [false, true].map(|is_monthly| {
                changes(ranges().filter(|(_, range)| range.is_monthly == is_monthly))
            }),
            festival_rules: rules().filter(|(_, rule)| rule.has_festivals()).collect(),
            known: HashMap::new(),
        }
    }

    pub fn ruled_out(&mut self, day: &Day) -> PieceSet {
        *self.known.entry([day.date.month, day.date.day]).or_insert_with(|| {
            let [yearly, monthly] = [false, true].map(|is_monthly| {
                let changes = &self.changes[usize::from(is_monthly)];
                let today = DateRange::number_of(day.date, is_monthly);
                changes[changes.partition_point(|(from, _)| *from <= today) - 1].1
            });
            let mut pieces = yearly | monthly;
            for (piece, rule) in &self.festival_rules {
                pieces.insert_if(*piece, !rule.allows_festivals(day));
            }
            pieces
        })
    }
}

/// The first of them comes before any date.
fn changes(ranges: impl Iterator<Item = (usize, DateRange)>) -> Vec<(i64, PieceSet)> {
    let (mut ends, mut ruled_out) = (Vec::new(), PieceSet::default());
    for (piece, DateRange { first, last, .. }) in ranges {
        ruled_out.insert_if(piece, first <= last);
        ends.extend([(first, piece), (last + 1, piece)]);
    }
    ends.sort_unstable_by_key(|(number, _)| *number);
    let mut changes = vec![(i64::MIN, ruled_out)];
    for same_date in ends.chunk_by(|one, other| one.0 == other.0) {
        for (_, piece) in same_date {
            ruled_out.toggle(*piece);
        }
        changes.push((same_date[0].0, ruled_out));
    }
    changes
}
