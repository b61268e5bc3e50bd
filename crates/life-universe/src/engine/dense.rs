//! Bounded grids, on `life-kernel`'s dense board.
//!
//! A finite board must repeat. A long run watches for that with Brent's method, comparing the board
//! with a snapshot whose age doubles, and then skips all the whole cycles that are left.

use grid_kit::{BitGrid, Shape};
use life_kernel::Stepper;

use super::Run;
use crate::Error;
use crate::tree::{Canvas, Point, Tree};

/// A run of more generations than this looks for a cycle.
const LONG_RUN: u32 = 1 << 12;
/// Cell updates in a unit of work.
const CELLS_PER_WORK: u64 = 64;

pub(super) fn run(
    tree: &mut Tree,
    stepper: &Stepper,
    shape: Shape,
    corner: Point,
    run: &mut Run,
) -> Result<(), Error> {
    let mut left = run.left();
    let is_long = left > LONG_RUN.into();
    let bytes = shape.rows() * shape.cols().div_ceil(64) * size_of::<u64>();
    if tree.store.bytes() + (bytes << u8::from(is_long)) > tree.max_memory {
        return Err(Error::OutOfMemory);
    }
    let mut board = tree.window(corner.clone(), shape, 0);
    // A vector is stepped whole, however narrow the board.
    let cells = (shape.rows() * shape.cols().max(512)) as u64;
    let stride = ((1 << 30) / cells).clamp(8, 256).next_power_of_two();
    let mut snapshot: Option<(BitGrid, u64)> = is_long.then(|| (board.clone(), 0));
    let (mut ahead, mut outcome) = (0, Ok(()));

    while left.bits() > 0 && outcome.is_ok() {
        let generations = u64::try_from(&left).map_or(stride, |left| left.min(stride));
        stepper.advance(&mut board, generations);
        left -= generations;
        ahead += generations;
        if let Some((old, taken)) = &mut snapshot {
            if *old == board {
                left %= ahead - *taken;
            } else if ahead >= 2 * *taken {
                old.clone_from(&board);
                *taken = ahead;
            }
        }
        outcome = run.spend(cells * generations / CELLS_PER_WORK, ahead);
    }

    drop(snapshot);
    let mut canvas = Canvas::new(tree.max_memory);
    canvas.paste_board(&board)?;
    *tree = canvas.finish(corner)?;
    run.done = &run.total - left;
    outcome
}
