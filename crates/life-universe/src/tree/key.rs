//! The question that a node's memo answers.
//!
//! A node has room for one remembered square, and HashLife and StreamLife ask it several things. The key says
//! which of them the square answers:
//!
//! ```text
//! bit    24..22    21         20          19..16    15..0
//!        kind      space lit  unsplit     lines     exponent
//!
//! kind   the remembered square is                             other fields
//!  0     nothing: the node is new                             none
//!  1     its middle, 2^exponent generations on                all
//!  2     its middle after a full step, as a backward stream   lines (one)
//!  3     the same, as a forward stream                        lines (one)
//!  4     the plain form of this overlay                       none
//!  5     the lanes of the stream that this node asks about    none
//!  6     nothing: what this node asks about is no stream      none
//! ```
//!
//! `lines` is the set of lines whose streams are kept in layers, and `unsplit` marks a result whose new leaves
//! were not split into layers. `space lit` is set if the rule makes space blink and it starts alive.

use bytemuck::{Pod, Zeroable};

const LINES_SHIFT: u32 = 16;
const LINES: u32 = 0b1111 << LINES_SHIFT;
const UNSPLIT: u32 = 1 << 20;
const SPACE_LIT: u32 = 1 << 21;
const KIND_SHIFT: u32 = 22;

#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Key(u32);

impl Key {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const FLATTENED: Self = Self(4 << KIND_SHIFT);
    pub(crate) const STREAM: Self = Self(5 << KIND_SHIFT);
    pub(crate) const NO_STREAM: Self = Self(6 << KIND_SHIFT);

    /// For a square's middle, `2^exponent` generations on. `lines` has four bits.
    #[inline]
    pub(crate) fn step(exponent: u32, is_space_lit: bool, lines: u32, is_unsplit: bool) -> Self {
        let flags = u32::from(is_space_lit) * SPACE_LIT + u32::from(is_unsplit) * UNSPLIT;
        Self(1 << KIND_SHIFT | flags | lines << LINES_SHIFT | exponent)
    }

    /// For the middle of a stream that has moved along `line`.
    pub(crate) fn moved(line: u32, is_forward: bool) -> Self {
        Self((2 + u32::from(is_forward)) << KIND_SHIFT | line << LINES_SHIFT)
    }

    /// A test of whether a memo with some key answers this one. If the layers do not matter, then a result that
    /// was split in any way will do.
    #[inline]
    pub(crate) fn is_answered_by(self) -> impl Fn(Self) -> bool {
        let compared = if self.0 & UNSPLIT == 0 { u32::MAX } else { !(LINES | UNSPLIT) };
        move |other| (self.0 ^ other.0) & compared == 0
    }
}
