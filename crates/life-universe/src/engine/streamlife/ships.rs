//! Telling the cells of a block that belong to spaceships, by where they are four generations later.

use life_kernel::{Block, Stepper};

use crate::engine::stack::lines::{PERIOD, Velocity};
use crate::tree::leaf::{Leaf, gather};

/// A block a period later, and how that differs from the block simply moved at some velocity.
pub(super) struct Motion {
    pub(super) after: Block,
    /// The cells of `after` that seem to be ships of the velocity: those with no difference within two cells.
    pub(super) ships: Block,
    /// Whether there is no difference at all. Nothing is known within a period of the block's edge.
    pub(super) is_uniform: bool,
}

impl Motion {
    #[inline(never)]
    pub(super) fn of(stepper: &Stepper, leaves: [&Leaf; 4], [x, y]: Velocity) -> Self {
        const EDGE: usize = PERIOD as usize;
        let mut motion = Self { after: [0; 64], ships: [0; 64], is_uniform: false };
        stepper.advance_blocks(
            1,
            PERIOD,
            #[inline(always)]
            |_| gather(leaves),
            #[inline(always)]
            |_, &after| {
                let before = gather(leaves);
                let moved = &before[EDGE.wrapping_add_signed(-y as isize)..][..64 - 2 * EDGE];
                let mut near = [0; 64 + 2 * EDGE];
                for row in 0..64 - 2 * EDGE {
                    let moved = moved[row].rotate_left(x.cast_unsigned());
                    let differs = (moved ^ after[row + EDGE]) & u64::MAX << EDGE & u64::MAX >> EDGE;
                    let wide = differs | differs << 1 | differs >> 1;
                    near[row + 2 * EDGE] = wide | wide << 1 | wide >> 1;
                }
                for row in 0..64 {
                    let around = |down: usize| near[row + EDGE - 2 + down];
                    motion.ships[row] =
                        after[row] & !(around(0) | around(1) | around(2) | around(3) | around(4));
                }
                motion.after = after;
                motion.is_uniform = near.iter().fold(0, |any, row| any | row) == 0;
            },
        );
        motion
    }
}
