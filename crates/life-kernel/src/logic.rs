//! The three ways to compute a rule, from the fastest to the most general, behind one trait.

use crate::adders::Decide;
use crate::circuit::Circuit;
use crate::lanes::Lanes;
use crate::{GeneralRule, Rule, band, block};

/// A rule, compiled. Where there are two of something, they take turns, starting with the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::large_enum_variant, reason = "a `Stepper` is `Copy`, so it cannot hold a box")]
pub(crate) enum Compiled {
    Conway,
    /// The counts of birth and of survival, as bits.
    Totalistic([[u16; 2]; 2]),
    General([Circuit; 2]),
}

impl Compiled {
    pub(crate) fn of_rule(rule: Rule) -> Self {
        Self::of_counts([[rule.birth, rule.survival]; 2])
    }

    pub(crate) fn by_turns([first, second]: [GeneralRule; 2]) -> Self {
        if [first, second] == [GeneralRule::LIFE; 2] {
            return Self::Conway;
        }
        match (first.totalistic(), second.totalistic()) {
            (Some(first), Some(second)) => Self::of_counts([first, second]),
            _ => Self::General([Circuit::new(&first), Circuit::new(&second)]),
        }
    }

    fn of_counts(counts: [[u16; 2]; 2]) -> Self {
        if counts == [[Rule::LIFE.birth, Rule::LIFE.survival]; 2] {
            Self::Conway
        } else {
            Self::Totalistic(counts)
        }
    }

    pub(crate) fn swap_turns(&mut self) {
        match self {
            Self::Conway => {}
            Self::Totalistic(counts) => counts.reverse(),
            Self::General(circuits) => circuits.reverse(),
        }
    }
}

/// One generation of a rule, in each of the two layouts of cells.
pub(crate) trait Logic<L: Lanes> {
    /// Steps the rows of a block as [`block`] deals them out.
    fn step_rows<const N: usize>(&self, simd: L, rows: &mut [L::Vector; N]);

    /// Fills the vector at word `at` of each row of `new`. `old` has one more row at each end.
    fn step_strip(&self, simd: L, old: &[u64], new: &mut [u64], stride: usize, at: usize);
}

/// A rule that needs only the sums of rows.
pub(crate) struct BySums<D>(pub(crate) D);

impl<L: Lanes, D: Decide<L>> Logic<L> for BySums<D> {
    #[inline(always)]
    fn step_rows<const N: usize>(&self, simd: L, rows: &mut [L::Vector; N]) {
        block::generation(simd, &self.0, rows);
    }

    #[inline(always)]
    fn step_strip(&self, simd: L, old: &[u64], new: &mut [u64], stride: usize, at: usize) {
        band::strip(simd, &self.0, old, new, stride, at);
    }
}

impl<L: Lanes> Logic<L> for Circuit {
    #[inline(always)]
    fn step_rows<const N: usize>(&self, simd: L, rows: &mut [L::Vector; N]) {
        block::general_generation(simd, self, rows);
    }

    #[inline(always)]
    fn step_strip(&self, simd: L, old: &[u64], new: &mut [u64], stride: usize, at: usize) {
        band::general_strip(simd, self, old, new, stride, at);
    }
}
