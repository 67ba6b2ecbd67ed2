//! Random numbers that can be read at any index. Saved seeds rely on them, so none may change.

/// What a random number is for. Each purpose gets a sequence of its own from the same seed.
#[derive(Clone, Copy)]
pub enum RandomStream {
    Rain = 1,
    Temperature = 2,
    Shower = 3,
    Sky = 4,
    Wind = 5,
    Gust = 6,
    Lightning = 7,
}

/// 64 random bits.
#[derive(Clone, Copy, Debug, Default)]
pub struct RandomBits(u64);

impl RandomBits {
    pub fn new(seed: i64, stream: RandomStream, index: i64) -> Self {
        Self(stream as u64).with(seed).with(index)
    }

    /// Derives new bits from these and an index, with the mixing of the SplitMix64 generator.
    pub fn with(self, index: i64) -> Self {
        let bits = self.0.wrapping_add((index as u64 ^ 0x5a5a).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(bits ^ (bits >> 31))
    }

    /// Four numbers that are spread evenly between 0 and 1.
    pub fn shares(self) -> [f32; 4] {
        [0, 16, 32, 48].map(|shift| (f32::from((self.0 >> shift) as u16) + 0.5) / 65_536.0)
    }

    /// Eight numbers from 0 to 1, each with only 256 possible values.
    pub fn coarse_shares(self) -> [f32; 8] {
        self.0.to_le_bytes().map(|byte| f32::from(byte) / 255.0)
    }

    /// A number on a bell curve, with a mean of 0 and a deviation of 1.
    pub fn normal(self) -> f32 {
        (self.shares().iter().sum::<f32>() - 2.0) * 3.0_f32.sqrt()
    }

    /// A share for one cell of a 32 by 32 grid. Each 1,024th of the range goes to just one cell, so
    /// that even rare events come as often as they should.
    pub fn stratified_share(self, row: i64, column: i64) -> f32 {
        let (mut left, mut right) = (row & 31, column & 31);
        // A Feistel network, which shuffles the cells.
        for round in 0..4 {
            (left, right) = (right, left ^ (self.with(right + 32 * round).0 & 31) as i64);
        }
        let stratum = left * 32 + right;
        (stratum as f32 + 0.999 * self.with(!stratum).shares()[0]) / 1024.0
    }
}
