//! Advancing a universe, with an eye on its boundary cells if it has any.

use std::ops::ControlFlow;

use num_bigint::{BigInt, BigUint};

use crate::boundary::{Boundary, MAX_CHECKS, SIDE, TOO_LONG};
use crate::bounds::corners;
use crate::count::check_run;
use crate::{Census, Error, Progress, Shape, Universe};

impl Universe {
    /// Moves on by a number of generations, such as `100` or a [`BigUint`].
    ///
    /// One long run is faster than many short ones.
    ///
    /// # Errors
    /// If the pattern outgrows the memory allowed, or the run is past a limit: 2^512 generations,
    /// or 2^60 for [`Engine::Tiles`](crate::Engine::Tiles). The universe is then still valid, and
    /// [`generation`](Self::generation) says how far it came. [`Error::Boundary`] if a `LifeHistory` file's
    /// boundary cells come into play, and [`Error::Generations`] if the number is negative.
    pub fn advance(&mut self, generations: impl TryInto<BigUint>) -> Result<(), Error> {
        self.advance_with(generations, |_| ControlFlow::Continue(()))
    }

    /// [`advance`](Self::advance), calling `observer` every few milliseconds of work.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use life_universe::{Error, Universe};
    ///
    /// let mut chaos: Universe = "x = 3, y = 2, rule = B2/S\n2o$2bo!".parse()?;
    /// let outcome = chaos.advance_with(1_000_000, |_| ControlFlow::Break(()));
    /// assert!(matches!(outcome, Err(Error::Cancelled)));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// As for `advance`, and [`Error::Cancelled`] if `observer` breaks.
    pub fn advance_with(
        &mut self,
        generations: impl TryInto<BigUint>,
        mut observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let generations = generations.try_into().map_err(|_| Error::Generations)?;
        check_run(&generations)?;
        match self.boundary.clone() {
            Some(boundary) if !self.settles_within_boundary(&generations, &mut observer) => {
                self.advance_within(&boundary, &generations, &mut observer)
            }
            _ => self.advance_plain(generations, &mut observer),
        }
    }

    /// Runs the plain rule for as long as `boundary` has nothing to act on.
    fn advance_within(
        &mut self,
        boundary: &Boundary,
        total: &BigUint,
        observer: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let (start, squares) = (self.generation.clone(), boundary.surroundings(self.ruleset));
        let [[top, bottom], [left, right]] = corners(&boundary.cells);
        let least_zoom = ((bottom - top).max(right - left) + 2).ilog2() + 1;
        let square = |side: u8| Shape::new(side.into(), side.into()).expect("it is small");
        let look = |universe: &Self| -> Vec<_> {
            squares.keys().map(|&[y, x]| universe.window(x, y, square(SIDE))).collect()
        };
        for _ in 0..=MAX_CHECKS {
            let done = &self.generation - &start;
            if done == *total {
                return Ok(());
            } else if observer(Progress { done: &done, total, memory: 0 }).is_break() {
                return Err(Error::Cancelled);
            }
            // Nothing moves faster than a cell a generation, so a wide empty margin allows a leap.
            let is_clear = |&zoom: &u32| {
                let [x, y] = [left, top].map(|at| at - (BigInt::from(3) << zoom));
                self.ruleset.grid().is_none()
                    && self.overview(x, y, square(8), zoom).count_ones() == 0
            };
            let rest = total - done;
            let zooms = least_zoom..=rest.bits().try_into().unwrap_or(0);
            if let Some(zoom) = zooms.take_while(is_clear).last() {
                self.advance_plain(rest.min(BigUint::ONE << zoom), observer)?;
                continue;
            }
            let before = look(self);
            self.advance_plain(BigUint::ONE, observer)?;
            for (cells, before, after) in itertools::izip!(squares.values(), before, look(self)) {
                if cells.iter().any(|&([row, col], is_barred)| {
                    before[(row, col)] || is_barred && after[(row, col)]
                }) {
                    return Err(Error::Boundary { generation: self.generation.clone() });
                }
            }
        }
        Err(TOO_LONG)
    }

    /// Whether a run is too long to check, and needs no check: a census shows that nothing meets the boundary.
    fn settles_within_boundary(
        &self,
        run: &BigUint,
        observer: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> bool {
        *run > MAX_CHECKS.into()
            && matches!(self.take_census(MAX_CHECKS / 2, observer), Ok(Census::Settled { .. }))
    }
}
