//! Rotations and flips, under the names that the kit's grids have for them.

use std::array;

use num_bigint::BigInt;

use crate::boundary::Boundary;
use crate::bounds::Point;
use crate::tree::turn::Turn;
use crate::{Error, Ruleset, Shape, Universe};

/// # Rotations and flips
///
/// On the plane, the top-left corner of the pattern's box stays where it is. A bounded grid is turned whole, so a
/// quarter turn swaps its width and height. The generation stays, and so does the rule, even one that is not
/// the same in every direction.
///
/// ```
/// use life_universe::Universe;
///
/// let glider: Universe = "bo$2bo$3o!".parse()?;
/// assert_eq!(glider.rotated_right()?, "o$obo$2o!".parse()?);
/// assert_eq!(glider.flipped_left_right()?, "bo$o$3o!".parse()?);
/// # Ok::<(), life_universe::Error>(())
/// ```
impl Universe {
    /// Turned a quarter clockwise.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn rotated_right(&self) -> Result<Self, Error> {
        self.turned(Turn { transposes: true, mirrors: [true, false] })
    }

    /// Turned a quarter anticlockwise.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn rotated_left(&self) -> Result<Self, Error> {
        self.turned(Turn { transposes: true, mirrors: [false, true] })
    }

    /// Turned upside down.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn rotated_half(&self) -> Result<Self, Error> {
        self.turned(Turn { transposes: false, mirrors: [true, true] })
    }

    /// Mirrored, so that the top row is at the bottom.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn flipped_up_down(&self) -> Result<Self, Error> {
        self.turned(Turn { transposes: false, mirrors: [false, true] })
    }

    /// Mirrored, so that the left column is on the right.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn flipped_left_right(&self) -> Result<Self, Error> {
        self.turned(Turn { transposes: false, mirrors: [true, false] })
    }

    /// Mirrored in the diagonal, so that rows are columns.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn transposed(&self) -> Result<Self, Error> {
        self.turned(Turn { transposes: true, mirrors: [false, false] })
    }

    fn turned(&self, turn: Turn) -> Result<Self, Error> {
        let Some(frame) = self.ruleset.bounds().or_else(|| self.bounds()) else {
            return self.try_clone();
        };
        let ruleset = match self.ruleset.grid().filter(|_| turn.transposes) {
            Some((shape, edges)) => {
                let shape = Shape::new(shape.cols(), shape.rows()).expect("the area is the same");
                Ruleset::bounded(self.ruleset.rule(), shape, edges)?
            }
            None => self.ruleset,
        };
        let tree = self.tree()?;
        let from_centre =
            |cell: Point| turn.cell(array::from_fn(|axis| &cell[axis] - &tree.centre[axis]));
        // Put the centre where it brings the turned frame's top-left cell to `start`.
        let start = ruleset.bounds().as_ref().unwrap_or(&frame).start();
        let [first, last] = [frame.start(), frame.end().map(|at| at - 1_u8)].map(from_centre);
        let centre: Point = array::from_fn(|axis| &start[axis] - (&first[axis]).min(&last[axis]));

        let mut turned = self.with_tree(tree.turned(turn, centre.clone())?, ruleset)?;
        if let Some(boundary) = &self.boundary {
            let cells = boundary.cells.iter().map(|&[y, x]| {
                let [x, y] = from_centre([x, y].map(BigInt::from));
                [y + &centre[1], x + &centre[0]].map(|at| at.try_into().unwrap_or(i64::MAX))
            });
            turned.boundary = Some(Boundary::new(cells.collect(), boundary.bars_births)?.into());
        }
        Ok(turned)
    }
}
