//! A rule and the settings to run it with. `board` and `block` do the running.

use std::num::NonZeroUsize;

use grid_kit::{Edges, threads};

use crate::Rule;
use crate::backend::{Backend, Compiled};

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
    ///
    /// Under `B0` the cells are taken as they are, so an empty board fills.
    pub fn new(rule: Rule) -> Self {
        Self::by_turns([rule; 2])
    }

    /// Steps the cells that differ from empty space, which is how Golly runs `B0`. `is_space_lit` says whether
    /// space that blinks is alive when a run starts. This is for `life-universe`, and no part of the stable API.
    #[doc(hidden)]
    pub fn against_space(rule: Rule, is_space_lit: bool) -> Self {
        Self::by_turns([is_space_lit, !is_space_lit].map(|is_lit| rule.against_space(is_lit)))
    }

    fn by_turns(rules: [Rule; 2]) -> Self {
        Self {
            rule: Compiled::new(rules),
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

    /// As many of `wanted` threads as may be used. This is for `life-universe`, and no part of the stable API.
    #[doc(hidden)]
    #[must_use]
    #[inline]
    pub fn threads_for(&self, wanted: usize) -> usize {
        threads::available(wanted.min(self.threads.get()))
    }

    /// Sets the instruction set.
    pub const fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }
}

impl Default for Stepper {
    fn default() -> Self {
        Self::new(Rule::LIFE)
    }
}
