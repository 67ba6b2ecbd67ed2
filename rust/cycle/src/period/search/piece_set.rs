//! A set of the pieces of a search, as bits.

use std::array;
use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitOr, Sub};

use crate::period::spec::MOST_PERIODS;

/// Midnight may cut each period in two, and one more piece stands for no period at all.
const WORDS: usize = (2 * MOST_PERIODS + 1).div_ceil(64);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct PieceSet([u64; WORDS]);

impl PieceSet {
    pub fn toggle(&mut self, piece: usize) {
        self.0[piece / 64] ^= 1 << (piece % 64);
    }

    /// It has no branch, since a processor can't predict which pieces are members.
    #[inline]
    pub fn insert_if(&mut self, piece: usize, is_member: bool) {
        self.0[piece / 64] |= u64::from(is_member) << (piece % 64);
    }

    pub fn contains(&self, piece: usize) -> bool {
        self.0[piece / 64] >> (piece % 64) & 1 == 1
    }

    /// The lowest piece that is in both sets.
    #[inline]
    pub fn first_in(&self, other: &Self) -> Option<usize> {
        let common = self.0.iter().zip(&other.0).map(|(own, other)| own & other);
        let (word, bits) = common.enumerate().find(|(_, bits)| *bits != 0)?;
        Some(word * 64 + bits.trailing_zeros() as usize)
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.first_in(other).is_some()
    }

    /// Without the first piece that it shares with `limits`, and without all after that.
    pub fn before_any(mut self, limits: &Self) -> Self {
        if let Some(limit) = self.first_in(limits) {
            self.0[limit / 64] &= (1 << (limit % 64)) - 1;
            self.0[limit / 64 + 1..].fill(0);
        }
        self
    }
}

impl FromIterator<usize> for PieceSet {
    fn from_iter<T: IntoIterator<Item = usize>>(pieces: T) -> Self {
        let mut set = Self::default();
        for piece in pieces {
            set.insert_if(piece, true);
        }
        set
    }
}

impl Hash for PieceSet {
    /// The standard hasher would take longer over all the words than the work that a lookup saves.
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.0.iter().fold(0, |sum, word| sum.rotate_left(7).wrapping_add(*word)));
    }
}

impl BitAnd for PieceSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for PieceSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl Sub for PieceSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}
