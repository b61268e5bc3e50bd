//! Parting clusters into objects, as Catagolue does: as far as each part still runs by itself as it did in the whole.
//!
//! Cells that touch, in one phase or from one to the next, are an island, and cannot be parted. Two islands bear
//! on each other only through an empty place that stays empty, but would come alive without some of them.

use std::cmp::Reverse;

use foldhash::HashMap;
use grid_kit::Dsu;
use itertools::Itertools;

use super::cluster::{Cluster, Lab, neighbourhoods};
use crate::apgcode::Encoder;
use crate::bounds::Place;
use crate::{Error, Rule};

/// A line is a code and its name.
const NAMES: &str = include_str!("names.txt");
/// The bit of the middle cell in a 3x3 square.
const MIDDLE: u16 = 1 << 4;
/// After this many tries at sharing out its islands, a cluster counts as one object.
const MAX_TRIES: usize = 1 << 18;

/// One kind of object in a [`Census`](crate::Census).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Catagolue's code for it.
    pub apgcode: String,
    /// Its name, if it is a common object of Life and runs here as it does there.
    pub name: Option<&'static str>,
    /// How many there are.
    pub count: u64,
}

pub(super) fn tally(clusters: Vec<Cluster>, lab: &mut Lab) -> Result<Vec<Tally>, Error> {
    let shape = |it: &Cluster| {
        it.at(0).map(|[y, x]| [y - it.phases[0][0][0], x - it.phases[0][0][1]]).collect_vec()
    };
    let alike = clusters.into_iter().into_group_map_by(shape).into_values();
    let mut waiting = alike.map(|mut same| (same.len() as u64, same.swap_remove(0))).collect_vec();
    let (mut encoder, mut counts) = (Encoder::new(lab.rule), HashMap::default());
    while let Some((count, cluster)) = waiting.pop() {
        let parts = parts(&cluster, lab)?;
        if parts.len() > 1 {
            for part in parts {
                let part = Cluster::of(part, cluster.period().generations, lab)?;
                waiting.push((count, part.expect("a part runs as it did in the whole")));
            }
            continue;
        }
        let mut is_as_in_life = true;
        for phase in &cluster.phases {
            encoder.add(phase);
            neighbourhoods(phase, |_, square, _| {
                is_as_in_life &= lab.lives(square) == Rule::LIFE.next_state(square);
            });
        }
        let apgcode = encoder.finish(cluster.period(), cluster.phases[0].len());
        let name = NAMES.lines().find_map(|line| line.strip_prefix(&apgcode)?.strip_prefix(' '));
        *counts.entry((apgcode, name.filter(|_| is_as_in_life))).or_default() += count;
    }
    let sorted = counts.into_iter().map(|(kind, count)| (Reverse(count), kind)).sorted();
    Ok(sorted.map(|(Reverse(count), (apgcode, name))| Tally { apgcode, name, count }).collect())
}

/// An empty place between islands: each one's number, and its cells in the square around the place.
type Gap = Vec<(usize, u16)>;

fn join(sets: &mut Dsu, gap: &Gap) {
    for side in gap {
        sets.union(gap[0].0, side.0);
    }
}

/// Whether the place stays empty beside each part alone, when `part_of` shares out the islands.
fn stays_empty(gap: &Gap, part_of: impl Fn(usize) -> usize, lab: &Lab) -> bool {
    let square = |part| gap.iter().filter(|it| part_of(it.0) == part).map(|it| it.1).sum();
    gap.iter().all(|it| !lab.lives(square(part_of(it.0))))
}

/// The first phase in two or more parts that each run by themselves, or else whole.
fn parts(cluster: &Cluster, lab: &mut Lab) -> Result<Vec<Vec<Place>>, Error> {
    let Cluster { phases, shift } = cluster;
    // The cells of all phases are numbered in one row.
    let starts = phases
        .iter()
        .scan(0, |sum, it| Some(std::mem::replace(sum, *sum + it.len())))
        .collect_vec();
    let (mut islands, mut gaps) = (Dsu::new(phases.iter().map(Vec::len).sum()), Vec::<Gap>::new());
    for (time, phase) in phases.iter().enumerate() {
        lab.allow(phase.len() + gaps.len() / 2)?;
        let next = (time + 1) % phases.len();
        let [dy, dx] = if next == 0 { *shift } else { [0, 0] };
        neighbourhoods(phase, |[y, x], square, seen| {
            let around = seen.iter().map(|&(_, bit, index)| (starts[time] + index as usize, bit));
            // The number of the cell at this place, if it is alive now, and if it is in the next phase.
            let alive_now = around.clone().find_map(|(cell, bit)| (bit == MIDDLE).then_some(cell));
            let alive_next = phases[next]
                .binary_search(&[y - dy, x - dx])
                .ok()
                .map(|index| starts[next] + index);
            let could_be_born = || (1..square).any(|some| some & square == some && lab.lives(some));
            if let Some(middle) = alive_next.or(alive_now) {
                around.for_each(|(cell, _)| _ = islands.union(middle, cell));
            } else if could_be_born() {
                gaps.push(around.collect());
            }
        });
    }
    // Where just two islands meet and one needs the other, they are one.
    for gap in &gaps {
        let roots: HashMap<_, _> = gap.iter().map(|it| (it.0, islands.find(it.0))).collect();
        if roots.values().unique().count() == 2 && !stays_empty(gap, |cell| roots[&cell], lab) {
            join(&mut islands, gap);
        }
    }
    // Each island has a cell in the first phase, where they are numbered in reading order.
    let roots = (0..phases[0].len()).map(|cell| islands.find(cell)).collect_vec();
    let numbers: HashMap<_, _> = roots.iter().unique().zip(0..).collect();
    gaps.iter_mut().flatten().for_each(|it| it.0 = numbers[&islands.find(it.0)]);
    gaps.retain(|gap| !gap.iter().map(|it| it.0).all_equal());
    let part_of = share_out(numbers.len(), gaps, lab);
    let parts = roots.iter().map(|root| part_of[numbers[root]]).zip(phases[0].iter().copied());
    Ok(parts.into_group_map().into_values().collect())
}

/// A part for each island: more than one part, if there is a way that keeps every gap empty.
fn share_out(islands: usize, gaps: Vec<Gap>, lab: &Lab) -> Vec<usize> {
    let mut linked = Dsu::new(islands);
    for gap in &gaps {
        join(&mut linked, gap);
    }
    if linked.count() > 1 {
        return (0..islands).map(|island| linked.find(island)).collect();
    }
    // Backtracking: each island in turn tries a new part, and then each earlier one.
    let by_last =
        gaps.into_iter().unique().into_group_map_by(|gap| gap.iter().map(|it| it.0 + 1).max());
    let mut choices = vec![0];
    for _ in 0..MAX_TRIES {
        let mut decided = by_last.get(&Some(choices.len())).into_iter().flatten();
        if decided.all(|gap| stays_empty(gap, |island| choices[island], lab)) {
            if choices.len() == islands {
                return choices;
            }
            choices.push(choices.iter().max().map_or(0, |most| most + 1));
        } else if let Some(open) = choices.iter().rposition(|&part| part > 0) {
            choices.truncate(open + 1);
            choices[open] -= 1;
        }
    }
    vec![0; islands]
}
