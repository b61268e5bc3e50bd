//! Reading and changing single cells, and copying, clearing and pasting rectangles. The generation stays as it is.

use std::ops::RangeBounds;

use grid_kit::{Edges, Shape};
use itertools::iproduct;
use num_bigint::{BigInt, BigUint};

use crate::body::board::Board;
use crate::body::patches::Patches;
use crate::bounds::{Point, Ranges};
use crate::{Bounds, Cell, Error, Universe};

/// # Editing
///
/// `get`, `set`, `paste`, `copy`, `clear` and [`window`](Self::window) cost what they touch, and do not slow the
/// next `step`. So they suit each frame of an application.
///
/// ```
/// use life_universe::{Cell, Universe};
///
/// let mut universe: Universe = "2o!".parse()?;
/// universe.set(Cell { x: 2, y: 0 }, true)?;
/// universe.step()?;
/// assert!(universe.get(Cell { x: 1, y: -1 }));
///
/// universe.paste(Cell { x: 10, y: 10 }, &"bo$2bo$3o!".parse()?)?;
/// assert_eq!((universe.generation().to_string(), universe.population().to_string()), ("1".into(), "8".into()));
/// # Ok::<(), life_universe::Error>(())
/// ```
impl Universe {
    /// Whether the cell is alive.
    #[must_use]
    pub fn get(&self, Cell { x, y }: Cell) -> bool {
        self.body.get(&[x.into(), y.into()])
    }

    /// Makes the cell alive or dead.
    ///
    /// # Errors
    /// If a live cell would be outside a bounded grid, or does not fit in the memory allowed.
    pub fn set(&mut self, cell: Cell, alive: bool) -> Result<(), Error> {
        if self.get(cell) == alive {
            return Ok(());
        }
        let [left, top] = [cell.x.into(), cell.y.into()];
        self.ruleset
            .check_fits(|| Some(Bounds { left, top, width: BigUint::ONE, height: BigUint::ONE }))?;
        let max_memory = self.options.max_memory;
        self.body_mut().set(&[cell.x.into(), cell.y.into()], alive, max_memory)
    }

    /// Adds the live cells of `pattern`, with its (0, 0) at `origin`. Its rule and generation are ignored.
    /// On a torus it wraps round the edges.
    ///
    /// # Errors
    /// If a cell would be outside a grid with dead edges, or the pattern is larger than a torus; then none is added.
    /// Also if memory runs out.
    pub fn paste(&mut self, origin: Cell, pattern: &Self) -> Result<(), Error> {
        let (by, max_memory) = ([origin.x, origin.y].map(BigInt::from), self.options.max_memory);
        let Some(bounds) = pattern.bounds() else { return Ok(()) };
        if let Some((shape, Edges::Wrapped)) = self.ruleset.grid()
            && let Some(across) = wrap(&bounds.left, &bounds.width, &by[0], shape.cols())
            && let Some(down) = wrap(&bounds.top, &bounds.height, &by[1], shape.rows())
        {
            return iproduct!(&across, &down).try_for_each(|(x, y)| self.paste_part(pattern, x, y));
        }
        self.ruleset.check_fits(|| Some(bounds.moved(&by)))?;
        self.body_mut().add(pattern.tree()?, &by, max_memory)
    }

    fn paste_part(&mut self, pattern: &Self, x: &Span, y: &Span) -> Result<(), Error> {
        let max_memory = self.options.max_memory;
        let shape = Shape::new(y.len, x.len).expect("it fits the grid");
        let bits = pattern.window(x.from.clone(), y.from.clone(), shape);
        let part = Board { bits, origin: [x.to.clone(), y.to.clone()] }.pack(max_memory)?;
        self.body_mut().add(&part, &Point::default(), max_memory)
    }

    /// The cells of a rectangle, in their places, as a universe with the same rule and generation. List them
    /// with [`cells`](Self::cells), or [`paste`](Self::paste) them elsewhere.
    ///
    /// ```
    /// use life_universe::{Cell, Universe};
    ///
    /// let mut glider: Universe = "bo$2bo$3o!".parse()?;
    /// let top = glider.copy(.., 0..2)?;
    /// assert!(top.cells()?.eq([Cell { x: 1, y: 0 }, Cell { x: 2, y: 1 }]));
    ///
    /// glider.clear(.., 0..2)?;
    /// assert_eq!(glider.population(), 3_u8.into());
    /// # Ok::<(), life_universe::Error>(())
    /// ```
    ///
    /// # Errors
    /// If memory runs out.
    #[doc(alias = "crop", alias = "cells_in")]
    pub fn copy(&self, x: impl RangeBounds<i64>, y: impl RangeBounds<i64>) -> Result<Self, Error> {
        self.with_tree(self.body.copy(&ranges(&x, &y), self.options.max_memory)?, self.ruleset)
    }

    /// Kills the cells of a rectangle. `clear(.., ..)` kills all.
    ///
    /// # Errors
    /// If memory runs out. Nothing is changed then.
    pub fn clear(
        &mut self,
        x: impl RangeBounds<i64>,
        y: impl RangeBounds<i64>,
    ) -> Result<(), Error> {
        Ok(self.body_mut().clear(&ranges(&x, &y))?)
    }

    /// Moves on by one generation.
    ///
    /// # Errors
    /// If the pattern outgrows the memory allowed.
    pub fn step(&mut self) -> Result<(), Error> {
        self.advance(1)
    }
}

fn ranges(x: &impl RangeBounds<i64>, y: &impl RangeBounds<i64>) -> Ranges {
    [(x.start_bound(), x.end_bound()), (y.start_bound(), y.end_bound())]
        .map(|(start, end)| (start.cloned(), end.cloned()))
}

/// Some columns or rows of a pattern, and where they go.
struct Span {
    from: BigInt,
    to: BigInt,
    len: usize,
}

/// Moves `len` columns or rows from `start` by `by`, on a torus with this `side`. They are in two spans if they
/// cross its edge. `None` if they would overlap themselves.
fn wrap(start: &BigInt, len: &BigUint, by: &BigInt, side: usize) -> Option<Vec<Span>> {
    let len = usize::try_from(len).ok().filter(|&len| len <= side)?;
    let edge = -BigInt::from(side / 2);
    let offset = usize::try_from(((start + by - &edge) % side + side) % side).ok()?;
    let before_edge = len.min(side - offset);
    let spans = [
        Span { from: start.clone(), to: &edge + offset, len: before_edge },
        Span { from: start + before_edge, to: edge, len: len - before_edge },
    ];
    Some(spans.into_iter().filter(|span| span.len > 0).collect())
}
