//! Finding the generation at which a pattern first looks as it does now.
//!
//! Most generations are ruled out by the size of their box or by their population. For the rest,
//! both trees are cut along lines through their boxes' corners; equal patterns are then one node.

use std::fmt;
use std::ops::ControlFlow;

use num_bigint::BigInt;

use crate::{Error, Progress, Universe};

/// How a pattern repeats: after `generations` it is the same, `dx` to the right and `dy` down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Period {
    /// The period.
    pub generations: u64,
    /// The move to the right.
    pub dx: i64,
    /// The move downwards.
    pub dy: i64,
}

/// The kinds of pattern that repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PeriodKind {
    /// It never changes.
    StillLife,
    /// It comes back in the same place.
    Oscillator,
    /// It comes back somewhere else.
    Spaceship,
}

impl Period {
    /// What a pattern that repeats like this is called.
    #[must_use]
    pub const fn kind(&self) -> PeriodKind {
        match (self.generations, self.dx, self.dy) {
            (1, 0, 0) => PeriodKind::StillLife,
            (_, 0, 0) => PeriodKind::Oscillator,
            _ => PeriodKind::Spaceship,
        }
    }
}

impl fmt::Display for PeriodKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::StillLife => "still life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
        })
    }
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { generations, dx, dy } = self;
        write!(f, "{}, period {generations}, displacement ({dx}, {dy})", self.kind())
    }
}

impl Universe {
    /// The pattern's period, if it repeats within `limit` generations from now.
    ///
    /// An empty universe has none. On a bounded grid only a return to the same place counts.
    ///
    /// ```
    /// let glider: life_universe::Universe = "bo$2bo$3o!".parse()?;
    /// let period = glider.period(100)?.unwrap();
    /// assert_eq!((period.generations, period.dx, period.dy), (4, 1, 1));
    /// # Ok::<(), life_universe::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the pattern outgrows the memory allowed.
    pub fn period(&self, limit: u64) -> Result<Option<Period>, Error> {
        self.period_with(limit, |_| ControlFlow::Continue(()))
    }

    /// [`period`](Self::period), calling `observer` before each generation that it tries.
    ///
    /// # Errors
    /// As for `period`, and [`Error::Cancelled`] if `observer` breaks.
    pub fn period_with(
        &self,
        limit: u64,
        mut observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Option<Period>, Error> {
        let Some(start) = self.bounds() else { return Ok(None) };
        let population = self.population();
        let mut original = self.tree.centred_on(start.start())?;
        let mut probe = self.try_clone()?;
        let total = limit.into();
        for generations in 1..=limit {
            if observer(Progress { done: &(generations - 1).into(), total: &total }).is_break() {
                return Err(Error::Cancelled);
            }
            probe.advance(1u8)?;
            let Some(now) = probe.bounds() else { break };
            let moved = |by: BigInt| i64::try_from(by).unwrap_or(i64::MAX);
            let (dx, dy) = (moved(&now.left - &start.left), moved(&now.top - &start.top));
            let is_candidate = (&now.width, &now.height) == (&start.width, &start.height)
                && (self.ruleset.grid().is_none() || (dx, dy) == (0, 0))
                && probe.population() == population;
            if is_candidate {
                let aligned = probe.tree.centred_on(now.start())?;
                if aligned.copy_into(&mut original.store)? == original.root {
                    return Ok(Some(Period { generations, dx, dy }));
                }
                original.forget();
            }
        }
        Ok(None)
    }
}
