//! Distance fields and cut cells, beside the textbook's searches on a flat framed array. They are what
//! a careful programmer writes by hand, and far faster than a graph library.

use anyhow::{Context, Result};
use grid_kit::Connectivity::Four;
use grid_kit::Grid;
use itertools::Itertools;

use crate::Options;
use crate::everyday::plain::problems::cut_cells_from;
use crate::images::pack;
use crate::measure::Case;
use crate::paths::largest_region;

const UNSEEN: u32 = u32::MAX;

pub(crate) fn bfs(options: &Options) -> Result<Vec<Case>> {
    let case = |(name, map): &(String, Grid<u8>)| {
        let map = map.padded(1, 0);
        let start = largest_region(&pack(&map))?.ones().next().context("no cell is open")?;
        let ours = options.time(|| pack(&map).distances([start], Four));
        let theirs =
            options.time(|| textbook_bfs(&map, map.shape().index_of(start))).map(|field| {
                let steps = |number: u32| (number != UNSEEN).then(|| number.checked_sub(1))?;
                field.into_iter().map(|number| Some(steps(number)? as usize)).collect()
            });
        Case::new(name, "array BFS", ours.map(|field| field.to_grid().into_vec()), theirs)
    };
    options.maps()?.iter().map(case).collect()
}

/// One more than each distance. A wall is 0, so one load says whether to go on.
#[expect(clippy::cast_possible_truncation, reason = "a map has at most 2^30 cells")]
fn textbook_bfs(map: &Grid<u8>, start: usize) -> Vec<u32> {
    let mut field = map.iter().map(|&cell| if cell == 1 { UNSEEN } else { 0 }).collect_vec();
    let (mut queue, mut head, cols) = (Vec::with_capacity(field.len()), 0, map.cols());
    field[start] = 1;
    queue.push(start as u32);
    while let Some(&at) = queue.get(head) {
        head += 1;
        let at = at as usize;
        let number = field[at] + 1;
        for next in [at - cols, at - 1, at + 1, at + cols] {
            if field[next] == UNSEEN {
                field[next] = number;
                queue.push(next as u32);
            }
        }
    }
    field
}

/// The peer only finds the cells. We also measure what each cuts off, and rank them.
pub(crate) fn cuts(options: &Options) -> Result<Vec<Case>> {
    let case = |(name, map): &(String, Grid<u8>)| {
        let map = map.padded(1, 0);
        let ours = options.time(|| pack(&map).cut_cells());
        let ours = ours.map(|cuts| {
            cuts.iter().map(|cut| map.shape().index_of(cut.pos())).sorted().collect_vec()
        });
        let theirs =
            options.time(|| cut_cells_from(map.as_slice(), map.cols(), 0..map.shape().area()).0);
        let theirs = theirs.map(|is_cut| is_cut.into_iter().positions(|is_cut| is_cut).collect());
        Case::new(name, "array Tarjan", ours, theirs)
    };
    options.maps()?.iter().map(case).collect()
}
