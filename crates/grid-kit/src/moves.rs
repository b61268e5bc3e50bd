//! The steps that a search may take.

use crate::{Connectivity, Dir, Edges, Neighbourhood, Pos, Shape};

/// The steps that a path may take. Every search accepts any of these, and `Four`, `Eight` and their
/// wrapped forms too.
///
/// ```
/// use grid_kit::{BitGrid, Moves};
///
/// let floor: BitGrid = "#..#\n####".parse()?;
/// let steps = |moves: Moves| floor.distances([(0, 0)], moves).get((0, 3));
/// assert_eq!(steps(Moves::Eight), Some(3));
/// assert_eq!(steps(Moves::EightNoCornerCutting), Some(5));
/// assert_eq!(steps(Moves::EightNoCornerCutting.wrapped()), Some(1));
/// # Ok::<(), grid_kit::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Moves {
    /// Across sides only.
    #[default]
    Four,
    /// Diagonally too, even between two walls.
    Eight,
    /// Diagonally too, but only where both straight steps beside the diagonal are allowed.
    #[doc(alias = "octile")]
    EightNoCornerCutting,
    /// [`Four`](Self::Four), on a torus.
    FourWrapped,
    /// [`Eight`](Self::Eight), on a torus.
    EightWrapped,
    /// [`EightNoCornerCutting`](Self::EightNoCornerCutting), on a torus.
    EightNoCornerCuttingWrapped,
}

impl Moves {
    /// These moves on a torus.
    #[inline]
    #[must_use]
    pub const fn wrapped(self) -> Self {
        match self {
            Self::Four => Self::FourWrapped,
            Self::Eight => Self::EightWrapped,
            Self::EightNoCornerCutting => Self::EightNoCornerCuttingWrapped,
            already => already,
        }
    }
}

impl From<Connectivity> for Moves {
    #[inline]
    fn from(connectivity: Connectivity) -> Self {
        Neighbourhood::from(connectivity).into()
    }
}

impl From<Neighbourhood> for Moves {
    #[inline]
    fn from(around: Neighbourhood) -> Self {
        let moves = match around.connectivity() {
            Connectivity::Four => Self::Four,
            Connectivity::Eight if around.forbids_corner_cutting() => Self::EightNoCornerCutting,
            Connectivity::Eight => Self::Eight,
        };
        if around.edges == Edges::Wrapped { moves.wrapped() } else { moves }
    }
}

impl Neighbourhood {
    /// Offers each step from `from` to `is_allowed`, the straight ones first. A diagonal that would
    /// cut a forbidden corner is not offered.
    #[inline(always)]
    pub(crate) fn offer_steps(
        self,
        shape: Shape,
        from: Pos,
        mut is_allowed: impl FnMut(Dir, Pos) -> bool,
    ) {
        let mut allowed = [false; 4];
        for (allowed, &dir) in allowed.iter_mut().zip(Connectivity::Four.dirs()) {
            *allowed = self.step(shape, from, dir).is_some_and(|to| is_allowed(dir, to));
        }
        if self.connectivity() == Connectivity::Four {
            return;
        }
        for (side, straight) in Connectivity::Four.dirs().iter().enumerate() {
            let dir = straight.turn_eighths(1);
            if (allowed[side] && allowed[(side + 1) % 4] || !self.forbids_corner_cutting())
                && let Some(to) = self.step(shape, from, dir)
            {
                is_allowed(dir, to);
            }
        }
    }
}
