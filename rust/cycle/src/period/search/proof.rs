//! Shows that rivals hide a wanted piece whatever the sun, the moons and the weather do.

use super::piece_set::PieceSet;
use super::pieces::{Pieces, SkyFilter};

/// Many moons make too many skies to try. After this many steps a proof gives up, and the days are
/// walked through instead.
const MOST_STEPS_PER_PROOF: usize = 20_000;

/// The wanted ones among `pieces` that may apply at some time of day, under some sky.
pub fn exposed(all: &Pieces, pieces: PieceSet, extent: Extent) -> PieceSet {
    let pieces = pieces.before_any(&all.certain_rivals);
    // Rivals that ignore the sky often suffice, and then no sky has to be tried.
    let mut proof = Proof::new(all, extent);
    proof.try_times(pieces - all.sky_rivals);
    if !proof.has_exposed() || !pieces.meets(&all.sky_rivals) {
        return proof.exposed;
    }
    let pieces = if extent == Extent::All { proof.exposed | pieces & all.rivals } else { pieces };
    let mut proof = Proof::new(all, extent);
    proof.try_skies(pieces, &all.filters);
    proof.exposed
}

/// How many of the exposed pieces a proof has to find.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    All,
    Any,
}

/// Tries times and skies, to show that the rivals hide the wanted pieces under each.
struct Proof<'a> {
    all: &'a Pieces<'a>,
    extent: Extent,
    last_step: usize,
    /// Those for which it has failed.
    exposed: PieceSet,
}

impl<'a> Proof<'a> {
    fn new(all: &'a Pieces<'a>, extent: Extent) -> Self {
        let last_step = all.steps() + MOST_STEPS_PER_PROOF;
        Self { all, extent, last_step, exposed: PieceSet::default() }
    }

    fn has_exposed(&self) -> bool {
        self.exposed.meets(&self.all.wanted)
    }

    fn try_skies(&mut self, pieces: PieceSet, filters: &[SkyFilter]) {
        let Some((filter, later)) = filters.split_first() else {
            return self.try_times(pieces - self.exposed);
        };
        self.all.count_step();
        let pieces = (pieces - self.exposed).before_any(&filter.certain_rivals);
        if !pieces.meets(&self.all.wanted) {
            return;
        }
        if self.all.steps() > self.last_step {
            self.exposed = self.exposed | pieces & self.all.wanted;
        } else if !pieces.meets(&filter.conditional) {
            self.try_skies(pieces, later);
        } else {
            for allowed in &filter.by_value {
                if self.extent == Extent::All || !self.has_exposed() {
                    self.try_skies(pieces & *allowed, later);
                }
            }
        }
    }

    fn try_times(&mut self, pieces: PieceSet) {
        let all = self.all;
        for segment in all.open_segments(&pieces, all.whole_day.clone()) {
            self.exposed = self.exposed | (pieces & segment.pieces).before_any(&all.rivals);
            if self.extent == Extent::Any {
                return;
            }
        }
    }
}
