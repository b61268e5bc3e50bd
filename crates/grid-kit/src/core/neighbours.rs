//! The cells next to one.

use core::iter::FusedIterator;
use core::slice;

use crate::core::{Dir, Moves, Offset, Pos, Shape};

impl Shape {
    /// The cells next to `pos`, clockwise from north. Walls are not known here, so
    /// [`Moves::EightNoCornerCutting`] gives all eight.
    ///
    /// # Panics
    /// If `pos` is not a cell.
    #[inline]
    #[track_caller]
    pub fn neighbours(self, pos: impl Into<Pos>, moves: impl Into<Moves>) -> Neighbours {
        let (centre, moves) = (self.checked(pos), moves.into());
        // The same tests as a grid's own bounds checks, which the compiler then drops.
        let is_inner = self.contains(centre.moved(Offset::new(-1, -1)))
            && self.contains(centre.moved(Offset::new(1, 1)));
        Neighbours {
            shape: self,
            centre,
            moves,
            is_inner,
            dirs: moves.connectivity().dirs().iter(),
        }
    }
}

/// The cells next to one, clockwise from north. It neither allocates nor borrows the grid, so a
/// loop over it can write cells.
///
/// On a torus less than three cells across, a neighbour comes once for each direction that leads
/// to it, and a cell can be its own neighbour.
#[doc(alias = "neighbors", alias = "adjacent")]
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct Neighbours {
    shape: Shape,
    centre: Pos,
    moves: Moves,
    /// Whether the centre is off the border. The compiler can then unroll a loop, with no edge tests.
    is_inner: bool,
    dirs: slice::Iter<'static, Dir>,
}

impl Iterator for Neighbours {
    type Item = Pos;

    #[inline(always)]
    fn next(&mut self) -> Option<Pos> {
        if self.is_inner {
            return self.dirs.next().map(|dir| self.centre.moved(dir.offset()));
        }
        self.dirs.find_map(|&dir| self.moves.step(self.shape, self.centre, dir))
    }

    /// Written out, so that each step is compiled with its own constant offset.
    #[inline(always)]
    fn fold<B, F: FnMut(B, Pos) -> B>(self, mut folded: B, mut fold: F) -> B {
        if !self.is_inner {
            let Self { shape, centre, moves, dirs, .. } = self;
            return dirs.filter_map(|&dir| moves.step(shape, centre, dir)).fold(folded, fold);
        }
        macro_rules! visit {
            ($($index:literal)*) => {$(
                if let Some(dir) = self.dirs.as_slice().get($index) {
                    folded = fold(folded, self.centre.moved(dir.offset()));
                }
            )*};
        }
        visit!(0 1 2 3 4 5 6 7);
        folded
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, Some(self.dirs.len()))
    }
}

impl FusedIterator for Neighbours {}
