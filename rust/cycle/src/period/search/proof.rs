//! Shows that rivals hide a wanted piece whatever the sun, the moons and the weather do.

use super::piece_set::PieceSet;
use super::pieces::{Pieces, SkyFilter};

/// The wanted ones among `pieces` that may apply at some time of day, under some sky.
///
/// The skies multiply with each condition. So it first tries the rivals that ignore the sky, then
/// those that set just one of its conditions, and only then all.
pub fn exposed(all: &Pieces, pieces: PieceSet, extent: Extent) -> PieceSet {
    let mut pieces = pieces.before_any(&all.certain_rivals);
    let singly = all.filters.iter().map(|it| (it.other_rivals, std::slice::from_ref(it)));
    let attempts = [(all.sky_rivals, &[][..])].into_iter().chain(singly);
    let mut exposed = PieceSet::default();
    for (left_out, filters) in attempts.chain([(PieceSet::default(), &all.filters[..])]) {
        let mut proof = Proof::new(all, extent);
        proof.try_skies(pieces - left_out, filters);
        exposed = proof.exposed;
        if !proof.has_exposed() || !pieces.meets(&left_out) {
            break;
        }
        if extent == Extent::All {
            pieces = exposed | pieces & all.rivals;
        }
    }
    exposed
}

/// How many of the exposed pieces a proof has to find.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    All,
    Any,
}

impl Extent {
    /// After this many steps a proof gives up, and the days are walked through instead. A proof for
    /// any piece saves the walk through just one date, so it is worth far fewer.
    fn most_steps(self) -> usize {
        match self {
            Self::All => 20_000,
            Self::Any => 40,
        }
    }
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
        let last_step = all.steps() + extent.most_steps();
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
