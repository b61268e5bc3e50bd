//! Choosing between the engines by trying them.
//!
//! What tiles will cost is easy to foresee: so much a generation for each tile. What HashLife will
//! cost is not, since it starts slowly and may then become almost free. So HashLife runs on credit:
//!
//! 1. If tiles would finish in a moment, they run, and HashLife is not tried.
//! 2. Otherwise it starts with a grant: a fraction of what tiles would spend on the rest of the run.
//!    HashLife gains only from what repeats. So a random soup skips this first trial, and a pattern in which most
//!    leaves are repeats gets a grant that grows with its size, as HashLife's slow start does.
//! 3. Each step earns it what tiles would have spent on that step, and costs it its own work.
//! 4. When the credit runs out, tiles run for several times the work that was lost, and then
//!    HashLife is tried again with a larger grant.
//!
//! Failed trials thus take a bounded share of the time. The account is kept from one run to the next, so
//! that holds for many short runs too. An engine that runs out of memory hands over to the other, and the
//! run fails when neither can move.

use super::advance::{Advance, Work};
use super::hashlife::Steps;
use super::streamlife::Lookout;
use super::tiles::{self, TILE_WORK};
use crate::Error;
use crate::body::Body;
use crate::tree::Tree;

/// Tiles run for this many times the grant of the trial before.
const PATIENCE: Work = 16;
/// A time too short to notice.
const MOMENT: Work = 4_000_000;
/// The first grant is at most a time that is barely noticed, unless the pattern is repetitive.
const MOST_FIRST_GRANT: Work = 10_000_000;
/// Unpacking a tree into tiles, and packing them again, cost about as much as this many generations.
const CONVERSION: u64 = 100;
/// On a repetitive pattern, HashLife may fall this many generations behind tiles before it starts to gain. That
/// is risked only in a run at least twice as long.
const WARM_UP: u64 = 2 * CONVERSION;
/// A pattern of this many leaves with no two alike is taken for noise.
const MANY_LEAVES: u64 = 256;

pub(crate) struct Account {
    /// The work that tiles take to advance 16 leaves by one generation.
    rate: Work,
    /// What the next trial may be granted, once one has failed.
    next_grant: Option<Work>,
    /// What HashLife had left, if it finished the last run.
    credit: Option<Work>,
    /// The work that tiles must do before the next trial.
    tiles_due: Work,
}

impl Default for Account {
    fn default() -> Self {
        // A guess, that ten tiles hold 16 leaves.
        Self { rate: 10 * TILE_WORK, next_grant: None, credit: None, tiles_due: 0 }
    }
}

impl Account {
    pub(super) fn run(&mut self, body: &mut Body, run: &mut Advance) -> Result<(), Error> {
        while !run.is_finished() {
            let before = run.done.clone();
            let trial =
                if self.tiles_due == 0 { self.consider_hashlife(body, run) } else { Ok(()) };
            match trial {
                Ok(()) if run.is_finished() => break,
                Ok(()) | Err(Error::OutOfMemory) => {}
                Err(error) => return Err(error),
            }
            let start = run.work;
            let outcome = tiles::run(body, run, self.tiles_due.max(MOMENT));
            (self.credit, self.tiles_due) = (None, self.tiles_due.saturating_sub(run.work - start));
            match outcome {
                Ok(()) => {}
                Err(Error::OutOfMemory | Error::TooLarge(_)) if trial.is_ok() => {
                    let tree = body.tree_mut(run.max_memory)?;
                    return self.try_hashlife(tree, run, tree.leaf_count(), Work::MAX);
                }
                Err(Error::OutOfMemory) if run.done != before => self.tiles_due = 0,
                Err(Error::TooLarge(_)) => return trial,
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Tries HashLife, if the rest of the run is long enough to be worth it.
    fn consider_hashlife(&mut self, body: &mut Body, run: &mut Advance) -> Result<(), Error> {
        let left = u64::try_from(run.left()).unwrap_or(u64::MAX);
        let tile_work = if let Body::Tiles(tiles) = body {
            Some(tiles::work_a_generation(tiles))
        } else {
            None
        };
        if tile_work.is_some_and(|work| work.saturating_mul(left) <= MOMENT) {
            return Ok(());
        }
        let tree = body.tree_mut(run.max_memory)?;
        let leaves = tree.leaf_count();
        self.rate = tile_work.map_or(self.rate, |work| (16 * work / leaves.max(1)).max(1));
        let on_tiles = self.forecast(leaves, left.saturating_add(CONVERSION));
        if tile_work.is_none() && on_tiles <= MOMENT {
            return Ok(());
        }
        let distinct = tree.store.leaf_count();
        let is_first_trial = self.next_grant.is_none() && self.credit.is_none();
        let share = on_tiles / PATIENCE;
        let grant = self.next_grant.unwrap_or_else(|| {
            let least = MOMENT.min(on_tiles / 4) / run.steppers.slowness;
            let may_warm_up = distinct <= leaves / 2 && left >= 2 * WARM_UP;
            let warm_up = if may_warm_up { self.forecast(leaves, WARM_UP) } else { 0 };
            share.clamp(least, MOST_FIRST_GRANT).max(warm_up)
        });
        let credit = self.credit.take().unwrap_or(if self.next_grant.is_some() {
            grant.min(share)
        } else {
            grant
        });
        let outcome = if is_first_trial && leaves >= MANY_LEAVES && distinct >= leaves {
            Ok(())
        } else {
            self.try_hashlife(tree, run, leaves, credit)
        };
        if !run.is_finished() {
            self.tiles_due = grant.max(self.forecast(leaves, CONVERSION)).saturating_mul(PATIENCE);
            self.next_grant = Some(grant.saturating_mul(2));
        }
        outcome
    }

    /// What tiles would spend.
    fn forecast(&self, leaves: u64, generations: u64) -> Work {
        leaves.saturating_mul(self.rate).saturating_mul(generations) / 16
    }

    /// Runs HashLife until the end of the run or of its credit.
    fn try_hashlife(
        &mut self,
        tree: &mut Tree,
        run: &mut Advance,
        mut leaves: u64,
        mut credit: Work,
    ) -> Result<(), Error> {
        // StreamLife splits each distinct leaf once, however often it is repeated.
        let lookout = Lookout::new(leaves.min(tree.store.node_count() as u64));
        let mut steps = Steps::new(tree, run, Some(lookout));
        while let Some(exponent) = steps.next(run) {
            credit = credit.saturating_add(self.forecast(leaves, 2u64.saturating_pow(exponent)));
            let start = run.work;
            if !steps.take(tree, run, exponent, credit)? {
                return Ok(());
            }
            credit = credit.saturating_sub(run.work - start);
            // The count of leaves only sets how fast credit grows, so skip it while there is plenty.
            if credit / PATIENCE < run.work && !run.is_finished() {
                leaves = tree.leaf_count();
            }
        }
        // Cap what is carried over, or one long run would pay for HashLife on every short run after it.
        self.credit = Some(credit.min(MOST_FIRST_GRANT.max(run.work).saturating_mul(PATIENCE)));
        Ok(())
    }
}
