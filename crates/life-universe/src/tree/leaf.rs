//! The quadtree's leaves: squares of 32x32 cells.
//!
//! Leaves this large put the base case at 64x64, which fills eight AVX-512 registers. Sixteen
//! generations of it take about as long as two cache misses, and stand in for dozens of look-ups.

use life_kernel::Block;

use super::table::{Item, mix};

/// A square of level `k` is `2^k` cells a side.
pub(crate) const LEAF_LEVEL: u32 = 5;
pub(crate) const SIDE: usize = 1 << LEAF_LEVEL;

/// Bit `x` of word `y` is the cell `x` across and `y` down.
pub(crate) type Leaf = [u32; SIDE];

pub(crate) const EMPTY_LEAF: Leaf = [0; SIDE];

impl Item for Leaf {
    /// Pairs of words are multiplied, each offset by its own key, and the products added.
    #[inline]
    fn hash(&self) -> u32 {
        const KEYS: Leaf = {
            let (mut keys, mut key, mut row) = (EMPTY_LEAF, 0x2545_F491_u32, 0);
            while row < SIDE {
                key = (key ^ key >> 15).wrapping_mul(0x9E37_79B1);
                keys[row] = key;
                row += 1;
            }
            keys
        };
        let keyed = |row: usize| u64::from(self[row].wrapping_add(KEYS[row]));
        let products = (0..SIDE / 2).map(|row| keyed(row) * keyed(row + SIDE / 2));
        mix(products.fold(0, u64::wrapping_add), 0xA076_1D64_78BD_642F)
    }

    #[inline]
    fn is_same(&self, other: &Self) -> bool {
        self.iter().zip(other).fold(0, |difference, (a, b)| difference | a ^ b) == 0
    }
}

/// Four leaves side by side.
#[inline(always)]
#[expect(clippy::inline_always, reason = "becomes vector code inside the kernel")]
pub(crate) fn gather([nw, ne, sw, se]: [&Leaf; 4]) -> Block {
    let mut block = [0; 64];
    for y in 0..SIDE {
        block[y] = u64::from(nw[y]) | u64::from(ne[y]) << SIDE;
        block[y + SIDE] = u64::from(sw[y]) | u64::from(se[y]) << SIDE;
    }
    block
}

/// The leaf whose top-left cell is `x` across and `y` down a block.
#[inline(always)]
#[expect(clippy::inline_always, reason = "becomes vector code inside the kernel")]
#[expect(clippy::cast_possible_truncation, reason = "crops the row")]
pub(crate) fn crop(block: &Block, x: usize, y: usize) -> Leaf {
    let mut leaf = EMPTY_LEAF;
    for row in 0..SIDE {
        leaf[row] = (block[y + row] >> x) as u32;
    }
    leaf
}

/// The runs of set bits in a row, as `(start, length)`.
pub(crate) fn runs(row: u32) -> impl Iterator<Item = (u32, u32)> {
    let mut rest = u64::from(row);
    std::iter::from_fn(move || {
        let start = (rest != 0).then(|| rest.trailing_zeros())?;
        let length = (rest >> start).trailing_ones();
        rest &= u64::MAX << (start + length);
        Some((start, length))
    })
}
