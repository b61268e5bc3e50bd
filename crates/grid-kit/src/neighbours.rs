//! Which cells are next to which.

use core::iter::FusedIterator;
use core::slice;

use crate::{Dir, Pos, Shape};

/// Whether cells that meet only at a corner are neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Connectivity {
    /// Neighbours share a side.
    #[default]
    Four,
    /// Neighbours share a side or a corner.
    Eight,
}

impl Connectivity {
    /// The directions to the neighbours, clockwise from north.
    #[inline]
    #[must_use]
    pub const fn dirs(self) -> &'static [Dir] {
        match self {
            Self::Four => &[Dir::North, Dir::East, Dir::South, Dir::West],
            Self::Eight => &Dir::CLOCKWISE,
        }
    }

    /// These neighbours on a torus.
    #[inline]
    #[must_use]
    pub const fn wrapped(self) -> Neighbourhood {
        Neighbourhood::new(self, Edges::Wrapped)
    }
}

/// What lies past the edge of a grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Edges {
    /// Nothing.
    #[default]
    Clipped,
    /// The opposite edge, as on a torus.
    Wrapped,
}

/// A [`Connectivity`] and its [`Edges`]. Where one is wanted, pass `Four`, `Eight`,
/// `Four.wrapped()` or `Eight.wrapped()`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Neighbourhood {
    pub(crate) connectivity: Connectivity,
    pub(crate) edges: Edges,
}

impl Neighbourhood {
    /// For when the edges are chosen at run time.
    #[inline]
    #[must_use]
    pub const fn new(connectivity: Connectivity, edges: Edges) -> Self {
        Self { connectivity, edges }
    }

    /// Whether corners count.
    #[inline]
    #[must_use]
    pub const fn connectivity(self) -> Connectivity {
        self.connectivity
    }

    /// Whether the edges wrap.
    #[inline]
    #[must_use]
    pub const fn edges(self) -> Edges {
        self.edges
    }

    #[inline]
    pub(crate) fn step(self, shape: Shape, pos: Pos, dir: Dir) -> Option<Pos> {
        match self.edges {
            Edges::Clipped => shape.step(pos, dir),
            Edges::Wrapped => Some(shape.wrapping_step(pos, dir)),
        }
    }
}

impl From<Connectivity> for Neighbourhood {
    #[inline]
    fn from(connectivity: Connectivity) -> Self {
        Self::new(connectivity, Edges::Clipped)
    }
}

/// The cells next to one, clockwise from north. It neither allocates nor borrows the grid, so a
/// loop over it can write cells.
///
/// On a torus less than three cells across, a neighbour comes once for each direction that leads
/// to it, and a cell can be its own neighbour.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct Neighbours {
    shape: Shape,
    centre: Pos,
    around: Neighbourhood,
    dirs: slice::Iter<'static, Dir>,
}

impl Neighbours {
    #[inline]
    pub(crate) fn new(shape: Shape, centre: Pos, around: Neighbourhood) -> Self {
        Self { shape, centre, around, dirs: around.connectivity.dirs().iter() }
    }
}

impl Iterator for Neighbours {
    type Item = Pos;

    #[inline]
    fn next(&mut self) -> Option<Pos> {
        self.dirs.find_map(|&dir| self.around.step(self.shape, self.centre, dir))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, Some(self.dirs.len()))
    }
}

impl FusedIterator for Neighbours {}
