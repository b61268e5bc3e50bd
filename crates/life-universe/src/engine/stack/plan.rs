//! What all the threads of a search agree on.

use life_kernel::Stepper;

use super::lines::Lines;
use crate::tree::key::Key;

/// The most squares that are solved together.
const MAX_BATCH: usize = 64;
/// A batch holds at most one square for this many bytes of the memory limit, since the garbage
/// collector cannot free the squares in it.
const BYTES_PER_SQUARE: usize = 128 << 10;

#[derive(Clone, Copy)]
pub(crate) struct Plan<'a> {
    pub(crate) stepper: &'a Stepper,
    /// The step is `2^exponent` generations.
    pub(crate) exponent: u32,
    /// Whether the rule makes space blink, and it is alive at the start.
    pub(crate) is_space_lit: bool,
    /// The lines whose streams are kept in layers. With any, this is StreamLife.
    pub(crate) layered: Lines,
    /// Whether the results now being sought will be flattened at once, so that splitting them into layers
    /// would be wasted.
    pub(crate) skips_splitting: bool,
    pub(crate) max_memory: usize,
}

impl Plan<'_> {
    pub(crate) fn has_layers(&self) -> bool {
        self.layered != Lines::NONE
    }

    pub(crate) fn batch_size(&self) -> usize {
        (self.max_memory / BYTES_PER_SQUARE).clamp(1, MAX_BATCH)
    }

    /// Whether a square of this level moves on as far as it can, a quarter of its side.
    pub(crate) fn is_full_step(&self, level: u32) -> bool {
        self.exponent + 2 >= level
    }

    /// The key under which the result of a square of this level is remembered.
    pub(crate) fn key(&self, level: u32) -> Key {
        let exponent = self.exponent.min(level - 2);
        Key::step(exponent, self.is_space_lit, self.layered.0, self.skips_splitting)
    }
}
