//! Which cells are next to which.

use core::iter::FusedIterator;
use core::slice;

use crate::{Dir, Moves, Pos, Shape};

/// Whether cells that meet only at a corner are neighbours.
#[doc(alias = "Moore", alias = "von Neumann")]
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
/// `Four.wrapped()`, `Eight.wrapped()` or any [`Moves`].
///
/// Moves that cut no corner have eight neighbours, but join the same regions as `Four`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Neighbourhood {
    connectivity: Adjacency,
    pub(crate) edges: Edges,
}

/// [`Connectivity`] with one more variant, so that the two are stored alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename = "Connectivity"))]
enum Adjacency {
    #[default]
    Four,
    Eight,
    EightNoCornerCutting,
}

impl Neighbourhood {
    /// For when the edges are chosen at run time.
    #[inline]
    #[must_use]
    pub const fn new(connectivity: Connectivity, edges: Edges) -> Self {
        let connectivity = match connectivity {
            Connectivity::Four => Adjacency::Four,
            Connectivity::Eight => Adjacency::Eight,
        };
        Self { connectivity, edges }
    }

    /// Whether corners count.
    #[inline]
    #[must_use]
    pub const fn connectivity(self) -> Connectivity {
        match self.connectivity {
            Adjacency::Four => Connectivity::Four,
            Adjacency::Eight | Adjacency::EightNoCornerCutting => Connectivity::Eight,
        }
    }

    /// Whether the edges wrap.
    #[inline]
    #[must_use]
    pub const fn edges(self) -> Edges {
        self.edges
    }

    /// Whether a diagonal step needs both straight steps beside it.
    #[inline]
    #[must_use]
    pub const fn forbids_corner_cutting(self) -> bool {
        matches!(self.connectivity, Adjacency::EightNoCornerCutting)
    }

    /// The connectivity of the regions that these steps join.
    #[inline]
    pub(crate) fn of_regions(self) -> Connectivity {
        if self.forbids_corner_cutting() { Connectivity::Four } else { self.connectivity() }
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

impl From<Moves> for Neighbourhood {
    #[inline]
    fn from(moves: Moves) -> Self {
        let connectivity = match moves {
            Moves::Four | Moves::FourWrapped => Adjacency::Four,
            Moves::Eight | Moves::EightWrapped => Adjacency::Eight,
            Moves::EightNoCornerCutting | Moves::EightNoCornerCuttingWrapped => {
                Adjacency::EightNoCornerCutting
            }
        };
        let edges = if moves == moves.wrapped() { Edges::Wrapped } else { Edges::Clipped };
        Self { connectivity, edges }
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
    around: Neighbourhood,
    dirs: slice::Iter<'static, Dir>,
}

impl Neighbours {
    #[inline]
    pub(crate) fn new(shape: Shape, centre: Pos, around: Neighbourhood) -> Self {
        Self { shape, centre, around, dirs: around.connectivity().dirs().iter() }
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
