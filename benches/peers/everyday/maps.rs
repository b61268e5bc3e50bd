//! The inputs of the everyday rows.

use fastrand::Rng;
use grid_kit::Connectivity::Four;
use grid_kit::{BitGrid, Grid, Pos};

pub(super) struct Map {
    pub(super) kind: &'static str,
    /// 1 for an open cell, and 0 for a wall.
    pub(super) cells: Grid<u8>,
    /// From 1 to 9 for an open cell, and 0 for a wall.
    pub(super) tolls: Grid<u8>,
    /// An open cell.
    pub(super) from: Pos,
    /// Open cells: one about six steps from that, and one across the map.
    pub(super) goals: [(&'static str, Pos); 2],
}

impl Map {
    /// The mask of the open cells. Making it counts in our time.
    pub(super) fn floor(&self) -> BitGrid {
        self.cells.mask(|&cell| cell != 0)
    }

    /// The mask of the walls.
    pub(super) fn walls(&self) -> BitGrid {
        self.cells.mask(|&cell| cell == 0)
    }
}

/// The five kinds of map. Both sides must be at least 3.
pub(super) fn maps(rows: usize, cols: usize) -> [Map; 5] {
    let mut rng = Rng::with_seed(30);
    let mut noise = |open: f64| Grid::from_fn(rows, cols, |_| u8::from(rng.f64() < open));
    let joined = |kind, cells: Grid<u8>| {
        let regions = cells.mask(|&cell| cell != 0).regions(Four);
        let region = || regions.largest().into_iter().flat_map(|it| regions.cells(it.label()));
        let nearest = |to: Pos| region().min_by_key(|pos| pos.manhattan(to)).unwrap_or(to);
        let from = nearest(Pos::new(rows / 8, cols / 8));
        let ends = [from, nearest(from + (3, 4)), nearest(Pos::new(rows - 1, cols - 1))];
        map(kind, cells, ends)
    };
    // A wall with no door parts the far goal from the start, and the near goal is shut in.
    let (from, near) = (Pos::default(), Pos::new(3.min(rows - 1), 4.min(cols - 1)));
    let is_divide =
        |pos: Pos| if rows > cols { pos.row == rows * 3 / 4 } else { pos.col == cols * 3 / 4 };
    let walled =
        Grid::from_fn(rows, cols, |pos| u8::from(pos.chebyshev(near) != 1 && !is_divide(pos)));
    [
        joined("open", noise(1.0)),
        joined("dense", noise(0.1)),
        joined("noisy", noise(0.7)),
        joined("maze", grid_kit_benches::maze(rows, cols)),
        map("walled off", walled, [from, near, Pos::new(rows - 1, cols - 1)]),
    ]
}

fn map(kind: &'static str, mut cells: Grid<u8>, ends: [Pos; 3]) -> Map {
    for end in ends {
        cells[end] = 1;
    }
    let (mut rng, [from, near, far]) = (Rng::with_seed(31), ends);
    let tolls = cells.map(|&cell| cell * rng.u8(1..=9));
    Map { kind, cells, tolls, from, goals: [("near", near), ("far", far)] }
}
