//! The outlines and numbers of objects, over the image that they were found in.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::io::Write;

use grid_kit::{Connectivity, Grid, Pos};
use itertools::iproduct;

use super::paint::{scale_of, write_indexed};
use crate::error::Result;

/// The palette is this many greys, and then the colours below.
const GREYS: u8 = 128;
const OUTLINE: u8 = GREYS;
const NUMBER: u8 = GREYS + 1;
const COLOURS: [[u8; 3]; 2] = [[255, 200, 40], [110, 230, 255]];

/// The digits and then the minus sign, as five rows of three dots: one octal digit a row.
const GLYPHS: [u16; 11] = [
    0o75557, 0o26227, 0o71747, 0o71317, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717,
    0o00700,
];
/// Pixels along the side of a dot.
const DOT: usize = 2;

/// Writes a PNG of `image` in greys, with the outline and the number of each label but 0.
///
/// # Errors
/// If writing fails, the grid has no cells, or the feature `png` is off.
///
/// # Panics
/// If the shapes differ.
#[expect(
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    reason = "a grey is from 0 to `GREYS`"
)]
pub fn write_overlay(out: impl Write, image: &Grid<f64>, labels: &Grid<i64>) -> Result<()> {
    assert_eq!(image.shape(), labels.shape(), "the image and the labels differ in shape");
    let finite = image.iter().copied().filter(|value| value.is_finite());
    let (least, most) = (finite.clone().fold(f64::MAX, f64::min), finite.fold(f64::MIN, f64::max));
    let grey =
        |value: f64| (((value - least) / (most - least) * f64::from(GREYS)) as u8).min(GREYS - 1);
    let scale = scale_of(labels.shape());
    let mut pixels = Grid::new(labels.rows() * scale, labels.cols() * scale, 0);
    let width = pixels.cols();
    for (cells, band) in
        image.iter_rows().zip(pixels.as_mut_slice().chunks_mut((scale * width).max(1)))
    {
        band.chunks_mut(scale).zip(cells).for_each(|(side, &value)| side.fill(grey(value)));
        (1..scale).for_each(|row| band.copy_within(..width, row * width));
    }
    for (pos, label) in labels.enumerate().filter(|(_, label)| **label != 0) {
        for other in
            labels.neighbours(pos, Connectivity::Eight).filter(|&other| labels[other] != *label)
        {
            // The side or the corner of this cell's square that faces the other cell.
            let facing = |at: usize, other: usize| match other.cmp(&at) {
                Ordering::Less => at * scale..at * scale + 1,
                Ordering::Equal => at * scale..(at + 1) * scale,
                Ordering::Greater => (at + 1) * scale - 1..(at + 1) * scale,
            };
            facing(pos.row, other.row)
                .for_each(|row| pixels.row_mut(row)[facing(pos.col, other.col)].fill(OUTLINE));
        }
    }
    let mut sums = BTreeMap::new();
    for pos in labels.shape().positions().filter(|&pos| labels[pos] != 0) {
        let [rows, cols, count] = sums.entry(labels[pos]).or_insert([0_u64; 3]);
        (*rows, *cols, *count) = (*rows + pos.row as u64, *cols + pos.col as u64, *count + 1);
    }
    for (label, [rows, cols, count]) in sums {
        let middle = |sum: u64| (sum * scale as u64 / count) as usize + scale / 2;
        print(&mut pixels, Pos::new(middle(rows), middle(cols)), &label.to_string());
    }
    write_indexed(out, &pixels, palette())
}

/// Whether a file that starts with these bytes, of which 1,024 are enough, is one that [`write_overlay`] wrote.
#[must_use]
pub fn is_overlay(start: &[u8]) -> bool {
    let chunk: Vec<u8> = b"PLTE".iter().copied().chain(palette().flatten()).collect();
    start.starts_with(b"\x89PNG") && memchr::memmem::find(start, &chunk).is_some()
}

fn palette() -> impl Iterator<Item = [u8; 3]> {
    (0..GREYS).map(|grey| [2 * grey; 3]).chain(COLOURS)
}

/// Prints on a black plate, as near to `centre` as the picture allows.
fn print(pixels: &mut Grid<u8>, centre: Pos, number: &str) {
    let (height, width) = (7 * DOT, (4 * number.len() + 1) * DOT);
    let top = centre.row.saturating_sub(height / 2).min(pixels.rows().saturating_sub(height));
    let left = centre.col.saturating_sub(width / 2).min(pixels.cols().saturating_sub(width));
    for (y, x) in iproduct!(0..height.min(pixels.rows()), 0..width.min(pixels.cols())) {
        let (row, place, col) = (y / DOT, x / DOT / 4, x / DOT % 4);
        let glyph = number
            .chars()
            .nth(place)
            .map_or(0, |digit| GLYPHS[digit.to_digit(10).unwrap_or(10) as usize]);
        let is_lit =
            (1..=5).contains(&row) && col > 0 && glyph >> (3 * (5 - row) + 3 - col) & 1 == 1;
        pixels[(top + y, left + x)] = if is_lit { NUMBER } else { 0 };
    }
}
