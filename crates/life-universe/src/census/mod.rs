//! When a pattern settles, and the objects that are left.
//!
//! The engines run the pattern, and at doubling intervals it is examined. It has settled if it falls into
//! clusters that each repeat by themselves (`cluster`), and that will never disturb each other (`ash`). That
//! is a proof, not a guess from the population. The clusters can then be run backwards too, and bisection finds
//! the first generation at which the pattern was just those clusters. `separate` parts them into objects.
//!
//! To show that a pattern has *not* settled by the limit, every period must be ruled out, which is slow. It is
//! usually far quicker to run on past the limit, and to find that it settles later.

mod ash;
mod cluster;
mod separate;

use std::ops::ControlFlow;

use num_bigint::BigUint;

use self::ash::Ash;
use self::cluster::{CELL_BYTES, Cluster, Lab};
pub use self::separate::Tally;
use crate::bounds::FARTHEST;
use crate::{Error, Progress, Universe, boundary};

/// A multiple of the common periods. Before the end, a pattern is examined only if its population has this one.
const COMMON_PERIOD: u64 = 120;
/// Periods up to this are always looked for.
const SHORT_PERIOD: u64 = 32;
const MAX_PERIOD: u64 = 4096;
/// The most cells times generations to follow, in search of a longer period.
const MAX_WORK: u64 = 1 << 25;
/// The engines run at least this many generations in the time that the search for a period takes over one.
const ENGINE_LEAD: u64 = 128;
/// A pattern that has gained this many cells, and doubled, is followed no further.
const MAX_GROWTH: u32 = 1 << 18;

/// What a pattern becomes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Census {
    /// It becomes still lifes, oscillators and spaceships that never disturb each other.
    #[non_exhaustive]
    Settled {
        /// The first generation from which it is only those, or the present one if it already is.
        generation: BigUint,
        /// By falling count, and then by code.
        objects: Vec<Tally>,
    },
    /// It does not settle within these bounds, though it may beyond them.
    #[non_exhaustive]
    Unsettled {
        /// The limit that was given, or less if the pattern grew too large to follow.
        generations: u64,
        /// The longest period that was looked for.
        max_period: u64,
    },
}

impl Universe {
    /// Runs a copy of the pattern until it settles, for at most `limit` generations, and counts what is left.
    ///
    /// ```
    /// use life_universe::{Census, Universe};
    ///
    /// let r_pentomino: Universe = "b2o$2o$bo!".parse()?;
    /// let Census::Settled { generation, objects, .. } = r_pentomino.census(10_000)? else { panic!() };
    /// assert_eq!(generation, 1103_u32.into());
    /// assert_eq!((objects[0].count, objects[0].name), (8, Some("block")));
    /// # Ok::<(), life_universe::Error>(())
    /// ```
    ///
    /// # Errors
    /// On a bounded grid, under a rule that makes space blink, if `limit` or a coordinate is past 2^44, or if
    /// the pattern outgrows the memory allowed.
    pub fn census(&self, limit: u64) -> Result<Census, Error> {
        self.census_with(limit, |_| ControlFlow::Continue(()))
    }

    /// [`census`](Self::census), calling `observer` as it goes.
    ///
    /// # Errors
    /// As for `census`, and [`Error::Cancelled`] if `observer` breaks.
    pub fn census_with(
        &self,
        limit: u64,
        mut observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Census, Error> {
        self.take_census(limit, &mut observer)
    }

    pub(crate) fn take_census(
        &self,
        limit: u64,
        observer: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Census, Error> {
        if self.ruleset.grid().is_some() {
            return Err(Error::NoCensus("on a bounded grid"));
        } else if self.ruleset.rule().strobes() {
            return Err(Error::NoCensus("under a B0 rule that makes empty space blink"));
        } else if limit > FARTHEST {
            return Err(Error::TooLarge("a census runs for at most 2^44 generations"));
        }
        // The run goes a little past the limit, so that the last ship to leave is clear of the rest.
        let end = limit + limit / 16 + 1024;
        let mut lab = Lab::new(self, end, observer);
        let (mut probe, most) = (self.try_clone()?, self.population() * 2_u8 + MAX_GROWTH);
        let (mut age, mut halvings) = (0, end.ilog2() - 7);
        loop {
            let next = if age < end { end >> halvings } else { 2 * age };
            let earlier = probe.population();
            lab.advance(&mut probe, next - age - COMMON_PERIOD)?;
            let before = probe.population();
            lab.advance(&mut probe, COMMON_PERIOD)?;
            (age, halvings) = (next, halvings.saturating_sub(1));
            lab.done = age.min(end).into();
            let population = probe.population();
            let longest = self.longest_period(&population, &earlier);
            let is_last = age >= end && !self.may_run_on(age, &population, longest)
                || population > most && population != before;
            if population != before && !is_last {
                continue;
            }
            let cells = lab.cells(&probe)?;
            let max_period = match (is_last, age <= end) {
                (true, _) => longest,
                (false, true) => (age / 8).clamp(SHORT_PERIOD, longest),
                (false, false) => SHORT_PERIOD,
            };
            let unsettled = Census::Unsettled { generations: limit.min(age), max_period: longest };
            if let Some(ash) = Ash::of(&cells, max_period, &mut lab)? {
                if let Some(boundary) = &self.boundary {
                    let passed = ash.time_to_pass(&Cluster::still(boundary.cells.clone()));
                    lab.advance(
                        &mut probe,
                        Some(passed)
                            .filter(|&it| it <= boundary::MAX_CHECKS)
                            .ok_or(boundary::TOO_LONG)?,
                    )?;
                }
                let lifespan = self.lifespan(&ash, age, &mut lab)?;
                if lifespan > limit {
                    return Ok(unsettled);
                }
                let objects = separate::tally(ash.clusters, &mut lab)?;
                return Ok(Census::Settled { generation: &self.generation + lifespan, objects });
            } else if is_last {
                return Ok(unsettled);
            }
        }
    }

    /// The longest period that is worth looking for, in a pattern that had `earlier` cells at half its age.
    fn longest_period(&self, population: &BigUint, earlier: &BigUint) -> u64 {
        // Long periods cost much to rule out, and a pattern that is still growing fast has none.
        let work = if *population > earlier * 9_u8 / 8_u8 { MAX_WORK / 32 } else { MAX_WORK };
        let cells = u64::try_from(population).unwrap_or(u64::MAX).max(1);
        (work.min(self.options.max_memory as u64 / 64) / cells).clamp(SHORT_PERIOD, MAX_PERIOD)
    }

    /// Whether doubling the age costs less than ruling out periods up to `longest`, and can cause no error.
    fn may_run_on(&self, age: u64, population: &BigUint, longest: u64) -> bool {
        // In twice the time a pattern may cover four times the area.
        let has_room = population * 4_u8 * CELL_BYTES <= self.options.max_memory.into();
        has_room && self.boundary.is_none() && age < ENGINE_LEAD * (longest - SHORT_PERIOD)
    }

    /// The first generation from which the pattern is just the clusters of `ash`, which were found at `age`.
    fn lifespan(&self, ash: &Ash, age: u64, lab: &mut Lab) -> Result<u64, Error> {
        let time = |generation: u64| generation.cast_signed() - age.cast_signed();
        // Run backwards, ships pass through things. Only after the last such time does a match last.
        let clash = ash.last_clash(time(0)..0, lab)?;
        let (mut low, mut high) =
            (clash.map_or(0, |time| age.saturating_add_signed(time + 1)), age);
        let (mut base, mut base_age, first) = (self.try_clone()?, low, low);
        base.boundary = None;
        lab.advance(&mut base, low)?;
        while low < high {
            // The answer is usually soon after the clash, and short runs are cheap.
            let middle = low.midpoint(high).min(2 * low - first + 64);
            let mut probe = base.try_clone()?;
            lab.advance(&mut probe, middle - base_age)?;
            let expected = ash.at(time(middle));
            if probe.population() == expected.len().into() && lab.cells(&probe)? == expected {
                high = middle;
            } else {
                (low, base, base_age) = (middle + 1, probe, middle);
            }
        }
        Ok(low)
    }
}
