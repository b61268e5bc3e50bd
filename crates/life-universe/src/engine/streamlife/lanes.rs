//! Proof that two streams pass each other untouched.
//!
//! A square is a *stream* if all of it moves at one velocity. Its *lanes* are the lines along which its cells
//! travel. A cell's state four generations on depends on the 9x9 cells around it. So if two streams run along the
//! same direction, in lanes so far apart that no 9x9 square touches both, each goes on as if it were alone.

use std::array;

use bytemuck::cast;
use grid_kit::set_bits;
use itertools::Itertools;

use super::ships::Motion;
use crate::engine::stack::lines::{PERIOD, Velocity};
use crate::engine::stack::{BLOCK_LEVEL, BLOCK_WORK, Stack};
use crate::error::Full;
use crate::tree::key::Key;
use crate::tree::leaf::gather;
use crate::tree::store::{EMPTY, Id, Quad};

/// The highest level whose lanes fit `i32`.
pub(super) const MOST_LEVEL: u32 = 29;

/// Up to 16 ranges of lanes, as `[start, end]` in rising order, and then empty ones. They are the size of
/// a leaf, so the table of leaves stores them, and an [`Id`] names them.
type Ranges = [[i32; 2]; 16];

/// The lane of the cell `[x, y]`. It is the same for a velocity and its opposite.
fn lane([x, y]: [i32; 2], [across, down]: Velocity) -> i32 {
    if across == 0 { x } else { y - x * (across * down).signum() }
}

/// The node whose memo remembers whether `id` is a stream of this velocity. The square's own memo is taken by its
/// result, so the question gets a node to itself, and `Id::MAX` keeps that from matching a real square.
fn question(id: Id, [across, down]: Velocity) -> Quad {
    [id, Id::MAX, across.cast_unsigned(), down.cast_unsigned()]
}

impl Stack<'_> {
    /// Whether the two sets of lanes that [`Self::lanes`] returned have none in common.
    pub(super) fn are_apart(&self, first: Id, second: Id) -> bool {
        let mut pairs = self.ranges(first).cartesian_product(self.ranges(second));
        pairs.all(|([a, b], [c, d])| b <= c || d <= a)
    }

    fn ranges(&self, lanes: Id) -> impl Iterator<Item = [i32; 2]> + Clone + use<> {
        cast::<_, Ranges>(*self.store.leaf(lanes))
            .into_iter()
            .take_while(|[start, end]| start < end)
    }

    /// The lanes of a square, if it is a stream of this velocity. They include a margin, so that two streams with
    /// no lane in common cannot touch.
    ///
    /// `None` is always safe, and is also the answer when the memory is full or the lanes are too many.
    pub(super) fn lanes(
        &mut self,
        id: Id,
        level: u32,
        velocity: Velocity,
    ) -> Result<Option<Id>, Full> {
        let question = self.store.join(question(id, velocity))?;
        self.answer_lanes(question, level, velocity)
    }

    fn answer_lanes(
        &mut self,
        question: Id,
        level: u32,
        velocity: Velocity,
    ) -> Result<Option<Id>, Full> {
        let ([id, ..], memo) = (self.store.children(question), self.store.memo(question));
        if memo.key != Key::NONE {
            return Ok((memo.key == Key::STREAM).then_some(memo.result));
        } else if id == EMPTY || self.store.bytes() > self.plan.max_memory {
            return Ok((id == EMPTY).then_some(EMPTY));
        }
        self.work += BLOCK_WORK;
        let ranges = if level == BLOCK_LEVEL {
            self.ranges_of_block(id, velocity)
        } else {
            self.ranges_of_parts(id, level, velocity)?
        };
        let lanes =
            ranges.and_then(joined).map(|ranges| self.store.add_leaf(&cast(ranges))).transpose()?;
        self.store.remember(
            question,
            lanes.map_or(Key::NO_STREAM, |_| Key::STREAM),
            lanes.unwrap_or(EMPTY),
        );
        Ok(lanes)
    }

    #[expect(
        clippy::cast_possible_truncation,
        clippy::cast_possible_wrap,
        reason = "a block is small"
    )]
    fn ranges_of_block(&self, id: Id, velocity: Velocity) -> Option<Vec<[i32; 2]>> {
        let leaves = self.store.leaves(self.store.children(id));
        // The most lanes between the middle of a 9x9 square and its edge.
        let reach = PERIOD as i32 * if velocity.contains(&0) { 1 } else { 2 };
        let cells = (0..)
            .zip(gather(leaves))
            .flat_map(|(y, row)| set_bits(row).map(move |x| [x as i32, y]));
        let widened =
            cells.map(|cell| lane(cell, velocity)).map(|lane| [lane - reach, lane + reach + 1]);
        Motion::of(self.plan.stepper, leaves, velocity).is_uniform.then(|| widened.collect())
    }

    /// The lanes of a square, from those of its nine parts. They overlap, so a ship that lies across the edge of one is
    /// whole in another.
    fn ranges_of_parts(
        &mut self,
        id: Id,
        level: u32,
        velocity: Velocity,
    ) -> Result<Option<Vec<[i32; 2]>>, Full> {
        let (start, mut ranges) = (self.pinned.len(), Vec::new());
        self.pinned.push(id);
        self.cut_into_ninths(start)?;
        for part in self.pinned.drain(start..) {
            self.store.queue_node(&mut self.nodes, question(part, velocity));
        }
        self.store.add_nodes(&mut self.nodes, &mut self.pinned)?;
        let questions: [Id; 9] = array::from_fn(|place| self.pinned[start + place]);
        self.pinned.truncate(start);
        for (place, question) in (0..).zip(questions) {
            let Some(lanes) = self.answer_lanes(question, level - 1, velocity)? else {
                return Ok(None);
            };
            let offset = lane([place % 3, place / 3], velocity) << (level - 2);
            ranges.extend(self.ranges(lanes).map(|range| range.map(|lane| lane + offset)));
        }
        Ok(Some(ranges))
    }
}

/// Sorts ranges and joins those that overlap.
fn joined(mut ranges: Vec<[i32; 2]>) -> Option<Ranges> {
    ranges.sort_unstable();
    ranges.dedup_by(|next, last| {
        let overlaps = next[0] <= last[1];
        if overlaps {
            last[1] = last[1].max(next[1]);
        }
        overlaps
    });
    let mut all = Ranges::default();
    all.get_mut(..ranges.len())?.copy_from_slice(&ranges);
    Some(all)
}
