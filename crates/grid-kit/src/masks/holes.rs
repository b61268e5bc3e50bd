//! Hole filling. A hole is a region of the background that does not reach the border.
//!
//! The plain way floods the background from the border and fills what stays dry. Here the flood
//! moves a word at a time, since a few operations spread it along every run that it has reached
//! within 64 cells. One sweep down the rows and one back up wet most of a page, with vector code. A queue
//! of words then takes the flood round the corners.
//!
//! A winding background would bring the flood back to each word again and again. So it has a
//! budget, past which the background is labelled by runs instead: one pass, whatever the shape.

use alloc::vec;
use core::iter::zip;

use crate::core::bits::{WORD, moved_right, straddling};
use crate::core::fifo::Fifo;
use crate::core::machine::dispatch;
use crate::core::{BitGrid, Connectivity, Dir, Grid, Pos};
use crate::masks::Regions;

/// A row of fewer words than this gains nothing from vector code.
const NARROW: usize = 8;
/// The flood may take this many words more, since labelling has a cost of its own to start.
const SMALL_BUDGET: usize = 256;

/// # Holes
impl BitGrid {
    /// The clear cells that the border cannot reach through other clear cells. `background` says
    /// how clear cells connect: with `Eight`, the outside leaks in between diagonal set cells.
    ///
    /// Time and memory are close to linear in the words and runs.
    #[must_use]
    pub fn holes(&self, background: Connectivity) -> Self {
        let mut dry = !self;
        if self.shape().is_empty() || flood_from_border(self, &mut dry, background).is_some() {
            return dry;
        }
        let regions = Regions::of_mask(!self, background.into());
        let mut outside = vec![false; regions.count() + 1];
        self.shape().border().for_each(|pos| outside[regions.label(pos) as usize] = true);
        regions.mask_by_label(|label| !outside[label as usize])
    }

    /// Sets the cells of all [`holes`](Self::holes), and returns how many there were.
    ///
    /// ```
    /// use grid_kit::{BitGrid, Connectivity::{Eight, Four}};
    ///
    /// let mut ring: BitGrid = ".##.\n#..#\n.##.".parse()?;
    /// assert_eq!(ring.fill_holes(Eight), 0);
    /// assert_eq!(ring.fill_holes(Four), 2);
    /// assert_eq!(ring.to_string(), ".##.\n####\n.##.");
    /// # Ok::<(), grid_kit::Error>(())
    /// ```
    #[doc(alias = "binary_fill_holes", alias = "imfill")]
    pub fn fill_holes(&mut self, background: Connectivity) -> usize {
        let holes = self.holes(background);
        *self |= &holes;
        holes.count_ones()
    }
}

/// # Holes
impl<T: Clone + PartialEq> Grid<T> {
    /// Gives each hole of a label image the value of the object that surrounds it, and returns how many
    /// cells that filled. `around` says how the cells of `background` connect.
    ///
    /// An object inside a hole stays, and a gap that only several objects together close is left.
    ///
    /// ```
    /// use grid_kit::{Connectivity::Four, Grid};
    ///
    /// let mut cells: Grid<char> = "aaabb\na.a.b\naaabb".parse()?;
    /// assert_eq!(cells.fill_holes(&'.', Four), 1);
    /// assert_eq!(cells.to_string(), "aaabb\naaa.b\naaabb");
    /// # Ok::<(), grid_kit::Error>(())
    /// ```
    #[expect(
        clippy::needless_bitwise_bool,
        reason = "a branch would keep it from being vector code"
    )]
    pub fn fill_holes(&mut self, background: &T, around: Connectivity) -> usize {
        let mut unfilled = self.mask(|cell| cell != background).holes(around);
        let Some(first) = unfilled.ones().next() else { return 0 };
        let before = unfilled.count_ones();
        // Where all the objects have one value, as in a grid of 0 and 1, it does not matter whose a hole is.
        let value = self[first + Dir::North].clone();
        let is_alike = |all, cell: &T| all & ((*cell == value) | (cell == background));
        if self.as_slice().chunks(1024).all(|cells| cells.iter().fold(true, is_alike)) {
            unfilled.paint(self, value);
            return before;
        }
        // A wall that stops one kind of flood need only be connected in the other way.
        let wall =
            if around == Connectivity::Four { Connectivity::Eight } else { Connectivity::Four };
        let objects = self.regions_except(background, wall);
        let mut facts = objects.facts();
        facts.retain(|object| object.rows().min(object.cols()) >= 3);
        // An inner object has the smaller box, and so fills its own holes first.
        facts.sort_by_key(|object| object.rows() * object.cols());
        for object in facts {
            let (corner, rows, cols) = (object.top_left(), object.rows(), object.cols());
            let mut inside = unfilled.cropped(corner, rows, cols);
            if inside.count_ones() > 0 {
                // Another object of this value in the box may add holes, but they are rightly of this value too.
                let (value, shift) = (self[object.first()].clone(), corner - Pos::default());
                inside &=
                    self.cropped(corner, rows, cols).mask(|cell| *cell == value).holes(around);
                for pos in inside.ones() {
                    self[pos + shift] = value.clone();
                    unfilled.set(pos + shift, false);
                }
            }
        }
        before - unfilled.count_ones()
    }
}

/// Clears the cells of `dry` that the border reaches round `walls`. `None` if it gave up part of the way.
fn flood_from_border(walls: &BitGrid, dry: &mut BitGrid, connectivity: Connectivity) -> Option<()> {
    let (stride, last_bit) = (dry.words_per_row(), (dry.cols() - 1) % WORD);
    let mut queue = Fifo::new();
    dispatch(
        #[inline(always)]
        |_| {
            if stride < NARROW {
                dry.edit_words(|dry| sweep_columns(walls.words(), dry, stride, last_bit));
            } else {
                sweep(zip(walls.word_rows(), dry.word_rows_mut()), stride, last_bit);
                sweep(zip(walls.word_rows(), dry.word_rows_mut()).rev(), stride, last_bit);
            }
            queue_the_shore(walls.words(), dry.words(), stride, &mut queue);
        },
    );
    dry.edit_words(|dry| {
        let mut budget = dry.len() * 2 + SMALL_BUDGET;
        let mut flood = Flood { dry, stride, queue };
        while let Some((row, col, wet)) = flood.queue.pop() {
            budget = budget.checked_sub(1)?;
            let (to_left, to_right) = (wet << (WORD - 1), wet >> (WORD - 1));
            let (above, below) = (row.wrapping_sub(1), row + 1);
            let reach =
                if connectivity == Connectivity::Four { wet } else { wet << 1 | wet | wet >> 1 };
            flood.wet(above, col, reach);
            flood.wet(below, col, reach);
            if to_left | to_right != 0 {
                let rows: &[usize] =
                    if connectivity == Connectivity::Four { &[row] } else { &[above, row, below] };
                for &row in rows {
                    flood.wet(row, col.wrapping_sub(1), to_left);
                    flood.wet(row, col + 1, to_right);
                }
            }
        }
        Some(())
    })
}

/// Queues the wet cells that may be beside dry ones, from which the flood goes on.
#[inline(always)]
fn queue_the_shore(
    walls: &[u64],
    dry: &[u64],
    stride: usize,
    queue: &mut Fifo<(usize, usize, u64)>,
) {
    // The rows are taken as one. A word at the end of one may then be queued for nothing, which is harmless.
    let near = |index: usize| {
        let at = |index: usize| dry.get(index).copied().unwrap_or(0);
        at(index.wrapping_sub(stride)) | at(index) | at(index + stride)
    };
    let (mut left, mut middle) = (0, near(0));
    for (index, (walls, dry)) in zip(walls, dry).enumerate() {
        let right = near(index + 1);
        let wet =
            !(walls | dry) & (moved_right(left, middle) | middle | straddling(middle, right, 1));
        if wet != 0 {
            queue.push(|| (index / stride, index % stride, wet));
        }
        (left, middle) = (middle, right);
    }
}

/// Wets each row, given as its walls and its dry cells, from the row before it and from its two ends.
#[inline(always)]
fn sweep<'a>(
    rows: impl Iterator<Item = (&'a [u64], &'a mut [u64])>,
    stride: usize,
    last_bit: usize,
) {
    let mut wet = vec![!0; stride];
    for (walls, dry) in rows {
        wet[0] |= 1;
        wet[stride - 1] |= 1 << last_bit;
        for (wet, (walls, dry)) in zip(&mut wet, zip(walls, dry)) {
            *dry ^= spread(*dry & *wet, *dry);
            *wet = !(walls | *dry);
        }
    }
}

/// Both sweeps, for rows too short for vector code: a column of words at a time.
#[inline(always)]
fn sweep_columns(walls: &[u64], dry: &mut [u64], stride: usize, last_bit: usize) {
    for col in 0..stride {
        let ends = u64::from(col == 0) | u64::from(col == stride - 1) << last_bit;
        for (mut index, step) in [(col, stride), (dry.len() - stride + col, stride.wrapping_neg())]
        {
            let mut wet = !0;
            while let Some((dry, walls)) = dry.get_mut(index).zip(walls.get(index)) {
                let seeds = *dry & (wet | ends);
                if seeds != 0 {
                    *dry ^= spread(seeds, *dry);
                }
                (wet, index) = (!(walls | *dry), index.wrapping_add(step));
            }
        }
    }
}

struct Flood<'a> {
    dry: &'a mut [u64],
    stride: usize,
    /// The row, the word in that row, and the cells of it that have yet to wet their neighbours.
    queue: Fifo<(usize, usize, u64)>,
}

impl Flood<'_> {
    /// Wets each dry run that `seeds` touch in word `col` of `row`, if there is such a word.
    #[inline(always)]
    fn wet(&mut self, row: usize, col: usize, seeds: u64) {
        let index = row.wrapping_mul(self.stride).wrapping_add(col);
        if col < self.stride
            && let Some(dry) = self.dry.get_mut(index)
            && *dry & seeds != 0
        {
            let wet = spread(*dry & seeds, *dry);
            *dry ^= wet;
            self.queue.push(|| (row, col, wet));
        }
    }
}

/// The runs of `open` that hold one of `seeds`.
#[inline(always)]
fn spread(seeds: u64, open: u64) -> u64 {
    // Upwards, the carry of an addition runs to the end of each seeded run.
    let mut wet = open & !open.wrapping_add(seeds) | seeds;
    // Downwards there is no carry, so the reach doubles six times.
    let mut through = open;
    for reach in [1, 2, 4, 8, 16, 32] {
        wet |= through & wet >> reach;
        through &= through >> reach;
    }
    wet
}
