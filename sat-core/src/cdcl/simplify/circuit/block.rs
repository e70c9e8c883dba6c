//! The values of one variable in 256 assignments at once: a column of a truth table, or a signature
//! in simulation.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use rand::{Rng, RngExt};

const WORDS: usize = 4;
const WORD_BITS: usize = u64::BITS as usize;
pub(super) const ROWS: usize = WORDS * WORD_BITS;
/// A block holds every combination of values of this many variables.
pub(super) const COLUMNS: usize = ROWS.ilog2() as usize;

/// It has the size and alignment of a vector register, so that each operator is one instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(align(32))]
pub(super) struct Block([u64; WORDS]);

/// Row `r` of column `c` is bit `c` of `r`.
pub(super) const TRUTH_TABLE: [Block; COLUMNS] = [
    Block([0xAAAA_AAAA_AAAA_AAAA; WORDS]),
    Block([0xCCCC_CCCC_CCCC_CCCC; WORDS]),
    Block([0xF0F0_F0F0_F0F0_F0F0; WORDS]),
    Block([0xFF00_FF00_FF00_FF00; WORDS]),
    Block([0xFFFF_0000_FFFF_0000; WORDS]),
    Block([0xFFFF_FFFF_0000_0000; WORDS]),
    Block([0, u64::MAX, 0, u64::MAX]),
    Block([0, 0, u64::MAX, u64::MAX]),
];

impl Block {
    pub const FALSE: Block = Block([0; WORDS]);
    pub const TRUE: Block = Block([u64::MAX; WORDS]);

    #[inline(always)]
    pub fn filled(value: bool) -> Block {
        Block([u64::from(value).wrapping_neg(); WORDS])
    }

    pub fn random(rng: &mut impl Rng) -> Block {
        Block(std::array::from_fn(|_| rng.random()))
    }

    #[inline(always)]
    pub fn negated_if(self, negate: bool) -> Block {
        self ^ Block::filled(negate)
    }

    pub fn get(self, row: usize) -> bool {
        self.0[row / WORD_BITS] >> (row % WORD_BITS) & 1 == 1
    }

    pub fn flip(&mut self, row: usize) {
        self.0[row / WORD_BITS] ^= 1 << (row % WORD_BITS);
    }

    pub fn first_true_row(self) -> Option<usize> {
        let word = self.0.iter().position(|&bits| bits != 0)?;
        Some(word * WORD_BITS + self.0[word].trailing_zeros() as usize)
    }

    #[inline(always)]
    fn combine(mut self, other: Block, operator: impl Fn(u64, u64) -> u64) -> Block {
        for word in 0..WORDS {
            self.0[word] = operator(self.0[word], other.0[word]);
        }
        self
    }
}

impl BitAnd for Block {
    type Output = Block;

    #[inline(always)]
    fn bitand(self, other: Block) -> Block {
        self.combine(other, u64::bitand)
    }
}

impl BitOr for Block {
    type Output = Block;

    #[inline(always)]
    fn bitor(self, other: Block) -> Block {
        self.combine(other, u64::bitor)
    }
}

impl BitXor for Block {
    type Output = Block;

    #[inline(always)]
    fn bitxor(self, other: Block) -> Block {
        self.combine(other, u64::bitxor)
    }
}

impl Not for Block {
    type Output = Block;

    #[inline(always)]
    fn not(self) -> Block {
        self ^ Block::TRUE
    }
}
