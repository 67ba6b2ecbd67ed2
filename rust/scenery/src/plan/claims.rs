//! Which cycle drives which world, node and resource, so that no two write to the same one.

use std::collections::BTreeMap;

/// The ways in which a cycle can claim an object. See [`Claims`] for an example.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Claim {
    /// A node that is assigned in the inspector. Every cycle skips it when it searches.
    Reserved,
    /// A world, a canvas, a node or a resource that the cycle drives.
    Used,
    /// A backdrop. A cycle that lights it as its own canvas comes first.
    Tinted,
    /// A material that the cycle has been told to feed.
    Listed,
}

/// The claims of all cycles. `Id` names both cycles and objects, and older ones sort first.
///
/// ```
/// use scenery::plan::{Claim, Claims};
///
/// let (mut claims, [first, second, world]) = (Claims::new(), [1, 2, 30]);
/// claims.set(first, Claim::Used, vec![world]);
/// assert!(claims.is_of_other(second, Claim::Used, world));
/// assert!(!claims.is_of_other(first, Claim::Used, world));
/// ```
#[derive(Debug, Default)]
pub struct Claims<Id> {
    /// For each cycle, a sorted list for each [`Claim`].
    by_cycle: BTreeMap<Id, [Vec<Id>; 4]>,
}

impl<Id: Copy + Ord> Claims<Id> {
    /// It is `const`, unlike `default`, so that a static can hold the claims.
    pub const fn new() -> Self {
        Self { by_cycle: BTreeMap::new() }
    }

    /// Replaces one kind of a cycle's claims, and returns whether that changed them.
    pub fn set(&mut self, cycle: Id, claim: Claim, mut objects: Vec<Id>) -> bool {
        objects.sort_unstable();
        let claimed = &mut self.by_cycle.entry(cycle).or_default()[claim as usize];
        std::mem::replace(claimed, objects) != *claimed
    }

    /// Removes all of a cycle's claims, and returns whether it had any.
    pub fn withdraw(&mut self, cycle: Id) -> bool {
        self.by_cycle.remove(&cycle).is_some_and(|lists| lists.iter().any(|it| !it.is_empty()))
    }

    /// Whether any cycle has this claim.
    pub fn exists(&self, claim: Claim, object: Id) -> bool {
        self.claimants(claim, object).next().is_some()
    }

    /// Whether a cycle other than `cycle` has this claim.
    pub fn is_of_other(&self, cycle: Id, claim: Claim, object: Id) -> bool {
        self.claimants(claim, object).any(|it| it != cycle)
    }

    /// The cycle that should feed a material that is drawn in `spaces`, or `None` if one lists it.
    /// That is the one that lights the first of those spaces, or else the oldest that lights anything.
    pub fn feeder_of(&self, material: Id, spaces: [Option<Id>; 2]) -> Option<Id> {
        if self.exists(Claim::Listed, material) {
            return None;
        }
        let of_spaces = spaces.into_iter().flatten().flat_map(|it| self.claimants(Claim::Used, it));
        let lighting = self.by_cycle.iter().filter(|(_, it)| !it[Claim::Used as usize].is_empty());
        of_spaces.chain(lighting.map(|(cycle, _)| *cycle)).next()
    }

    fn claimants(&self, claim: Claim, object: Id) -> impl Iterator<Item = Id> {
        self.by_cycle.iter().filter_map(move |(cycle, lists)| {
            lists[claim as usize].binary_search(&object).is_ok().then_some(*cycle)
        })
    }
}
