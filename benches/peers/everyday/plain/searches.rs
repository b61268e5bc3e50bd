//! Breadth-first search with a `Vec` for its queue, and Dijkstra's search and A* with a `BinaryHeap`.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter;

use super::{Cell, Flat, around};

pub(crate) const UNSEEN: u32 = u32::MAX;

/// The steps to each cell, as far as a cell that `is_goal`.
#[inline(always)]
pub(crate) fn bfs<const N: usize, const CUTS_CORNERS: bool>(
    Flat { cells, rows, cols }: Flat<'_>,
    from: Cell,
    mut is_goal: impl FnMut(usize, u32) -> bool,
) -> Vec<u32> {
    let (mut steps, mut queue, mut head) =
        (vec![UNSEEN; cells.len()], Vec::with_capacity(cells.len()), 0);
    steps[from.0 * cols + from.1] = 0;
    queue.push((from.0 as u32, from.1 as u32));
    while let Some(&(row, col)) = queue.get(head) {
        let (row, col) = (row as usize, col as usize);
        let so_far = steps[row * cols + col];
        if is_goal(row * cols + col, so_far) {
            break;
        }
        head += 1;
        around::<N>(
            (rows, cols),
            (row, col),
            #[inline(always)]
            |to_row, to_col, at| {
                if steps[at] == UNSEEN
                    && cells[at] != 0
                    && (CUTS_CORNERS
                        || cells[row * cols + to_col] != 0 && cells[to_row * cols + col] != 0)
                {
                    steps[at] = so_far + 1;
                    queue.push((to_row as u32, to_col as u32));
                }
            },
        );
    }
    steps
}

/// Any path with the fewest steps. Ours also has the fewest diagonals.
pub(crate) fn shortest_path<const N: usize>(
    map: Flat<'_>,
    from: Cell,
    to: Cell,
) -> Option<Vec<Cell>> {
    let goal = to.0 * map.cols + to.1;
    let steps = bfs::<N, true>(map, from, |at, _| at == goal);
    let mut path = vec![to; steps[goal].checked_add(1)? as usize];
    for nearer in (0..steps[goal]).rev() {
        around::<N>(
            (map.rows, map.cols),
            path[nearer as usize + 1],
            #[inline(always)]
            |row, col, at| {
                if steps[at] == nearer {
                    path[nearer as usize] = (row, col);
                }
            },
        );
    }
    Some(path)
}

/// Each cell's cost and, if there is a goal, its parent. `price` gets a step's two cells.
#[inline(always)]
pub(crate) fn dijkstra<const N: usize>(
    Flat { cells, rows, cols }: Flat<'_>,
    (from, goal): (Cell, Option<Cell>),
    budget: u32,
    price: impl Fn(Cell, Cell) -> Option<u32>,
    estimate: impl Fn(Cell) -> u32,
) -> (Vec<u32>, Vec<u32>) {
    let (mut costs, start) = (vec![UNSEEN; cells.len()], from.0 * cols + from.1);
    let mut parents = vec![0; if goal.is_some() { cells.len() } else { 0 }];
    // A cost and a cell in one word compare faster than a pair.
    let mut heap = BinaryHeap::with_capacity(64);
    heap.push(Reverse(u64::from(estimate(from)) << 32 | start as u64));
    costs[start] = 0;
    while let Some(Reverse(entry)) = heap.pop() {
        let here = entry as u32;
        let cell = ((here / cols as u32) as usize, (here % cols as u32) as usize);
        let so_far = costs[here as usize];
        if goal == Some(cell) {
            break;
        } else if (entry >> 32) as u32 > so_far + estimate(cell) {
            continue;
        }
        around::<N>(
            (rows, cols),
            cell,
            #[inline(always)]
            |row, col, at| {
                let Some(price) = price(cell, (row, col)) else { return };
                if so_far + price < costs[at] && so_far + price <= budget {
                    costs[at] = so_far + price;
                    if goal.is_some() {
                        parents[at] = here;
                    }
                    heap.push(Reverse(
                        u64::from(costs[at] + estimate((row, col))) << 32 | at as u64,
                    ));
                }
            },
        );
    }
    (costs, parents)
}

/// The cost of a cheapest path, and its cells by index.
#[inline(always)]
pub(crate) fn a_star<const N: usize>(
    map: Flat<'_>,
    (from, to): (Cell, Cell),
    price: impl Fn(Cell, Cell) -> Option<u32>,
    estimate: impl Fn(Cell) -> u32,
) -> Option<(u32, Vec<usize>)> {
    let (costs, parents) = dijkstra::<N>(map, (from, Some(to)), UNSEEN, price, estimate);
    let goal = Some(to.0 * map.cols + to.1).filter(|&goal| costs[goal] != UNSEEN)?;
    let back = iter::successors(Some(goal), |&at| (costs[at] > 0).then(|| parents[at] as usize));
    let mut path: Vec<usize> = back.collect();
    path.reverse();
    Some((costs[goal], path))
}

/// The price of entering a cell, where the map holds tolls.
#[inline(always)]
pub(crate) fn toll(map: Flat<'_>) -> impl Fn(Cell, Cell) -> Option<u32> {
    move |_, (row, col)| Some(u32::from(map.cells[row * map.cols + col])).filter(|&toll| toll > 0)
}

#[inline(always)]
pub(crate) fn manhattan(a: Cell, b: Cell) -> u32 {
    (a.0.abs_diff(b.0) + a.1.abs_diff(b.1)) as u32
}

/// The length of a shortest path that cuts no corner, with √2 taken as 1393 / 985.
pub(crate) fn octile_path(map: Flat<'_>, from: Cell, to: Cell) -> Option<f64> {
    let is_open = |row, col| map.cells[row * map.cols + col] != 0;
    let price = |a: Cell, b: Cell| {
        let is_straight = a.0 == b.0 || a.1 == b.1;
        let is_allowed =
            is_open(b.0, b.1) && (is_straight || is_open(a.0, b.1) && is_open(b.0, a.1));
        is_allowed.then_some(if is_straight { 985 } else { 1393 })
    };
    let estimate = |(row, col): Cell| {
        let (tall, wide) = (row.abs_diff(to.0) as u32, col.abs_diff(to.1) as u32);
        985 * tall.max(wide) + 408 * tall.min(wide)
    };
    a_star::<8>(map, (from, to), price, estimate).map(|(cost, _)| f64::from(cost) / 985.0)
}

/// The fewest steps to `to`, for a walker who may pass through one wall.
pub(crate) fn with_one_wall(
    Flat { cells, rows, cols }: Flat<'_>,
    from: Cell,
    to: Cell,
) -> Option<u32> {
    let (mut seen, mut queue, mut head) =
        (vec![false; 2 * cells.len()], Vec::with_capacity(cells.len()), 0);
    seen[2 * (from.0 * cols + from.1)] = true;
    queue.push((from.0 as u32, from.1 as u32, 0_u8, 0));
    while let Some(&(row, col, walls, steps)) = queue.get(head) {
        let cell = (row as usize, col as usize);
        if cell == to {
            return Some(steps);
        }
        head += 1;
        around::<4>(
            (rows, cols),
            cell,
            #[inline(always)]
            |row, col, at| {
                let walls = walls + u8::from(cells[at] == 0);
                if walls < 2 && !std::mem::replace(&mut seen[2 * at + usize::from(walls)], true) {
                    queue.push((row as u32, col as u32, walls, steps + 1));
                }
            },
        );
    }
    None
}
