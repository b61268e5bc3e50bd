//! Choosing between the engines by trying them.
//!
//! What tiles will cost is easy to foresee: so much a generation for each tile. What HashLife will
//! cost is not, since it starts slowly and may then become almost free. So HashLife runs on credit:
//!
//! 1. It starts with a grant: a fraction of what tiles would spend on the rest of the run.
//! 2. Each step earns it what tiles would have spent on that step, and costs it its own work.
//! 3. When the credit runs out, tiles run for several times the work that was lost, and then
//!    HashLife is tried again with a larger grant.
//!
//! Failed trials thus take a bounded share of the time. An engine that runs out of memory hands over
//! to the other, and the run fails when neither can move.

use life_kernel::Stepper;

use super::hashlife::{self, Steps};
use super::tiles::{self, TILE_WORK};
use super::{Run, Work};
use crate::Error;
use crate::tree::Tree;

/// Tiles run for this many times the grant of the trial before.
const PATIENCE: Work = 16;
/// The first grant is at least a time too short to notice, and at most one that is barely noticed.
const FIRST_GRANT: [Work; 2] = [4_000_000, 10_000_000];

pub(super) fn run(tree: &mut Tree, stepper: &Stepper, run: &mut Run) -> Result<(), Error> {
    // The work of tiles for a generation of 16 leaves; at first a guess, that ten tiles hold them.
    let mut rate = 10 * TILE_WORK;
    let mut grant = None;
    while !run.is_finished() {
        let before = run.done.clone();
        let leaves = tree.leaf_count();
        let share =
            forecast(leaves, rate, u64::try_from(run.left()).unwrap_or(u64::MAX)) / PATIENCE;
        let allowed = grant.unwrap_or_else(|| share.clamp(FIRST_GRANT[0], FIRST_GRANT[1]));
        let credit = if grant.is_some() { allowed.min(share) } else { allowed };
        let trial = try_hashlife(tree, stepper, run, leaves, rate, credit);
        match trial {
            Ok(()) if run.is_finished() => break,
            Ok(()) | Err(Error::OutOfMemory) => {}
            Err(error) => return Err(error),
        }

        // Unpacking and packing the tiles cost about as much as 100 generations.
        let budget = allowed.max(forecast(leaves, rate, 100)).saturating_mul(PATIENCE);
        match tiles::run(tree, stepper, run, budget) {
            Ok(latest) => rate = (16 * latest / tree.leaf_count().max(1)).max(1),
            Err(Error::OutOfMemory | Error::TooLarge(_)) if trial.is_ok() => {
                return hashlife::run(tree, stepper, run);
            }
            Err(Error::OutOfMemory) if run.done != before => {}
            Err(Error::TooLarge(_)) => return trial,
            Err(error) => return Err(error),
        }
        grant = Some(allowed.saturating_mul(2));
    }
    Ok(())
}

/// What tiles would spend.
fn forecast(leaves: u64, rate: Work, generations: u64) -> Work {
    leaves.saturating_mul(rate).saturating_mul(generations) / 16
}

/// Runs HashLife until the end of the run or of its credit.
fn try_hashlife(
    tree: &mut Tree,
    stepper: &Stepper,
    run: &mut Run,
    mut leaves: u64,
    rate: Work,
    mut credit: Work,
) -> Result<(), Error> {
    let mut steps = Steps::new(tree, run);
    while let Some(exponent) = steps.next(run) {
        credit = credit.saturating_add(forecast(leaves, rate, 2u64.saturating_pow(exponent)));
        let start = run.work;
        if !hashlife::step(tree, stepper, run, exponent, credit)? {
            break;
        }
        credit = credit.saturating_sub(run.work - start);
        // Counting is not free, and is of no use while the credit dwarfs all the work so far.
        if credit / PATIENCE < run.work && !run.is_finished() {
            leaves = tree.leaf_count();
        }
    }
    Ok(())
}
