//! Each routine against a naive one, on seeded inputs.

mod cells;
mod figures;
mod labelling;
mod steps;
mod table;
mod volumes;

use grid_kit::{BitGrid, Grid};

/// Widths on both sides of a word's end.
const WIDTHS: [usize; 7] = [1, 2, 7, 63, 64, 65, 130];

fn noise(rng: &mut fastrand::Rng, rows: usize, cols: usize) -> BitGrid {
    let density = rng.f64() * 0.8;
    BitGrid::from_fn(rows, cols, |_| rng.f64() < density)
}

/// Runs of a few labels, so that objects touch and come in pieces.
fn patchwork(rng: &mut fastrand::Rng, rows: usize, cols: usize) -> Grid<i64> {
    let mut label = 0;
    Grid::from_fn(rows, cols, |_| {
        label = if rng.u8(..4) == 0 {
            rng.choice([0, 0, 7, 9, 9, -2, 1 << 40]).unwrap()
        } else {
            label
        };
        label
    })
}

fn real(number: usize) -> f64 {
    u32::try_from(number).unwrap().into()
}

#[track_caller]
fn assert_near(found: f64, wanted: f64, within: f64) {
    assert!((found - wanted).abs() <= within * wanted.abs().max(1.0), "{found} is not {wanted}");
}
