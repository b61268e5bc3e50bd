//! The lines along which the common spaceships travel.

/// The period of the glider and of the lightweight, middleweight and heavyweight spaceships.
pub(crate) const PERIOD: u32 = 4;

/// How far a ship moves in [`PERIOD`] generations, as `[x, y]`.
pub(crate) type Velocity = [i32; 2];

/// The two diagonals and the two axes, each by the velocity of a ship that goes *forward* along it.
const LINES: [Velocity; 4] = [[1, 1], [-1, 1], [2, 0], [0, 2]];

/// A set of [`LINES`], as bits.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Lines(pub(crate) u32);

impl Lines {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self(0b1111);

    /// Each line as a set of its own, with its forward velocity.
    pub(crate) fn each(self) -> impl Iterator<Item = (Self, Velocity)> {
        grid_kit::set_bits(self.0.into()).map(|line| (Self(1 << line), LINES[line]))
    }
}

pub(crate) fn opposite(velocity: Velocity) -> Velocity {
    velocity.map(|speed| -speed)
}
