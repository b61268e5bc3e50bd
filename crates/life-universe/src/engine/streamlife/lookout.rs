//! Noticing that StreamLife would pay. What is decided here changes only the speed.
//!
//! StreamLife spares HashLife the squares that hold nothing but ships going both ways along one line. So now
//! and then a sample of the newest nodes shows what share of the work goes on such squares. Splitting a pattern
//! into layers has a price too, so it waits until the rest of the run promises to repay that.

use std::mem::replace;

use life_kernel::{Block, Stepper};

use super::overlay::FLAT_LEVEL;
use super::ships::Motion;
use crate::engine::advance::Work;
use crate::engine::stack::lines::{Lines, Velocity, opposite};
use crate::engine::stack::plan::Plan;
use crate::tree::leaf::Leaf;
use crate::tree::store::{EMPTY, Id, LEAF_BIT, Store};

/// The least work between two looks, about fifty times what one takes. It grows with each line that is layered.
const LOOK_EVERY: Work = 4_000_000;
const SAMPLES: usize = 16;
const BLOCKS_PER_SAMPLE: usize = 8;
/// The work of splitting a pattern into layers and proving its lanes, for each of its leaves.
const PRICE_PER_LEAF: Work = 50_000;
/// The waste to come is taken to be at most this many times the waste that has been seen.
const MOST_AHEAD: Work = 16;

/// How to start a search again.
pub(crate) enum Advice {
    /// StreamLife has just been found to pay. Its price is the same for a step of any length, so take long ones.
    LongerSteps,
    /// Keep the streams along this line in layers too.
    Layer(Lines),
}

pub(crate) struct Lookout {
    /// The work of starting StreamLife, and whether it has been decided to.
    price: Work,
    has_paid: bool,
    /// The work that StreamLife would have spared so far.
    wasted: Work,
    /// How many times as long the rest of the run is as what has been seen of it.
    ahead: Work,
    /// The work and the number of nodes at the last look.
    work: Work,
    nodes: usize,
}

impl Lookout {
    /// For a pattern of this many leaves.
    pub(crate) fn new(leaves: u64) -> Self {
        Self {
            price: leaves.saturating_mul(PRICE_PER_LEAF),
            has_paid: false,
            wasted: 0,
            ahead: 1,
            work: 0,
            nodes: 0,
        }
    }

    /// Looks only at what happens from now on, when the run has `ahead` times as far to go as it has come.
    pub(crate) fn restart(&mut self, store: &Store, work: Work, ahead: Work) {
        self.ahead = ahead.clamp(1, MOST_AHEAD);
        (self.work, self.nodes) = (work, store.node_count());
    }

    /// Now and then, looks for another line whose streams are worth keeping in layers.
    #[inline]
    pub(crate) fn look(&mut self, store: &Store, plan: &Plan, work: Work) -> Option<Advice> {
        let is_time = work - self.work > LOOK_EVERY << (3 * plan.layered.0.count_ones());
        // Streams are moved only in squares above `FLAT_LEVEL`, and only by a full step.
        let may_pay = is_time && plan.is_full_step(FLAT_LEVEL + 1);
        may_pay.then(|| self.sample(store, plan.stepper, work, plan.layered))?
    }

    #[cold]
    fn sample(
        &mut self,
        store: &Store,
        stepper: &Stepper,
        work: Work,
        layered: Lines,
    ) -> Option<Advice> {
        let (first, spent) = (self.nodes, work - self.work);
        self.restart(store, work, self.ahead);
        let stride = self.nodes.checked_sub(first + SAMPLES)? / SAMPLES;
        let ids = (0..SAMPLES).filter_map(|sample| Id::try_from(first + sample * stride).ok());
        let count =
            |velocity| ids.clone().filter(|&id| is_opposed(store, stepper, id, velocity)).count();
        let counts =
            Lines(Lines::ALL.0 & !layered.0).each().map(|(line, velocity)| (line, count(velocity)));
        let (line, count) = counts.max_by_key(|&(_, count)| count)?;
        self.wasted += spent * count as Work / SAMPLES as Work;
        let pays = self.has_paid || self.wasted * self.ahead >= self.price;
        (pays && count >= SAMPLES / 4).then(|| {
            if replace(&mut self.has_paid, true) {
                Advice::Layer(line)
            } else {
                Advice::LongerSteps
            }
        })
    }
}

/// Whether a few blocks of a node hold only ships, some at this velocity and some at its opposite.
fn is_opposed(store: &Store, stepper: &Stepper, id: Id, velocity: Velocity) -> bool {
    let inner_cells =
        |block: &Block| block[8..56].iter().fold(0, |any, row| any | row << 8 >> 16) != 0;
    let mut seen = [false; 2];
    (0..BLOCKS_PER_SAMPLE).all(|way| {
        some_block(store, id, way).is_some_and(|block| {
            let [forward, back] =
                [velocity, opposite(velocity)].map(|velocity| Motion::of(stepper, block, velocity));
            seen = [seen[0] || inner_cells(&forward.ships), seen[1] || inner_cells(&back.ships)];
            !inner_cells(&std::array::from_fn(|y| {
                forward.after[y] & !(forward.ships[y] | back.ships[y])
            }))
        })
    }) && seen == [true; 2]
}

/// One of the 64x64 squares of a node that have a live cell. Each `way` takes other turns on the way down.
fn some_block(store: &Store, id: Id, mut way: usize) -> Option<[&Leaf; 4]> {
    // Pass over the nodes that `lanes` uses as questions.
    let mut quad = Some(store.children(id)).filter(|quad| !quad.contains(&Id::MAX))?;
    while quad.iter().all(|child| child & LEAF_BIT == 0) {
        // The parts overlap, so a lane that runs along the edge of one is in the middle of another.
        let mut live = store.ninths(quad).into_iter().filter(|&part| part != [EMPTY; 4]);
        quad = live.nth(way.checked_rem(live.clone().count())?)?;
        // Scramble it for the next level.
        way = (way * 31 + 7) % 1021;
    }
    Some(store.leaves(quad))
}
