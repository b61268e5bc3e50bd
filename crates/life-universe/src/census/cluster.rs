//! Small patterns as sorted lists of cells, and the clusters among them that repeat by themselves.

use std::ops::ControlFlow;

use grid_kit::Dsu;
use itertools::{Itertools, iproduct};
use num_bigint::BigUint;

use crate::bounds::{FARTHEST, Place, corners};
use crate::{Cell, Error, Period, Progress, Rule, Universe};

/// The memory to allow for a listed cell: its nine entries in `neighbourhoods`, sorted, and its later phases.
pub(super) const CELL_BYTES: usize = 512;

/// A live cell as seen from a place next to it or under it: that place, the cell's bit in the 3x3 square around
/// the place, and its index in the list.
pub(super) type Sighting = (Place, u16, u32);

/// Calls `visit` for each place that has a live cell in its 3x3 square, in reading order, with that square.
pub(super) fn neighbourhoods(cells: &[Place], mut visit: impl FnMut(Place, u16, &[Sighting])) {
    let mut sightings = Vec::with_capacity(9 * cells.len());
    for (dy, dx) in iproduct!(-1..=1, -1..=1) {
        sightings.extend(
            cells
                .iter()
                .zip(0..)
                .map(|([y, x], index)| ([y + dy, x + dx], 1 << (4 + 3 * dy + dx), index)),
        );
    }
    // The stable sort only has to merge nine sorted runs.
    sightings.sort_by_key(|sighting: &Sighting| sighting.0);
    for seen in sightings.chunk_by(|a, b| a.0 == b.0) {
        visit(seen[0].0, seen.iter().fold(0, |square, sighting| square | sighting.1), seen);
    }
}

/// What the parts of a census share: the rule, the limit on memory and the observer.
pub(super) struct Lab<'a> {
    pub(super) rule: Rule,
    max_memory: usize,
    pub(super) done: BigUint,
    total: BigUint,
    observer: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
}

impl<'a> Lab<'a> {
    pub(super) fn new(
        universe: &Universe,
        total: u64,
        observer: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Self {
        let (rule, max_memory) = (universe.ruleset.rule(), universe.options.max_memory);
        Self { rule, max_memory, done: BigUint::ZERO, total: total.into(), observer }
    }

    /// Fails if this many cells are too many, or the observer has had enough.
    pub(super) fn allow(&mut self, cells: usize) -> Result<(), Error> {
        let memory = cells.saturating_mul(CELL_BYTES);
        if memory > self.max_memory {
            return Err(Error::OutOfMemory);
        }
        (self.observer)(Progress { done: &self.done, total: &self.total, memory })
            .continue_value()
            .ok_or(Error::Cancelled)
    }

    pub(super) fn advance(
        &mut self,
        universe: &mut Universe,
        generations: u64,
    ) -> Result<(), Error> {
        universe.advance_with(generations, |run| {
            (self.observer)(Progress { done: &self.done, total: &self.total, ..run })
        })
    }

    pub(super) fn cells(&mut self, universe: &Universe) -> Result<Vec<Place>, Error> {
        let corners =
            universe.bounds().into_iter().flat_map(|bounds| [bounds.start(), bounds.end()]);
        if corners.flatten().any(|at| *at.magnitude() > FARTHEST.into()) {
            return Err(Error::TooLarge("a census needs every cell within 2^44 of (0, 0)"));
        }
        self.allow(universe.population().try_into().unwrap_or(usize::MAX))?;
        Ok(universe.cells()?.map(|Cell { x, y }| [y, x]).collect())
    }

    /// Whether the middle of a 3x3 square lives on. Where space is alive for good, the cells are the dead ones.
    pub(super) fn lives(&self, square: u16) -> bool {
        if self.rule.next_state(0) {
            !self.rule.next_state(square ^ 0x1FF)
        } else {
            self.rule.next_state(square)
        }
    }

    pub(super) fn step(&mut self, cells: &[Place]) -> Result<Vec<Place>, Error> {
        self.allow(cells.len())?;
        let mut next = Vec::with_capacity(cells.len());
        neighbourhoods(cells, |place, square, _| next.extend(self.lives(square).then_some(place)));
        Ok(next)
    }

    /// Runs `cells` on, and groups the result by which ancestors have shared a neighbour. A spark that has left
    /// its oscillator thus still belongs to it.
    pub(super) fn groups(
        &mut self,
        cells: &[Place],
        generations: u64,
    ) -> Result<Vec<Vec<Place>>, Error> {
        let mut kin = Dsu::new(cells.len());
        let (mut now, mut ancestors) = (cells.to_vec(), (0..cells.len()).collect_vec());
        for _ in 0..generations {
            self.allow(now.len())?;
            let mut next = (Vec::new(), Vec::new());
            neighbourhoods(&now, |place, square, seen| {
                let ancestor = ancestors[seen[0].2 as usize];
                for other in &seen[1..] {
                    kin.union(ancestor, ancestors[other.2 as usize]);
                }
                next.extend(self.lives(square).then_some((place, ancestor)));
            });
            (now, ancestors) = next;
        }
        let kindred = ancestors.into_iter().map(|ancestor| kin.find(ancestor));
        Ok(kindred.zip(now).into_group_map().into_values().collect())
    }
}

/// Cells that repeat when they are alone. Time 0 is the generation at which they were found.
pub(super) struct Cluster {
    pub(super) phases: Vec<Vec<Place>>,
    /// How far it moves in a period.
    pub(super) shift: Place,
}

impl Cluster {
    pub(super) fn still(cells: Vec<Place>) -> Self {
        Self { phases: vec![cells], shift: [0, 0] }
    }

    pub(super) fn of(
        cells: Vec<Place>,
        max_period: u64,
        lab: &mut Lab,
    ) -> Result<Option<Self>, Error> {
        let mut phases = vec![cells];
        while phases.len() as u64 <= max_period {
            let (first, next) = (&phases[0], lab.step(&phases[phases.len() - 1])?);
            let Some(&[y, x]) = next.first() else { break };
            let shift = [y - first[0][0], x - first[0][1]];
            if first.iter().map(|[y, x]| [y + shift[0], x + shift[1]]).eq(next.iter().copied()) {
                return Ok(Some(Self { phases, shift }));
            }
            phases.push(next);
        }
        Ok(None)
    }

    /// The same cluster, with time 0 this many generations earlier.
    pub(super) fn rewound(&self, by: u64) -> Self {
        let times = (-by.cast_signed()..).take(self.phases.len());
        Self { phases: times.map(|time| self.at(time).collect()).collect(), shift: self.shift }
    }

    pub(super) fn period(&self) -> Period {
        Period { generations: self.phases.len() as u64, dx: self.shift[1], dy: self.shift[0] }
    }

    /// The cells at any time, past or future.
    pub(super) fn at(&self, time: i64) -> impl Iterator<Item = Place> + use<'_> {
        let period = self.period().generations.cast_signed();
        let [dy, dx] = self.shift.map(|by| by * time.div_euclid(period));
        let phase = usize::try_from(time.rem_euclid(period)).unwrap_or(0);
        self.phases[phase].iter().map(move |[y, x]| [y + dy, x + dx])
    }

    /// A box that glides along with the cluster, and always holds it and its neighbours with some room to
    /// spare. For each axis: its two sides at time 0, and its speed.
    #[expect(clippy::cast_precision_loss, reason = "all are far below 2^53")]
    pub(super) fn course(&self) -> Course {
        let mut course =
            self.shift.map(|by| [f64::MAX, f64::MIN, by as f64 / self.phases.len() as f64]);
        for (time, phase) in self.phases.iter().enumerate() {
            for ([low, high, speed], [least, most]) in course.iter_mut().zip(corners(phase)) {
                *low = low.min(least as f64 - *speed * time as f64 - 1.25);
                *high = high.max(most as f64 - *speed * time as f64 + 1.25);
            }
        }
        course
    }
}

pub(super) type Course = [[f64; 3]; 2];
