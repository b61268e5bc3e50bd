//! The cells of a bounded grid.

use std::array;

use grid_kit::BitGrid;

use super::patches::{Area, Patches, columns, paint};
use crate::bounds::Point;
use crate::tree::leaf::Leaf;

const PATCH_ROWS: usize = 32;

pub(crate) struct Board {
    pub(crate) bits: BitGrid,
    /// The top-left cell.
    pub(crate) origin: Point,
}

impl Board {
    /// `[x, y]` must be on the board.
    pub(super) fn set(&mut self, [x, y]: [i64; 2], alive: bool) {
        self.bits.set((index(y), index(x)), alive);
    }

    /// Adds the cells of `leaves`, each with its top-left cell. The live ones must be on the board.
    pub(super) fn paste<'a>(&mut self, leaves: impl Iterator<Item = ([i64; 2], &'a Leaf)>) {
        let stride = self.bits.words_per_row();
        self.bits.edit_words(|words| {
            for ([x, y], leaf) in leaves {
                for (y, &cells) in (y..).zip(leaf).filter(|&(_, &cells)| cells != 0) {
                    paint(&mut words[index(y) * stride..][..stride], x.into(), cells.into(), 0);
                }
            }
        });
    }

    pub(super) fn clear(&mut self, [across, down]: &Area) {
        let stride = self.bits.words_per_row();
        let columns: Vec<u64> =
            (0..).step_by(64).take(stride).map(|x| columns(across, x)).collect();
        self.bits.edit_words(|words| {
            for row in words.chunks_mut(stride).take(index(down.end)).skip(index(down.start)) {
                row.iter_mut().zip(&columns).for_each(|(word, cleared)| *word &= !cleared);
            }
        });
    }
}

impl Patches for Board {
    fn origin(&self) -> &Point {
        &self.origin
    }

    fn get(&self, [x, y]: [i64; 2]) -> bool {
        x.min(y) >= 0 && self.bits.get((index(y), index(x))) == Some(true)
    }

    fn population(&self) -> u64 {
        self.bits.count_ones() as u64
    }

    #[expect(clippy::cast_possible_wrap, reason = "a side is at most 2^30")]
    fn each_patch(&self, [across, down]: &Area, visit: &mut dyn FnMut([i64; 2], &[u64])) {
        let bits = &self.bits;
        let stride = bits.words_per_row();
        for top in (index(down.start)..index(down.end).min(bits.rows())).step_by(PATCH_ROWS) {
            for word in index(across.start) / 64..index(across.end).div_ceil(64).min(stride) {
                let at = |row| bits.words().get((top + row) * stride + word).copied().unwrap_or(0);
                visit([64 * word as i64, top as i64], &array::from_fn::<_, PATCH_ROWS, _>(at));
            }
        }
    }
}

/// The nearest index to a coordinate.
fn index(at: i64) -> usize {
    usize::try_from(at.max(0)).unwrap_or(usize::MAX)
}
