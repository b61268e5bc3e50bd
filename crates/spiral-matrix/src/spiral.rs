//! A spiral's description, checked once so that walking it cannot fail.

use grid_kit::{Dir, Pos};

use crate::Error;

/// The way a spiral turns at the end of each leg, with row 0 at the top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Turn {
    /// Clockwise.
    #[default]
    Right,
    /// Anticlockwise.
    Left,
}

/// A spiral over a grid: where it starts, and which way it goes.
///
/// ```
/// use grid_kit::{Dir, Grid};
/// use spiral_matrix::{Spiral, Turn};
///
/// let spiral = Spiral::new(3, 3, (1, 1))?.with_heading(Dir::North)?.with_turn(Turn::Left);
/// let mut order = Grid::new(3, 3, 0);
/// for (rank, pos) in spiral.cells().enumerate() {
///     order[pos] = rank;
/// }
/// assert_eq!(order.to_string(), "218\n307\n456");
/// # Ok::<(), spiral_matrix::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spiral {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    pub(crate) start: Pos,
    first: Dir,
    turn: Turn,
}

impl Spiral {
    /// The clockwise spiral from `start`, east first.
    ///
    /// # Errors
    /// [`Error::StartOutside`], or [`Error::TooLarge`] if `rows * cols` overflows.
    pub fn new(rows: usize, cols: usize, start: impl Into<Pos>) -> Result<Self, Error> {
        let start = start.into();
        rows.checked_mul(cols).ok_or(Error::TooLarge { rows, cols })?;
        if start.row >= rows || start.col >= cols {
            return Err(Error::StartOutside { start, rows, cols });
        }
        Ok(Self { rows, cols, start, first: Dir::East, turn: Turn::Right })
    }

    /// The same spiral, with its first step towards `first`.
    ///
    /// # Errors
    /// [`Error::Diagonal`].
    pub fn with_heading(self, first: Dir) -> Result<Self, Error> {
        if first.is_diagonal() { Err(Error::Diagonal(first)) } else { Ok(Self { first, ..self }) }
    }

    /// The same spiral, turning this way.
    #[must_use]
    pub fn with_turn(self, turn: Turn) -> Self {
        Self { turn, ..self }
    }

    /// The directions of the first four legs; the later ones repeat them.
    pub(crate) fn dirs(&self) -> [Dir; 4] {
        let second = match self.turn {
            Turn::Right => self.first.turn_right(),
            Turn::Left => self.first.turn_left(),
        };
        [self.first, second, self.first.opposite(), second.opposite()]
    }
}
