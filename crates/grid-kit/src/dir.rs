//! The eight compass directions.

use crate::Offset;

/// A step to a neighbouring cell. North is up, towards row 0.
///
/// ```
/// use grid_kit::{Dir, Offset};
///
/// assert_eq!(Dir::North.turn_right(), Dir::East);
/// assert_eq!(Dir::SouthWest.offset(), Offset::new(1, -1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Dir {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Dir {
    /// In the order of the variants, so that a direction's number is its index.
    pub(crate) const CLOCKWISE: [Self; 8] = [
        Self::North,
        Self::NorthEast,
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
    ];

    /// One step this way.
    #[inline]
    #[must_use]
    pub const fn offset(self) -> Offset {
        match self {
            Self::North => Offset::new(-1, 0),
            Self::NorthEast => Offset::new(-1, 1),
            Self::East => Offset::new(0, 1),
            Self::SouthEast => Offset::new(1, 1),
            Self::South => Offset::new(1, 0),
            Self::SouthWest => Offset::new(1, -1),
            Self::West => Offset::new(0, -1),
            Self::NorthWest => Offset::new(-1, -1),
        }
    }

    /// A quarter turn clockwise.
    #[inline]
    #[must_use]
    pub const fn turn_right(self) -> Self {
        self.turn_eighths(2)
    }

    /// A quarter turn anticlockwise.
    #[inline]
    #[must_use]
    pub const fn turn_left(self) -> Self {
        self.turn_eighths(6)
    }

    /// A half turn.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        self.turn_eighths(4)
    }

    /// Whether a step changes both row and column.
    #[inline]
    #[must_use]
    pub const fn is_diagonal(self) -> bool {
        self as usize % 2 == 1
    }

    #[inline]
    pub(crate) const fn turn_eighths(self, eighths: usize) -> Self {
        Self::CLOCKWISE[(self as usize + eighths) % 8]
    }
}

impl From<Dir> for Offset {
    #[inline]
    fn from(dir: Dir) -> Self {
        dir.offset()
    }
}
