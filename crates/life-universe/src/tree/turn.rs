//! Turning and mirroring a pattern, in time for its distinct squares.

use std::array;

use grid_kit::set_bits;

use super::Tree;
use super::fold::Folded;
use super::leaf::{EMPTY_LEAF, Leaf};
use super::store::Quad;
use crate::bounds::Point;
use crate::error::Full;

/// One of the eight symmetries of a square: x and y may change places, and then each may be mirrored.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    pub(crate) transposes: bool,
    pub(crate) mirrors: [bool; 2],
}

impl Turn {
    /// Where a cell goes when the plane is turned about the top-left corner of (0, 0).
    pub(crate) fn cell(self, [x, y]: Point) -> Point {
        let cell = if self.transposes { [y, x] } else { [x, y] };
        array::from_fn(
            |axis| if self.mirrors[axis] { -1 - &cell[axis] } else { cell[axis].clone() },
        )
    }

    fn quad(self, [nw, ne, sw, se]: Quad) -> Quad {
        let quad = if self.transposes { [nw, sw, ne, se] } else { [nw, ne, sw, se] };
        let [across, down] = self.mirrors.map(usize::from);
        array::from_fn(|place| quad[place ^ across ^ down << 1])
    }

    fn leaf(self, leaf: &Leaf) -> Leaf {
        let mut turned = *leaf;
        if self.transposes {
            turned = EMPTY_LEAF;
            for (y, &row) in leaf.iter().enumerate() {
                set_bits(row.into()).for_each(|x| turned[x] |= 1 << y);
            }
        }
        if self.mirrors[1] {
            turned.reverse();
        }
        if self.mirrors[0] { turned.map(u32::reverse_bits) } else { turned }
    }
}

impl Tree {
    /// The pattern turned about the tree's centre, which is then moved to `centre`.
    pub(crate) fn turned(&self, turn: Turn, centre: Point) -> Result<Self, Full> {
        let mut copy = Self::empty(centre, self.max_memory)?;
        let root = self.fold(|square| {
            copy.check_memory()?;
            match square {
                Folded::Leaf(leaf) => copy.store.add_leaf(&turn.leaf(leaf)),
                Folded::Node { parts, .. } => copy.store.join(turn.quad(parts)),
            }
        })?;
        Ok(Self { root, level: self.level, ..copy })
    }
}
