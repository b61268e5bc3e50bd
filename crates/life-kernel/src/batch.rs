//! Many blocks in one call, each stepped in the way that suits it.
//!
//! After `g` generations only the rows at least `g` from a block's edges matter. `block` cannot leave the others out,
//! since each of its vectors spans the whole height. So busy blocks wait until there is one for every lane, and are
//! stepped side by side, with a vector for each row. Over 16 generations that spares a quarter of the gates.

use std::iter::repeat_n;

use arrayvec::ArrayVec;

use crate::Stepper;
use crate::block::{Block, advance_sparse, advance_whole, riffle};
use crate::lanes::Lanes;
use crate::logic::{Job, Logic};
use crate::memo::Memo;

/// A vector that lay across two cache lines would take twice as long to load or store.
#[repr(align(64))]
struct Aligned(Block);

impl Stepper {
    /// Advances the [`Block`] that `input` makes for each number below `count`, and hands them to `output` in any
    /// order. This is for `life-universe`, which asks for this very version, and is no part of the stable API.
    ///
    /// Only the cells at least `generations` away from a block's edges are meaningful afterwards, whatever
    /// [`with_edges`](Self::with_edges) says. The closures are compiled with the back end's instructions if they are
    /// inlined, so plain loops in them become vector code.
    ///
    /// ```
    /// let mut block = [0; 64];
    /// block[30] = 0b111 << 20;
    /// life_kernel::Stepper::default().advance_blocks(1, 5, |_| block, |_, after| {
    ///     assert_eq!(after[29..32], [0b010 << 20; 3]);
    /// });
    /// ```
    ///
    /// # Panics
    /// If `generations` is so many that no cell would be meaningful.
    #[doc(hidden)]
    #[inline]
    pub fn advance_blocks(
        &self,
        count: usize,
        generations: u32,
        input: impl Fn(usize) -> Block,
        output: impl FnMut(usize, &Block),
    ) {
        assert!(generations < 32, "a block has only 64 rows");
        Memo::of_this_thread(|memo| {
            self.backend.run(&self.rule, Batch { memo, count, generations, input, output });
        });
    }
}

struct Batch<'a, I, O> {
    memo: &'a mut Memo,
    count: usize,
    generations: u32,
    input: I,
    output: O,
}

impl<I: Fn(usize) -> Block, O: FnMut(usize, &Block)> Job for Batch<'_, I, O> {
    #[inline(always)]
    fn run<L: Lanes>(self, simd: L, rules: &[impl Logic<L>; 2]) {
        match L::LANES {
            8 => self.advance::<L, 8, 8, 4, 2, 1>(simd, rules),
            4 => self.advance::<L, 4, 16, 8, 4, 2>(simd, rules),
            2 => self.advance::<L, 2, 32, 16, 8, 4>(simd, rules),
            _ => self.advance::<L, 1, 64, 32, 16, 8>(simd, rules),
        }
    }
}

impl<I: Fn(usize) -> Block, O: FnMut(usize, &Block)> Batch<'_, I, O> {
    /// After the lanes, the parameters are the vectors that a block and its parts fill.
    #[inline(always)]
    fn advance<
        L: Lanes,
        const LANES: usize,
        const WHOLE: usize,
        const HALF: usize,
        const QUARTER: usize,
        const EIGHTH: usize,
    >(
        self,
        simd: L,
        rules: &[impl Logic<L>; 2],
    ) {
        let Self { count, generations, input, mut output, memo } = self;
        let (mut fresh, mut waiting) = (0..count, ArrayVec::<(usize, Aligned), LANES>::new());
        loop {
            let (number, mut block, mut done);
            if let Some(next) = fresh.next() {
                (number, block, done) = (next, Aligned(input(next)), 0);
                // For one generation, looking for a better way costs more than it saves.
                if generations > 1 {
                    done = advance_sparse::<L, HALF, QUARTER, EIGHTH>(
                        simd,
                        rules,
                        memo,
                        &mut block.0,
                        generations,
                    );
                }
                if generations > 4 && done == 0 && waiting.len() + fresh.len() + 1 >= LANES {
                    waiting.push((number, block));
                    if let Some(blocks) = waiting.first_chunk_mut::<LANES>() {
                        side_by_side(simd, rules, blocks, generations as usize);
                        for (number, block) in blocks {
                            output(*number, &block.0);
                        }
                        waiting.clear();
                    }
                    continue;
                }
            } else if let Some(left_over) = waiting.pop() {
                ((number, block), done) = (left_over, 0);
            } else {
                return;
            }
            if done < generations {
                advance_whole::<L, WHOLE>(simd, rules, &mut block.0, done..generations);
            }
            output(number, &block.0);
        }
    }
}

#[inline(always)]
fn side_by_side<L: Lanes, R: Logic<L>, const LANES: usize>(
    simd: L,
    rules: &[R; 2],
    blocks: &mut [(usize, Aligned); LANES],
    generations: usize,
) {
    let mut rows = ArrayVec::<L::Vector, { 64 + 16 }>::new();
    for top in (0..64).step_by(LANES) {
        let mut square = [simd.splat(0); LANES];
        for lane in 0..LANES {
            square[lane] = simd.load(&blocks[lane].1.0[top..]);
        }
        rows.try_extend_from_slice(&riffle(simd, square)).expect("a block has 64 rows");
    }
    rows.extend(repeat_n(simd.splat(0), R::SPARE_ROWS));
    for lost in 0..generations {
        rules[lost % 2].step_column(simd, &mut rows[lost..], 64 - 2 * lost);
    }
    let squares = (0..64).step_by(LANES).zip(rows.as_chunks::<LANES>().0);
    for (top, &square) in squares.take(64 / LANES - generations / LANES).skip(generations / LANES) {
        for (lane, words) in riffle(simd, square).into_iter().enumerate() {
            simd.store(&mut blocks[lane].1.0[top..], words);
        }
    }
}
