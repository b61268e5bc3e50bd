//! The boundary cells of `LifeHistory` and `LifeSuper` (state 6), which are never born and kill any live neighbour.
//!
//! The engines know two states. So they run the plain rule, and the run is refused at the first generation in
//! which a boundary cell acts: on a live cell beside it, or on a birth.

use foldhash::HashMap;
use grid_kit::Edges;
use itertools::iproduct;

use crate::bounds::{FARTHEST, Place};
use crate::{Error, Ruleset};

/// The most steps in a run that are checked one by one.
pub(crate) const MAX_CHECKS: u64 = 1 << 16;
pub(crate) const TOO_LONG: Error = Error::TooLarge(
    "boundary cells (state 6) are followed for at most 65536 generations, unless the pattern settles or leaves them",
);
/// The side of the squares in which the boundary is watched.
pub(crate) const SIDE: u8 = 64;

#[derive(Debug, PartialEq)]
pub(crate) struct Boundary {
    pub(crate) cells: Vec<Place>,
    /// Whether a birth beside a boundary cell is in doubt too: `LifeSuper` bars it in some dead states.
    pub(crate) bars_births: bool,
}

impl Boundary {
    pub(crate) fn new(mut cells: Vec<Place>, bars_births: bool) -> Result<Self, Error> {
        if cells.iter().flatten().any(|at| at.unsigned_abs() > FARTHEST) {
            return Err(Error::TooLarge("boundary cells (state 6) must be within 2^44 of (0, 0)"));
        }
        cells.sort_unstable();
        Ok(Self { cells, bars_births })
    }

    /// The cells on and around the boundary, and whether each is barred from birth, by the square that holds it.
    pub(crate) fn surroundings(&self, ruleset: Ruleset) -> HashMap<Place, Vec<([usize; 2], bool)>> {
        let torus = ruleset.grid().filter(|grid| grid.1 == Edges::Wrapped);
        let sides = torus.map(|(shape, _)| {
            [shape.rows(), shape.cols()].map(|side| i64::try_from(side).unwrap_or(1))
        });
        let mut squares = HashMap::<_, Vec<_>>::default();
        for (&[y, x], dy, dx) in iproduct!(&self.cells, -1..=1, -1..=1) {
            let wrap = |at: i64, axis: usize| {
                sides.map_or(at, |sides| {
                    (at + sides[axis] / 2).rem_euclid(sides[axis]) - sides[axis] / 2
                })
            };
            let cell = [wrap(y + dy, 0), wrap(x + dx, 1)];
            let within = cell.map(|at| usize::from(at.to_le_bytes()[0] % SIDE));
            let square = squares.entry(cell.map(|at| at & -i64::from(SIDE))).or_default();
            square.push((within, self.bars_births || [dy, dx] == [0, 0]));
        }
        squares
    }
}
