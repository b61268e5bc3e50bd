//! Framing a Life pattern, and turning its cells into pixels.
//!
//! A small pattern gets a square of pixels for each cell. In a large one a pixel covers many cells,
//! and is sampled 4x4 times, so that dense parts are brighter and a lone glider still shows.

use std::io::Write;

use grid_kit::{BitGrid, Element, Grid, Pos, Shape};
use life_universe::{BigInt, Universe};

use crate::draw::paint::write_indexed;
use crate::error::Result;

const PNG_SIDE: u16 = 1280;
const MAX_CELL_PIXELS: u16 = 24;
/// Cells at least this large are parted by lines.
const RULED_PIXELS: usize = 6;
/// Dead cells around the pattern, at the picture's scale.
const MARGIN: u16 = 2;
/// A zoomed-out pixel is sampled this many levels finer.
const SAMPLE_LEVELS: u32 = 2;
/// If fewer than one square in this many is lit, each is drawn as a bright dot, `DOT_PIXELS` across.
const SPARSE: usize = 1000;
const DOT_PIXELS: usize = 5;

const DEAD: u8 = 0;
const LINE: u8 = 1;
/// The palette ends with shades from faint to fully alive.
const SHADES: u8 = 6;
pub(super) const PALETTE: [[u8; 3]; 2 + SHADES as usize] = [
    [16, 20, 30],
    [32, 38, 52],
    [70, 140, 215],
    [80, 170, 225],
    [100, 200, 220],
    [150, 220, 200],
    [210, 230, 170],
    [255, 235, 150],
];

/// Draws the whole pattern as a PNG of at most 1280 pixels a side.
///
/// # Errors
/// If writing fails, or the feature `png` is off.
pub fn write_png(out: impl Write, universe: &Universe) -> Result<()> {
    write_indexed(out, &Camera::new(Area::of(universe), PNG_SIDE).shoot(universe), PALETTE)
}

/// A box of cells to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Area {
    /// The `[x, y]` of its first cell.
    pub start: [BigInt; 2],
    /// The `[x, y]` of the cell diagonally past its last.
    pub end: [BigInt; 2],
}

impl Area {
    /// The bounded grid, or else the box around the live cells.
    #[must_use]
    pub fn of(universe: &Universe) -> Option<Self> {
        let bounds = universe.ruleset().bounds().or_else(|| universe.bounds())?;
        let end =
            [&bounds.left + BigInt::from(bounds.width), &bounds.top + BigInt::from(bounds.height)];
        Some(Self { start: [bounds.left, bounds.top], end })
    }

    /// The least box that holds both.
    #[must_use]
    pub fn union(self, other: &Self) -> Self {
        Self {
            start: [0, 1].map(|i| (&self.start[i]).min(&other.start[i]).clone()),
            end: [0, 1].map(|i| (&self.end[i]).max(&other.end[i]).clone()),
        }
    }

    /// The width and height in squares of `2^zoom` cells, rounded up.
    fn extent(&self, zoom: u32) -> [BigInt; 2] {
        [0, 1].map(|i| ((&self.end[i] - &self.start[i] - 1) >> zoom) + 1)
    }

    /// The least zoom at which the area fits in this width and height, with `2^zoom` cells to a unit.
    #[must_use]
    pub fn zoom_to_fit(&self, room: [usize; 2]) -> u32 {
        let fits =
            |zoom: &u32| self.extent(*zoom).iter().zip(room).all(|(a, b)| *a <= b.max(1).into());
        (0..u32::MAX).find(fits).unwrap_or(0)
    }
}

pub(super) struct Camera {
    corner: [BigInt; 2],
    /// The width and height in squares of `2^zoom` cells.
    squares: [u16; 2],
    zoom: u32,
    /// Pixels along a square's side.
    scale: u16,
}

impl Camera {
    /// Frames `area` in at most `max_side` pixels each way.
    pub(super) fn new(area: Option<Area>, max_side: u16) -> Self {
        let area = area.unwrap_or(Area { start: Default::default(), end: [1.into(), 1.into()] });
        let zoom = area.zoom_to_fit([(max_side - 2 * MARGIN).into(); 2]);
        let squares =
            area.extent(zoom).map(|side| u16::try_from(side + 2 * MARGIN).unwrap_or(max_side));
        Self {
            corner: area.start.map(|at| at - (BigInt::from(MARGIN) << zoom)),
            squares,
            zoom,
            scale: (max_side / squares[0].max(squares[1])).min(MAX_CELL_PIXELS),
        }
    }

    /// The width and height in pixels.
    pub(super) fn size(&self) -> [u16; 2] {
        self.squares.map(|squares| squares * self.scale)
    }

    /// Indices into [`PALETTE`].
    pub(super) fn shoot(&self, universe: &Universe) -> Grid<u8> {
        let finer = self.zoom.min(SAMPLE_LEVELS);
        let [cols, rows] = self.squares.map(usize::from);
        let shape = Shape::new(rows << finer, cols << finer).expect("a picture's sides are small");
        let [left, top] = self.corner.clone();
        let mut shades = shade(&universe.overview(left, top, shape, self.zoom - finer), finer);
        let lit = shades.mask(|&shade| shade != DEAD);
        if usize::from(self.scale) < DOT_PIXELS && lit.count_ones() * SPARSE < rows * cols {
            let radius = DOT_PIXELS / 2 / usize::from(self.scale);
            lit.dilated(&Element::disk(radius)).paint(&mut shades, LINE + SHADES);
        }
        let scale = usize::from(self.scale);
        let pixel = |Pos { row, col }| {
            let is_line = scale >= RULED_PIXELS && (row % scale == 0 || col % scale == 0);
            if is_line { LINE } else { shades[(row / scale, col / scale)] }
        };
        Grid::from_fn(rows * scale, cols * scale, pixel)
    }
}

/// One palette index for each square of `2^finer` samples a side.
fn shade(samples: &BitGrid, finer: u32) -> Grid<u8> {
    let mut counts = Grid::new(samples.rows() >> finer, samples.cols() >> finer, 0u8);
    samples.ones().for_each(|at| counts[(at.row >> finer, at.col >> finer)] += 1);
    counts.map(|&count| match count {
        0 => DEAD,
        _ => LINE + (count * SHADES).div_ceil(1 << (2 * finer)),
    })
}
