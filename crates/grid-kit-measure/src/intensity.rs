//! The values of another image under each object.

use std::array::from_fn;
use std::borrow::Borrow;
use std::cell::Cell;
use std::hint::black_box;

use grid_kit::{Grid, Shape, dispatch};

use crate::cells::Cells;
use crate::error::Error;
use crate::moments::scale;
use crate::object::{Intensity, Object};
use crate::objects::{ObjectRun, Objects};
use crate::spacing::Spacing;

/// An image of the objects' size, however it is stored. Given a slice, a row and a column, it fills the buffer
/// with the values from there on, which are all in that row.
pub type Pixels<'a> = dyn Fn([usize; 3], &mut [f64]) + 'a;

/// Values are read and summed so many at a time.
const LANES: usize = 8;
/// So many values stay in the fastest cache between two passes over them.
const BATCH: usize = 2048;
const FETCHED_ROWS: usize = 8;
const CACHE_LINE: usize = 64;

impl Objects {
    /// As [`measure`](Self::measure), with the values under each object of an `image` of the same size, given
    /// slice by slice.
    ///
    /// # Errors
    /// If the image is of another size.
    pub fn measure_with<T: Copy + Into<f64>>(
        &self,
        spacing: Spacing,
        image: impl IntoIterator<Item: Borrow<Grid<T>>>,
    ) -> Result<Vec<Object>, Error> {
        self.measure_with_channels(spacing, [image])
    }

    /// The same for any number of channels. One gives each object an [`intensity`](Object::intensity), and
    /// several give it [`channels`](Object::channels).
    ///
    /// # Errors
    /// If a channel is of another size.
    pub fn measure_with_channels<T: Copy + Into<f64>, C: IntoIterator<Item: Borrow<Grid<T>>>>(
        &self,
        spacing: Spacing,
        channels: impl IntoIterator<Item = C>,
    ) -> Result<Vec<Object>, Error> {
        let grouped = self.grouped();
        let all: Vec<Cells<'_>> = grouped.iter().collect();
        let channels = channels.into_iter().map(|channel| self.intensities(all.clone(), channel));
        let channels = channels.collect::<Result<Vec<_>, _>>()?;
        let mut objects = grouped.measure(spacing);
        for (index, object) in objects.iter_mut().enumerate() {
            match &channels[..] {
                [only] => object.intensity = Some(only[index]),
                all => object.channels = all.iter().map(|channel| channel[index]).collect(),
            }
        }
        Ok(objects)
    }

    /// Holds one slice at a time. `unread` has each object's cells in that slice and after it.
    fn intensities<T: Copy + Into<f64>>(
        &self,
        mut unread: Vec<Cells<'_>>,
        image: impl IntoIterator<Item: Borrow<Grid<T>>>,
    ) -> Result<Vec<Intensity>, Error> {
        let (mut tallies, mut sampler) = (vec![Tally::NONE; self.count()], Sampler::default());
        let (mut slices, mut found) = (self.by_slice(), 0);
        for slice in image {
            let grid: &Grid<T> = slice.borrow();
            if grid.shape() != self.shape {
                return Err(Error::WrongShape { found: grid.shape(), expected: self.shape });
            }
            let flat = Sampler::pixels(grid.as_slice(), grid.shape(), T::into);
            let pixels =
                |[_, row, col]: [usize; 3], values: &mut [f64]| flat([0, row, col], values);
            found += 1;
            let is_here = |run: &ObjectRun| (run.row as usize) < found * grid.rows();
            for object in slices.next().unwrap_or_default().iter().map(|run| run.object as usize) {
                let cells = &mut unread[object];
                if cells.runs.first().is_some_and(is_here) {
                    let (here, later) = cells.runs.split_at(cells.runs.partition_point(is_here));
                    let here = std::mem::replace(cells, cells.part(later)).part(here);
                    sampler
                        .for_each_batch(here, &pixels, &mut |values| tallies[object].add(values));
                }
            }
        }
        if found != self.slices {
            return Err(Error::WrongSlices { found, expected: self.slices });
        }
        Ok(tallies.iter().map(Tally::intensity).collect())
    }
}

/// Reads the values of an image under one object after another.
#[derive(Clone, Debug)]
pub struct Sampler {
    batch: Vec<f64>,
}

impl Default for Sampler {
    fn default() -> Self {
        Self { batch: vec![0.0; BATCH + LANES] }
    }
}

impl Sampler {
    /// Their mean, extremes, sum and spread.
    pub fn intensity(&mut self, cells: Cells<'_>, pixels: &Pixels<'_>) -> Intensity {
        let mut tally = Tally::NONE;
        self.for_each_batch(cells, pixels, &mut |values| tally.add(values));
        tally.intensity()
    }

    /// Their median, or NaN if any is: `intensity_median`.
    pub fn median(&mut self, cells: Cells<'_>, pixels: &Pixels<'_>) -> f64 {
        let mut all = Vec::with_capacity(cells.count());
        self.for_each_batch(cells, pixels, &mut |values| all.extend_from_slice(values));
        let count = all.len();
        if all.iter().any(|value| value.is_nan()) {
            return f64::NAN;
        }
        let (lower, &mut middle, _) = all.select_nth_unstable_by(count / 2, f64::total_cmp);
        let below = lower.iter().copied().reduce(f64::max).filter(|_| count.is_multiple_of(2));
        below.map_or(middle, |below| below.midpoint(middle))
    }

    /// At `[i][j][k]`, the sum of each value times its offsets from `centre` in slices, rows and columns, to the
    /// powers `i`, `j` and `k`: `moments_weighted`. The centre is given from the first cell of the object's box.
    #[expect(clippy::cast_precision_loss, reason = "a side is at most 2^30 cells")]
    pub fn moments(
        &mut self,
        cells: Cells<'_>,
        pixels: &Pixels<'_>,
        centre: [f64; 3],
        spacing: Spacing,
    ) -> [[[f64; 4]; 4]; 4] {
        let (bounds, scale, mut moments) = (cells.bounds(), scale(spacing), [[[0.0; 4]; 4]; 4]);
        let powers = |axis: usize, index: usize| {
            let offset = (index - bounds[axis].start) as f64 * scale[axis] - centre[axis];
            [1.0, offset, offset.powi(2), offset.powi(3)]
        };
        for run in cells.runs {
            let [slice, row, mut col] = cells.first_of(*run).map(|index| index as usize);
            let mut along = [0.0; 4];
            self.for_each_batch(cells.part(std::slice::from_ref(run)), pixels, &mut |values| {
                for value in values {
                    along = from_fn(|power| along[power] + value * powers(2, col)[power]);
                    col += 1;
                }
            });
            for (moments, deep) in moments.iter_mut().zip(powers(0, slice)) {
                for (moments, down) in moments.iter_mut().zip(powers(1, row)) {
                    *moments = from_fn(|power| moments[power] + deep * down * along[power]);
                }
            }
        }
        moments
    }

    /// The [`Pixels`] of slices of one `shape` that lie one after another in `cells`, each row by row.
    pub fn pixels<T: Copy>(
        cells: &[T],
        shape: Shape,
        value: impl Fn(T) -> f64,
    ) -> impl Fn([usize; 3], &mut [f64]) {
        let fetched = Cell::new(0);
        move |[slice, row, col], values| {
            let start = (slice * shape.rows() + row) * shape.cols();
            // Going down an object would wait for memory at every row. So a row that is reached for the first
            // time is touched from end to end, which the processor does fetch ahead for.
            if start >= fetched.get() {
                let ahead = &cells[start..cells.len().min(start + FETCHED_ROWS * shape.cols())];
                ahead
                    .iter()
                    .step_by(CACHE_LINE.div_ceil(size_of::<T>()))
                    .for_each(|&cell| _ = black_box(cell));
                fetched.set(start + ahead.len());
            }
            let (cells, last_cells) = cells[start + col..][..values.len()].as_chunks::<LANES>();
            let (values, last_values) = values.as_chunks_mut::<LANES>();
            values.iter_mut().zip(cells).for_each(|(values, cells)| *values = cells.map(&value));
            last_values.iter_mut().zip(last_cells).for_each(|(last, &cell)| *last = value(cell));
        }
    }

    fn for_each_batch(
        &mut self,
        cells: Cells<'_>,
        pixels: &Pixels<'_>,
        visit: &mut dyn FnMut(&[f64]),
    ) {
        let mut len = 0;
        for &run in cells.runs {
            let [slice, row, mut col] = cells.first_of(run).map(|index| index as usize);
            while col < run.end as usize {
                let wanted = (run.end as usize - col).min(BATCH - len);
                // Whole blocks are read and the excess is written over, so that a run's length decides few branches.
                let read = wanted.next_multiple_of(LANES).min(cells.shape.cols() - col);
                pixels([slice, row, col], &mut self.batch[len..len + read]);
                (col, len) = (col + wanted, len + wanted);
                if len == BATCH {
                    visit(&self.batch[..std::mem::take(&mut len)]);
                }
            }
        }
        visit(&self.batch[..len]);
    }
}

/// The statistics of the values so far. Each batch is centred on its own mean before it is squared, and batches
/// are merged by Chan's formula, so that a large offset costs the spread no digits.
#[derive(Clone)]
struct Tally {
    count: usize,
    sum: f64,
    min: f64,
    max: f64,
    /// The mean is `pivot + offset`, which holds more digits than one number could.
    pivot: f64,
    offset: f64,
    /// The sum of the squared deviations from the mean.
    squares: f64,
}

#[expect(clippy::cast_precision_loss, reason = "a volume has at most 2^30 cells")]
impl Tally {
    const NONE: Self = Self {
        count: 0,
        sum: 0.0,
        min: f64::INFINITY,
        max: f64::NEG_INFINITY,
        pivot: 0.0,
        offset: 0.0,
        squares: 0.0,
    };

    fn add(&mut self, values: &[f64]) {
        dispatch(
            #[inline(always)]
            |_| {
                let (mut values, mut sum) = (values, total(values, |value| value));
                let numbers: Vec<f64>;
                if sum.is_nan() {
                    numbers = values.iter().copied().filter(|value| !value.is_nan()).collect();
                    (values, sum) = (&numbers, numbers.iter().sum());
                }
                if !values.is_empty() {
                    self.add_numbers(values, sum);
                }
            },
        );
    }

    #[inline(always)]
    fn add_numbers(&mut self, values: &[f64], sum: f64) {
        self.min = reduce(values, self.min, |value| value, |a, b| if a < b { a } else { b });
        self.max = reduce(values, self.max, |value| value, |a, b| if a > b { a } else { b });
        let (before, count) = (self.count as f64, values.len() as f64);
        let mean = sum / count;
        // What rounding left out of that mean.
        let rest = total(values, |value| value - mean) / count;
        let squares = total(values, |value| (value - mean).powi(2)) - count * rest * rest;
        self.pivot = if self.count == 0 { mean } else { self.pivot };
        let (gap, share) = (mean - self.pivot + rest - self.offset, count / (before + count));
        self.offset += gap * share;
        self.squares += squares + gap * gap * before * share;
        (self.count, self.sum) = (self.count + values.len(), self.sum + sum);
    }

    fn intensity(&self) -> Intensity {
        let Self { count, sum, min, max, squares, .. } = *self;
        let [mean, min, max, sum, std] = match count {
            0 => [f64::NAN; 5],
            _ => [sum / count as f64, min, max, sum, (squares.abs() / count as f64).sqrt()],
        };
        Intensity { count, mean, min, max, sum, std }
    }
}

#[inline(always)]
fn total(values: &[f64], term: impl Fn(f64) -> f64) -> f64 {
    reduce(values, 0.0, term, |a, b| a + b)
}

/// Joins the terms in several lanes at once, which the compiler may not do unasked with floats.
#[inline(always)]
fn reduce(
    values: &[f64],
    none: f64,
    term: impl Fn(f64) -> f64,
    join: impl Fn(f64, f64) -> f64,
) -> f64 {
    let (blocks, last) = values.as_chunks::<LANES>();
    let mut lanes = [none; LANES];
    for block in blocks {
        lanes = from_fn(|lane| join(lanes[lane], term(block[lane])));
    }
    let rest = last.iter().fold(none, |all, &value| join(all, term(value)));
    lanes.into_iter().fold(rest, join)
}
