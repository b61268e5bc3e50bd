//! The public face of the kernel: a rule and how to run it.

use std::num::NonZeroUsize;

use grid_kit::{BitGrid, Edges};

use crate::block::BlockJob;
use crate::logic::Compiled;
use crate::{Backend, Block, GeneralRule, Rule, board};

/// Advances boards under a rule. The default is Conway's Life with dead cells outside the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Stepper {
    pub(crate) rule: Compiled,
    pub(crate) edges: Edges,
    pub(crate) threads: NonZeroUsize,
    pub(crate) backend: Backend,
}

impl Stepper {
    /// A stepper with dead cells outside the board, the fastest back end and no limit on threads.
    pub fn new(rule: Rule) -> Self {
        Self::of(&Compiled::of_rule(rule))
    }

    /// The same for any two-state rule. Under `B0` the cells are taken as they are, so an empty board fills.
    pub fn general(rule: &GeneralRule) -> Self {
        Self::of(&Compiled::by_turns([*rule; 2]))
    }

    /// Steps the cells that differ from empty space, which is how Golly runs `B0`, from an even generation.
    /// This and the next are for `life-universe`, and no part of the stable API.
    #[doc(hidden)]
    pub fn emulating(rule: &GeneralRule) -> Self {
        Self::of(&Compiled::by_turns(rule.emulation()))
    }

    /// The same, from a generation of the other parity.
    #[doc(hidden)]
    pub fn a_generation_later(mut self) -> Self {
        self.rule.swap_turns();
        self
    }

    fn of(rule: &Compiled) -> Self {
        Self {
            rule: *rule,
            edges: Edges::Clipped,
            threads: NonZeroUsize::MAX,
            backend: Backend::default(),
        }
    }

    /// Sets what lies past an edge: dead cells (`Clipped`) or the opposite edge (`Wrapped`).
    pub const fn with_edges(self, edges: Edges) -> Self {
        Self { edges, ..self }
    }

    /// Uses at most this many threads of the current rayon pool. A small board uses only the
    /// calling thread, and so does any board when this is one, or when no thread can be started.
    pub const fn with_threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// Sets the instruction set.
    pub const fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Advances `board` in place. Many generations in one call are faster than one at a time.
    pub fn advance(&self, board: &mut BitGrid, generations: u64) {
        board::advance(self, board, generations);
    }

    /// Advances the [`Block`] that `input` makes and hands it to `output`. This is for
    /// `life-universe`, which asks for this very version, and is no part of the stable API.
    ///
    /// Only the cells at least `generations` away from the block's edges are meaningful afterwards,
    /// whatever [`with_edges`](Self::with_edges) says. The closures are compiled with the back end's
    /// instructions if they are inlined, so plain loops in them become vector code.
    ///
    /// ```
    /// let mut block = [0; 64];
    /// block[30] = 0b111 << 20;
    /// let stepper = life_kernel::Stepper::default();
    /// let rows = stepper.advance_block(5, || block, |block| [block[29], block[30], block[31]]);
    /// assert_eq!(rows, [0b010 << 20; 3]);
    /// ```
    #[doc(hidden)]
    #[inline]
    pub fn advance_block<R>(
        &self,
        generations: u32,
        input: impl FnOnce() -> Block,
        output: impl FnOnce(&Block) -> R,
    ) -> R {
        self.backend.run(&self.rule, BlockJob { generations, input, output })
    }
}

impl Default for Stepper {
    fn default() -> Self {
        Self::new(Rule::LIFE)
    }
}
